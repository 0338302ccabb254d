"""From influences to an effective number of trials: the one mechanism behind the intervals.

Each row has an influence on a figure. Summed within each cluster, squared and added, they give its
variance. The *base* is the rows that carry the information, such as the positives for recall.
"""

import math

import numpy as np

from prgui.core.arrays import Floats, Ints, dot
from prgui.core.curves.clusters import worth
from prgui.core.frozen import frozen
from prgui.core.uncertainty.stats import student


def padded_trials(share: float, base: float, variance: float, typical: float = 1) -> float:
    """The number of trials that give a proportion this variance.

    It is padded by a cluster of `typical` size, so that it holds when few rows are wrong.
    """
    return base * (base * share * (1 - share) + 1) / (base * base * variance + typical)


def corrections(sizes: Floats | Ints | float, base: float) -> Floats:
    """The factor on each cluster's square: it pulls the figure towards itself by its share."""
    factors: Floats = (base - 1) / (base - np.maximum(sizes, 1))
    return factors


def widening(base: float, clusters: float) -> float:
    """The factor on a variance, from Student's t, when `base` rows are worth so many clusters."""
    return (student(clusters - 1) / student(base - 1)) ** 2


@frozen()
class Design:
    """What clusters do to a figure.

    `typical` is how many base rows there are in the cluster of an average base row. `variance` is
    NaN when one cluster holds them all.
    """

    variance: float
    base: float
    typical: float

    @classmethod
    def of(cls, sums: Floats, sizes: Ints) -> "Design":
        """From each cluster's summed influence and its number of base rows."""
        if np.count_nonzero(sizes) < 2:
            return cls(math.nan, math.nan, math.nan)
        base = float(sizes.sum())
        return cls(dot(sums**2, corrections(sizes, base)), base, base / worth(sizes))

    def shrink(self, independent: float, clustered: float) -> float:
        """The effective trials. Clusters never make them more than `independent` rows would."""
        trials = float(np.minimum(independent, clustered))
        return trials / widening(self.base, self.base / self.typical)
