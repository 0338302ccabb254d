"""Figures for the whole curve: AP, ROC AUC, their intervals, and the trapezoid area."""

import math
from dataclasses import dataclass

import numpy as np

from prgui.core.arrays import Floats, dot
from prgui.core.curves.counts import Assumptions
from prgui.core.curves.curve import Curve
from prgui.core.memo import memo
from prgui.core.uncertainty.influence import Masses, on_ap, on_roc_auc
from prgui.core.uncertainty.stats import NO_INTERVAL, Interval, Z, logit_interval, wilson


@dataclass(frozen=True)
class Estimate:
    value: float
    interval: Interval = NO_INTERVAL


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


@memo
def ap_interval(curve: Curve, prevalence: float | None) -> Interval:
    """Boyd, Eng and Page's logit interval; at an assumed prevalence, one from the influences."""
    ap, size = average_precision(curve, prevalence), curve.positives.effective_size
    if math.isnan(ap):
        return NO_INTERVAL
    if prevalence is None:
        if ap > 1 - 1e-12:
            return wilson(1.0, size)
        return logit_interval(ap, 1 / math.sqrt(size * ap * (1 - ap)))
    # AP now hangs on the few highest negatives, and the file may by luck lack one.
    masses, squares = Masses.of(curve), Masses.of(curve, squared=True)
    weight = curve.negatives.total / curve.negatives.effective_size
    low, high = _influence_interval(masses, squares, prevalence)
    unlucky, _ = _influence_interval(
        masses.with_top_negative(weight), squares.with_top_negative(weight**2), prevalence
    )
    return min(low, unlucky), high


def _influence_interval(masses: Masses, squares: Masses, prevalence: float) -> Interval:
    ap, influence = on_ap(masses, prevalence)
    if ap > 1 - 1e-12:
        return 1.0, 1.0
    return logit_interval(ap, math.sqrt(influence.variance(squares)) / (ap * (1 - ap)))


@memo
def roc_auc(curve: Curve) -> Estimate:
    """The chance that a positive outscores a negative, a tie counting half; DeLong's interval."""
    if not curve.has_both_classes:
        return Estimate(math.nan)
    masses = Masses.of(curve)
    auc, influence = on_roc_auc(curve, masses)
    squares = Masses.of(curve, squared=True) if curve.weighted else masses
    margin = Z * math.sqrt(influence.variance(squares))
    low, high = np.clip([auc - margin, auc + margin], 0, 1).tolist()
    return Estimate(auc, (low, high))


@memo
def trapezoid_area(curve: Curve, prevalence: float | None) -> float:
    """What other tools call "PR AUC": straight lines between points, from (0, 1). Not AP."""
    if not curve.positives.total:
        return math.nan
    tp = curve.corners().tp
    tp_before = np.concatenate([[0], tp[:-1]])
    fp_before = curve.negatives.weight_from(curve.past_ties())
    flagged = tp_before + _negative_weight(curve, prevalence) * fp_before
    before = np.divide(tp_before, flagged, out=np.ones(len(tp)), where=flagged != 0)
    heights = (before + corner_precisions(curve, prevalence)) / 2
    return dot(tp - tp_before, heights) / curve.positives.total
