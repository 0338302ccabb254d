"""The files that ship with prgui, found in a wheel and in a checkout alike."""

from pathlib import Path

from prgui.core.data.options import Options
from prgui.core.frozen import frozen


def shipped(name: str) -> Path:
    """The path of a file, given as from the root of a checkout. A wheel keeps that layout."""
    package = Path(__file__).parent
    installed = package / "_shipped"
    return (installed if installed.exists() else package.parent) / name


def resource(name: str) -> Path:
    """The path of a file under `resources/`."""
    return shipped(f"resources/{name}")


@frozen()
class Sample:
    """`focus` names the model to look at first, if that is not the best.

    Its title is in `content.glossary`, under the name of its `file`.
    """

    file: str
    positive: str = ""
    focus: str = ""
    boxes: bool = False

    @property
    def path(self) -> str:
        return str(resource(f"samples/{self.file}.{'json' if self.boxes else 'csv'}.gz"))

    @property
    def options(self) -> Options:
        if self.boxes:
            return Options(labels=str(resource(f"samples/{self.file}-truth.json.gz")))
        return Options(positive=(self.positive,))


DEMO = Sample("shirts", "shirt")
SNEAKERS = Sample("sneakers", "sneaker", focus="imbalanced model")
TEACHING = Sample("simulated-teaching", "positive")
RARE = Sample("simulated-rare", "positive")
PARTS = Sample("simulated-parts", boxes=True)
SAMPLES = (DEMO, SNEAKERS, TEACHING, RARE, PARTS)
