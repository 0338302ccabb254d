"""The rows behind a number, as a table that is worked out only where it is looked at."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any, Protocol

from numpy.typing import NDArray

from prgui.content import classes, made_up
from prgui.content.language import N_, _, in_language, language
from prgui.content.locales import ENGLISH
from prgui.content.numbers import exact
from prgui.content.review import ACTIONS
from prgui.content.tables.sheets import ROWS_AT_A_TIME, Sheet
from prgui.core.arrays import Ints
from prgui.core.curves.curve import UNFOUND
from prgui.core.data import ids
from prgui.core.data.predictions import Predictions
from prgui.core.data.rows import RowColumn
from prgui.core.decisions.selection import EVERY_CELL, Decisions
from prgui.core.frozen import frozen
from prgui.core.memo import memo
from prgui.core.multiclass import Confusion

OUTCOMES = {
    "tp": N_("caught"),
    "fn": N_("missed"),
    "fp": N_("false alarm"),
    "tn": N_("cleared"),
    "rp": N_("positive to review"),
    "rn": N_("negative to review"),
}
UNITS = {"line": N_("Line"), "row": N_("Row"), "record": N_("Record"), "index": N_("Index")}


@frozen()
class Field:
    """One column of the list. With `names`, its values are places among those.

    The value `blank` stands for none.
    """

    title: str
    values: Callable[[Ints], NDArray[Any]]
    names: Sequence[str] = ()
    blank: float | None = None

    def texts(self, index: Ints) -> list[str]:
        values = self.values(index).tolist()
        if self.names:
            return [self.names[value] for value in values]
        if values and isinstance(values[0], datetime):
            return [str(value).removesuffix(" 00:00:00") for value in values]
        values = ["" if value == self.blank else value for value in values]
        return [exact(value) if isinstance(value, float) else ids.shown(value) for value in values]


def _box_fields(predictions: Predictions) -> list[Field]:
    """Where the object is, or the false alarm."""
    if (boxes := predictions.rows.boxes) is None:
        return []
    titles = _("Left"), _("Top"), _("Width"), _("Height")
    sides = boxes.shown(predictions.labels).round(4).T
    return [Field(title, side.take) for title, side in zip(titles, sides, strict=True)]


class OtherColumns(Hashable, Protocol):
    """The columns of the file that the analysis does not hold, by the rows' numbers there."""

    @property
    def names(self) -> list[str]: ...
    def texts(self, name: str, numbers: Ints) -> list[str]: ...
    def order(self, name: str, numbers: Ints) -> Ints: ...


@frozen(eq=False)
class Listing:
    """`index` holds the listed rows of the predictions, in the order of the list."""

    decisions: Decisions
    index: Ints
    others: OtherColumns | None = None
    confusion: Confusion | None = None

    def _fields(self) -> list[Field]:
        """The columns that the predictions hold."""
        return self._fields_in(language())

    @memo
    def _fields_in(self, _language: str) -> list[Field]:
        predictions = self.decisions.predictions
        rows, outcomes = predictions.rows, [_(OUTCOMES[cell]) for cell in EVERY_CELL]
        action = Field(_("Action"), self.decisions.actions, tuple(map(_, ACTIONS.values())))
        return [
            *([] if rows.boxes else [Field(_(UNITS[predictions.source.unit]), rows.numbers_of)]),
            *([] if self.decisions.review is None else [action]),
            Field(_("Outcome"), self.decisions.cells, outcomes),
            *self._truth(),
            Field(_("Score"), predictions.scores.take, blank=UNFOUND if rows.boxes else None),
            *{field.title: field for field in map(self._field, rows.columns)}.values(),
            *_box_fields(predictions),
        ]

    def _truth(self) -> list[Field]:
        own, confusion = self.decisions.predictions, self.confusion
        if confusion is None:
            return [Field(_("Actual"), own.labels.take, (made_up.negative(own), own.positive))]
        names = classes.names(confusion)
        return [
            Field(_("True class"), confusion.true.take, names),
            Field(_("Highest class"), confusion.highest.take, names),
        ]

    def _field(self, column: RowColumn) -> Field:
        title, values = column.title or _("Count"), column.values
        if column.role == "decision":
            return Field(title, values.take, (_("not flagged"), _("flagged")))
        if column.role == "group" and title in dict(self.decisions.predictions.source.reading.cuts):
            title = _("Band of {column}").format(column=title)
        return Field(
            title, (values.view("M8[s]") if column.role == "time" else values).take, column.names
        )

    @property
    def titles(self) -> list[str]:
        return [field.title for field in self._fields()] + (
            self.others.names if self.others else []
        )

    def page(self, places: slice | Ints) -> list[tuple[str, ...]]:
        """The text of the rows at these places in the list."""
        index = self.index[places]
        columns = [field.texts(index) for field in self._fields()]
        if self.others:
            numbers = self.decisions.predictions.rows.numbers_of(index)
            columns += [self.others.texts(name, numbers) for name in self.others.names]
        return list(zip(*columns, strict=True))

    def sorted_by(self, column: int, descending: bool) -> "Listing":
        fields = self._fields()
        if column < len(fields):
            order: Ints = fields[column].values(self.index).argsort()
        elif self.others and column < len(self.titles):
            numbers = self.decisions.predictions.rows.numbers_of(self.index)
            order = self.others.order(self.titles[column], numbers)
        else:
            return self
        return replace(self, index=self.index[order[::-1] if descending else order])

    def sheet(self) -> Sheet:
        """For a CSV file, which is the same in every language."""

        def rows() -> Iterator[Sequence[str]]:
            for start in range(0, len(self.index), ROWS_AT_A_TIME):
                with in_language(ENGLISH):
                    page = self.page(slice(start, start + ROWS_AT_A_TIME))
                yield from page

        with in_language(ENGLISH):
            return Sheet(self.titles, rows(), len(self.index))
