"""Checking the lists, arrays and Series that a program hands over."""

from collections.abc import Mapping
from functools import reduce
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from prgui.core import parallel
from prgui.core.arrays import Bools, Floats, Ids
from prgui.core.data import classes
from prgui.core.data.predictions import Predictions
from prgui.core.data.reading import Reading, Score
from prgui.core.data.roles import impossible_weights
from prgui.core.data.rows import RowColumn, Rows
from prgui.core.data.source import Omission, Source
from prgui.core.errors import Refusal
from prgui.core.messages import Message


def from_arrays(
    y_true: ArrayLike,
    y_scores: Mapping[str, ArrayLike],
    pos_label: object,
    sample_weight: ArrayLike | None,
    cluster: ArrayLike | None = None,
) -> list[Predictions]:
    """One `Predictions` for each named array of scores. They may be views of those arrays."""
    _refuse_misaligned(
        [
            ("y_true", y_true),
            *y_scores.items(),
            ("sample_weight", sample_weight),
            ("cluster", cluster),
        ]
    )
    truth = _column(y_true, "y_true")
    classified, scores = parallel.both(
        lambda: _labels(truth, pos_label),
        lambda: {name: _numbers(values, name, len(truth)) for name, values in y_scores.items()},
        size=len(truth),
    )
    labels, positive, negative = classified
    rows = Rows(range(len(labels)))
    if cluster is not None:
        rows = Rows(rows.numbers, (RowColumn("cluster", "cluster", _keys(cluster, len(labels))),))
    omissions: tuple[Omission, ...] = ()
    if sample_weight is not None:
        weights = _numbers(sample_weight, "sample_weight", len(labels))
        if (bad := impossible_weights(weights)).any():
            raise Refusal("array_bad_weight", name="sample_weight", index=int(bad.argmax()))
        rows = Rows(rows.numbers, (RowColumn("weight", "sample_weight", weights), *rows.columns))
        if not weights.min():
            kept = np.flatnonzero(weights)
            if not len(kept):
                raise Refusal("array_weights_all_zero")
            lost = np.count_nonzero(labels[weights == 0])
            omissions = (
                Omission(Message("left_out_weightless"), len(labels) - len(kept), int(lost)),
            )
            rows, labels = rows.subset(kept), labels[kept]
            scores = {name: values[kept] for name, values in scores.items()}
    reading = Reading(
        tuple(Score(name, "y_true", positive, name) for name in scores),
        roles=tuple((column.role, column.title) for column in rows.columns),
    )
    source = Source(
        "arrays", reading, len(labels), tuple(scores), unit="index", omissions=omissions
    )
    return [
        Predictions(score.column, labels, scores[score.column], rows, score, negative, source)
        for score in reading.scores
    ]


def _refuse_misaligned(given: list[tuple[str, Any]]) -> None:
    """Series are matched by position, which is surely wrong if one is another's rows shuffled."""
    series = [(name, values.index) for name, values in given if hasattr(values, "iloc")]
    for (other, first), (name, index) in combinations(series, 2):
        differ = (
            len(index) == len(first) and index.nlevels == first.nlevels and not index.equals(first)
        )
        if differ and index.isin(first).all() and first.isin(index).all():
            raise Refusal("series_misaligned", name=name, other=other)


def _column(values: ArrayLike, name: str, length: int | None = None) -> NDArray[Any]:
    if np.ma.is_masked(values):
        raise Refusal("array_masked", name=name)
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise Refusal("array_ragged", name=name, cause=str(error)) from error
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim == 2:
        raise Refusal("array_has_columns", name=name, shape=str(array.shape))
    if array.ndim != 1 or not len(array):
        raise Refusal("array_bad_shape", name=name, shape=str(array.shape))
    if length is not None and len(array) != length:
        raise Refusal("array_lengths_differ", name=name, n=len(array), labels=length)
    return array


def _refuse_missing(missing: Bools, name: str) -> None:
    if missing.any():
        raise Refusal("array_value_missing", name=name, index=int(missing.argmax()))


def _numbers(values: ArrayLike, name: str, length: int) -> Floats:
    array = _column(values, name, length)
    if array.dtype.kind in "cmM":
        raise Refusal("array_bad_type", name=name, type=str(array.dtype))
    try:
        numbers = array.astype(np.float64, copy=False)
    except (TypeError, ValueError) as error:
        raise Refusal("array_not_numbers", name=name, cause=str(error)) from error
    if np.isnan(numbers.min()):
        _refuse_missing(np.isnan(numbers), name)
    return numbers


def _keys(values: ArrayLike, length: int) -> Ids:
    """Each row's cluster, as a copy."""
    array = _column(values, "cluster", length)
    if array.dtype.kind in "biu":
        return array.astype(np.int64)
    text = array.astype(str)
    _refuse_missing(np.isin(text, ("", "nan", "None", "<NA>", "NaT")), "cluster")
    return np.strings.encode(text, errors="backslashreplace")


def _labels(values: NDArray[Any], pos_label: object) -> tuple[Bools, str, str]:
    """Which rows are positive, and the names of the two classes."""
    if values.dtype.kind == "O":
        _refuse_missing(np.equal(values, np.array(None)), "y_true")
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
            raise Refusal("array_value_missing", name="y_true", index=first)
        names.setdefault(key := classes.key(name), name)
        members[key] = members[key] | same if key in members else same
        unseen -= int(np.count_nonzero(same))
        if len(names) > (2 if pos_label is None else 1000):
            raise Refusal("array_many_classes", name="y_true", classes=tuple(names.values()))
    if pos_label is None:
        positive = classes.obvious_positive(names.values())
        if positive is None:
            raise Refusal("array_positive_unclear", name="y_true", classes=tuple(names.values()))
    else:
        positive = classes.match(pos_label, names.values())
        if positive is None:
            raise Refusal(
                "array_positive_absent",
                name="pos_label",
                given=str(pos_label),
                classes=tuple(names.values()),
            )
    labels = members.get(classes.key(positive), np.zeros(len(values), bool))
    return labels, positive, classes.rest(positive, names.values())
