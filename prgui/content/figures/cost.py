"""The total cost at every threshold, with its minimum marked."""

import math
from dataclasses import replace

import numpy as np

from prgui.content import money, numbers
from prgui.content.figures.cursor import place, score_marks
from prgui.content.figures.curves import own_colour
from prgui.content.figures.figure import Axis, Dot, Figure, Line, Marks
from prgui.content.language import _
from prgui.core.analysis import Analysis, Entry
from prgui.core.curves import distribution
from prgui.core.decisions.money import bill, factors
from prgui.core.decisions.point import Point
from prgui.core.decisions.prices import costs

HEADROOM = 2
"""Flagging every row can cost so much that it would flatten all that matters."""


def applies(analysis: Analysis, entry: Entry) -> bool:
    return bool(analysis.goal_of(entry).prices or entry.predictions.rows.column("amount"))


def can_draw(analysis: Analysis, entry: Entry) -> bool:
    found = bill(analysis.point(entry), analysis.goal_of(entry).prices)
    return found is not None and not math.isnan(found.flagging_nothing)


def figure(analysis: Analysis, entry: Entry) -> Figure:
    curve, prices, least = entry.curve, analysis.goal_of(entry).prices, _cheapest(analysis, entry)
    title, x_axis = _("Cost"), Axis(_("Threshold"), *distribution.score_range(curve))
    label = money.marked(_("Total cost"), least)
    lowest = bill(least, prices)
    if prices is None or lowest is None or math.isnan(lowest.cost):
        remark = _("Choose a goal of money lost or of cost, to see what each threshold costs.")
        return Figure(title, x_axis, Axis(label), remark=remark)
    cheapest = curve.turn(place(curve, least.threshold))
    levels = np.union1d(distribution.levels_to_draw(curve), [cheapest])[:: -1 if curve.low else 1]
    paid = costs(curve, prices, factors(least, "in_use"), levels)
    nothing = np.full(2, lowest.flagging_nothing)
    worst = max(paid.max(), nothing[0])
    top = 1.08 * (min(worst, HEADROOM * nothing[0]) or worst or 1)
    lines = (
        Line(curve.turn(levels), paid, own_colour(entry), label),
        Line(np.array(x_axis.padded(0)), nothing, "ink", _("Flagging nothing"), "dashed"),
    )
    if least.threshold is None:
        remark = _("On these rows, no threshold costs less than flagging nothing.")
    else:
        remark = _("The least cost on these rows is marked: {cost}, at {threshold}.").format(
            cost=money.marked(numbers.money(lowest.cost), least),
            threshold=numbers.threshold(least.threshold, curve),
        )
    y_axis = Axis(label, 0, top, _ticks(top))
    return Figure(title, x_axis, y_axis, lines, marks=marks(analysis, entry), remark=remark)


def marks(analysis: Analysis, entry: Entry) -> Marks:
    least = _cheapest(analysis, entry)
    lowest = bill(least, analysis.goal_of(entry).prices)
    if lowest is None or math.isnan(lowest.cost):
        return Marks()
    dot = Dot(place(entry.curve, least.threshold), lowest.cost, own_colour(entry), hollow=True)
    return replace(score_marks(analysis, entry), dots=(dot,))


def _cheapest(analysis: Analysis, entry: Entry) -> Point:
    return analysis.goal_of(entry).point(entry.curve, analysis.assumptions)


def _ticks(top: float) -> tuple[tuple[float, str], ...]:
    """Up to four round sums, written as money is elsewhere."""
    unit = 10.0 ** math.floor(math.log10(top))
    step = next(unit * times for times in (0.5, 1, 2, 5) if top < 4 * unit * times)
    return tuple((at, numbers.money(at)) for at in np.arange(0, top, step).tolist())
