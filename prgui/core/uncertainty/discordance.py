"""Two yes-or-no answers on the same rows: the difference in the share that each gets right.

The interval is Newcombe's for a paired difference, and the test McNemar's mid-p. With weights or
clusters the test is the normal one, on the sums within each cluster.
"""

import math

import numpy as np

from prgui.core.arrays import Bools, Floats, Ints, dot
from prgui.core.frozen import frozen
from prgui.core.uncertainty.stats import ALPHA, NO_INTERVAL, Interval, binomial_cdf, two_sided_p

_FIRST, _SECOND = np.array([0.0, 0, 1, 1]), np.array([0.0, 1, 0, 1])
"""Whether each answer is right, in the four kinds of row."""


@frozen()
class Gain:
    """The first share less the second. The `only` rows are right for one answer alone."""

    value: float = math.nan
    interval: Interval = NO_INTERVAL
    p: float = math.nan
    only_first: float = math.nan
    only_second: float = math.nan

    @property
    def sign(self) -> int:
        """1 or −1 if the difference is beyond chance, else 0."""
        return (1 if self.value > 0 else -1) if self.p < ALPHA else 0


def mcnemar(only_first: int, only_second: int) -> float:
    if only_first == only_second:
        return 1.0
    rows, fewer = only_first + only_second, min(only_first, only_second)
    return min(1.0, binomial_cdf(fewer, rows, 0.5) + binomial_cdf(fewer - 1, rows, 0.5))


def gain(
    right: tuple[Bools, Bools],
    intervals: tuple[Interval, Interval],
    weights: Floats | None = None,
    counted: bool = False,
    clusters: Ints | None = None,
) -> Gain:
    """On the rows of one class. Without the two shares' own `intervals` there is no test."""
    if not len(right[0]):
        return Gain()
    kinds = 2 * right[0].view(np.uint8) + right[1].view(np.uint8)
    sizes = np.bincount(kinds, weights, minlength=4).astype(float)
    total, only = float(sizes.sum()), (float(sizes[2]), float(sizes[1]))
    first, second = dot(sizes, _FIRST) / total, dot(sizes, _SECOND) / total
    value = (only[0] - only[1]) / total
    (low_1, high_1), (low_2, high_2) = intervals
    if math.isnan(low_1 + low_2):
        return Gain(value, NO_INTERVAL, math.nan, *only)

    # Every sum of squares below is a quadratic form in how the kinds occur together.
    weighted = weights is not None and not counted
    alone = np.diag(sizes if weights is None or counted else np.bincount(kinds, weights**2, 4))
    together = alone if clusters is None else _products(kinds, clusters)
    one, two, apart = _FIRST - first, _SECOND - second, _FIRST - _SECOND
    shared = float(one @ together @ two)
    if shared > 0:
        # Newcombe's correction: half a row, of the weight or cluster size that is typical.
        typical = float(together.sum()) / total
        shared = max(shared - typical * (typical if weighted else 1) / 2, 0)
    scale = math.sqrt(max(float(one @ together @ one) * float(two @ together @ two), 0))
    correlation = shared / scale if scale > 1e-24 * together.sum() else 0.0

    def reach(a: float, b: float) -> float:
        return math.sqrt(max(a * a + b * b - 2 * correlation * a * b, 0))

    interval = (
        value - reach(first - low_1, high_2 - second),
        value + reach(high_1 - first, second - low_2),
    )
    if clusters is None and not weighted:
        return Gain(value, interval, mcnemar(round(only[0]), round(only[1])), *only)
    variance = max(float(apart @ together @ apart), float(apart @ alone @ apart))
    return Gain(value, interval, two_sided_p(value, math.sqrt(variance) / total), *only)


def _products(kinds: Ints, clusters: Ints) -> Floats:
    """For each two kinds, the sum over the clusters of the product of their counts."""
    counts = np.bincount(4 * clusters.astype(np.int64) + kinds, minlength=4 * (clusters.max() + 1))
    table = counts.reshape(-1, 4).astype(float)
    products: Floats = np.einsum("ci,cj->ij", table, table)
    return products
