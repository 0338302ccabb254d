"""Where the scores lie: histograms, calibration, and the mean AP of groups."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from prgui.core.arrays import Floats, dot
from prgui.core.curves.areas import average_precision
from prgui.core.curves.curve import Curve
from prgui.core.curves.side import Side
from prgui.core.memo import memo

HISTOGRAM_BINS = 50
CALIBRATION_BINS = 10
DRAWABLE = 1e300


def score_range(curve: Curve) -> tuple[float, float]:
    """A finite range of some width that holds every finite score, in the file's own units."""
    if curve.holds_probabilities and curve.extremes()[1] > 0.5:
        return 0.0, 1.0
    ends: list[float] = []
    for side in curve.sides:
        start, stop = side.levels.searchsorted([-DRAWABLE, DRAWABLE])
        ends += curve.turn(side.levels[[start, stop - 1]]).tolist() if stop > start else []
    low, high = min(ends, default=0.0), max(ends, default=1.0)
    margin = max(abs(low) * 1e-6, 0.5) if high - low <= abs(low) * 1e-12 else 0
    return low - margin, high + margin


def histograms(curve: Curve) -> tuple[Floats, Floats, Floats]:
    """Bin edges, and the share of the positives and of the negatives in each bin.

    Each class adds up to 1, so the rarer stays visible. Infinite scores go in the end bins.
    """
    bins = min(HISTOGRAM_BINS, max(10, round(2 * math.sqrt(curve.size[0]))))
    edges = np.linspace(*score_range(curve), bins + 1)
    inner = np.sort(curve.turn(edges))[1:-1]
    shares = []
    for side in curve.sides:
        above = side.weight_from(side.levels.searchsorted(inner))
        share = -np.diff(above, prepend=side.total, append=0) / (side.total or 1)
        shares.append(share[::-1] if curve.low else share)
    return edges, shares[0], shares[1]


def levels_to_draw(curve: Curve, count: int = 600) -> Floats:
    """Ascending levels that trace any metric: evenly spaced ones, and quantiles of each class."""
    even = np.sort(curve.turn(np.linspace(*score_range(curve), count)))
    ranked = [
        side.levels[np.linspace(0, len(side.levels) - 1, count).round().astype(int)]
        for side in curve.sides
        if len(side.levels)
    ]
    levels = np.unique(np.concatenate([even, *ranked]))
    inside: Floats = levels[(levels >= even[0]) & (levels <= even[-1])]
    return inside


@dataclass(frozen=True)
class Calibration:
    mean_scores: Floats
    positive_shares: Floats
    brier: float


@memo
def calibration(curve: Curve) -> Calibration | None:
    """Up to ten bins of about equal weight that never split a tie. None if not probabilities."""
    if not curve.holds_probabilities:
        return None
    budgets = curve.total * np.arange(1, CALIBRATION_BINS) / CALIBRATION_BINS
    cuts = {curve.loosest_within(budget * (1 + 1e-12)) for budget in budgets}
    edges = np.array([*sorted({-1.0, *(cut for cut in cuts if cut is not None)}), 2.0])
    sizes, score_sums, squared_error = [], [], 0.0
    for side, label in zip(curve.sides, (1, 0), strict=True):
        weights, bounds = _row_weights(side), side.levels.searchsorted(edges)
        parts = np.split(side.levels * weights, bounds[1:-1])
        sizes.append(-np.diff(side.weight_from(bounds)))
        score_sums.append(np.array([part.sum() for part in parts]))
        squared_error += dot((side.levels - label) ** 2, weights)
    size = sizes[0] + sizes[1]
    filled = size > 0
    return Calibration(
        (score_sums[0] + score_sums[1])[filled] / size[filled],
        sizes[0][filled] / size[filled],
        squared_error / curve.total,
    )


def _row_weights(side: Side) -> Floats:
    return np.ones(1) if side.weights is None else -np.diff(side.weights)


def mean_ap(groups: Iterable[Curve], prevalence: float | None) -> float:
    """The plain mean over the groups that have both classes."""
    aps = [average_precision(curve, prevalence) for curve in groups if curve.has_both_classes]
    return fmean(aps) if aps else math.nan
