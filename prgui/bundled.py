"""The files that ship with prgui, found in a wheel and in a checkout alike."""

from dataclasses import dataclass
from pathlib import Path


def resource(name: str) -> Path:
    """The path of a file under `resources/`."""
    package = Path(__file__).parent
    installed = package / "_resources" / name
    return installed if installed.exists() else package.parent / "resources" / name


@dataclass(frozen=True)
class Sample:
    """`focus` names the model to look at first, if that is not the best."""

    file: str
    positive: str
    title: str
    summary: str
    focus: str = ""

    @property
    def path(self) -> str:
        return str(resource(f"samples/{self.file}.csv.gz"))


DEMO = Sample("shirts", "shirt", "Find the shirts", "Five real models on Fashion-MNIST")
SNEAKERS = Sample(
    "sneakers",
    "sneaker",
    "Sneaker or boot",
    "What moving the threshold wins back",
    "imbalanced model",
)
TEACHING = Sample("simulated-teaching", "positive", "A clean curve", "Simulated: 5% are positive")
RARE = Sample("simulated-rare", "positive", "The accuracy trap", "Simulated: 10 in 10,000")
SAMPLES = (DEMO, SNEAKERS, TEACHING, RARE)
