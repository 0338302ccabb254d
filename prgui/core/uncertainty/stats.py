"""The few pieces of classical statistics that prgui needs."""

import math
from collections.abc import Sequence
from statistics import NormalDist

import numpy as np

from prgui.core.arrays import Floats

Interval = tuple[float, float]

ALPHA = 0.05
Z = NormalDist().inv_cdf(1 - ALPHA / 2)
NO_INTERVAL = (math.nan, math.nan)


def wilson(share: float, trials: float) -> Interval:
    if not trials > 0 or math.isnan(share):
        return NO_INTERVAL
    spread = Z * Z / trials
    centre = (share + spread / 2) / (1 + spread)
    half = math.sqrt(spread * max(share * (1 - share), 0) + spread * spread / 4) / (1 + spread)
    return (max(centre - half, 0.0) if share else 0.0, 1.0 if share >= 1 else min(centre + half, 1))


def student(freedom: float) -> float:
    """Student's counterpart of `Z`, by three terms of its series in 1 / `freedom`."""
    v = max(freedom, 1)
    return (
        Z
        + (Z**3 + Z) / (4 * v)
        + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * v**2)
        + (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / (384 * v**3)
    )


def logit_interval(share: float, error: float) -> Interval:
    """The interval of `share`, given the standard error of its logit."""
    if not 0 < share < 1:
        return share, share
    odds, factor = share / (1 - share), math.exp(min(Z * error, 500))
    return odds / (odds + factor), 1 / (1 + 1 / (odds * factor))


def two_sided_p(difference: float, error: float) -> float:
    if error == 0:
        return float(abs(difference) < 1e-12)
    return math.erfc(abs(difference) / error / math.sqrt(2))


def two_sided_ps(differences: Floats, errors: Floats) -> Floats:
    """`two_sided_p` of each. It is undefined where the error is."""
    with np.errstate(divide="ignore", invalid="ignore"):
        distances = np.abs(differences) / errors / math.sqrt(2)
    found = np.fromiter(map(math.erfc, distances), float, len(distances))
    return np.where(errors == 0, np.abs(differences) < 1e-12, found)


def holm(p_values: Sequence[float] | Floats) -> Floats:
    """Holm's step-down adjustment. Undefined p-values stay so, and do not count as tests."""
    adjusted = np.array(p_values, float)
    order = adjusted.argsort()[: np.count_nonzero(~np.isnan(adjusted))]
    raised = adjusted[order] * np.arange(len(order), 0, -1)
    adjusted[order] = np.maximum.accumulate(raised.clip(max=1))
    return adjusted


def binomial_cdf(successes: int, trials: int, chance: float) -> float:
    """P(X <= successes) for X ~ Binomial(trials, chance), with 0 < chance < 1."""
    if successes < 0 or successes >= trials:
        return float(successes >= 0)
    if successes > trials * chance:
        return 1 - binomial_cdf(trials - successes - 1, trials, 1 - chance)
    # Below the mean the terms shrink fast: ten deviations down, the rest is lost in rounding.
    reach = int(10 * math.sqrt(trials * chance * (1 - chance))) + 40
    k = np.arange(successes, max(successes - reach, 0), -1, dtype=float)
    relative_terms = np.cumprod(k * (1 - chance) / ((trials - k + 1) * chance))
    log_last = (
        math.lgamma(trials + 1)
        - math.lgamma(successes + 1)
        - math.lgamma(trials - successes + 1)
        + successes * math.log(chance)
        + (trials - successes) * math.log1p(-chance)
    )
    return math.exp(log_last) * (1 + float(relative_terms.sum()))
