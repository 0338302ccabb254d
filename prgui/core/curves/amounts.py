"""What the rows are worth, as running sums in the order of their scores.

Any amount at any threshold is then one look-up. A class is sorted only when it is first wanted:
most questions about money concern the positives alone.
"""

import numpy as np

from prgui.core import parallel
from prgui.core.arrays import Bools, Floats, Ints
from prgui.core.curves.order import in_order
from prgui.core.curves.side import sums_from
from prgui.core.frozen import frozen
from prgui.core.memo import memo


@frozen(eq=False)
class AmountSums:
    """One class. Entry i is a sum over the rows from i up, as they stand in the class's `Side`.

    Call a row's amount, times its weight, its *stake*. `amounts` sums the stakes, `squares` their
    squares, and `products` each stake times the row's weight. For positives in clusters,
    `squares` sums the square of each cluster's part instead. `overlaps` sums that part times the
    whole of the cluster. `largest` is the greatest stake.
    """

    amounts: Floats
    squares: Floats
    products: Floats
    overlaps: Floats
    largest: float


@frozen(eq=False)
class Amounts:
    """The rows in file order. In a `counted` table, each of the real rows has the line's amount."""

    labels: Bools
    scores: Floats
    low: bool
    values: Floats
    weights: Floats | None = None
    counted: bool = False
    clusters: Ints | None = None

    @memo
    def sums(self, positive: bool) -> AmountSums:
        _, (values, weights, clusters) = in_order(
            -self.scores if self.low else self.scores,
            self.labels if positive else ~self.labels,
            self.values,
            self.weights,
            self.clusters if positive else None,
        )
        stakes = values if weights is None else values * weights
        singles = values if self.counted else stakes
        amounts, squares = parallel.both(
            lambda: sums_from(stakes), lambda: sums_from(stakes, singles), size=len(stakes)
        )
        products = amounts if weights is None or self.counted else sums_from(stakes, weights)
        overlaps = squares
        if clusters is not None:
            squares, overlaps = _by_cluster(stakes, clusters)
        return AmountSums(amounts, squares, products, overlaps, float(singles.max(initial=0)))


def _by_cluster(stakes: Floats, clusters: Ints) -> tuple[Floats, Floats]:
    """Flagging a row adds to its cluster's square according to what the stricter rows hold."""
    grouped = clusters.argsort(kind="stable")
    running, ends = stakes[grouped].cumsum(), np.bincount(clusters).cumsum() - 1
    stricter = np.empty(len(stakes))
    stricter[grouped] = running[ends[clusters[grouped]]] - running
    whole = np.bincount(clusters, stakes)[clusters]
    return sums_from(stakes * (2 * stricter + stakes)), sums_from(stakes * whole)
