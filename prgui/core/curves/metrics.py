"""The table of metrics. The panel, the JSON, reports and invariance tests all read it.

Their words are in `content.glossary`, under the same keys.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from prgui.core.curves.counts import WITHOUT_TN, Counts
from prgui.core.frozen import frozen

Formula = Callable[[Counts[Any]], Any]
"""Works on the counts at one threshold and on arrays of them alike."""


def ratio(top: Any, bottom: Any) -> Any:
    """`top / bottom`, where 0/0 is NaN and no cause for a warning."""
    if isinstance(bottom, float) and isinstance(top, float):
        return top / bottom if bottom else math.nan
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.divide(top, bottom)


@frozen()
class Metric:
    """One figure computed from the confusion counts.

    A metric with `trials` is a proportion of so many rows, and has an interval. One that is
    `within_class` looks at one class at a time, so no assumed prevalence changes it. A likelihood
    ratio has an interval too: `likelihood_of` gives its cell of the positives and of the negatives.
    """

    key: str
    compute: Formula
    trials: Formula | None = None
    within_class: bool = False
    on_panel: bool = True
    likelihood_of: Formula | None = None

    @property
    def has_interval(self) -> bool:
        return bool(self.trials or self.likelihood_of)

    @property
    def needs_true_negatives(self) -> bool:
        return math.isnan(self.compute(WITHOUT_TN))


def fbeta(counts: Counts[Any], beta: float) -> Any:
    hits = (1 + beta**2) * counts.tp
    return ratio(hits, hits + beta**2 * counts.fn + counts.fp)


def precision(counts: Counts[Any]) -> Any:
    return ratio(counts.tp, counts.flagged)


def recall(counts: Counts[Any]) -> Any:
    return ratio(counts.tp, counts.positives)


def fpr(counts: Counts[Any]) -> Any:
    return ratio(counts.fp, counts.negatives)


def mcc(counts: Counts[Any]) -> Any:
    margins = counts.flagged * (counts.fn + counts.tn) * counts.positives * counts.negatives
    return ratio(counts.tp * counts.tn - counts.fp * counts.fn, margins**0.5)


def _likelihood_ratio(key: str, cells: Formula) -> Metric:
    """Infinite when only positives have this result."""

    def compute(counts: Counts[Any]) -> Any:
        positives, negatives = cells(counts)
        return ratio(
            np.asarray(ratio(positives, counts.positives)), ratio(negatives, counts.negatives)
        )

    return Metric(key, compute, within_class=True, on_panel=False, likelihood_of=cells)


_TABLE = (
    Metric("precision", precision, trials=lambda c: c.flagged),
    Metric("recall", recall, trials=lambda c: c.positives, within_class=True),
    Metric("f1", lambda c: fbeta(c, 1.0), trials=lambda c: c.flagged + c.fn),
    Metric(
        "specificity",
        lambda c: ratio(c.tn, c.negatives),
        trials=lambda c: c.negatives,
        within_class=True,
    ),
    Metric("fpr", fpr, trials=lambda c: c.negatives, within_class=True),
    Metric("mcc", mcc),
    Metric("flagged_share", lambda c: ratio(c.flagged, c.total), trials=lambda c: c.total),
    Metric("accuracy", lambda c: ratio(c.tp + c.tn, c.total), trials=lambda c: c.total),
    Metric("baseline_accuracy", lambda c: ratio(c.negatives, c.total)),
    Metric("npv", lambda c: ratio(c.tn, c.tn + c.fn), trials=lambda c: c.tn + c.fn, on_panel=False),
    Metric(
        "balanced_accuracy",
        lambda c: (recall(c) + 1 - fpr(c)) / 2,
        within_class=True,
        on_panel=False,
    ),
    Metric("lift", lambda c: ratio(precision(c), ratio(c.positives, c.total)), on_panel=False),
    _likelihood_ratio("lr_positive", lambda c: (c.tp, c.fp)),
    _likelihood_ratio("lr_negative", lambda c: (c.fn, c.tn)),
)

METRICS = {metric.key: metric for metric in _TABLE}
