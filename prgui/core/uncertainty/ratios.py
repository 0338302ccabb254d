"""The interval of a likelihood ratio: a share of the positives over a share of the negatives."""

import math

import numpy as np

from prgui.core.curves.counts import Counts
from prgui.core.curves.metrics import Metric
from prgui.core.curves.tally import Tally
from prgui.core.uncertainty.stats import NO_INTERVAL, Interval, Z

_CELLS = Counts(*np.eye(4))


def ratio_interval(
    metric: Metric, counts: Counts[float], trials: tuple[float, float], tally: Tally | None
) -> Interval:
    """The log interval, where the two classes are worth so many `trials`.

    If a cell is empty, half a row is added to each. The interval always holds the ratio itself.
    """
    value, (positives, negatives) = float(metric.compute(counts)), trials
    if metric.likelihood_of is None or math.isnan(value + positives + negatives):
        return NO_INTERVAL
    effective = counts.scaled(positives / counts.positives, negatives / counts.negatives)
    half = 0.5 * (0 in (counts.tp, counts.fp, counts.fn, counts.tn))
    above, below = (cell + half for cell in metric.likelihood_of(effective))
    positives, negatives = positives + 2 * half, negatives + 2 * half
    variance = max(1 / above - 1 / positives + 1 / below - 1 / negatives, 0)
    if tally is not None and 0 < value < math.inf:
        variance += 2 * max(_opposition(metric, counts, tally), 0)
    centre = (above / positives) / (below / negatives)
    factor = math.exp(min(Z * math.sqrt(variance), 500))
    return min(value, centre / factor), max(value, centre * factor)


def _opposition(metric: Metric, counts: Counts[float], tally: Tally) -> float:
    """How far the clusters that raise the log of one share lower that of the other."""
    assert metric.likelihood_of
    (above, below), (in_above, in_below) = map(metric.likelihood_of, (counts, _CELLS))
    first = in_above / above - _CELLS.positives / counts.positives
    second = in_below / below - _CELLS.negatives / counts.negatives
    return -float(first @ (tally.listed @ tally.listed.T + tally.products) @ second)
