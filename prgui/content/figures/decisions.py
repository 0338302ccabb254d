"""Decisions on a plot: each a named point, with a whisker for each of its two intervals."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from prgui.content.figures.figure import Dot, Figure, Line, Text
from prgui.content.names import shortened
from prgui.core.analysis import Analysis, Entry
from prgui.core.data.pairing import pairing
from prgui.core.duels import decisions

NAME_LENGTH = 24
NAME_WIDTH, NAME_HEIGHT = 0.18, 0.07
"""The room that a name is taken to need, as shares of the axes."""


def marked(figure: Figure, analysis: Analysis, roc: bool, entry: Entry | None = None) -> Figure:
    """The figure with every decision; or with those on the rows of one `entry`."""
    keys = ("fpr", "recall") if roc else ("recall", "precision")
    points = {
        decision.title: analysis.point(decision)
        for decision in decisions(analysis)
        if entry is None or pairing(entry.predictions, decision.predictions)
    }
    dots = {name: Dot(p.value(keys[0]), p.value(keys[1]), "ink") for name, p in points.items()}
    dots = {name: dot for name, dot in dots.items() if not math.isnan(dot.x + dot.y)}
    lines: list[Line] = []
    names: list[Text] = []
    for title, dot in dots.items():
        across, up = map(points[title].interval, keys)
        for x, y in ((across, (dot.y, dot.y)), ((dot.x, dot.x), up)):
            if not math.isnan(x[0] + y[0]):
                lines.append(Line(np.array(x), np.array(y), "ink", style="thin"))
    # Names run to the right, so with the rightmost nearest, no leading line crosses one.
    for title, dot in sorted(dots.items(), key=lambda item: -item[1].x):
        taken = [other.y - NAME_HEIGHT / 2 for other in dots.values() if _is_near(other, dot)]
        taken += [name.y for name in names if _is_near(name, dot)]
        # There is most room below a ROC curve, and above a precision-recall one.
        names.append(name := _name(title, dot, -1 if roc else 1, taken))
        lines.append(Line(np.full(2, dot.x), np.array([dot.y, name.y]), "ink", style="dotted"))
    return replace(
        figure,
        lines=(*figure.lines, *lines),
        texts=(*figure.texts, *names),
        fixed=tuple(dots.values()),
    )


def _is_near(other: Dot | Text, dot: Dot) -> bool:
    return abs(other.x - dot.x) < NAME_WIDTH


def _name(title: str, dot: Dot, way: int, taken: Sequence[float]) -> Text:
    """At the nearest height that is not `taken`: up if `way` is 1, and where that fits."""
    steps = np.arange(NAME_HEIGHT, 1, NAME_HEIGHT / 8)
    free = (
        float(y)
        for y in np.append(dot.y + way * steps, dot.y - way * steps)
        if 0 <= y <= 1 - NAME_HEIGHT / 2 and all(abs(y - other) >= NAME_HEIGHT for other in taken)
    )
    short = shortened(title, NAME_LENGTH)
    return Text(dot.x, next(free, dot.y), short, float(dot.x > 1 - NAME_WIDTH), "ink", backed=True)
