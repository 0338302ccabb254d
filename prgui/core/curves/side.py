"""The rows of one class, sorted by score."""

from dataclasses import replace

import numpy as np

from prgui.core import parallel
from prgui.core.arrays import Bools, Floats, Ints
from prgui.core.curves.order import in_order, order_ties
from prgui.core.frozen import frozen


@frozen(eq=False)
class Side:
    """One class: its levels in ascending order and, if rows are weighted, running sums.

    `weights[i]` is the total weight of rows i and up, and `squares[i]` that of their squared
    weights. In a counts table a row stands for many rows of weight 1, so the two are the same.
    `clusters[i]` is the number of row i's cluster, if the rows are not independent.
    """

    levels: Floats
    weights: Floats | None = None
    squares: Floats | None = None
    clusters: Ints | None = None

    @classmethod
    def of(
        cls,
        levels: Floats,
        rows: Bools,
        weights: Floats | None,
        clusters: Ints | None,
        counted: bool,
    ) -> "Side":
        """The class that `rows` selects."""
        if weights is None and clusters is None:
            return cls(parallel.sorted_where(levels, rows))
        levels, (weights, clusters) = in_order(levels, rows, weights, clusters)
        if weights is None:
            return cls(levels, clusters=clusters)
        if clusters is None:
            order_ties(levels, weights)
        return replace(cls.summed(levels, weights, counted), clusters=clusters)

    @classmethod
    def summed(cls, ascending: Floats, weights: Floats, counted: bool) -> "Side":
        if counted:
            running = sums_from(weights)
            return cls(ascending, running, running)
        sums = parallel.both(
            lambda: sums_from(weights), lambda: sums_from(weights, weights), size=len(weights)
        )
        return cls(ascending, *sums)

    @property
    def total(self) -> float:
        return float(len(self.levels) if self.weights is None else self.weights[0])

    @property
    def effective_size(self) -> float:
        """The number of equal rows that would carry as much information: (Σw)² / Σw²."""
        if self.squares is None or not self.total:
            return self.total
        return self.total**2 / float(self.squares[0])

    def weight_from(self, index: Ints, squared: bool = False) -> Floats:
        sums = self.squares if squared else self.weights
        return np.subtract(len(self.levels), index, dtype=float) if sums is None else sums[index]

    def weighed(self, values: Floats, first: int = 0, squared: bool = False) -> Floats:
        """Values of the rows from `first` on, each times its row's weight. It may be no copy."""
        sums = self.squares if squared else self.weights
        if sums is None:
            return values
        sums = sums[first : first + len(values) + 1]
        return values * (sums[:-1] - sums[1:])

    def split_at(self, level: float, squared: bool = False) -> tuple[float, float]:
        """The weight at or above `level`, and the weight below it."""
        index = int(self.levels.searchsorted(level))
        sums = self.squares if squared else self.weights
        if sums is None:
            return float(len(self.levels) - index), float(index)
        return float(sums[index]), float(sums[0] - sums[index])

    def run_starts(self) -> Ints:
        """Where each group of equal levels begins."""
        first = np.ones(len(self.levels), bool)
        np.not_equal(self.levels[1:], self.levels[:-1], out=first[1:])
        return np.flatnonzero(first)


def sums_from(values: Floats, factors: Floats | None = None) -> Floats:
    """Entry i is the sum of the values from i up, each times its factor. A last 0 is added."""
    sums = np.zeros(len(values) + 1)
    terms = values[::-1]
    if factors is not None:
        terms = np.multiply(terms, factors[::-1], out=sums[1:])
    np.cumsum(terms, out=sums[1:])
    return sums[::-1]
