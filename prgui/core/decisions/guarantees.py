"""Thresholds whose recall or precision holds on new data with a stated confidence."""

import math
from bisect import bisect_left

from prgui.core.curves.clusters import clusters_worth
from prgui.core.curves.curve import Curve
from prgui.core.decisions.point import Shortfall
from prgui.core.messages import Message
from prgui.core.uncertainty.stats import binomial_cdf

STARTS = (1, 3, 9, 27)
"""The precision walks begin at these multiples of the least rank that could pass."""
GROWTH = 1.05


def _least_rows(floor: float, risk: float) -> int:
    """How many rows must all be right before `floor` can be promised."""
    return math.ceil(math.log(risk) / math.log(floor) - 1e-9)


def guaranteed_recall(curve: Curve, floor: float, confidence: float) -> float | Shortfall:
    """The k-th weakest positive, for the largest k that is safe.

    Clustered positives count as the clusters that they are worth, as if each moved as one.
    """
    risk, positives = 1 - confidence, round(curve.positives.total)
    trials = math.floor(clusters_worth(curve)[0]) if curve.clustered else positives
    safe = bisect_left(
        range(trials), True, key=lambda missed: binomial_cdf(missed, trials, 1 - floor) > risk
    )
    if safe:
        corners, caught = curve.corners(), positives - (safe - 1) * positives // trials
        if caught > (found := positives - curve.unfound):
            reason = Message("too_few_found_to_guarantee", floor=floor, needed=caught, found=found)
            return Shortfall(reason, curve.nearest_recall(1))
        return curve.turn(float(corners.levels[bisect_left(corners.tp, caught)]))
    reason = Message(
        "too_few_clusters_to_guarantee" if curve.clustered else "too_few_to_guarantee_recall",
        floor=floor, confidence=confidence, n=_least_rows(floor, risk), positives=trials,
        most=math.floor(risk ** (1 / trials) * 1000) / 1000,
    )  # fmt: skip
    return Shortfall(reason, curve.nearest_recall(1))


def guaranteed_precision(curve: Curve, floor: float, confidence: float) -> float | Shortfall:
    """The loosest cut that a fixed sequence of exact tests reaches.

    Precision is not monotone, so cuts are tested from strict to loose until one fails. They are
    fixed by rank, without the labels. The top of a ranking is noisy, so there are several walks,
    which share the risk.
    """
    risk = (1 - confidence) / len(STARTS)
    least = _least_rows(floor, risk)
    passed = [cut for start in STARTS for cut in _walk(curve, least * start, floor, risk)]
    if passed:
        return min(passed, key=curve.turn)
    first = _cut_at(curve, least)
    counts = curve.counts_at(first)
    reason = Message(
        "too_few_to_guarantee_precision", floor=floor, confidence=confidence, n=least,
        flagged=counts.flagged, right=counts.tp,
    )  # fmt: skip
    return Shortfall(reason, first)


def _cut_at(curve: Curve, rank: int) -> float:
    """The strictest threshold that flags at least `rank` rows."""
    return curve.stepped(curve.loosest_within(rank - 0.5), 1)


def _walk(curve: Curve, rank: int, floor: float, risk: float) -> list[float]:
    passed = []
    while rank <= curve.total:
        cut = _cut_at(curve, rank)
        counts = curve.counts_at(cut)
        if binomial_cdf(round(counts.fp), round(counts.flagged), 1 - floor) > risk:
            break
        passed.append(cut)
        rank = math.ceil(rank * GROWTH)
    return passed
