"""A budget that tied scores keep from being used."""

import math

from prgui.core.decisions.goal import Goal
from prgui.core.decisions.point import Point
from prgui.core.decisions.rules import RULES, TIE
from prgui.core.frozen import frozen

MUCH = 0.2
"""The share of a budget that must go unused for it to be worth a word."""


@frozen()
class Unused:
    """Rows under the assumptions: those `allowed`, `flagged`, and `tied` at the next score."""

    allowed: float
    flagged: float
    tied: float


def unused(goal: Goal, point: Point, spent: float = 0) -> Unused | None:
    """None unless the rows that come next share a score, and so much of the budget is left.

    So many of the flagged rows are `spent` outside the budget, as those above a review band are.
    """
    budget, curve = RULES[goal.rule].budget, point.curve
    if budget is None or point.shortfall or not curve.positives.total:
        return None
    if point.threshold is None:
        following: float | None = curve.stepped(None, 1)
    else:
        following = curve.neighbour(point.threshold, stricter=False)
    if following is None:
        return None
    now, looser = point.expected(), Point(curve, following, point.assumptions)
    allowed = budget(now.total, *goal.parameters)
    if curve.weighted:
        level = curve.turn(following)
        sharing = sum(
            int(side.levels.searchsorted(level, "right") - side.levels.searchsorted(level))
            for side in curve.sides
        )
    else:
        allowed = math.floor(allowed * (1 + TIE))
        sharing = round(looser.counts().flagged - point.counts().flagged)
    used = now.flagged - spent
    if sharing < 2 or allowed - used <= MUCH * allowed:
        return None
    return Unused(allowed, used, looser.expected().flagged - now.flagged)
