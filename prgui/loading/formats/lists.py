"""Columns whose cells are lists, such as `[0.07, 0.93]`, spread into a column for each item."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prgui.core import limits
from prgui.core.errors import Refusal
from prgui.core.messages import Message
from prgui.loading.table import Cells, Chunk, Table, cells

_ODD = " …"
_PLACES = {"line": "list_on_line", "row": "list_on_row", "record": "list_on_record"}


def _as_lists(column: Cells) -> Cells:
    if pa.types.is_nested(column.type):
        return column
    return pc.split_pattern_regex(cells.unwrapped(column), r"\s*[,;]\s*|\s+")


def _list_length(column: Cells) -> int:
    """How many numbers the cells of a column of lists hold; 0 for any other column."""
    first = column.drop_null()[:50]
    if not hasattr(first, "flatten") or pa.types.is_struct(first.type):
        printed = pc.match_substring_regex(cells.as_text(first), r"^\s*[\w.]*[\[(].*[\])]\s*$")
        first = first.filter(printed) if 2 * printed.true_count > len(first) else first[:0]
    if not len(first):
        return 0
    lists = _as_lists(first)
    length = int(pc.mode(pc.list_value_length(lists))[0]["mode"].as_py())
    if length > limits.CATEGORIES or cells.numbers(lists.flatten())[1] is not None:
        return 0
    return length if length > 1 or pa.types.is_nested(column.type) else 0


def _items(column: Cells, length: int) -> list[Cells]:
    """Each item as a column. A list of another length stays whole, to be named as a bad cell."""
    lists = _as_lists(column)
    fits = pc.equal(pc.list_value_length(lists), length).fill_null(False)
    flat = lists.filter(fits).flatten()
    right = fits.to_numpy(zero_copy_only=False)
    starts = (right.cumsum() - 1) * length
    items = [flat.take(pa.array(starts + item, mask=~right)) for item in range(length)]
    if np.all(right):
        return items
    # The mark keeps a list of one item from passing as a number.
    whole = pc.replace_substring_regex(cells.as_text(column), r"^(.*\d.*)$", rf"\1{_ODD}")
    return [pc.if_else(fits, cells.as_text(item), whole) for item in items]


def spread_lists(table: Table) -> Table:
    """The same table, with `name[0]`, `name[1]`… in place of each column of lists."""
    lengths = {name: n for name, column in table.sample.items() if (n := _list_length(column))}
    if not lengths:
        return table
    homes = {f"{name}[{item}]": name for name, n in lengths.items() for item in range(n)}

    def spread(columns: dict[str, Cells]) -> dict[str, Cells]:
        flat: dict[str, Cells] = {}
        for name, column in columns.items():
            if name in lengths:
                flat |= {f"{name}[{n}]": c for n, c in enumerate(_items(column, lengths[name]))}
            else:
                flat[name] = column
        return flat

    def read(names: Sequence[str], as_text: Collection[str]) -> Iterator[Chunk]:
        wanted = list(dict.fromkeys(homes.get(name, name) for name in names))
        for chunk in table.read(wanted, {*as_text, *lengths}):
            columns = spread(chunk.columns)
            for name in names:
                if name in homes and name not in as_text and not cells.is_numeric(columns[name]):
                    odd = pc.index(pc.ends_with(cells.as_text(columns[name]), _ODD), True).as_py()
                    if odd >= 0:
                        place = Message(_PLACES[table.unit], number=int(chunk.numbers[odd]))
                        home = homes[name]
                        raise Refusal("list_length", place=place, column=home, n=lengths[home])
            yield replace(chunk, columns=columns)

    return replace(table, sample=spread(table.sample), read=read)
