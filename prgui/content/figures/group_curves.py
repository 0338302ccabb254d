"""Which groups' curves are drawn behind a model's own, and where their names go."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from prgui.content import made_up
from prgui.content.figures.figure import Line, Marks, Text
from prgui.content.names import shortened, width
from prgui.content.slice_verdict import full_name
from prgui.core.analysis import COLOURS
from prgui.core.arrays import Bools, Floats
from prgui.core.curves.areas import average_precision
from prgui.core.data.grouping import Slice

MOST_DRAWN = 60
LETTER, LINE = 0.018, 0.05
"""The room that a name takes on a small plot, as shares of its axes."""
PLACES = np.linspace(0.05, 0.95, 37)


def chosen(groups: Sequence[Slice], prevalence: float | None) -> list[Slice]:
    """Those with the most positives: the lowest AP, then the highest, and so on inwards."""
    usable = (part for part in groups if part.curve.has_both_classes)
    ranked = sorted(usable, key=lambda part: -part.curve.size[1])[:MOST_DRAWN]
    ranked.sort(key=lambda part: average_precision(part.curve, prevalence))
    return list(dict.fromkeys(chain.from_iterable(zip(ranked, ranked[::-1], strict=True))))


def named(
    groups: Sequence[Slice], lines: Sequence[Line], own: Line, marks: Marks
) -> tuple[list[Line], list[Text]]:
    """While colours and room last, a line gets both, where it runs clearest. The rest are faint."""
    # A detector's curve ends short of the right edge, and has no height from there on.
    heights = np.array([np.append(n.y, -1)[n.x.searchsorted(PLACES)] for n in (*lines, own)])
    colours = [n for n in range(COLOURS) if n != (0 if own.colour == "accent" else own.colour)]
    lone_column = len({part.column for part in groups}) == 1
    styled: list[Line] = []
    texts: list[Text] = []
    for place, (part, line) in enumerate(zip(groups, lines, strict=True)):
        name = shortened(made_up.name_of(part) if lone_column else full_name(part))
        y = heights[place]
        # The names of the iso-F1 lines stand along the top, so there a name goes under its line.
        feet = y - LINE * (y > 1 - LINE)
        free = _free(name, feet, texts) & (y >= 0)
        if not (colours and free.any()):
            styled.append(replace(line, style="faint"))
            continue
        room = np.abs(np.delete(heights, place, axis=0) - y).min(axis=0).clip(max=0.1)
        if marks.cursor is not None:
            room -= np.abs(PLACES - marks.cursor) < LETTER * (width(name) / 2 + 1)
        for dot in marks.dots[-1:]:  # Its caption may stand on either side.
            room -= (np.abs(PLACES - dot.x) < 0.35) & (np.abs(y - dot.y) < 2 * LINE)
        best, colour = np.where(free, room, -np.inf).argmax(), colours.pop(0)
        styled.append(replace(line, colour=colour, style="thin"))
        texts.append(Text(PLACES[best], feet[best], name, 0.5, colour, backed=True))
    return styled[::-1], texts


def _free(name: str, y: Floats, texts: Sequence[Text]) -> Bools:
    """The `PLACES` at which the name stays inside the plot, and off the other names."""
    free: Bools = np.abs(PLACES - 0.5) < 0.5 - LETTER * width(name) / 2
    for text in texts:
        beside = np.abs(PLACES - text.x) > LETTER * (width(name) + width(text.text) + 2) / 2
        free &= beside | (np.abs(y - text.y) > LINE)
    return free
