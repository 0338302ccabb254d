"""The blocks that a report is made of."""

from typing import Literal

from prgui.content.figures.figure import Figure
from prgui.content.tables.table import Matrix, TextTable
from prgui.core.frozen import frozen

WIDE, PORTRAIT, HALF = (150, 108), (92, 96), (86, 92)
"""The sizes of figures in millimetres: alone, in a `Portrait`, and in a `Beside`."""


@frozen()
class Paragraph:
    """One that is `of_pictures` makes no sense in a format that has none."""

    text: str
    style: Literal["plain", "lead", "quiet", "warning", "code", "command"] = "plain"
    of_pictures: bool = False


@frozen()
class Fact:
    label: str
    value: str
    detail: str


@frozen()
class Facts:
    facts: tuple[Fact, ...]


@frozen()
class Portrait:
    """One model on its own: curve, matrix and metrics, to be kept together."""

    title: str
    summary: str
    figure: Figure
    matrix: Matrix
    metrics: TextTable


@frozen()
class Beside:
    """One or two figures of half the page's width, over one caption."""

    figures: tuple[Figure, ...]
    caption: str


Block = Paragraph | Facts | TextTable | Figure | Portrait | Beside


@frozen()
class Section:
    title: str
    blocks: tuple[Block, ...]
