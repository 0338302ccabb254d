"""What a column holds and what its name suggests, judged from the table's sample."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prgui.core import limits
from prgui.core.arrays import Floats
from prgui.core.data import classes, words
from prgui.core.data.words import Hint
from prgui.core.errors import Doubt, listed, quoted
from prgui.core.memo import memo
from prgui.loading.table import Cells, Table, cells

GLANCE = 300
"""This many cells show whether a column is text, and which decimal mark it uses."""


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    hints: Hint
    cells: Cells
    mark: str
    table: Table
    place: int

    def suggests(self, hints: Hint) -> bool:
        return bool(self.hints & hints)

    @memo
    def numbers(self) -> Floats | None:
        """The sample as floats, with NaN for odd cells; None unless it is mostly numbers."""
        glance, bad = cells.numbers(_glance(self.cells), self.mark)
        if bad is not None and bad.sum() >= np.count_nonzero(~np.isnan(glance)):
            return None
        values = cells.numbers(self.cells, self.mark)[0]
        return None if np.isnan(values).all() else values

    @memo
    def present(self) -> Floats:
        """The numbers that are there; none for a column of text."""
        values = self.numbers()
        return np.empty(0) if values is None else values[~np.isnan(values)]

    @property
    def is_numeric(self) -> bool:
        return bool(len(self.present()))

    @property
    def is_whole(self) -> bool:
        return self.is_numeric and bool((self.present() == self.present().round()).all())

    @property
    def is_probability(self) -> bool:
        inside = (self.present() >= 0) & (self.present() <= 1)
        return self.is_numeric and not self.is_whole and bool(inside.all())

    @property
    def is_yes_or_no(self) -> bool:
        return classes.obvious_positive(self.classes() or ()) is not None

    @property
    def has_decimals(self) -> bool:
        """Whether it is written as floats are, even where they are whole."""
        if pa.types.is_floating(self.cells.type):
            return True
        return bool(pc.match_substring(cells.as_text(self.cells), self.mark).true_count)

    @property
    def could_identify(self) -> bool:
        """Whether it holds text or whole numbers, short enough for ids, and no empty cell."""
        lengths = pc.min_max(pc.binary_length(cells.as_text(self.cells))).as_py()
        fractional = self.is_numeric and not self.is_whole
        return not fractional and 0 < lengths["min"] <= lengths["max"] <= limits.ID_BYTES / 2

    @property
    def is_unique(self) -> bool:
        return len(pc.unique(cells.as_text(self.cells))) == len(self.cells)

    @memo
    def classes(self) -> list[str] | None:
        """The classes in the sample, commonest first; None if it has too many values."""
        return classes_in([self.cells])

    @memo
    def keys(self) -> Cells:
        """Each row's class, in the spelling that is used for comparing."""
        encoded = cells.as_text(self.cells).dictionary_encode()
        keys = [classes.key(cells.class_text(text)) for text in encoded.dictionary.to_pylist()]
        return np.array(keys, object)[encoded.indices.to_numpy()]


def _glance(column: Cells) -> Cells:
    return column.take(np.arange(0, len(column), max(len(column) // GLANCE, 1)))


def profile(table: Table) -> list[Column]:
    """A column that proves no decimal mark (1,234) follows the others, or the format's habit."""
    marks = {name: cells.decimal_mark(_glance(column)) for name, column in table.sample.items()}
    proven = set(marks.values()) - {None}
    usual = proven.pop() if len(proven) == 1 else None
    columns = []
    for place, (name, column) in enumerate(table.sample.items()):
        mark = marks[name] or usual or _unproven_mark(column, table.decimal_mark)
        columns.append(Column(name, words.hints(name), column, mark, table, place))
    return columns


def _unproven_mark(column: Cells, habit: str) -> str:
    """A point with no decimal comma anywhere near is a decimal point, whatever the separator."""
    if habit == "." or pa.types.is_nested(column.type):
        return "."
    return "," if pc.match_substring(cells.as_text(column), ",").true_count else "."


def classes_in(parts: Iterable[Cells]) -> list[str] | None:
    """The distinct classes, commonest first, without empty cells; None if there are too many."""
    counts: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for part in parts:
        found = cells.as_text(part).value_counts()
        if max(len(found), len(counts)) > limits.CATEGORIES:
            return None
        for text, count in zip(*(field.to_pylist() for field in found.flatten()), strict=True):
            name = classes.spelling(cells.class_text(text))
            counts[spellings.setdefault(classes.key(name), name)] += count
    return real_classes([name for name, _ in counts.most_common()])


def real_classes(names: Sequence[str]) -> list[str]:
    """`names` less those that mean "missing". Beside just one other, "NA" is a class."""
    plain = [name for name in names if classes.key(name) not in cells.MISSING]
    if classes.obvious_positive(plain) and "+" not in plain:
        return plain
    allowed = {"none"} if len(plain) > 1 else {"none", "na", "null", "-"}
    return [name for name in names if name in plain or classes.key(name) in allowed]


def find(columns: Sequence[Column], name: str, option: str) -> Column:
    """The column that an option names, forgiving letter case and stray spaces."""
    tidy = " ".join(name.split())
    for matches in (
        [column for column in columns if column.name == tidy],
        [column for column in columns if column.name.casefold() == tidy.casefold()],
    ):
        if len(matches) == 1:
            return matches[0]
    raise Doubt(
        f"{option} names {quoted(name)}, but there is no such column.",
        f"The columns are {names_of(columns)}.",
    )


def names_of(columns: Iterable[Column]) -> str:
    return listed((column.name for column in columns), 30)
