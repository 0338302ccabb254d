"""The intervals of the figures for the whole curve: AP and ROC AUC."""

import math
from dataclasses import replace

import numpy as np

from prgui.core.curves.areas import average_precision, roc_auc
from prgui.core.curves.curve import Curve
from prgui.core.memo import memo
from prgui.core.uncertainty.influence import Masses, on_ap, on_roc_auc
from prgui.core.uncertainty.sampling import Sampling
from prgui.core.uncertainty.stats import NO_INTERVAL, Interval, Z, logit_interval, wilson


@memo
def ap_interval(curve: Curve, sampling: Sampling) -> Interval:
    """Boyd, Eng and Page's logit interval; at an assumed prevalence, one from the influences."""
    prevalence = sampling.prevalence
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


def roc_auc_interval(curve: Curve, sampling: Sampling) -> Interval:
    """DeLong's interval. No prevalence changes it, so one answer is kept for all."""
    return _delong(curve, replace(sampling, prevalence=None))


@memo
def _delong(curve: Curve, sampling: Sampling) -> Interval:
    if not curve.has_both_classes:
        return NO_INTERVAL
    auc, masses = roc_auc(curve), Masses.of(curve)
    squares = Masses.of(curve, squared=True) if sampling.weighted else masses
    margin = Z * math.sqrt(on_roc_auc(curve, masses).variance(squares))
    low, high = np.clip([auc - margin, auc + margin], 0, 1).tolist()
    return low, high
