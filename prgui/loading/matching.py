"""Which of a model's rows meet conditions on any column of its file."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from prgui.core.arrays import Bools
from prgui.core.data.bands import EMPTY
from prgui.core.data.conditions import COMPARISONS, Condition
from prgui.core.data.predictions import Predictions
from prgui.core.data.rows import RowColumn
from prgui.core.errors import Refusal, blaming, decoding
from prgui.core.progress import Progress
from prgui.loading.extras import numbers_of, table_of
from prgui.loading.table import filters, of_text
from prgui.loading.table.columns import find, require


def matching(
    predictions: Predictions, conditions: Sequence[Condition], progress: Progress
) -> Bools:
    """The file is read only for what the predictions do not hold. A slice is `column=name`."""
    held = {condition: _among_held(predictions, condition) for condition in conditions}
    met = [rows for rows in held.values() if rows is not None]
    if others := [condition for condition, rows in held.items() if rows is None]:
        met.append(_in_file(predictions, others, progress))
    found: Bools = np.logical_and.reduce(met)
    if not found.any():
        raise Refusal("nothing_matches", conditions=tuple(map(str, conditions)))
    return found


def _among_held(predictions: Predictions, condition: Condition) -> Bools | None:
    score, source = predictions.score, predictions.source
    classes = (predictions.negative, score.positive)
    columns = [
        RowColumn("label", score.label, predictions.labels.view(np.uint8), classes),
        *[RowColumn("score", score.column, predictions.scores)] * (score.derivation == "plain"),
        # Only the file knows how a decision is spelt.
        *(column for column in predictions.rows.columns if column.role != "decision"),
    ]
    title = find({column.title for column in columns}, condition.column)
    own = [column for column in columns if column.title == title]
    # Typed in a condition, the ≥ in a band's name has become >=.
    wanted = {*condition.values, *(value.replace(">=", "≥") for value in condition.values)}
    for column in () if condition.sign in COMPARISONS else own:
        named = np.array([name in wanted for name in column.names], bool)
        if named.sum() >= len(set(condition.values)):
            return np.asarray((named == (condition.sign == "="))[column.values])
    for column in own:
        if not column.names:
            values = column.values.view("M8[s]") if column.role == "time" else column.values
            return filters.meets(condition, pa.array(values))
        if column.role != "label" and title not in dict(source.reading.cuts):
            names = of_text([name if name != EMPTY else "" for name in column.names])
            return filters.meets(condition, names).take(column.values)
    if source.reading.per_cluster:
        raise Refusal("not_per_cluster", column=condition.column)
    return None


def _in_file(predictions: Predictions, conditions: list[Condition], progress: Progress) -> Bools:
    table = table_of(predictions.source, progress)
    with blaming(predictions.source.name), decoding():
        own = [replace(c, column=require(table.sample, c.column)) for c in conditions]
        names = list({condition.column for condition in own})
        met = [
            numbers_of(chunk)[filters.meeting(table, own, chunk.columns)]
            for chunk in table.read(names, names)
        ]
    numbers = predictions.rows.numbers_of(np.arange(len(predictions.labels)))
    return np.isin(numbers, np.concatenate(met))
