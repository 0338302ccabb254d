"""The intervals of the metrics at one threshold."""

import math
from dataclasses import dataclass

from prgui.core.curves.counts import Assumptions, Counts
from prgui.core.curves.curve import Curve
from prgui.core.curves.metrics import METRICS, Formula, Metric, fpr, ratio, recall
from prgui.core.uncertainty.sampling import Sampling
from prgui.core.uncertainty.stats import NO_INTERVAL, Interval, logit_interval, wilson


def metric_intervals(
    curve: Curve, threshold: float | None, sampling: Sampling
) -> dict[str, Interval]:
    """The interval of every metric, by its key; `NO_INTERVAL` where it has none."""
    counts = curve.counts_at(threshold)
    squares = curve.counts_at(threshold, squared=True) if sampling.weighted else counts
    found = {key: _as_counted(metric, counts, squares) for key, metric in METRICS.items()}
    if sampling.prevalence is None:
        return found
    rates = _Rates(recall(counts), fpr(counts), sampling.prevalence)
    for key, metric in METRICS.items():
        if metric.within_class:
            continue
        if metric.trials is None or math.isnan(rates.value(metric)):
            found[key] = NO_INTERVAL
        elif key == "precision":
            found[key] = _assumed_precision(curve, rates)
        else:
            found[key] = _assumed(metric, rates, found["recall"], found["fpr"])
    return found


def _as_counted(metric: Metric, counts: Counts[float], squares: Counts[float]) -> Interval:
    if metric.trials is None:
        return NO_INTERVAL
    value, size = float(metric.compute(counts)), _size(metric.trials, counts, squares)
    if metric.key == "f1":
        # F1 is no proportion, but rises with one: J = TP / (TP + FP + FN).
        low, high = wilson(value / (2 - value), size)
        return 2 * low / (1 + low), 2 * high / (1 + high)
    return wilson(value, size)


def _size(trials: Formula, counts: Counts[float], squares: Counts[float]) -> float:
    """The effective number of rows among `trials`: (Σw)² / Σw²."""
    return float(ratio(trials(counts) ** 2, trials(squares)))


@dataclass(frozen=True)
class _Rates:
    """The share of each class that is flagged, and the prevalence at which the two are mixed."""

    tpr: float
    fpr: float
    prevalence: float

    def value(self, metric: Metric) -> float:
        shares = Counts(self.tpr, self.fpr, 1 - self.tpr, 1 - self.fpr)
        return float(metric.compute(shares.scaled(*Assumptions(self.prevalence).factors(1.0, 1.0))))


def _assumed_precision(curve: Curve, rates: _Rates) -> Interval:
    """A logit interval from the real counts. An empty cell counts as half a row."""
    positives, negatives = (side.effective_size for side in curve.sides)
    tp, fp = rates.tpr * positives or 0.5, rates.fpr * negatives or 0.5
    centre = _Rates(tp / positives, fp / negatives, rates.prevalence).value(METRICS["precision"])
    error = math.sqrt((1 - tp / positives) / tp + (1 - fp / negatives) / fp)
    low, high = logit_interval(centre, error)
    return low if rates.tpr else 0.0, high if rates.fpr else 1.0


def _assumed(metric: Metric, rates: _Rates, tprs: Interval, fprs: Interval) -> Interval:
    """Move recall and FPR to the ends of their own intervals, and add the effects squared."""
    centre = rates.value(metric)
    effects = [
        [_Rates(end, rates.fpr, rates.prevalence).value(metric) - centre for end in tprs],
        [_Rates(rates.tpr, end, rates.prevalence).value(metric) - centre for end in fprs],
    ]
    down = math.hypot(*(min(0.0, *effect) for effect in effects))
    up = math.hypot(*(max(0.0, *effect) for effect in effects))
    return max(centre - down, 0.0), min(centre + up, 1.0)
