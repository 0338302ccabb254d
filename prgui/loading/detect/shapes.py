"""Exact relations between columns, such as one being the other cut at a threshold.

They hold however good or bad a model is, so they may decide a reading.
"""

from collections.abc import Callable, Sequence

import numpy as np

from prgui.core.arrays import Floats
from prgui.core.data import classes
from prgui.core.data.words import Hint
from prgui.loading.detect.column import Column

ROWS = 4_000
ENOUGH_ROWS = 20
"""With fewer, a perfect fit may be chance."""
MOST_COMPARED = 30

Relation = Callable[[Floats, Floats], bool]


def coded(column: Column) -> Floats:
    """A column's numbers; for classes, 1 for the positive one, or else for the rarer of two."""
    if column.is_continuous:
        return column.numbers()
    found = column.classes()[:2] or [""]
    positive = classes.obvious_positive(found)
    return (
        column.numbers()
        if column.is_numeric and not positive
        else column.holds(positive or found[-1])
    )


def paired(a: Column, b: Column, name: str | None = None) -> tuple[Floats, Floats] | None:
    """The values of `a` and of `b`, or of its class `name`, where both are there and both vary."""
    if a.table is not b.table:
        return None
    stride = len(a.cells) // ROWS + 1
    x, y = coded(a)[::stride], (coded(b) if name is None else b.holds(name))[::stride]
    known = (abs(x) < 1e100) & (abs(y) < 1e100)
    x, y = x[known], y[known]
    return (x, y) if len(x) and np.ptp(x) and np.ptp(y) else None


def relates(relation: Relation, a: Column, b: Column, name: str | None = None) -> bool:
    values = paired(a, b, name)
    return values is not None and relation(*values)


def gives(scores: Floats, flags: Floats) -> bool:
    """Whether some threshold flags exactly these rows."""
    above, below = scores[flags == flags.max()], scores[flags != flags.max()]
    return bool(above.min() >= below.max() and above.mean() > below.mean())


def parts(scores: Floats, flags: Floats) -> bool:
    """Whether it `gives` enough rows to rule out chance."""
    rarer = min(np.count_nonzero(flags == end) for end in (flags.min(), flags.max()))
    return len(scores) >= ENOUGH_ROWS and int(rarer) > 1 and gives(scores, flags)


def parts_either_way(scores: Floats, flags: Floats) -> bool:
    return parts(scores, flags) or parts(-scores, flags)


def follows(values: Floats, other: Floats) -> bool:
    """Whether `values` never fall, but for rounding, as `other` rises."""
    return bool(np.all(np.diff(values[np.lexsort((values, other))]) > -1e-3))


def restates(values: Floats, probabilities: Floats) -> bool:
    """Whether they are the probabilities rounded, in percent, as log odds or as the winner's."""
    p = probabilities
    rounded = any(np.allclose(values, p.round(digits), 0, 1e-9) for digits in (2, 3, 4))
    unsure = (p < 0.5).any() and values.min() >= 0.5
    return len(values) > 3 and any(
        bool(np.all(abs(mine - theirs) <= 0.0051))
        for mine, theirs, applies in (
            (values, p, rounded and not np.allclose(values, p, 0, 1e-9)),
            (values / 100, p, values.max() > 1),
            (0.5 + np.tanh(values / 2) / 2, p, values.min() < 0),
            (values, np.maximum(p, 1 - p), unsure),
            (values / 100, np.maximum(p, 1 - p), unsure),
            (values / 2, abs(p - 0.5), (p < 0.5).any()),
        )
        if applies
    )


def echoes(column: Column, probability: Column) -> bool:
    """Whether `column` says what `probability` says, in another form."""
    listed_too = column.name.endswith("]") and not probability.name.endswith("]")
    raw = column.suggests(Hint.LOGIT) or listed_too
    return probability.is_probability and (
        relates(restates, column, probability) or (raw and relates(follows, probability, column))
    )


def complements(a: Floats, b: Floats) -> bool:
    return len(a) > 3 and is_certainty(a + b)


def is_certainty(totals: Floats) -> bool:
    """Whether nearly all are 1, or 100 percent, but for rounding."""
    totals = totals[~np.isnan(totals)]
    near = (abs(totals / whole - 1) < 0.02 for whole in (1, 100))
    return any(np.count_nonzero(rows) > 0.9 * len(totals) for rows in near)


def stacked(columns: Sequence[Column]) -> Floats:
    return np.stack([column.numbers() for column in columns])


def total(columns: Sequence[Column]) -> Floats:
    summed: Floats = np.add.reduce([np.clip(c.numbers(), -1e100, 1e100) for c in columns])
    return summed
