"""Whether a threshold that was picked on other rows keeps its goal's floor on these."""

import math

from prgui.core.decisions.goal import Goal
from prgui.core.decisions.point import Point
from prgui.core.decisions.rules import RULES, TIE
from prgui.core.frozen import frozen
from prgui.core.uncertainty.stats import Interval


@frozen()
class Miss:
    """The metric that fell short. Its `value` is NaN where nothing at all was flagged."""

    metric: str
    floor: float
    value: float
    interval: Interval

    @property
    def within_chance(self) -> bool:
        return bool(self.interval[1] >= self.floor)


def miss(goal: Goal, point: Point) -> Miss | None:
    """None if the goal has no floor, if the point keeps it, or if these rows cannot say."""
    metric = RULES[goal.rule].floor
    if metric is None or point.shortfall:
        return None
    floor, value = goal.parameters[0], point.value(metric)
    idle = math.isnan(value) and point.curve.has_both_classes
    return (
        Miss(metric, floor, value, point.interval(metric)) if value < floor - TIE or idle else None
    )


def allows(goal: Goal, point: Point) -> bool:
    """Whether a point that the goal did not pick keeps to its floor, budget or guarantee."""
    if goal.guarantee is not None:
        return goal.point(point.curve, point.assumptions).threshold == point.threshold
    if budget := RULES[goal.rule].budget:
        counts = point.expected()
        return counts.flagged <= budget(counts.total, *goal.parameters) * (1 + TIE)
    return miss(goal, point) is None
