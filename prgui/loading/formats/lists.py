"""Columns whose cells are lists, such as `[0.07, 0.93]`, spread into a column for each item.

Beside a list of classes, an item goes with its class's name, and not with its place.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prgui.core import limits
from prgui.core.errors import Refusal
from prgui.core.messages import Message
from prgui.loading.table import Cells, Chunk, Table, cells, of_text

NAMES_OF_CLASSES = ("label", "labels", "class", "classes", "class_names", "displaynames", "key")
_TRUTHS = ("0", "1", "0.0", "1.0", "true", "false", "True", "False")
_PRINTED = r"^\s*[\w.]*(\[.*\]|\(.*\))\s*$"
"""The brackets must match: (0, 5] names a band."""
_ODD = " …"
_PLACES = {
    "line": "list_on_line",
    "row": "list_on_row",
    "record": "list_on_record",
    "index": "at_position",
}


def _as_lists(column: Cells) -> Cells:
    if pa.types.is_nested(column.type):
        return column
    return pc.split_pattern_regex(cells.unwrapped(column), r"\s*[,;]\s*|\s+")


def _list_length(column: Cells) -> int:
    """How many numbers the cells of a column of lists hold; 0 for any other column."""
    if pa.types.is_primitive(column.type):
        return 0
    first = column.drop_null()[:50]
    if not hasattr(first, "flatten"):
        printed = pc.match_substring_regex(cells.as_text(first), _PRINTED)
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


def _as_names(column: Cells) -> Cells:
    if pa.types.is_nested(column.type):
        return column.cast(pa.large_list(pa.large_string()))
    inside = pc.replace_substring_regex(cells.as_text(column), r"""^\s*\[['"]?|['"]?\]\s*$""", "")
    quoted = pc.match_substring_regex(cells.as_text(column), r"""^\s*\[['"]""").true_count
    return pc.split_pattern_regex(inside, r"""['"],?\s*['"]""" if quoted else r",\s*|\s+")


def _names_classes(name: str, column: Cells, numbers: Cells) -> bool:
    """Whether each row has a name for each number. True labels, such as [0, 1], are none."""
    word = name.rpartition(".")[2].lower()
    names, lengths = _as_names(column[:50]), pc.list_value_length(_as_lists(numbers[:50]))
    rows = [
        row for row in zip(names.to_pylist(), lengths.to_pylist(), strict=True) if any(row[0] or ())
    ]
    return (
        all(len(set(row)) == length for row, length in rows)
        and any(length > 1 for _, length in rows)
        and not (word.startswith("label") and {*names.flatten().to_pylist()} <= {*_TRUTHS})
    )


def _by_class(names: Cells, numbers: Cells, wanted: list[str]) -> list[Cells]:
    """A column for each class, empty in the rows that lack it or whose lists differ in length."""
    names, numbers = _as_names(names), _as_lists(numbers)
    fits = pc.equal(pc.list_value_length(names), pc.list_value_length(numbers)).fill_null(False)
    names, flat = names.filter(fits), numbers.filter(fits).flatten()
    rows = pc.indices_nonzero(fits).take(pc.list_parent_indices(names)).to_numpy()
    classes = pc.index_in(names.flatten(), of_text(wanted)).fill_null(len(wanted)).to_numpy()
    places = np.full((len(wanted) + 1, len(fits)), -1)
    places[classes, rows] = np.arange(len(flat))
    return [flat.take(pa.array(place, mask=place < 0)) for place in places[:-1]]


def spread_lists(table: Table) -> Table:
    """The same table, with `name[0]`, `name[1]`… or `name.cat`… for each column of lists."""
    sample = table.sample
    lengths = {name: n for name, column in sample.items() if (n := _list_length(column))}
    if not lengths:
        return table
    naming = {
        n.rpartition(".")[0]: n
        for n in sample
        if n.rpartition(".")[2].lower() in NAMES_OF_CLASSES and n.lower() not in ("label", "class")
    }
    items = {name: [f"{name}[{item}]" for item in range(n)] for name, n in lengths.items()}
    keys: dict[str, tuple[str, list[str]]] = {}
    for name in lengths:
        key = naming.get(name.rpartition(".")[0], name)
        if key != name and _names_classes(key, sample[key], sample[name]):
            classes = sorted(filter(None, _as_names(sample[key]).flatten().unique().to_pylist()))
            keys[name] = key, classes[: limits.CATEGORIES]
            items[name] = [f"{name}.{each}" for each in keys[name][1]]
    items |= {key: [] for key, _ in keys.values()}
    limits.check_columns(len(sample) - len(items) + sum(map(len, items.values())))
    homes = {item: name for name in items for item in items[name]}

    def spread(columns: dict[str, Cells]) -> dict[str, Cells]:
        flat: dict[str, Cells] = {}
        for name, column in columns.items():
            if name in keys:
                key, classes = keys[name]
                flat |= zip(items[name], _by_class(columns[key], column, classes), strict=True)
            elif name not in items:
                flat[name] = column
            elif items[name]:
                flat |= zip(items[name], _items(column, lengths[name]), strict=True)
        return flat

    def read(names: Sequence[str], as_text: Collection[str]) -> Iterator[Chunk]:
        wanted = [homes.get(name, name) for name in names]
        wanted += [keys[name][0] for name in wanted if name in keys]
        for chunk in table.read(list(dict.fromkeys(wanted)), {*as_text, *items}):
            columns = spread(chunk.columns)
            for name in names:
                if name in homes and name not in as_text and not cells.is_numeric(columns[name]):
                    odd = pc.index(pc.ends_with(cells.as_text(columns[name]), _ODD), True).as_py()
                    if odd >= 0:
                        place = Message(_PLACES[table.unit], number=int(chunk.numbers[odd]))
                        home = homes[name]
                        raise Refusal("list_length", place=place, column=home, n=lengths[home])
            yield replace(chunk, columns=columns)

    addresses = dict(table.addresses)
    for name in lengths:
        home = addresses.get(name, (name,))
        is_list = home and name not in keys and pa.types.is_nested(sample[name].type)
        addresses |= {item: (*home, n) if is_list else () for n, item in enumerate(items[name])}
    return replace(table, sample=spread(sample), read=read, addresses=addresses)
