"""Judging clusters instead of rows: each becomes one row, which is named by the cluster's id."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from prgui.core.arrays import Bools, Floats, Ints
from prgui.core.data.predictions import Predictions
from prgui.core.data.roles import ROLES
from prgui.core.data.rows import RowColumn, Rows
from prgui.core.errors import Refusal
from prgui.core.frozen import frozen
from prgui.core.messages import Message

WAYS = {"max": "note_per_cluster_max", "mean": "note_per_cluster_mean"}
"""How a cluster may be scored, and the note that says so."""
MIXED = "(mixed)"
"""The slice of the clusters whose rows lie in several."""


@frozen(eq=False)
class _Clusters:
    """Each row's cluster, and each cluster's first row. Clusters are in the order of the file."""

    codes: Ints
    firsts: Ints

    @classmethod
    def of(cls, rows: Rows) -> "_Clusters":
        codes = rows.clusters()
        assert codes is not None
        firsts = np.full(codes.max() + 1, len(codes))
        np.minimum.at(firsts, codes, np.arange(len(codes)))
        return cls(firsts.argsort().argsort()[codes], np.sort(firsts))

    def merged(self, values: NDArray[Any], way: str) -> NDArray[Any]:
        if way == "sum":
            return np.bincount(self.codes, values)
        if way == "mean":
            # Rounding must not part the mean of equal values from them, or ties would be lost.
            means = self.merged(values, "sum") / np.bincount(self.codes)
            return np.asarray(means.clip(self.merged(values, "min"), self.merged(values, "max")))
        found = values[self.firsts]
        (np.maximum if way == "max" else np.minimum).at(found, self.codes, values)
        return found

    def column(self, column: RowColumn) -> RowColumn:
        if column.role == "cluster":
            return RowColumn("id", column.title, column.values[self.firsts])
        if not column.names:
            return replace(column, values=self.merged(column.values, ROLES[column.role].merged))
        low, high = (self.merged(column.values, way).astype(np.int32) for way in ("min", "max"))
        held, codes = np.unique(np.where(low == high, low, len(column.names)), return_inverse=True)
        names = (*column.names, MIXED)
        return replace(column, values=codes, names=tuple(names[code] for code in held))

    def rows(self, rows: Rows) -> Rows:
        columns = (self.column(column) for column in rows.columns if column.role != "id")
        return Rows(rows.numbers_of(self.firsts), tuple(columns))


def per_cluster(models: Sequence[Predictions], way: str) -> list[Predictions]:
    """A cluster is positive if any row is. Where lower means positive, "max" takes the lowest."""
    clusters = {rows: _Clusters.of(rows) for rows in {model.rows for model in models}}
    merged = {rows: own.rows(rows) for rows, own in clusters.items()}
    note = Message(WAYS[way], n=max(len(c.firsts) for c in clusters.values()))
    source = replace(models[0].source, notes=(*models[0].source.notes, note))
    # Models that share their labels go on sharing them, which marks them as paired.
    sharing = {id(model.labels): model for model in models}
    labels: dict[int, Bools] = {
        key: clusters[model.rows].merged(model.labels, "sum") > 0 for key, model in sharing.items()
    }

    def scores(model: Predictions) -> Floats:
        own = "min" if way == "max" and model.score.low else way
        if np.isnan(found := clusters[model.rows].merged(model.scores, own)).any():
            raise Refusal("no_mean_of_infinities", column=model.score.column)
        return found

    return [
        replace(
            m, labels=labels[id(m.labels)], scores=scores(m), rows=merged[m.rows], source=source
        )
        for m in models
    ]
