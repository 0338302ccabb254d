"""Whether positives are commoner for some models than for others, beyond chance."""

import math
from collections.abc import Sequence

from prgui.core.curves.curve import Curve
from prgui.core.data.overlap import overlapping
from prgui.core.data.predictions import Predictions
from prgui.core.uncertainty.stats import ALPHA, two_sided_p

TOLERANCE = 0.01
"""Shares of positives within this fraction of each other, as after one lost row, count as equal."""


def differ(models: Sequence[Predictions]) -> bool:
    """A gap does not count between models of the same cases, of which each lacks some.

    Each model is tested against the two extremes, with Bonferroni's allowance for all pairs.
    """
    distinct = {(p.source, p.curve().prevalence, p.curve().total): p for p in models}
    ranked = sorted(distinct.values(), key=lambda p: p.curve().prevalence)
    return any(
        high.curve().prevalence > low.curve().prevalence * (1 + TOLERANCE)
        and _p_value(low.curve(), high.curve()) * math.comb(len(ranked), 2) < ALPHA
        and not overlapping(low, high)
        for model in ranked
        for low, high in ((ranked[0], model), (model, ranked[-1]))
    )


def _p_value(a: Curve, b: Curve) -> float:
    """The score test of two proportions, on Kish's effective numbers of rows."""
    n, m = _effective_rows(a), _effective_rows(b)
    pooled = (n * a.prevalence + m * b.prevalence) / (n + m)
    error = math.sqrt(max(pooled * (1 - pooled), 0) * (1 / n + 1 / m))
    return two_sided_p(a.prevalence - b.prevalence, error)


def _effective_rows(curve: Curve) -> float:
    return 1 / sum((s.total / curve.total) ** 2 / s.effective_size for s in curve.sides if s.total)
