"""Figures for the whole curve: AP, ROC AUC, its partial area, and the trapezoid area."""

import math

import numpy as np

from prgui.core.arrays import Floats, dot
from prgui.core.curves.counts import Assumptions
from prgui.core.curves.curve import Curve
from prgui.core.errors import Refusal
from prgui.core.memo import memo


def _negative_weight(curve: Curve, prevalence: float | None) -> float:
    """How many positives one negative counts for."""
    positive, negative = curve.factors(Assumptions(prevalence))
    return negative / positive


def corner_precisions(curve: Curve, prevalence: float | None) -> Floats:
    corners = curve.corners()
    flagged = _negative_weight(curve, prevalence) * corners.fp
    flagged += corners.tp
    return np.divide(corners.tp, flagged, out=flagged)


@memo
def average_precision(curve: Curve, prevalence: float | None) -> float:
    """Σ (Rₖ − Rₖ₋₁)·Pₖ over the groups of equal scores."""
    if not curve.positives.total:
        return math.nan
    caught = np.diff(curve.corners().tp, prepend=0)
    return min(dot(caught, corner_precisions(curve, prevalence)) / curve.positives.total, 1.0)


def beaten_shares(curve: Curve) -> Floats:
    """For each corner, the share of the negatives that it outscores, a tie counting half."""
    fp = curve.corners().fp
    tied = fp - curve.negatives.weight_from(curve.past_ties())
    return 1 - (fp - tied / 2) / curve.negatives.total


@memo
def roc_auc(curve: Curve) -> float:
    """The chance that a positive outscores a negative, a tie counting half."""
    if not curve.has_roc:
        return math.nan
    caught = np.diff(curve.corners().tp, prepend=0)
    return dot(caught, beaten_shares(curve)) / curve.positives.total


def check_max_fpr(limit: float | None) -> None:
    if limit is not None and not 0 < limit <= 1:
        raise Refusal("max_fpr_out_of_range", given=limit)


@memo
def partial_roc_auc(curve: Curve, max_fpr: float) -> float:
    """The area up to a false positive rate, scaled so that chance has 0.5 and perfection 1."""
    if not curve.has_roc:
        return math.nan
    corners, negatives = curve.corners(), curve.negatives
    # A corner's positives are caught evenly as the rate runs through the negatives tied with them.
    start = negatives.weight_from(curve.past_ties()) / negatives.total
    stop = corners.fp / negatives.total
    run = np.clip(max_fpr, start, stop) - start
    rising = run * run / np.where(stop > start, 2 * (stop - start), 1)
    widths = (rising + np.maximum(max_fpr - stop, 0)) / max_fpr
    height = dot(np.diff(corners.tp, prepend=0), widths) / curve.positives.total
    return (1 + (height - max_fpr / 2) / (1 - max_fpr / 2)) / 2


@memo
def trapezoid_area(curve: Curve, prevalence: float | None) -> float:
    """What other tools call "PR AUC": straight lines between points, from (0, 1). Not AP."""
    if not curve.positives.total:
        return math.nan
    tp = curve.corners().tp
    tp_before = np.append(0, tp)[:-1]
    fp_before = curve.negatives.weight_from(curve.past_ties())
    flagged = tp_before + _negative_weight(curve, prevalence) * fp_before
    before = np.divide(tp_before, flagged, out=np.ones(len(tp)), where=flagged != 0)
    heights = (before + corner_precisions(curve, prevalence)) / 2
    return dot(tp - tp_before, heights) / curve.positives.total
