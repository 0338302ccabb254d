"""The money at an operating point: the amounts caught and missed, and the total cost."""

import math
from typing import Literal

import numpy as np

from prgui.core.curves.counts import USUAL_VOLUME
from prgui.core.curves.metrics import ratio
from prgui.core.decisions.point import Point
from prgui.core.decisions.prices import Factors, Prices, amount_sums, charges
from prgui.core.frozen import frozen
from prgui.core.memo import memo
from prgui.core.uncertainty.money import share_interval, total_interval
from prgui.core.uncertainty.stats import NO_INTERVAL, Interval

Scale = Literal["file", "in_use"]
"""Whose money: that of the file's own rows, or that to expect under the assumptions."""


@frozen()
class Haul:
    """The positives' amounts. `interval` is that of the `share` that is caught."""

    caught: float
    missed: float
    share: float
    interval: Interval


@frozen()
class Bill:
    cost: float
    interval: Interval
    flagging_nothing: float


def factors(point: Point, scale: Scale) -> Factors:
    """What each class's money is multiplied by. In use, it is for the rows of `Point.in_use`."""
    assumptions, curve = point.assumptions, point.curve
    if scale == "file" or not assumptions:
        return 1, 1
    more = 1 if assumptions.volume else USUAL_VOLUME / curve.total
    positives, negatives = curve.factors(assumptions)
    return positives * more, negatives * more


@memo
def haul(point: Point, scale: Scale = "in_use") -> Haul | None:
    """None if the rows have no amounts."""
    curve = point.curve
    if curve.amounts is None:
        return None
    if point.shortfall:
        return Haul(math.nan, math.nan, math.nan, NO_INTERVAL)
    sums, first = amount_sums(curve, True), int(curve.positives.levels.searchsorted(_level(point)))
    caught, total = float(sums.amounts[first]), float(sums.amounts[0])
    interval = share_interval(sums, first) if _share_has_interval(point) else NO_INTERVAL
    factor = factors(point, scale)[0]
    return Haul(caught * factor, (total - caught) * factor, ratio(caught, total), interval)


@memo
def bill(point: Point, prices: Prices | None, scale: Scale = "in_use") -> Bill | None:
    """None without prices, or without the amounts that they need. Clusters leave no interval."""
    curve = point.curve
    if prices is None or (prices.miss.share and curve.amounts is None):
        return None
    parts = charges(curve, prices, factors(point, scale), np.array([_level(point), math.nan]))
    cost, of_nothing = sum((part.total for part in parts), np.zeros(2)).tolist()
    if point.shortfall:
        return Bill(math.nan, NO_INTERVAL, of_nothing)
    if curve.clustered or math.isnan(cost):
        return Bill(cost, NO_INTERVAL, of_nothing)
    squares, largest = sum(float(p.squares[0]) for p in parts), max(p.largest for p in parts)
    return Bill(cost, total_interval(cost, squares, largest), of_nothing)


def _level(point: Point) -> float:
    return point.curve.level_at(point.threshold)


def _share_has_interval(point: Point) -> bool:
    """It has one where recall does: not with weighted clusters, nor with one cluster alone."""
    return not (point.curve.clustered and math.isnan(point.interval("recall")[0]))
