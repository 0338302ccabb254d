"""All the figures of a model's calibration, and what they come to."""

import math
from statistics import NormalDist
from typing import Literal

import numpy as np

from prgui.core.calibration import bins, line
from prgui.core.calibration.bins import Bin
from prgui.core.calibration.line import Coefficient
from prgui.core.curves.curve import Curve
from prgui.core.frozen import frozen
from prgui.core.memo import memo
from prgui.core.uncertainty.sampling import Sampling
from prgui.core.uncertainty.stats import ALPHA, NO_INTERVAL, Interval, Z, wilson

UNCOMMON = 0.2
"""Below this share of positives, bins of equal size would leave nearly all of them in one."""
TOLERANCE = 1.25
"""Odds and slopes that are right to within this factor count as right."""
TESTS = 3
"""The intercept, the slope and the bins share the risk of a false alarm."""

Verdict = Literal[
    "calibrated", "too_high", "too_low", "too_extreme", "too_timid", "reversed", "uneven", "unknown"
]


@frozen()
class Calibration:
    """`ece_noise` is the ECE that chance alone would give if every score were right."""

    bins: tuple[Bin, ...]
    prevalence: float
    mean_score: float
    brier: float
    ece: float
    ece_noise: float
    line: line.Fit

    @property
    def observed_expected(self) -> float:
        return self.prevalence / self.mean_score if self.mean_score else math.nan

    @property
    def observed_expected_interval(self) -> Interval:
        ratio, factor = self.observed_expected, math.exp(Z * self.line.ratio_error)
        return (ratio / factor, ratio * factor) if ratio else NO_INTERVAL

    @property
    def verdict(self) -> Verdict:
        """A fault must be beyond both chance and the tolerance; a pass must be proven too."""
        intercept, slope, margin = self.line.intercept, self.line.slope, math.log(TOLERANCE)
        shifted = _is_off(intercept, 0, (-margin, margin))
        tilted = _is_off(slope, 1, (1 / TOLERANCE, TOLERANCE))
        if tilted and slope.interval[1] < 0:
            return "reversed"
        if shifted and not (tilted and _odds_agree(self.prevalence, self.mean_score)):
            return "too_low" if intercept.value > 0 else "too_high"
        if tilted:
            return "too_timid" if slope.value > 1 else "too_extreme"
        if any(_strays(one, len(self.bins)) for one in self.bins):
            return "uneven"
        level = all(abs(end) <= margin for end in intercept.interval)
        straight = all(1 / TOLERANCE <= end <= TOLERANCE for end in slope.interval)
        return "calibrated" if level and straight else "unknown"


def _critical(tests: int) -> float:
    return NormalDist().inv_cdf(1 - ALPHA / 2 / tests)


def _is_off(found: Coefficient, ideal: float, tolerated: Interval) -> bool:
    beyond_chance = abs(found.value - ideal) > _critical(TESTS) * found.error
    return beyond_chance and not tolerated[0] <= found.value <= tolerated[1]


def _odds_agree(first: float, second: float) -> bool:
    lesser, greater = sorted([first * (1 - second), second * (1 - first)])
    return greater <= TOLERANCE * lesser


def _strays(one: Bin, among: int) -> bool:
    """Wilson's interval is too short beside a count near 0, so the bin is given a row's grace."""
    low, high = wilson(one.share, one.trials * (Z / _critical(TESTS * among)) ** 2)
    beyond = max(low - one.mean_score, one.mean_score - high) * one.trials
    return beyond > 1 and not _odds_agree(one.share, one.mean_score)


def has_calibration(curve: Curve, sampling: Sampling) -> bool:
    """The scores must be probabilities, and an assumed prevalence needs both classes."""
    whole = curve.has_true_negatives and (curve.has_both_classes or sampling.prevalence is None)
    return whole and curve.holds_probabilities


@memo
def calibration(curve: Curve, sampling: Sampling) -> Calibration | None:
    """At an assumed prevalence, every figure is of the classes reweighted to it."""
    if not has_calibration(curve, sampling):
        return None
    tenths, total = bins.of_equal_size(curve, sampling), curve.total
    prevalence = sampling.prevalence or curve.prevalence
    noise = sum(math.sqrt(2 / math.pi * b.spread * b.size / b.trials) for b in tenths)
    errors = (1 - curve.positives.levels, curve.negatives.levels)
    squared_error = sum(
        factor * float(np.einsum("i,i", side.weighed(error), error))
        for side, error, factor in zip(curve.sides, errors, sampling.factors(curve), strict=True)
    )
    return Calibration(
        bins.of_equal_expectation(curve, sampling) if prevalence < UNCOMMON else tenths,
        prevalence,
        mean_score=sum(b.expected for b in tenths) / total,
        brier=squared_error / total,
        ece=sum(abs(b.observed - b.expected) for b in tenths) / total,
        ece_noise=noise / total,
        line=line.fit(curve, sampling),
    )
