"""The table of metrics. The panel, tooltips, JSON, reports and invariance tests all read it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from prgui.core.curves.counts import Counts

Formula = Callable[[Counts[Any]], Any]
"""Works on the counts at one threshold and on arrays of them alike."""


def ratio(top: Any, bottom: Any) -> Any:
    """`top / bottom`, where 0/0 is NaN and no cause for a warning."""
    if isinstance(bottom, float) and isinstance(top, float):
        return top / bottom if bottom else math.nan
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.divide(top, bottom)


@dataclass(frozen=True)
class Metric:
    """One figure computed from the confusion counts.

    A metric with `trials` is a proportion of so many rows, and has an interval. One that is
    `within_class` looks at one class at a time, so no assumed prevalence changes it.
    """

    key: str
    label: str
    formula: str
    meaning: str
    compute: Formula
    undefined: str = "a class is missing"
    trials: Formula | None = None
    within_class: bool = False
    on_panel: bool = True
    alias: str = ""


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


_TABLE = (
    Metric(
        "precision", "Precision", "TP / (TP + FP)",
        "The share of flagged rows that are positive. Also called positive predictive value.",
        precision, "nothing flagged", trials=lambda c: c.flagged, alias="PPV",
    ),
    Metric(
        "recall", "Recall", "TP / (TP + FN)",
        "The share of positives that are caught. Also called sensitivity.",
        recall, "no positives", trials=lambda c: c.positives, within_class=True,
        alias="sensitivity",
    ),
    Metric(
        "f1", "F1", "2·TP / (2·TP + FP + FN)",
        "The harmonic mean of precision and recall: high only when both are.",
        lambda c: fbeta(c, 1.0), "nothing to count",
        trials=lambda c: c.flagged + c.fn,
    ),
    Metric(
        "specificity", "Specificity", "TN / (TN + FP)",
        "The share of negatives that are rightly left alone.",
        lambda c: ratio(c.tn, c.negatives), "no negatives",
        trials=lambda c: c.negatives, within_class=True,
    ),
    Metric(
        "fpr", "FPR", "FP / (TN + FP)",
        "False positive rate: the share of negatives that raise a false alarm.",
        fpr, "no negatives", trials=lambda c: c.negatives, within_class=True,
    ),
    Metric(
        "mcc", "MCC", "(TP·TN − FP·FN) / √((TP+FP)(TP+FN)(TN+FP)(TN+FN))",
        "Matthews correlation between flags and truth: 1 is perfect, 0 is chance.",
        mcc, "all one way",
    ),
    Metric(
        "flagged_share", "Flagged share", "(TP + FP) / all rows",
        "The share of rows that are flagged: the workload.",
        lambda c: ratio(c.flagged, c.total), trials=lambda c: c.total,
    ),
    Metric(
        "accuracy", "Accuracy", "(TP + TN) / all rows",
        "The share of rows that are classed rightly. It flatters when positives are rare.",
        lambda c: ratio(c.tp + c.tn, c.total), trials=lambda c: c.total,
    ),
    Metric(
        "baseline_accuracy", "Accuracy of no flags", "(TN + FP) / all rows",
        "The accuracy of never raising a flag. Accuracy means little unless it beats this.",
        lambda c: ratio(c.negatives, c.total),
    ),
    Metric(
        "npv", "NPV", "TN / (TN + FN)",
        "Negative predictive value: the share of unflagged rows that are negative.",
        lambda c: ratio(c.tn, c.tn + c.fn), "all flagged",
        trials=lambda c: c.tn + c.fn, on_panel=False,
    ),
    Metric(
        "balanced_accuracy", "Balanced accuracy", "(recall + specificity) / 2",
        "The accuracy if both classes were equally common.",
        lambda c: (recall(c) + 1 - fpr(c)) / 2, within_class=True, on_panel=False,
    ),
    Metric(
        "lift", "Lift", "precision / prevalence",
        "How many times richer in positives the flagged rows are than all rows.",
        lambda c: ratio(precision(c), ratio(c.positives, c.total)),
        "nothing to count", on_panel=False,
    ),
)  # fmt: skip

METRICS = {metric.key: metric for metric in _TABLE}
