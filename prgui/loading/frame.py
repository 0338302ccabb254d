"""The columns that a `Reading` needs, from the file of scores and the file of labels together."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from prgui.core.arrays import Bools, Floats, Ids, Ints
from prgui.core.data.predictions import Rows
from prgui.core.errors import Doubt, InputError, listed, quoted
from prgui.loading.columns import Categories, Coded, Identifiers, Numbers, as_bytes, collect
from prgui.loading.profile import Column


@dataclass
class Frame:
    """Whole columns by name, in file order. `labels` and `predicted` hold classes."""

    name: str
    unit: str
    rows: Rows
    numbers: dict[str, Floats]
    labels: dict[str, Coded]
    predicted: dict[str, Coded]
    categories: dict[str, Coded]
    ids: Ids | None

    def __len__(self) -> int:
        return len(self.rows.numbers)

    def place(self, index: int | np.integer[Any]) -> str:
        return f"{self.unit} {self.rows.numbers[int(index)]}"

    def fault(self, bad: Bools, column: str, text: str) -> str:
        """A message about the first of the `bad` rows."""
        others = np.count_nonzero(bad) - 1
        more = f" (and {others:,} more)" if others else ""
        return f"{self.place(bad.argmax())}{more}, column {quoted(column)}: {text}"


@dataclass(frozen=True)
class Needs:
    """The names of the columns to read, by how they are kept."""

    numbers: Sequence[str]
    labels: Sequence[str]
    predicted: Sequence[str]
    categories: Sequence[str]
    id: str | None


def read_frame(name: str, columns: list[Column], needs: Needs) -> Frame:
    numbers = {column.name: Numbers(column) for column in columns if column.name in needs.numbers}
    labels = {name: Categories(as_classes=True) for name in needs.labels}
    predicted = {name: Categories(as_classes=True) for name in needs.predicted}
    categories = {name: Categories(as_classes=False) for name in needs.categories}
    ids = {column.name: Identifiers(column) for column in columns if column.name == needs.id}
    collectors = [
        pair for kind in (numbers, labels, predicted, categories, ids) for pair in kind.items()
    ]
    table = columns[0].table
    return Frame(
        name,
        table.unit,
        collect(table, collectors),
        {name: collector.values() for name, collector in numbers.items()},
        {name: collector.values() for name, collector in labels.items()},
        {name: collector.values() for name, collector in predicted.items()},
        {name: collector.values() for name, collector in categories.items()},
        ids[needs.id].values() if needs.id else None,
    )


def shown_id(id: object) -> str:
    return id.decode(errors="replace") if isinstance(id, bytes) else str(id)


def refuse_duplicates(frame: Frame, column: str, rows: Ints | None = None) -> None:
    """Name an id that stands twice, among all the rows or the given ones."""
    assert frame.ids is not None
    rows = np.arange(len(frame)) if rows is None else rows
    order = rows[frame.ids[rows].argsort(kind="stable")]
    twice = np.flatnonzero(frame.ids[order[1:]] == frame.ids[order[:-1]])
    if len(twice):
        first, second = order[twice[0]], order[twice[0] + 1]
        raise Doubt(
            f"{frame.place(second)}, column {quoted(column)}: the id "
            f"{quoted(shown_id(frame.ids[first]))} also stands on {frame.place(first)}.",
            "Remove one of the two, or name a column that tells the rows apart with --id.",
            "id",
        )


@dataclass(frozen=True)
class Match:
    """For each row of scores, the index of its row of labels; and the rows that lack a partner."""

    index: Ints
    unlabelled: Bools
    unscored: Bools


def match_rows(scores: Frame, labels: Frame, drop_missing: bool) -> Match:
    """Join on the ids if both files have them, else by position."""
    if scores.ids is None or labels.ids is None:
        if len(scores) != len(labels):
            raise InputError(
                f"it has {len(scores):,} rows and {labels.name} has {len(labels):,}, so they "
                "cannot be matched by position. Give both an id column, and name it with --id."
            )
        return Match(np.arange(len(scores)), *np.zeros((2, len(scores)), bool))
    own, theirs = scores.ids, labels.ids
    if own.dtype.kind != theirs.dtype.kind:
        own, theirs = as_bytes(own), as_bytes(theirs)
    order = theirs.argsort(kind="stable")
    index = order[theirs[order].searchsorted(own).clip(max=len(theirs) - 1)]
    unlabelled, unscored = theirs[index] != own, np.ones(len(theirs), bool)
    unscored[index[~unlabelled]] = False
    for frame, other, ids, lone in (
        (scores, labels, own, unlabelled),
        (labels, scores, theirs, unscored),
    ):
        if lone.any() and (not drop_missing or lone.all()):
            cure = "Check --id" if lone.all() else "Give --drop-missing to leave them out"
            raise Doubt(
                f"{np.count_nonzero(lone):,} ids of {frame.name} are not in {other.name}: "
                f"{listed(map(shown_id, ids[lone][:3]))}, the first on "
                f"{frame.place(lone.argmax())}.",
                f"{cure}.",
                "id" if lone.all() else "missing",
            )
    return Match(index, unlabelled, unscored)
