"""The table of roles that a column can have beside the label and the scores.

The options, the import dialog, the reading of rows, the saved file and the API all read it.
"""

from collections.abc import Callable
from typing import Literal

import numpy as np

from prgui.core.arrays import Bools, Floats
from prgui.core.frozen import frozen
from prgui.core.messages import Message

Assignment = tuple[tuple[str, str], ...]
"""Pairs of a role's key and a column's name."""


def impossible_weights(weights: Floats) -> Bools:
    """Past these limits, the product of four sums of weights in MCC would not fit in a float."""
    return np.not_equal(weights, 0) & ~((weights >= 1e-60) & (weights <= 1e60))


def impossible_amounts(amounts: Floats) -> Bools:
    return ~((amounts >= 0) & (amounts <= 1e60))


@frozen()
class Check:
    """Which numbers a role cannot take, and the rule that they break.

    Where leaving such rows out may be right, `keeping` is the end of a condition that does so.
    """

    fails: Callable[[Floats], Bools]
    rule: Message
    keeping: str = ""


@frozen()
class Role:
    """`key` is the option's name. The cells are `kept_as` ids, numbers, times, names or flags.

    A column that has just one of the `usual_names` takes the role unasked. One whose role
    `shares` may have another as well. A cluster that is judged has its rows' numbers `merged`.
    """

    key: str
    kept_as: Literal["ids", "numbers", "names", "times", "flags"]
    repeatable: bool = False
    check: Check | None = None
    usual_names: tuple[str, ...] = ()
    shares: bool = False
    merged: Literal["sum", "mean", "min", "max"] = "sum"


_TABLE = (
    Role("id", "ids", repeatable=True),
    Role(
        "weight", "numbers", check=Check(impossible_weights, Message("impossible_weight")),
        usual_names=("sample weight", "sample weights", "case weight", "row weight", "样本权重"),
        merged="mean",
    ),
    Role("group", "names", repeatable=True, shares=True),
    Role("bands", "numbers", repeatable=True, shares=True),
    Role(
        "amount", "numbers", shares=True,
        check=Check(impossible_amounts, Message("impossible_amount"), ">=0"),
    ),
    Role("time", "times", merged="min"),
    Role("cluster", "ids", shares=True),
    Role("decision", "flags", repeatable=True, merged="max"),
)  # fmt: skip

ROLES = {role.key: role for role in _TABLE}


def having(assignment: Assignment, role: str) -> tuple[str, ...]:
    return tuple(column for key, column in assignment if key == role)
