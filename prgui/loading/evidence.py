"""How the columns of a sample bear on each other. It guides the guess, and is never reported."""

from collections.abc import Callable
from math import sqrt

import numpy as np

from prgui.core.arrays import Floats
from prgui.core.data import classes
from prgui.loading.profile import Column

ROWS = 4_000
ENOUGH_ROWS = 20
"""With fewer, a perfect fit may be chance."""
AMPLE_ROWS = 60
"""With fewer, a real link may not show."""
SIGNIFICANT = 2.3
"""Standard errors, for about one false alarm in fifty."""

Relation = Callable[[Floats, Floats], bool]


def holds(column: Column, name: str) -> Floats:
    """1 in the rows of that class, else 0."""
    return np.asarray(column.keys() == classes.key(name), float)


def coded(column: Column) -> Floats:
    """A column's numbers; for classes, 1 for the positive one, or else for the rarer of two."""
    found, numbers = column.classes() or [""], column.numbers()
    positive = classes.obvious_positive(found[:2])
    if positive is None and numbers is not None:
        return numbers
    return holds(column, positive or found[:2][-1])


def relates(relation: Relation, a: Column, b: Column, name: str | None = None) -> bool:
    """Whether `relation` holds between `a` and `b`, or the class `name` of `b`, where both are."""
    if a.table is not b.table:
        return False
    stride = len(a.cells) // ROWS + 1
    x, y = coded(a)[::stride], (coded(b) if name is None else holds(b, name))[::stride]
    known = (abs(x) < 1e100) & (abs(y) < 1e100)
    x, y = x[known], y[known]
    return bool(len(x) and np.ptp(x) and np.ptp(y) and relation(x, y))


def could_show(a: Column, b: Column) -> bool:
    """Whether it means something if no link shows between the two."""
    return a.table is b.table and len(a.cells) >= AMPLE_ROWS


def _correlation(x: Floats, y: Floats) -> float:
    """Spearman's."""
    return float(np.corrcoef(_ranks(x), _ranks(y))[0, 1])


def _ranks(values: Floats) -> Floats:
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.take(counts.cumsum() - counts / 2, places)


def rises_with(x: Floats, y: Floats) -> bool:
    return _correlation(x, y) * sqrt(len(x)) > SIGNIFICANT


def varies_with(x: Floats, y: Floats) -> bool:
    return abs(_correlation(x, y)) * sqrt(len(x)) > SIGNIFICANT


def resembles(x: Floats, y: Floats) -> bool:
    """Whether they order the rows about as alike as two models of one outcome do."""
    return _correlation(x, y) > max(0.4, SIGNIFICANT / sqrt(len(x)))


def opposes(x: Floats, y: Floats) -> bool:
    return resembles(x, -y)


def forecasts(probabilities: Floats, flags: Floats) -> bool:
    """Whether they are about right on average, and beat the base rate in squared error."""
    rate = float(flags.mean())
    if probabilities.min() < 0 or probabilities.max() > 1 or not 0 < rate < 1:
        return False
    slack = min(rate, 1 - rate) / 5 + 2 * sqrt(rate * (1 - rate) / len(flags))
    error = np.mean((probabilities - flags) ** 2)
    return bool(abs(probabilities.mean() - rate) < slack and error < flags.var())


def gives(scores: Floats, flags: Floats) -> bool:
    """Whether some threshold flags exactly these rows."""
    above, below = scores[flags == 1], scores[flags == 0]
    return bool(above.min() >= below.max() and above.mean() > below.mean())


def parts(scores: Floats, flags: Floats) -> bool:
    """Whether it `gives` enough rows to rule out chance."""
    rarer = float(min(flags.sum(), len(flags) - flags.sum()))
    return len(scores) >= ENOUGH_ROWS and rarer > 1 and gives(scores, flags)


def parts_either_way(scores: Floats, flags: Floats) -> bool:
    return parts(scores, flags) or parts(-scores, flags)


def follows(values: Floats, other: Floats) -> bool:
    """Whether `values` never fall as `other` rises."""
    return bool(np.all(np.diff(values[np.lexsort((values, other))]) >= 0))


def restates(values: Floats, probabilities: Floats) -> bool:
    """Whether they are the probabilities as percentages, as log odds, or as the winner's."""
    p = probabilities
    unsure = (p < 0.5).any() and values.min() >= 0.5
    return len(values) > 3 and any(
        bool(np.all(abs(mine - theirs) <= 0.0051))
        for mine, theirs, applies in (
            (values / 100, p, values.max() > 1),
            (0.5 + np.tanh(values / 2) / 2, p, values.min() < 0),
            (values, np.maximum(p, 1 - p), unsure),
            (values / 100, np.maximum(p, 1 - p), unsure),
            (values / 2, abs(p - 0.5), (p < 0.5).any()),
        )
        if applies
    )


def complements(a: Floats, b: Floats) -> bool:
    return len(a) > 3 and is_certainty(a + b)


def is_certainty(totals: Floats) -> bool:
    """Whether nearly all are 1, or 100 percent, but for rounding."""
    near = (abs(totals / whole - 1) < 0.02 for whole in (1, 100))
    return any(np.count_nonzero(rows) > 0.9 * len(totals) for rows in near)
