"""What a column holds and what its name suggests, judged from the table's sample."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prgui.core import limits
from prgui.core.arrays import Floats, Ints
from prgui.core.data import classes, words
from prgui.core.data.conditions import Condition
from prgui.core.data.words import Hint
from prgui.core.frozen import frozen
from prgui.core.memo import memo
from prgui.loading.table import Cells, Table, bounds, cells, filters
from prgui.loading.table.columns import decimal_marks, glance

SCORE_LIKE = Hint.SCORE | Hint.PREDICTED | Hint.LOGIT
MODEL_LIKE = SCORE_LIKE | Hint.ALGORITHM
MOST_CODES = 50


@frozen(eq=False)
class Column:
    """`cells` are those of the sample that meet the `conditions`."""

    name: str
    hints: Hint
    cells: Cells
    place: int
    table: Table
    conditions: Sequence[Condition]

    def suggests(self, hints: Hint) -> bool:
        return bool(self.hints & hints)

    @memo
    def numbers(self) -> Floats:
        """The sample as floats, with NaN for odd cells; all NaN unless it is mostly numbers.

        Limits count among plain numbers. Among words or alone, such as <30, they are classes.
        """
        mark = decimal_marks(self.table)[self.name]
        some, bad = cells.numbers(few := glance(self.cells), mark)
        plain = np.count_nonzero(~np.isnan(some))
        if bad is not None:
            some, bad, _ = bounds.measured(few, mark, at_the_limit=True)
            if plain <= (0 if bad is None else bad.sum()):
                return np.full(len(self.cells), np.nan)
        return some if few is self.cells else bounds.measured(self.cells, mark, True).values

    @memo
    def present(self) -> Floats:
        return np.extract(~np.isnan(self.numbers()), self.numbers())

    @memo
    def _fractions(self) -> int:
        return int(np.count_nonzero(self.present() != self.present().round()))

    @property
    def is_numeric(self) -> bool:
        return bool(len(self.present()))

    @property
    def has_prices(self) -> bool:
        """Whether it holds numbers with the sign of a currency."""
        few, mark = glance(self.cells), decimal_marks(self.table)[self.name]
        return (
            cells.has_currency(few) and cells.numbers(cells.without_currency(few), mark)[1] is None
        )

    @property
    def is_whole(self) -> bool:
        return self.is_numeric and not self._fractions()

    @property
    def is_continuous(self) -> bool:
        """Whether it is mostly fractions. A few among whole numbers are odd labels."""
        return 2 * self._fractions() > len(self.present())

    @property
    def is_measured(self) -> bool:
        """Whether its fractions are amounts, and not a few codes such as 1.1 and 1.10."""
        return self.is_continuous and self.distinct > min(MOST_CODES, len(self.cells) / 4)

    @property
    def is_probability(self) -> bool:
        return bool(self._fractions() and self.present().min() >= 0 and self.present().max() <= 1)

    @property
    def positive(self) -> str | None:
        """The class that is positive beyond doubt, if it holds just yes and no."""
        return None if self._fractions() else classes.obvious_positive(self.classes())

    @property
    def is_yes_or_no(self) -> bool:
        return self.positive is not None

    @property
    def has_decimals(self) -> bool:
        """Whether it is written as floats are, even where they are whole."""
        text = cells.as_text(self.cells)
        marked = pc.match_substring(text, decimal_marks(self.table)[self.name]).true_count
        return bool(marked or pa.types.is_floating(self.cells.type))

    @property
    def counts_up(self) -> bool:
        first = self.present()[:100]
        return (
            len(first) > 4
            and bool((first[1:] == first[:-1] + 1).all())
            and self.is_whole
            and first[0] < first[1]
        )

    @property
    def could_identify(self) -> bool:
        """Whether it holds text or whole numbers, and few empty cells."""
        empty = pc.equal(cells.as_text(self.cells), "").true_count
        return not self._fractions() and 4 * empty <= len(self.cells)

    @memo
    def codes(self) -> Ints:
        """A number for each row, which is the same where the text is."""
        return np.asarray(cells.as_text(self.cells).dictionary_encode().indices).astype(np.int64)

    @property
    def distinct(self) -> int:
        return int(self.codes().max()) + 1

    @property
    def is_unique(self) -> bool:
        """Whether no value stands twice, empty cells aside."""
        empty = pc.equal(cells.as_text(self.cells), "").true_count
        return bool(self.distinct + max(empty - 1, 0) == len(self.cells))

    @memo
    def classes(self) -> list[str]:
        """The classes in the sample, commonest first; none if it has too many values."""
        return _classes_in([self.cells])

    @memo
    def all_classes(self) -> list[str]:
        """The same from the whole file, where the sample may have missed one."""
        settled = len(self.classes()) in (0, 2) or self.is_yes_or_no
        return self.classes() if settled else self.classes_in_file()

    def classes_in_file(self) -> list[str]:
        if self.table.whole:
            return self.classes()
        names = list({self.name, *(condition.column for condition in self.conditions)})
        chunks = (chunk.columns for chunk in self.table.read(names, names))
        return _classes_in(_kept(self.table, self.conditions, c)[self.name] for c in chunks)

    @memo
    def keys(self) -> Cells:
        """Each row's class, in the spelling that is used for comparing."""
        encoded = cells.as_text(self.cells).dictionary_encode()
        keys = [classes.key(cells.class_text(text)) for text in encoded.dictionary.to_pylist()]
        return np.array(keys, object)[encoded.indices.to_numpy()]

    @property
    def order(self) -> tuple[str, ...]:
        """The classes in the order that the file states, if it does."""
        return self.table.orders.get(self.name, ())

    @property
    def titles(self) -> dict[str, str]:
        """Where the cells only number the classes that the file names, each name's number."""
        coded = self.is_whole and set(self.classes()).isdisjoint(self.order)
        return {title: str(place) for place, title in enumerate(self.order) if coded}

    def holds(self, name: str) -> Floats:
        """1 in the rows of that class, else 0."""
        return np.asarray(self.keys() == classes.key(name), float)


def columns_of(table: Table, where: Sequence[str]) -> list[Column]:
    conditions = filters.conditions_for(table, where)
    sample = _kept(table, conditions, table.sample)
    # Where no row of the sample is wanted, the others still show what the columns are.
    if not len(next(iter(sample.values()))):
        sample, conditions = table.sample, []
    return [
        Column(name, words.hints(name), column, place, table, conditions)
        for place, (name, column) in enumerate(sample.items())
    ]


def names_of(columns: Iterable[Column]) -> tuple[str, ...]:
    return tuple(column.name for column in columns)


def combinations_in(*columns: Column) -> int:
    """How many different rows the columns make together."""
    codes = columns[0].codes()
    for column in columns[1:]:
        codes = np.unique(codes * column.distinct + column.codes(), return_inverse=True)[1]
    return int(codes.max()) + 1


def _kept(
    table: Table, conditions: Sequence[Condition], columns: dict[str, Cells]
) -> dict[str, Cells]:
    if not conditions:
        return columns
    wanted = filters.meeting(table, conditions, columns)
    return {name: column.filter(wanted) for name, column in columns.items()}


def _classes_in(parts: Iterable[Cells]) -> list[str]:
    counts: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for part in parts:
        found = cells.as_text(part).value_counts()
        if max(len(found), len(counts)) > limits.CATEGORIES:
            return []
        for text, count in zip(*(field.to_pylist() for field in found.flatten()), strict=True):
            name = classes.spelling(cells.class_text(text))
            counts[spellings.setdefault(classes.key(name), name)] += count
    return classes.real([name for name, _ in counts.most_common()], cells.MISSING)
