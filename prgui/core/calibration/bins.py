"""Bins of scores, each with the positives that it should hold and those that it does."""

import math
from itertools import pairwise

import numpy as np

from prgui.core import parallel
from prgui.core.arrays import Floats, Ints
from prgui.core.curves.clusters import clusters_of
from prgui.core.curves.curve import Curve
from prgui.core.curves.side import Side
from prgui.core.frozen import frozen
from prgui.core.uncertainty.design import Design, padded_trials
from prgui.core.uncertainty.sampling import Sampling
from prgui.core.uncertainty.stats import Interval, wilson

MOST_BINS = 10
POSITIVES_A_BIN = 10


@frozen()
class Bin:
    """Weighted sums. `spread` is Σ s(1 − s), the variance of `observed` if the scores are right.

    `trials` is how many independent, equal rows the bin is worth; NaN if that cannot be told.
    """

    size: float
    observed: float
    expected: float
    spread: float
    trials: float

    @property
    def mean_score(self) -> float:
        return self.expected / self.size

    @property
    def share(self) -> float:
        return self.observed / self.size

    @property
    def interval(self) -> Interval:
        return wilson(self.share, self.trials)


def of_equal_size(curve: Curve, sampling: Sampling) -> tuple[Bin, ...]:
    """Lowest first. No tie is split, so there may be fewer than ten."""
    return _bins(curve, sampling, _cuts(curve, sampling, MOST_BINS, None))


def of_equal_expectation(curve: Curve, sampling: Sampling) -> tuple[Bin, ...]:
    """Bins in which the scores add up alike. With rare positives, each then has some."""
    count = min(MOST_BINS, max(2, curve.size[1] // POSITIVES_A_BIN))
    cuts = _cuts(curve, sampling, count, list(map(_running_sums, curve.sides)))
    return _bins(curve, sampling, cuts)


def _running_sums(side: Side) -> Floats:
    sums = np.zeros(len(side.levels) + 1)
    np.cumsum(side.weighed(side.levels), out=sums[1:])
    return sums


def _cuts(curve: Curve, sampling: Sampling, count: int, sums: list[Floats] | None) -> Floats:
    """The lowest levels with 1, 2… of `count` equal parts of the weight, or of `sums`, below."""
    factors = sampling.factors(curve)

    def below(levels: Floats) -> Floats:
        found = np.zeros(len(levels))
        for own, side in enumerate(curve.sides):
            index = side.levels.searchsorted(levels)
            mass = side.total - side.weight_from(index) if sums is None else sums[own][index]
            found += factors[own] * mass
        return found

    wanted = (np.arange(1, count) - 1e-9) * below(np.array([np.inf])) / count
    cuts = np.full(len(wanted), np.inf)
    for levels in (side.levels for side in curve.sides if len(side.levels)):
        index = np.zeros(len(wanted), np.intp)
        for power in reversed(range(len(levels).bit_length())):
            step = 1 << power
            index += step * (below(levels.take(index + step - 1, mode="clip")) < wanted)
        cuts = np.minimum(cuts, np.where(index < len(levels), levels.take(index, mode="clip"), 2))
    return cuts


def _bins(curve: Curve, sampling: Sampling, cuts: Floats) -> tuple[Bin, ...]:
    edges = np.unique([-1.0, *cuts, 2.0])
    bounds = np.column_stack([side.levels.searchsorted(edges) for side in curve.sides])
    found = parallel.side_by_side(
        lambda ends: _bin(curve, sampling, *ends),
        list(pairwise(bounds)),
        size=int(bounds[-1].sum()),
    )
    return tuple(filter(None, found))


def _bin(curve: Curve, sampling: Sampling, starts: Ints, stops: Ints) -> Bin | None:
    """`starts` and `stops` have an index into each class."""
    parts = [slice(*ends) for ends in zip(starts, stops, strict=True)]
    sizes, typical, expected, spread = [], [], 0.0, 0.0
    for side, part, factor in zip(curve.sides, parts, sampling.factors(curve), strict=True):
        scores = side.levels[part]
        weighed = side.weighed(scores, part.start)
        sizes.append(factor * _weight(side, part))
        typical.append(factor * _typical_weight(side, part))
        expected += factor * float(weighed.sum())
        spread += factor * float(np.einsum("i,i", weighed, 1 - scores))
    if not (size := sum(sizes)) > 0:
        return None
    share = sizes[0] / size
    trials = size / ((1 - share) * typical[0] + share * typical[1])
    if not sampling.has_method(within_class=False):
        trials = math.nan
    elif curve.clustered:
        trials = _clustered_trials(curve, parts, share, size)
    return Bin(size, sizes[0], expected, spread, trials)


def _weight(side: Side, part: slice, squared: bool = False) -> float:
    start, stop = side.weight_from(np.array([part.start, part.stop]), squared)
    return float(start - stop)


def _typical_weight(side: Side, part: slice) -> float:
    """Σw² / Σw of these rows; or, if there are none, of the class."""
    weight, squares = _weight(side, part), _weight(side, part, squared=True)
    if weight and squares:
        return squares / weight
    return side.total / side.effective_size if side.total else 1.0


def _clustered_trials(curve: Curve, parts: list[slice], share: float, size: float) -> float:
    positives, negatives = (own[part] for own, part in zip(clusters_of(curve), parts, strict=True))
    sizes = np.bincount(np.concatenate([positives, negatives]))
    residuals = np.bincount(positives, minlength=len(sizes)) - share * sizes
    design = Design.of(residuals / size, sizes)
    return design.shrink(size, padded_trials(share, size, design.variance, design.typical))
