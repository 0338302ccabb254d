"""What each outcome costs, and so what a curve costs at any threshold."""

import numpy as np

from prgui.core.arrays import Floats, Ints
from prgui.core.curves.amounts import AmountSums
from prgui.core.curves.curve import Curve
from prgui.core.curves.side import Side
from prgui.core.frozen import frozen
from prgui.core.memo import memo

Factors = tuple[float, float]


@frozen()
class Price:
    """A row costs a `fixed` sum, and a `share` of its amount."""

    fixed: float = 0
    share: float = 0


@frozen()
class Prices:
    """A negative that is left alone costs nothing."""

    caught: Price
    false_alarm: Price
    miss: Price


@frozen()
class Charge:
    """One outcome's costs at some thresholds: their sum, and the sum of their squares.

    `largest` is the most that a row of the class could cost with this outcome.
    """

    total: Floats
    squares: Floats
    largest: float


def charges(curve: Curve, prices: Prices, factors: Factors, levels: Floats) -> list[Charge]:
    """The charge of each outcome, at each of `levels`. A level of NaN flags nothing."""
    tp, fp = (side.levels.searchsorted(levels) for side in curve.sides)
    return [
        _charge(curve, True, prices.caught, factors[0], tp, np.array(len(curve.positives.levels))),
        _charge(
            curve, False, prices.false_alarm, factors[1], fp, np.array(len(curve.negatives.levels))
        ),
        _charge(curve, True, prices.miss, factors[0], np.array(0), tp),
    ]


def costs(curve: Curve, prices: Prices, factors: Factors, levels: Floats) -> Floats:
    total: Floats = np.sum([c.total for c in charges(curve, prices, factors, levels)], axis=0)
    return total


def amount_sums(curve: Curve, positive: bool) -> AmountSums:
    if curve.amounts is None:
        raise ValueError("the rows have no amounts")
    return curve.amounts.sums(positive)


def _charge(
    curve: Curve, positive: bool, price: Price, factor: float, start: Ints, stop: Ints
) -> Charge:
    """For the rows of one class from `start` up to `stop`."""
    side = curve.positives if positive else curve.negatives
    fixed, share = price.fixed * factor, price.share * factor
    total = fixed * (side.weight_from(start) - side.weight_from(stop))
    squares = fixed**2 * (side.weight_from(start, True) - side.weight_from(stop, True))
    largest = fixed * (_heaviest(side) if curve.weighted else 1)
    if price.share:
        sums = amount_sums(curve, positive)
        total += share * (sums.amounts[start] - sums.amounts[stop])
        squares += 2 * fixed * share * (sums.products[start] - sums.products[stop])
        squares += share**2 * (sums.squares[start] - sums.squares[stop])
        largest += share * sums.largest
    return Charge(total, squares, largest)


@memo
def _heaviest(side: Side) -> float:
    return 1.0 if side.weights is None else float(-np.diff(side.weights).min(initial=0))
