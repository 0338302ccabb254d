"""Checking the lists, arrays and Series that a program hands over."""

from collections.abc import Mapping
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from prgui.core import parallel
from prgui.core.arrays import Bools, Floats
from prgui.core.data import classes
from prgui.core.data.predictions import Predictions, Rows
from prgui.core.data.reading import Omission, Reading, Score, Source
from prgui.core.errors import InputError, listed, quoted

WEIGHT_RULE = "a weight is 0, or a number from 1e-60 to 1e60"


def impossible_weights(weights: Floats) -> Bools:
    """Past these limits, the product of four sums of weights in MCC would not fit in a float."""
    return np.not_equal(weights, 0) & ~((weights >= 1e-60) & (weights <= 1e60))


def from_arrays(
    y_true: ArrayLike,
    y_scores: Mapping[str, ArrayLike],
    pos_label: object,
    sample_weight: ArrayLike | None,
) -> list[Predictions]:
    """One `Predictions` for each named array of scores. They may be views of those arrays."""
    truth = _column(y_true, "y_true")
    classified, scores = parallel.both(
        lambda: _labels(truth, pos_label),
        lambda: {name: _numbers(values, name, len(truth)) for name, values in y_scores.items()},
        size=len(truth),
    )
    labels, positive, negative = classified
    rows = Rows(range(len(labels)))
    omissions: tuple[Omission, ...] = ()
    if sample_weight is not None:
        weights = _numbers(sample_weight, "sample_weight", len(labels))
        _refuse(
            impossible_weights(weights), "sample_weight", f"is negative or extreme ({WEIGHT_RULE})"
        )
        kept = np.flatnonzero(weights)
        if not len(kept):
            raise InputError("Every sample_weight is 0, so there are no rows.")
        if len(kept) < len(labels):
            lost = np.count_nonzero(labels[weights == 0])
            omissions = (Omission("of weight 0", len(labels) - len(kept), int(lost)),)
        rows = Rows(rows.numbers, weights).subset(kept)
        labels, scores = labels[kept], {name: values[kept] for name, values in scores.items()}
    reading = Reading(
        tuple(Score(name, "y_true", positive, name) for name in scores),
        weight=None if sample_weight is None else "sample_weight",
    )
    source = Source(
        "arrays", reading, len(labels), tuple(scores), unit="index", omissions=omissions
    )
    return [
        Predictions(score.column, labels, scores[score.column], rows, score, negative, source)
        for score in reading.scores
    ]


def _column(values: ArrayLike, name: str) -> NDArray[Any]:
    if np.ma.is_masked(values):
        raise InputError(f"{name} has masked values. Leave those rows out first.")
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise InputError(f"{name} must hold one value a row: {error}") from error
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1 or not len(array):
        hint = " From predict_proba, pass the positive class's column." if array.ndim == 2 else ""
        raise InputError(f"{name} must hold one value a row, but has shape {array.shape}.{hint}")
    return array


def _refuse(bad: Bools, name: str, fault: str) -> None:
    if bad.any():
        raise InputError(f"{name} {fault} at index {bad.argmax()}. Mend it, or leave the row out.")


def _numbers(values: ArrayLike, name: str, length: int) -> Floats:
    array = _column(values, name)
    if len(array) != length:
        raise InputError(f"{name} has {len(array):,} values, but y_true has {length:,}.")
    try:
        if array.dtype.kind in "cmM":
            raise TypeError(f"it holds {array.dtype}")
        numbers = array.astype(np.float64, copy=False)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must hold numbers: {error}") from error
    if np.isnan(numbers.min()):
        _refuse(np.isnan(numbers), name, "is missing")
    return numbers


def _labels(values: NDArray[Any], pos_label: object) -> tuple[Bools, str, str]:
    """Which rows are positive, and the names of the two classes."""
    if values.dtype.kind == "O":
        _refuse(np.equal(values, np.array(None)), "y_true", "is missing")
    if values.dtype.kind not in "biuf":
        values = values.astype(str)
    names: dict[str, str] = {}
    members: dict[str, Bools] = {}
    unseen = len(values)
    # One comparison a class is far quicker than `np.unique`, which sorts.
    while unseen:
        first = int(reduce(np.logical_or, members.values()).argmin()) if members else 0
        name, same = classes.spelling(values[first]), values == values[first]
        if name in ("", "nan", "<NA>"):
            raise InputError(f"y_true is missing at index {first}. Mend it, or leave the row out.")
        names.setdefault(key := classes.key(name), name)
        members[key] = members[key] | same if key in members else same
        unseen -= int(np.count_nonzero(same))
        if len(names) > (2 if pos_label is None else 1000):
            raise InputError(
                f"y_true holds more than two classes: {listed(names.values(), 3)}. Pass pos_label "
                "to judge one against the rest, and check that the labels come first."
            )
    if pos_label is None:
        positive = classes.obvious_positive(names.values())
        if positive is None:
            raise InputError(
                f"y_true holds {listed(names.values())}. Pass pos_label to say which is positive."
            )
    else:
        positive = classes.match(pos_label, names.values())
        if positive is None:
            raise InputError(
                f"pos_label is {quoted(pos_label)}, but y_true holds {listed(names.values())}."
            )
    labels = members.get(classes.key(positive), np.zeros(len(values), bool))
    return labels, positive, classes.rest(positive, names.values())
