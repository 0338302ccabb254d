"""Parting a file's rows into those that thresholds are tuned on, and those that are judged."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from prgui.core.arrays import Bools, Ints
from prgui.core.data import ids
from prgui.core.data.conditions import Condition
from prgui.core.data.predictions import Predictions
from prgui.core.data.rows import Rows
from prgui.core.data.source import Remark
from prgui.core.errors import Question
from prgui.core.messages import Message
from prgui.loading.build.frame import Frame
from prgui.loading.build.kept import Kept
from prgui.loading.table import Table, filters
from prgui.loading.table.columns import find, require


def tuning_rows(kept: Kept, table: Table, labels: Table | None) -> Bools:
    """Which of the kept rows meet all the conditions for tuning. Some do, and some do not."""
    conditions = kept.reading.tune_where
    own = [text for text in conditions if find(table.sample, Condition.parse(text).column)]
    theirs = [text for text in conditions if text not in own]
    for text in theirs:
        require({**table.sample, **(labels.sample if labels else {})}, Condition.parse(text).column)
    tuning = _meeting(table, own, kept.scores) & _meeting(labels or table, theirs, kept.labels)
    if tuning.all() or not tuning.any():
        raise Question("all_rows_tune" if tuning.any() else "no_row_tunes", conditions=conditions)
    return tuning


def _meeting(table: Table, texts: Sequence[str], frame: Frame) -> Bools:
    if not texts:
        return np.ones(len(frame), bool)
    conditions = filters.conditions_for(table, texts)
    names = list({condition.column for condition in conditions})
    matching = [
        Rows(chunk.numbers).numbers_of(
            np.flatnonzero(filters.meeting(table, conditions, chunk.columns))
        )
        for chunk in table.read(names, names)
    ]
    return np.isin(frame.rows.numbers_of(np.arange(len(frame))), np.concatenate(matching))


def split(
    kept: Kept, tuning: Bools, deal: Callable[[Ints], list[Predictions]]
) -> list[Predictions]:
    """The models on the judged rows, each with its tuning rows. `deal` takes one side's rows."""
    conditions = kept.reading.tune_where
    judged, tuned = deal(np.flatnonzero(~tuning)), deal(np.flatnonzero(tuning))
    partners = {(own.name, own.score): own for own in tuned}
    if lone := partners.keys() ^ {(own.name, own.score) for own in judged}:
        models = tuple(sorted({name for name, _ in lone}))
        raise Question("model_on_one_side", models=models, conditions=conditions)
    for side, code in ((tuned, "tuning_of_one_class"), (judged, "judged_of_one_class")):
        if all(own.labels.all() or not own.labels.any() for own in side):
            raise Question(code, conditions=conditions)
    role = "id" if kept.reading.per_cluster else "cluster"
    source, aside = judged[0].source, tuned[0].source.rows
    source = replace(
        source,
        rows=source.rows + aside,
        tuning_rows=aside,
        remarks=(*source.remarks, *_on_shared_clusters(judged[0].rows, tuned[0].rows, role)),
    )
    return [replace(own, source=source, tuning=partners[own.name, own.score]) for own in judged]


def _on_shared_clusters(judged: Rows, tuned: Rows, role: str) -> list[Remark]:
    ours, theirs = judged.column(role), tuned.column(role)
    if ours is None or theirs is None:
        return []
    shared = np.intersect1d(ours.values, theirs.values)
    return [
        Remark(
            "cluster_on_both_sides",
            Message(
                "cluster_on_both_sides", n=len(shared), column=ours.title, example=ids.shown(id)
            ),
        )
        for id in shared[:1]
    ]
