"""The intervals of the figures for the whole curve: AP and ROC AUC."""

import math

import numpy as np

from prgui.core.curves.areas import average_precision, roc_auc
from prgui.core.curves.clusters import cluster_sizes, clusters_worth
from prgui.core.curves.curve import Curve
from prgui.core.memo import memo
from prgui.core.uncertainty.design import Design, padded_trials
from prgui.core.uncertainty.influence import Masses, on_ap, on_roc_auc
from prgui.core.uncertainty.sampling import Sampling
from prgui.core.uncertainty.stats import NO_INTERVAL, Interval, Z, logit_interval, wilson


@memo
def ap_interval(curve: Curve, sampling: Sampling) -> Interval:
    """Wilson's interval, on the effective size that the rows' influences give."""
    ap = average_precision(curve, sampling.prevalence)
    if math.isnan(ap) or not sampling.has_method(within_class=False):
        return NO_INTERVAL
    if sampling.prevalence is not None:
        return _assumed_ap_interval(curve, sampling.prevalence)
    masses = Masses.of(curve)
    influence, size = on_ap(masses, None)[1], curve.positives.effective_size
    trials = padded_trials(ap, size, influence.variance(_squares(curve, masses)))
    if curve.clustered:
        design = Design.of(influence.by_cluster(curve, masses), cluster_sizes(curve)[0])
        trials = design.shrink(trials, padded_trials(ap, size, design.variance, design.typical))
    return wilson(ap, trials)


def _squares(curve: Curve, masses: Masses) -> Masses:
    return Masses.of(curve, squared=True) if curve.weighted else masses


def _assumed_ap_interval(curve: Curve, prevalence: float) -> Interval:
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
    """Wilson's interval, on the effective size that DeLong's influences give."""
    if not sampling.has_method(within_class=True):
        return NO_INTERVAL
    auc = roc_auc(curve)
    variance, design = _roc_auc_variances(curve)
    if math.isnan(variance):
        return NO_INTERVAL
    positives, negatives = (side.effective_size for side in curve.sides)
    fewer = min(positives, negatives)

    def padded(variance: float, positives: float, negatives: float) -> float:
        """A perfect ranking has no variance, but may be luck, so the size stays finite."""
        padding = (1 / positives + 1 / negatives) / 3
        return (fewer * auc * (1 - auc) + 1 / 2) / (fewer * variance + padding)

    trials = padded(variance, positives, negatives)
    if design is not None:
        trials = design.shrink(trials, padded(design.variance, *clusters_worth(curve)))
    return wilson(auc, trials)


def delong_interval(curve: Curve) -> Interval:
    """The plain interval that other tools give. It would ignore clusters, so they have none."""
    if curve.clustered:
        return NO_INTERVAL
    auc, margin = roc_auc(curve), Z * math.sqrt(_roc_auc_variances(curve)[0])
    low, high = np.clip([auc - margin, auc + margin], 0, 1).tolist()
    return low, high


@memo
def _roc_auc_variances(curve: Curve) -> tuple[float, Design | None]:
    """DeLong's variance, and what the clusters make of it."""
    if not curve.has_roc:
        return math.nan, None
    masses = Masses.of(curve)
    influence = on_roc_auc(curve, masses)
    variance = influence.variance(_squares(curve, masses))
    if not curve.clustered:
        return variance, None
    rarer = min(cluster_sizes(curve), key=np.sum)
    return variance, Design.of(influence.by_cluster(curve, masses), rarer)
