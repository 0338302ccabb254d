"""What a writer is given."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from prgui.content.views import PICTURES
from prgui.core.errors import InputError, listed, quoted
from prgui.core.progress import Progress

PAPERS = ("A4", "Letter")
SMALLEST, LARGEST = 50, 500


@dataclass(frozen=True)
class Style:
    """The paper of a PDF; and the plot that a picture shows, with its size in millimetres."""

    paper: str = "A4"
    figure: str = "pr"
    size: tuple[float, float] = (140, 105)

    def __post_init__(self) -> None:
        if self.paper.capitalize() not in PAPERS:
            raise InputError(f"--paper takes {listed(PAPERS)}, not {quoted(self.paper)}.")
        if self.figure not in PICTURES:
            raise InputError(f"--figure takes {listed(PICTURES)}, not {quoted(self.figure)}.")
        if len(self.size) != 2 or not all(SMALLEST <= side <= LARGEST for side in self.size):
            raise InputError(
                f"--figure-size takes two lengths from {SMALLEST} to {LARGEST} mm, as in 140x105."
            )


@dataclass(frozen=True)
class Job:
    """A writer writes to `file`, and adds to `cautions` whatever the user should be told."""

    file: BinaryIO
    path: Path
    style: Style
    progress: Progress
    cautions: list[str] = field(default_factory=list)
