"""A plot as a value. pyqtgraph paints it on screen, and matplotlib into files."""

from typing import Literal

import numpy as np

from prgui.content.palette import Colour
from prgui.core.arrays import Floats
from prgui.core.frozen import frozen


@frozen()
class Axis:
    """`ticks` are places with their names, for an axis that is no plain scale of numbers."""

    label: str
    low: float = 0.0
    high: float = 1.0
    ticks: tuple[tuple[float, str], ...] | None = None

    def padded(self, share: float) -> tuple[float, float]:
        margin = (self.high - self.low) * share
        return self.low - margin, self.high + margin


@frozen(eq=False)
class Line:
    """`x` never falls. With `steps`, each y holds from the x before it up to its own.

    `entry` is the id of the entry that the line belongs to, for hovering. `detail` goes under
    its label in a legend, and `aside` follows if there is room. A `band` is shaded between a low
    and a high value for each step.
    """

    x: Floats
    y: Floats
    colour: Colour
    label: str = ""
    style: Literal["solid", "thin", "faint", "dashed", "dotted"] = "solid"
    steps: bool = False
    filled: bool = False
    entry: int | None = None
    detail: str = ""
    band: tuple[Floats, Floats] | None = None
    aside: str = ""

    def outline(self) -> tuple[Floats, Floats]:
        """The corners of the band, as one polygon."""
        low, high = (y.repeat(2)[2:] for y in self.band or (self.y, self.y))
        x = self.x.repeat(2)[1:-1]
        return np.append(x, x[::-1]), np.append(low, high[::-1])

    def vertices(self, low: float, high: float, columns: int) -> tuple[Floats, Floats]:
        """What to draw between two x values: at most four points to a column of pixels."""
        start = max(int(self.x.searchsorted(low)) - 1, 0)
        stop = int(self.x.searchsorted(high, "right")) + 1
        x, y = self.x[start:stop], self.y[start:stop]
        if len(x) > 4 * columns:
            firsts = np.unique(np.append(x.searchsorted(np.linspace(low, high, columns)), 0))
            firsts = firsts[firsts < len(x)]
            lasts = np.append(firsts[1:], len(x)) - 1
            extremes = np.fmax.reduceat(y, firsts), np.fmin.reduceat(y, firsts)
            y = np.column_stack([y[firsts], *extremes, y[lasts]]).ravel()
            x = np.column_stack([x[firsts], x[firsts], x[lasts], x[lasts]]).ravel()
        return (x.repeat(2)[:-1], y.repeat(2)[1:]) if self.steps else (x, y)


@frozen()
class Region:
    """The part of the plot where a floor is met: from `start` up, along one axis."""

    axis: Literal["x", "y"]
    start: float


@frozen()
class Text:
    """A quiet note above a point, with the share `before` of its width to the left of it.

    One that is `backed` hides the lines behind it.
    """

    x: float
    y: float
    text: str
    before: float = 0
    colour: Colour = "muted"
    backed: bool = False


@frozen()
class Dot:
    x: float
    y: float
    colour: Colour
    hollow: bool = False
    scale: float = 1


@frozen()
class Tile:
    """A shaded unit square, from its lower left corner, with three lines of text. Files only."""

    x: int
    y: int
    colour: Colour
    shade: float
    title: str
    value: str
    detail: str


@frozen()
class Marks:
    """The parts that follow the threshold. `cursor` is the x of the vertical line.

    The `caption` stands beside the last dot. `second` is the x of the review line, which is shaded
    up to the cursor.
    """

    dots: tuple[Dot, ...] = ()
    cursor: float | None = None
    caption: str = ""
    second: float | None = None


@frozen(eq=False)
class Figure:
    """`remark` is a sentence to go with the figure; with no lines, it says why there are none.

    The `fixed` points follow no threshold, and are drawn as diamonds.
    """

    title: str
    x: Axis
    y: Axis
    lines: tuple[Line, ...] = ()
    texts: tuple[Text, ...] = ()
    region: Region | None = None
    marks: Marks = Marks()
    remark: str = ""
    fixed: tuple[Dot, ...] = ()
    square: bool = False
    tiles: tuple[Tile, ...] = ()


def segment(x: tuple[float, float], y: tuple[float, float]) -> Line:
    """A dashed line for reference, such as chance."""
    return Line(np.array(x, float), np.array(y, float), "muted", style="dashed")
