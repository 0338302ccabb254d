"""Where the scores lie: histograms, and the mean AP of groups."""

import math
from collections.abc import Iterable
from statistics import fmean

import numpy as np

from prgui.core.arrays import Floats
from prgui.core.curves.areas import average_precision
from prgui.core.curves.curve import Curve

HISTOGRAM_BINS = 50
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
    Objects that a detector never found are in none.
    """
    bins = min(HISTOGRAM_BINS, max(10, round(2 * math.sqrt(curve.size[0]))))
    edges = np.linspace(*score_range(curve), bins + 1)
    inner = np.sort(curve.turn(edges))[1:-1]
    shares = []
    for side, unfound in zip(curve.sides, (curve.unfound, 0), strict=True):
        above = side.weight_from(side.levels.searchsorted(inner))
        share = -np.diff(above, prepend=side.total - unfound, append=0) / (side.total or 1)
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


def mean_ap(groups: Iterable[Curve], prevalence: float | None) -> float:
    """The plain mean over the groups that have both classes."""
    aps = [average_precision(curve, prevalence) for curve in groups if curve.has_both_classes]
    return fmean(aps) if aps else math.nan
