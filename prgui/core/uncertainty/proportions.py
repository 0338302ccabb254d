"""The intervals of the metrics at one threshold."""

import math
from typing import Any

import numpy as np

from prgui.core.arrays import Floats, dot
from prgui.core.curves.counts import Assumptions, Counts
from prgui.core.curves.curve import Curve
from prgui.core.curves.metrics import METRICS, Formula, Metric, fpr, ratio, recall
from prgui.core.curves.tally import Tally, tally_at
from prgui.core.frozen import frozen
from prgui.core.memo import memo
from prgui.core.uncertainty.design import Design, corrections, padded_trials
from prgui.core.uncertainty.ratios import ratio_interval
from prgui.core.uncertainty.sampling import Sampling
from prgui.core.uncertainty.stats import NO_INTERVAL, Interval, logit_interval, wilson

_ONE_OF_EACH = Counts(*np.eye(4))
"""A lone row in each cell: a formula applied to it says how the cell counts."""


def metric_interval(
    curve: Curve, threshold: float | None, key: str, sampling: Sampling
) -> Interval:
    """The interval of a metric, or `NO_INTERVAL` if it has none."""
    metric = METRICS[key]
    if not (metric.has_interval and sampling.has_method(metric.within_class)):
        return NO_INTERVAL
    if not curve.can_give(metric):
        return NO_INTERVAL
    counts = curve.counts_at(threshold)
    if metric.likelihood_of:
        positives, negatives = (effective_trials(curve, threshold, k) for k in ("recall", "fpr"))
        tally = tally_at(curve, threshold) if curve.clustered else None
        return ratio_interval(metric, counts, (positives, negatives), tally)
    if sampling.prevalence is None or metric.within_class:
        return _as_counted(metric, counts, _trials(curve, threshold, metric, counts))
    rates = _Rates(recall(counts), fpr(counts), sampling.prevalence)
    if math.isnan(rates.value(metric)):
        return NO_INTERVAL
    if key == "precision":
        return _assumed_precision(curve, rates)
    tprs, fprs = (metric_interval(curve, threshold, rate, sampling) for rate in ("recall", "fpr"))
    return _assumed(metric, rates, tprs, fprs)


def effective_trials(curve: Curve, threshold: float | None, key: str) -> float:
    """How many independent, equal rows a proportion of the file's own counts is worth.

    NaN if that cannot be told: with no trials, with all in one cluster, or with weighted clusters.
    """
    metric = METRICS[key]
    if not Sampling.of(curve).has_method(metric.within_class):
        return math.nan
    return _trials(curve, threshold, metric, curve.counts_at(threshold))


def _trials(curve: Curve, threshold: float | None, metric: Metric, counts: Counts[float]) -> float:
    if metric.trials is None:
        return math.nan
    if curve.clustered:
        return _clustered_trials(tally_at(curve, threshold), metric.trials, metric, counts)
    squares = curve.counts_at(threshold, squared=True) if curve.weighted else counts
    return float(ratio(metric.trials(counts) ** 2, metric.trials(squares)))


def _share(metric: Metric, counts: Counts[Any]) -> Any:
    """The metric as a proportion. F1 is none, but rises with one: J = TP / (TP + FP + FN)."""
    value = metric.compute(counts)
    return value / (2 - value) if metric.key == "f1" else value


def _as_counted(metric: Metric, counts: Counts[float], trials: float) -> Interval:
    low, high = wilson(float(_share(metric, counts)), trials)
    return (2 * low / (1 + low), 2 * high / (1 + high)) if metric.key == "f1" else (low, high)


@memo
def _by_cell(metric: Metric, trials: Formula) -> tuple[Floats, Floats]:
    """Whether a row of each cell is a trial, and whether it is a success."""
    in_base = trials(_ONE_OF_EACH)
    return in_base, np.where(in_base, _share(metric, _ONE_OF_EACH), 0)


def _clustered_trials(
    tally: Tally, trials: Formula, metric: Metric, counts: Counts[float]
) -> float:
    base, share = trials(counts), float(_share(metric, counts))
    in_base, successes = _by_cell(metric, trials)
    sizes, unlisted_squares = in_base @ tally.listed, in_base @ tally.products @ in_base
    squares = float(sizes @ sizes + unlisted_squares)
    if squares == base * base:
        return math.nan
    influences = (successes - share * in_base) / base
    variance = dot((influences @ tally.listed) ** 2, corrections(sizes, base))
    if unlisted_squares:
        # Each of these is a small part of the base, so one correction serves for them all.
        typical = unlisted_squares / (base - sizes.sum())
        variance += float(influences @ tally.products @ influences * corrections(typical, base))
    design = Design(variance, base, squares / base)
    return design.shrink(base, padded_trials(share, base, variance, design.typical))


@frozen()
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
