"""How much each row pulls on AP and on ROC AUC: the basis of their errors and of the tests.

Rows that stand alike among the corners have the same influence, so it is worked out by *band*.
With G corners there are 3G + 1 bands, in this order: the positives at each corner, the negatives
tied with each corner, and the negatives in each gap above, between and below the corners.
"""

import math

import numpy as np

from prgui.core.arrays import Bools, Floats, Ints, dot
from prgui.core.curves.areas import beaten_shares, roc_auc
from prgui.core.curves.clusters import cluster_sums
from prgui.core.curves.curve import Curve
from prgui.core.frozen import frozen


@frozen()
class Influence:
    """The influence of one unit of weight in each band, and of an object that was never found."""

    positive: Floats
    tied: Floats
    gap: Floats
    unfound: float = 0

    def by_band(self) -> Floats:
        return np.concatenate([self.positive, self.tied, self.gap])

    def variance(self, squares: "Masses") -> float:
        own = self.positive, self.tied, self.gap
        bands = zip(own, (squares.positive, squares.tied, squares.gap), strict=True)
        banded = sum(float(np.einsum("i,i,i", pull, pull, mass)) for pull, mass in bands)
        return banded + self.unfound**2 * squares.unfound

    def by_cluster(self, curve: Curve, masses: "Masses") -> Floats:
        """The influences of each cluster's rows, added up. The rows must have no weights."""
        sizes = np.append(masses.positive, masses.unfound).astype(np.intp)
        positives = np.repeat(np.append(self.positive, self.unfound), sizes)
        negatives = np.repeat(
            _interleaved(self.gap, self.tied), _interleaved(masses.gap, masses.tied).astype(np.intp)
        )
        return cluster_sums(
            curve, lambda rows: positives[::-1][rows], lambda rows: negatives[::-1][rows]
        )


def _interleaved(gaps: Floats, ties: Floats) -> Floats:
    """The negatives' bands, strictest first."""
    merged = np.empty(len(gaps) + len(ties))
    merged[::2], merged[1::2] = gaps, ties
    return merged


@frozen()
class Masses:
    """The weight, or the squared weight, in each band."""

    positive: Floats
    tied: Floats
    gap: Floats
    unfound: int = 0

    @classmethod
    def of(cls, curve: Curve, squared: bool = False) -> "Masses":
        corners = curve.corners()
        tp = curve.positives.weight_from(corners.positive_index, squared)
        fp = curve.negatives.weight_from(corners.negative_index, squared)
        above = curve.negatives.weight_from(curve.past_ties(), squared)
        gap = np.append(above, curve.negatives.weight_from(np.zeros(1, int), squared))
        gap[1:] -= fp
        return cls(np.diff(tp, prepend=0), fp - above, gap, curve.unfound)

    def with_top_negative(self, amount: float) -> "Masses":
        """These masses and one more negative, which scores above everything."""
        return Masses(
            self.positive, self.tied, np.concatenate([self.gap[:1] + amount, self.gap[1:]])
        )

    @property
    def negatives(self) -> float:
        return float(self.tied.sum() + self.gap.sum())


def bands_of(curve: Curve, labels: Bools, scores: Floats) -> Ints:
    """The band of each row."""
    corners = np.ascontiguousarray(curve.corners().levels[::-1])
    levels = curve.turn(scores)
    # Searching for sorted keys stays in the cache, which repays the sort several times over.
    order = levels.argsort()
    not_above = np.empty(len(levels), np.intp)
    not_above[order] = corners.searchsorted(levels[order], "right")
    tied = corners[not_above - 1] == levels
    bands: Ints = len(corners) * np.where(labels, 1, np.where(tied, 2, 3)) - not_above
    return bands


def on_ap(masses: Masses, prevalence: float | None) -> tuple[float, Influence]:
    """AP, and its derivative with respect to a row's weight.

    At an assumed prevalence the size of each class tells nothing, so the influences are centred
    within their class.
    """
    tp, fp = masses.positive.cumsum(), (masses.gap[:-1] + masses.tied).cumsum()
    positives = float(tp[-1:].sum()) + masses.unfound
    factor = 1.0
    if prevalence is not None:
        factor = (1 - prevalence) / prevalence * positives / masses.negatives
        fp *= factor
    # With millions of corners new arrays cost more than the sums, so these are reused.
    flagged = np.add(tp, fp, out=fp)
    precision = np.divide(tp, flagged, out=tp)
    ap = dot(masses.positive, precision) / positives
    pull = np.divide(masses.positive, flagged, out=flagged)
    pull /= positives
    gap = np.zeros(len(pull) + 1)
    np.cumsum((pull * precision)[::-1], out=gap[:-1][::-1])
    positive = pull[::-1].cumsum()[::-1]
    positive -= gap[:-1]
    positive += (precision - ap) / positives
    gap *= -factor
    if prevalence is not None:
        positive -= dot(positive, masses.positive) / positives
        gap -= (dot(gap[:-1], masses.tied) + dot(gap, masses.gap)) / masses.negatives
    return ap, Influence(positive, gap[:-1], gap, -ap / positives)


def on_roc_auc(curve: Curve, masses: Masses) -> Influence:
    """DeLong's placements, scaled so that their squares add up to his variance."""
    corners, positives, auc = curve.corners(), curve.positives.total, roc_auc(curve)
    per_positive, per_negative = (
        _unbiased(side.effective_size) / side.total for side in curve.sides
    )
    return Influence(
        (beaten_shares(curve) - auc) * per_positive,
        ((corners.tp - masses.positive / 2) / positives - auc) * per_negative,
        (np.concatenate([[0], corners.tp]) / positives - auc) * per_negative,
    )


def _unbiased(size: float) -> float:
    return math.sqrt(size / (size - 1)) if size > 1 + 1e-9 else math.nan
