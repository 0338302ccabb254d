"""The rows behind a number, as a table that is worked out only where it is looked at."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from prgui.content.numbers import exact
from prgui.content.tables.sheets import ROWS_AT_A_TIME, Sheet
from prgui.core.arrays import Ids, Ints
from prgui.core.curves.counts import CELLS
from prgui.core.decisions.selection import Decisions

OUTCOMES = {"tp": "caught", "fn": "missed", "fp": "false alarm", "tn": "cleared"}


class OtherColumns(Hashable, Protocol):
    """The columns of the file that the analysis does not hold, by the rows' numbers there."""

    @property
    def names(self) -> list[str]: ...
    def texts(self, name: str, numbers: Ints) -> list[str]: ...
    def order(self, name: str, numbers: Ints) -> Ints: ...


@dataclass(frozen=True, eq=False)
class Listing:
    """`index` holds the listed rows of the predictions, in the order of the list."""

    decisions: Decisions
    index: Ints
    others: OtherColumns | None = None

    @property
    def _kept(self) -> list[tuple[str, str]]:
        """The (kind, title) of each column that the predictions hold."""
        predictions = self.decisions.predictions
        rows, reading = predictions.rows, predictions.source.reading
        optional = (
            ("id", reading.id, rows.ids),
            ("weight", reading.weight or "Count", rows.weights),
            ("group", reading.group, rows.groups),
        )
        return [
            ("number", predictions.source.unit.capitalize()),
            ("outcome", "Outcome"), ("label", "Actual"), ("score", "Score"),
            *((kind, title or kind) for kind, title, held in optional if held is not None),
        ]  # fmt: skip

    @property
    def titles(self) -> list[str]:
        return [title for _, title in self._kept] + (self.others.names if self.others else [])

    def _values(self, kind: str, index: Ints) -> Ids:
        predictions = self.decisions.predictions
        rows = predictions.rows
        if kind == "number":
            return rows.numbers_of(index)
        if kind == "outcome":
            return self.decisions.cells(index)
        held = {
            "label": predictions.labels, "score": predictions.scores, "id": rows.ids,
            "weight": rows.weights, "group": rows.groups and rows.groups.codes,
        }  # fmt: skip
        return np.asarray(held[kind])[index]

    def _texts(self, kind: str, index: Ints) -> list[str]:
        predictions, values = self.decisions.predictions, self._values(kind, index).tolist()
        names: dict[str, Sequence[str]] = {
            "outcome": [OUTCOMES[cell] for cell in CELLS],
            "label": (predictions.negative, predictions.positive),
            "group": predictions.rows.groups.names if predictions.rows.groups else (),
        }
        if kind in names:
            return [names[kind][value] for value in values]
        if kind in ("score", "weight"):
            return [exact(value) for value in values]
        return [v.decode(errors="replace") if isinstance(v, bytes) else str(v) for v in values]

    def page(self, places: slice | Ints) -> list[tuple[str, ...]]:
        """The text of the rows at these places in the list."""
        index = self.index[places]
        columns = [self._texts(kind, index) for kind, _ in self._kept]
        if self.others:
            numbers = self._values("number", index)
            columns += [self.others.texts(name, numbers) for name in self.others.names]
        return list(zip(*columns, strict=True))

    def sorted_by(self, column: int, descending: bool) -> "Listing":
        kept = self._kept
        if column < len(kept):
            order: Ints = self._values(kept[column][0], self.index).argsort()
        elif self.others and column < len(self.titles):
            order = self.others.order(self.titles[column], self._values("number", self.index))
        else:
            return self
        return replace(self, index=self.index[order[::-1] if descending else order])

    def sheet(self) -> Sheet:
        def rows() -> Iterator[Sequence[str]]:
            for start in range(0, len(self.index), ROWS_AT_A_TIME):
                yield from self.page(slice(start, start + ROWS_AT_A_TIME))

        return Sheet(self.titles, rows(), len(self.index))
