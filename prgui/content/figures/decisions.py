"""Decisions on a plot: each a named point, with a whisker for each of its two intervals."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from prgui.content.figures.figure import Dot, Figure, Line, Text
from prgui.core.analysis import Analysis, Entry
from prgui.core.data.pairing import pairing
from prgui.core.duels import decisions

NAME_LENGTH = 24
NAME_WIDTH, NAME_HEIGHT, MARGIN = 0.18, 0.07, 0.12
"""The room that a name is taken to need, and that near an edge, as shares of the axes."""


def marked(figure: Figure, analysis: Analysis, roc: bool, entry: Entry | None = None) -> Figure:
    """The figure with every decision; or with those on the rows of one `entry`."""
    keys = ("fpr", "recall") if roc else ("recall", "precision")
    whiskers: list[Line] = []
    dots: list[Dot] = []
    names: list[Text] = []
    for decision in decisions(analysis):
        point = analysis.point(decision)
        x, y = map(point.value, keys)
        if math.isnan(x + y) or (entry and not pairing(entry.predictions, decision.predictions)):
            continue
        across, up = map(point.interval, keys)
        for ends in ((across, (y, y)), ((x, x), up)):
            if not np.isnan(ends).any():
                whiskers.append(Line(np.array(ends[0]), np.array(ends[1]), "ink", style="thin"))
        dots.append(Dot(x, y, "ink"))
        names.append(_name(decision.title, x, float(np.fmax(up[1], y + 0.03)), names))
    return replace(
        figure, lines=(*figure.lines, *whiskers), texts=(*figure.texts, *names), fixed=tuple(dots)
    )


def _name(title: str, x: float, y: float, taken: Iterable[Text]) -> Text:
    """Above its whisker, and above any name that is in the way; near the top, below them."""
    near = [text.y for text in taken if abs(text.x - x) < NAME_WIDTH]
    start = min(y, 1 - NAME_HEIGHT / 2)
    places = (start + way * NAME_HEIGHT * n for way in (1, -1) for n in range(len(near) * 2 + 2))
    free = (
        at
        for at in places
        if 0 <= at < 1 and all(abs(at - other) > NAME_HEIGHT * 0.9 for other in near)
    )
    short = title if len(title) <= NAME_LENGTH else f"{title[: NAME_LENGTH - 1]}…"
    before = 0 if x < MARGIN else 1 if x > 1 - MARGIN else 0.5
    return Text(x, next(free, start), short, before, "ink", backed=True)
