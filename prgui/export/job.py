"""What a writer is given."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from prgui.content.figures.views import PICTURES
from prgui.core.errors import Refusal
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
            raise Refusal("unknown_paper", given=self.paper, known=PAPERS)
        if self.figure not in PICTURES:
            raise Refusal("unknown_figure", given=self.figure, known=tuple(PICTURES))
        if len(self.size) != 2 or not all(SMALLEST <= side <= LARGEST for side in self.size):
            raise Refusal("figure_size_out_of_range", least=SMALLEST, most=LARGEST)


@dataclass(frozen=True)
class Job:
    """A writer writes to `file`, and adds to `cautions` whatever the user should be told."""

    file: BinaryIO
    path: Path
    style: Style
    progress: Progress
    cautions: list[str] = field(default_factory=list)
