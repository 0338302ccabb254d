"""The intervals of a share of money, and of a total of it. A few large amounts can decide both."""

import math

from prgui.core.curves.amounts import AmountSums
from prgui.core.uncertainty.stats import NO_INTERVAL, Interval, Z, student, wilson


def share_interval(sums: AmountSums, first: int) -> Interval:
    """Wilson's interval for the share of a class's amount that lies in the rows from `first` up.

    The trials are at most the rows, or clusters, of equal amounts that the class is worth.
    """
    total, squares = float(sums.amounts[0]), float(sums.squares[0])
    if not (total and squares):
        return NO_INTERVAL
    share, worth = float(sums.amounts[first]) / total, total**2 / squares
    spread = float(sums.squares[first] - 2 * share * sums.overlaps[first]) + share**2 * squares
    trials = worth
    if 0 < share < 1 and spread > 0:
        trials = min(worth, share * (1 - share) * total**2 / spread)
    return wilson(share, trials * (Z / student(worth - 1)) ** 2)


def total_interval(total: float, squares: float, largest: float) -> Interval:
    """The gamma interval (Fay and Feuer) of a sum of rare costs, given the sum of their squares.

    The upper end allows for one more cost, the `largest` that a row could have.
    """
    return _gamma(total, squares, -Z), _gamma(total + largest, squares + largest**2, Z)


def _gamma(mean: float, variance: float, z: float) -> float:
    """A quantile, by Wilson and Hilferty's cube."""
    if not mean:
        return 0.0
    relative = variance / mean / mean
    return mean * max(0.0, 1 - relative / 9 + z * math.sqrt(relative) / 3) ** 3
