"""The columns that a `Reading` needs from one table, read whole and checked cell by cell."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import field, replace
from functools import reduce

import numpy as np

from prgui.core import limits
from prgui.core.arrays import Bools, Floats, Ids, Ints
from prgui.core.data import ids
from prgui.core.data.conditions import COMPARISONS
from prgui.core.data.reading import Reading
from prgui.core.data.rows import Rows
from prgui.core.errors import Question, Refusal
from prgui.core.frozen import frozen
from prgui.core.messages import Message
from prgui.loading.build.collectors import (
    BadCells,
    Categories,
    Coded,
    Collector,
    CurrencyNumbers,
    Identifiers,
    LostDigits,
    Measurements,
    Numbers,
    Times,
)
from prgui.loading.table import Table, cells, dates, filters, no_rows
from prgui.loading.table.bounds import Bounded
from prgui.loading.table.columns import decimal_marks, require

MEMORY_FACTOR = 2.5
"""The columns as read, their sorted copies, and room to work."""
PLACES = {"line": "on_line", "row": "in_row", "record": "in_record", "index": "at_position"}


@frozen()
class Needs:
    """The names of the columns to read, by how they are kept. `keys` are ids that recur."""

    numbers: Collection[str] = ()
    classes: Collection[str] = ()
    names: Collection[str] = ()
    id: Sequence[str] = ()
    times: Collection[str] = ()
    keys: Collection[str] = ()

    def all(self) -> list[str]:
        return [*self.numbers, *self.classes, *self.names, *self.id, *self.times, *self.keys]


@frozen()
class Frame:
    """Whole columns by name. `wanted` are the rows that meet the conditions, if there are any."""

    file: str
    unit: str
    rows: Rows
    numbers: dict[str, Floats]
    classes: dict[str, Coded]
    names: dict[str, Coded]
    ids: Ids | None
    times: dict[str, Floats]
    keys: dict[str, Ids]
    wanted: Bools | None = None
    flags: dict[str, Bools] = field(default_factory=dict)
    bounded: dict[str, Bounded] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.rows.numbers)

    def __getitem__(self, index: Ints) -> "Frame":
        return replace(
            self,
            rows=self.rows.subset(index),
            numbers={name: values[index] for name, values in self.numbers.items()},
            classes={name: coded[index] for name, coded in self.classes.items()},
            names={name: coded[index] for name, coded in self.names.items()},
            ids=None if self.ids is None else self.ids[index],
            times={name: values[index] for name, values in self.times.items()},
            keys={name: values[index] for name, values in self.keys.items()},
            wanted=None if self.wanted is None else self.wanted[index],
            flags={name: values[index] for name, values in self.flags.items()},
            bounded={name: found[index] for name, found in self.bounded.items()},
        )

    def place(self, index: int) -> Message:
        return Message(PLACES[self.unit], number=int(self.rows.numbers[index]))

    def fault(
        self, bad: Bools, column: str, fault: Message, kind: type[Refusal] = Question
    ) -> Refusal:
        """The refusal of the first of the `bad` rows."""
        numbers = np.unique(self.rows.numbers_of(np.flatnonzero(bad)))
        place = Message(PLACES[self.unit], number=int(numbers[0]))
        if len(numbers) > 1:
            place = Message("and_more_rows", place=place, n=len(numbers) - 1)
        refusal = kind("cell_fault", *fault.cures, place=place, column=column, fault=fault)
        refusal.file = self.file
        return refusal


def read_frame(file: str, table: Table, needs: Needs, reading: Reading) -> Frame:
    try:
        return _read(file, table, needs, reading, ids_as_text=False)
    except LostDigits:
        return _read(file, table, needs, reading, ids_as_text=True)


def _read(file: str, table: Table, needs: Needs, reading: Reading, ids_as_text: bool) -> Frame:
    own, marks = {name: require(table.sample, name) for name in needs.all()}, decimal_marks(table)

    def of_classes(name: str) -> Categories:
        # Parsed as numbers, the classes 1.1 and 1.10 would be one.
        dotted = "." in "".join(cells.as_text(table.sample[own[name]][:1000]).to_pylist())
        return (
            Categories("names")
            if reading.exact_classes
            else Categories("classes", needs_text=dotted)
        )

    # A weight or an amount is summed, so it needs a value; a score is only ranked.
    ranked = {score.column for score in reading.scores if score.derivation == "plain"}
    ranked -= {name for role, name in reading.roles if role in ("weight", "amount")}
    measured = {name: Measurements(marks[own[name]]) for name in needs.numbers if name in ranked}
    money = {name for role, name in reading.roles if role == "amount"}
    numbers = {
        name: measured.get(name)
        or (CurrencyNumbers if name in money else Numbers)(marks[own[name]])
        for name in needs.numbers
    }
    classes = {name: of_classes(name) for name in needs.classes}
    names = {name: Categories("names") for name in needs.names}
    id = {name: Identifiers(table.sample[own[name]], ids_as_text) for name in needs.id}
    times = {n: Times(dates.order_in(table, own[n]), reading.drop_missing) for n in needs.times}
    keys = {name: Identifiers(table.sample[own[name]], ids_as_text) for name in needs.keys}
    kinds: list[Mapping[str, Collector]] = [numbers, classes, names, id, times, keys]
    rows, wanted = _collect(
        table, [(own[n], c) for kind in kinds for n, c in kind.items()], reading
    )
    parts = [collector.values() for collector in id.values()]
    return Frame(
        file,
        table.unit,
        rows,
        {name: collector.values() for name, collector in numbers.items()},
        {name: collector.values() for name, collector in classes.items()},
        {name: collector.values() for name, collector in names.items()},
        reduce(_joined, parts) if parts else None,
        {name: collector.filled for name, collector in times.items()},
        {name: collector.values() for name, collector in keys.items()},
        wanted,
        bounded={name: found for name, c in measured.items() if (found := c.bounded())},
    )


def _joined(first: Ids, second: Ids) -> Ids:
    return np.strings.add(np.strings.add(ids.as_text(first), ids.PARTS), ids.as_text(second))


def _collect(
    table: Table, collectors: Sequence[tuple[str, Collector]], reading: Reading
) -> tuple[Rows, Bools | None]:
    """Feed each column to its collector. A fault in a row that is not wanted is none.

    A date that cannot be read is one all the same, if the conditions turn on it.
    """
    conditions = filters.conditions_for(table, reading.where)
    stated = filters.conditions_for(table, (*reading.where, *reading.tune_where))
    dated = [c.column for c in stated if c.sign in COMPARISONS and filters.is_on_dates(c)]
    checks = [(name, Times(dates.order_in(table, name), reading.drop_missing)) for name in dated]
    collectors = [*collectors, *checks]
    tested = {condition.column for condition in conditions}
    names = list(dict.fromkeys([*(name for name, _ in collectors), *tested]))
    as_text = {name for name, collector in collectors if collector.needs_text}
    places: list[range | Ints] = []
    wanted: list[Bools] = []
    for chunk in table.read(names, as_text | tested):
        if conditions:
            wanted.append(filters.meeting(table, conditions, chunk.columns))
        for name, collector in collectors:
            try:
                collector.add(chunk.columns[name], chunk.done)
            except BadCells as found:
                bad = (
                    found.bad & wanted[-1]
                    if wanted and isinstance(collector, Numbers | Times) and name not in dated
                    else found.bad
                )
                if bad.any():
                    index = int(bad.argmax())
                    text = cells.as_text(chunk.columns[name][index : index + 1])[0].as_py()
                    fault = found.fault(text)
                    place = Message(PLACES[table.unit], number=int(chunk.numbers[index]))
                    kind = Refusal if isinstance(collector, Numbers) else Question
                    raise kind(
                        "cell_fault", *fault.cures, place=place, column=name, fault=fault
                    ) from None
        limits.check_memory(MEMORY_FACTOR * sum(c.size for _, c in collectors) / chunk.done)
        places.append(chunk.numbers)
    if not places:
        raise no_rows()
    numbers: range | Ints = range(int(places[0][0]), int(places[-1][-1]) + 1)
    if len(numbers) != sum(map(len, places)):
        numbers = np.concatenate(
            [np.arange(p.start, p.stop) if isinstance(p, range) else p for p in places]
        )
    return Rows(numbers), np.concatenate(wanted) if wanted else None
