"""The class by class matrix as a picture."""

from itertools import product

import numpy as np

from prgui.content import classes, numbers
from prgui.content.figures.figure import Axis, Figure, Tile
from prgui.content.language import _
from prgui.content.names import shortened
from prgui.content.palette import Colour
from prgui.core.multiclass import Confusion

MOST_CLASSES = 20
WITH_SHARES = 6
NAME_LETTERS = 16
DARKEST = 0.6


def shading(confusion: Confusion, true: int, highest: int) -> tuple[Colour, float]:
    """A cell's colour and opacity. The square root keeps small shares in sight."""
    right = true == highest < len(confusion.scored)
    return "good" if right else "bad", DARKEST * float(confusion.shares()[true, highest]) ** 0.5


def _drawn(confusion: Confusion) -> list[int]:
    """All the classes, or of too many, those of the commonest confusions."""
    size = len(confusion.counts)
    confused = np.ravel(confusion.commonest(size)).astype(int).tolist()
    return sorted(list(dict.fromkeys([*confused, *range(size)]))[:MOST_CLASSES])


def figure(confusion: Confusion) -> Figure:
    drawn, names, tiles = _drawn(confusion), classes.names(confusion), []
    size = len(drawn)
    for (down, true), (across, highest) in product(enumerate(drawn), repeat=2):
        count = float(confusion.counts[true, highest])
        share = numbers.percent(float(confusion.shares()[true, highest]))
        value = numbers.count(count) if count or size <= WITH_SHARES else ""
        detail = share if count and size <= WITH_SHARES else ""
        colour, shade = shading(confusion, true, highest)
        tiles.append(Tile(across, size - 1 - down, colour, shade, "", value, detail))
    across_title = _("Highest score")
    if size < len(names):
        across_title = _("Highest score (the {n} most confused classes of {total})").format(
            n=size, total=numbers.count(len(names))
        )

    def axis(title: str, places: list[int]) -> Axis:
        ticks = ((n + 0.5, shortened(names[place], NAME_LETTERS)) for n, place in enumerate(places))
        return Axis(title, 0, size, tuple(ticks))

    return Figure(
        _("Class by class"),
        axis(across_title, drawn),
        axis(_("True class"), drawn[::-1]),
        tiles=tuple(tiles),
    )
