"""What a writer is given."""

from dataclasses import field, replace
from pathlib import Path
from typing import Any, BinaryIO

from prgui.content.figures.named import PICTURES
from prgui.core.decisions.goal import number
from prgui.core.errors import Refusal
from prgui.core.frozen import frozen
from prgui.core.progress import Progress

PAPER_SIZES = {"A4": (210, 297), "Letter": (215.9, 279.4)}
PAPERS = tuple(PAPER_SIZES)
SMALLEST, LARGEST = 50, 500
ONE_COLUMN, TWO_COLUMNS = (85, 100), (175, 110)
RANGES = {"font": (5, 24, "font_out_of_range"), "dpi": (72, 1200, "dpi_out_of_range")}
SWITCHES = ("grey", "pdf")
MOST_PIXELS = 80 * 10**6
MM = 1 / 25.4
POINT = 25.4 / 72
"""In millimetres."""
SWATCHES = "●■▲◆▼⬟★✖"
"""The markers of the models' colours, as characters."""


@frozen()
class Style:
    """The paper of a report; and the plot that a picture shows, of the `models` if any are named.

    `size` is in millimetres and `font` in points. With `pdf`, a PDF is the picture and no report.
    `pages` names classes and models that are to get a page of a report each. With
    `only_thresholds`, a JSON or CSV file has each class's threshold and no ranking. Without a
    `language`, it is the caller's.
    """

    paper: str = "A4"
    figure: str = "pr"
    size: tuple[float, float] = (140, 105)
    models: tuple[str, ...] = ()
    font: float = 8
    dpi: float = 300
    grey: bool = False
    pdf: bool = False
    pages: tuple[str, ...] = ()
    only_thresholds: bool = False
    language: str | None = None

    def __post_init__(self) -> None:
        if self.paper.capitalize() not in PAPERS:
            raise Refusal("unknown_paper", given=self.paper, known=PAPERS)
        if self.figure not in PICTURES:
            raise Refusal("unknown_figure", given=self.figure, known=tuple(PICTURES))
        if len(self.size) != 2 or not all(SMALLEST <= side <= LARGEST for side in self.size):
            raise Refusal("figure_size_out_of_range", least=SMALLEST, most=LARGEST)
        for key, (least, most, fault) in RANGES.items():
            if not least <= getattr(self, key) <= most:
                raise Refusal(fault, least=least, most=most)
        if self.size[0] * self.size[1] * (MM * self.dpi) ** 2 > MOST_PIXELS:
            raise Refusal("figure_too_many_pixels", most=MOST_PIXELS // 10**6)

    def restyled(self, words: str | None) -> "Style":
        """With the changes in a text such as "grey,font=9,dpi=600"."""
        changes: dict[str, Any] = {}
        for word in filter(None, map(str.strip, (words or "").lower().split(","))):
            key, sign, value = (
                part.strip() for part in word.replace("gray", "grey").partition("=")
            )
            if key not in (RANGES if sign else SWITCHES):
                raise Refusal("unknown_figure_style", given=word)
            changes[key] = number(value, key) if sign else True
        return replace(self, **changes)


@frozen()
class Job:
    """A writer writes to `file`, and adds to `cautions` whatever the user should be told."""

    file: BinaryIO
    path: Path
    style: Style
    progress: Progress
    cautions: list[str] = field(default_factory=list)
