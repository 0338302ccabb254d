"""Which rows of a table meet a condition."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow.compute as pc

from prgui.core.arrays import Bools, Floats
from prgui.core.data import classes
from prgui.core.data.conditions import COMPARISONS, Condition
from prgui.core.errors import Question
from prgui.loading.table import Cells, Table, bounds, cells, dates, of_text
from prgui.loading.table.columns import decimal_marks, find


def conditions_for(table: Table, where: Sequence[str]) -> list[Condition]:
    """Those of the conditions whose column is in this table, under the name that it has there."""
    parsed = map(Condition.parse, where)
    return [replace(c, column=name) for c in parsed if (name := find(table.sample, c.column))]


def meeting(table: Table, conditions: Sequence[Condition], columns: dict[str, Cells]) -> Bools:
    """Which of these rows of the table meet all the conditions, of which there must be one."""
    met: Bools = np.logical_and.reduce([_meets(table, c, columns[c.column]) for c in conditions])
    return met


def spelt(table: Table, condition: Condition) -> tuple[str, ...]:
    """The condition's values as the sample writes them, and as they were given if it lacks any.

    A limit is written as a plain number. Dates have too many spellings to list.
    """
    if is_on_dates(condition):
        return ()
    if condition.sign in COMPARISONS:
        return (str(cells.numbers(of_text(condition.values))[0][0]),)
    column = table.sample[condition.column]
    texts, found = cells.as_text(column).unique(), list[str]()
    for value in condition.values:
        equal = _meets(table, Condition(condition.column, "=", (value,)), texts)
        found += texts.filter(equal).to_pylist() or [value]
    return tuple(found)


def _meets(table: Table, condition: Condition, column: Cells) -> Bools:
    mark = decimal_marks(table)[condition.column]
    return meets(condition, column, mark, partial(dates.order_in, table, condition.column))


def is_on_dates(condition: Condition) -> bool:
    values = of_text(condition.values)
    return bool((np.isnan(cells.numbers(values)[0]) & ~np.isnan(dates.seconds(values)[0])).all())


def meets(
    condition: Condition,
    column: Cells,
    mark: str = ".",
    order: Callable[[], str | None] = lambda: None,
) -> Bools:
    """Numbers and dates are compared as such, and text as classes are.

    An empty cell is less than none. A date without a time stands for its whole day or month.
    """
    values, sign = of_text(condition.values), condition.sign
    if is_on_dates(condition):
        found, compare = dates.seconds(column, order())[0], COMPARISONS.get(sign, np.equal)
        limits = zip(condition.values, dates.seconds(values)[0], strict=True)
        met: Bools = np.logical_or.reduce(
            [compare(dates.cut_as(text, found), at) for text, at in limits]
        )
        return ~met if sign == "!=" else met
    wanted = cells.numbers(values)[0]
    if sign in COMPARISONS:
        if np.isnan(wanted[0]):
            raise Question("not_ordered", value=condition.values[0], column=condition.column)
        column = cells.without_currency(column) if cells.has_currency(column) else column
        return np.asarray(COMPARISONS[sign](bounds.measured(column, mark).values, wanted[0]))
    return _is_among(column, condition.values, wanted, mark) == (sign == "=")  # type: ignore[no-any-return]


def _is_among(column: Cells, texts: Sequence[str], numbers: Floats, mark: str) -> Bools:
    if cells.is_numeric(column) and not np.isnan(numbers).any():
        return np.isin(cells.numbers(column)[0], numbers)
    encoded = pc.dictionary_encode(cells.as_text(column))
    keys = {classes.key(text) for text in texts}
    named = [classes.key(text) in keys for text in encoded.dictionary.to_pylist()]
    equal = np.array(named, bool) | np.isin(cells.numbers(encoded.dictionary, mark)[0], numbers)
    return np.asarray(equal[np.asarray(encoded.indices)])
