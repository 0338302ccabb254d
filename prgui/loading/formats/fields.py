"""Splitting delimited text into fields, with pyarrow. The text holds no carriage return."""

from collections.abc import Callable, Collection, Sequence
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from prgui.core.arrays import Ints
from prgui.core.frozen import frozen
from prgui.loading.formats.text import count_lines
from prgui.loading.table import Cells, cells, in_one_piece


@frozen()
class Fields:
    """The rows of the expected width as `columns` of text, and the `odd` ones as lists.

    Each row is known by its offset, the number of lines before it. The first `lines` lines are
    finished; any after them belong to a row whose quotation mark is still open.
    """

    columns: list[Cells]
    offsets: Ints
    odd: dict[int, list[str]]
    lines: int


def split(data: bytes, separator: str, width: int) -> Fields:
    odd: list[Any] = []

    def set_aside(row: Any) -> str:
        odd.append(row)
        return "skip"

    # The last row is then either this empty one or an unfinished one, and is dropped.
    table = _parse(data + b"\n", separator, width, range(width), range(width), set_aside)
    columns = [in_one_piece(column) for column in table.columns]
    places = np.array([row.number - 1 for row in odd], int)
    usual = np.delete(np.arange(len(table) + len(odd)), places)
    heights = np.ones(len(table) + len(odd), int)
    if len(heights) <= count_lines(data):
        heights[usual] += sum(pc.count_substring(column, "\n").to_numpy() for column in columns)
        heights[places] = [row.text.count("\n") + 1 for row in odd]
    starts = heights.cumsum() - heights
    usual, odd = usual[usual < len(starts) - 1], [row for row in odd if row.number < len(starts)]
    rows = dict(zip(starts[places].tolist(), _ragged(odd, separator), strict=False))
    return Fields([c[: len(usual)] for c in columns], starts[usual], rows, int(starts[-1]))


def typed(
    data: bytes, separator: str, width: int, wanted: Sequence[int], as_text: Collection[int]
) -> list[Cells] | None:
    """The `wanted` columns, the quick way; None unless every line is plainly one row.

    A column of numbers shows that no line is empty or ruled.
    """
    if all(place in as_text for place in wanted):
        return None
    try:
        table = _parse(data, separator, width, wanted, as_text)
    except pa.ArrowInvalid:
        return None
    columns = [in_one_piece(column) for column in table.columns]
    if not any(map(cells.is_numeric, columns)) or any(
        map(pa.types.is_temporal, table.schema.types)
    ):
        return None
    floats = [column.to_numpy() for column in columns if pa.types.is_floating(column.type)]
    # So large a float may be a whole number that has lost its last digits.
    if any(np.fmax.reduce(np.abs(values)) >= 2**53 for values in floats):
        return None
    last = data[data.rfind(b"\n", 0, -1) + 1 :]
    runs_on = b'"' in data and (
        len(table) < count_lines(data) or not split(last, separator, 1).lines
    )
    return None if runs_on else columns


def _ragged(rows: list[Any], separator: str) -> list[list[str]]:
    """Rows of any widths. With a line end for each separator, they are all one column."""
    if not rows:
        return []
    text = "".join(f"\r{row.text}" for row in rows).replace(separator, "\r") + "\r"
    column = _parse(text.encode(), separator, 1, [0], [0]).column(0)[1:]
    found = iter(pc.replace_substring(column, "\r", separator).to_pylist())
    return [list(islice(found, row.actual_columns)) for row in rows]


def _parse(
    data: bytes,
    separator: str,
    width: int,
    wanted: Sequence[int],
    as_text: Collection[int],
    on_odd_row: Callable[[Any], str] | None = None,
) -> Any:
    # pyarrow can overlook a separator that stands just after a NUL.
    data = data.replace(b"\0", "\ufffd".encode())
    return pyarrow.csv.read_csv(
        pa.py_buffer(data),
        pyarrow.csv.ReadOptions(
            use_threads=False, block_size=len(data) + 1, column_names=[*map(str, range(width))]
        ),
        pyarrow.csv.ParseOptions(
            delimiter=separator,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=on_odd_row,
        ),
        pyarrow.csv.ConvertOptions(
            include_columns=[*map(str, wanted)],
            column_types=dict.fromkeys(map(str, as_text), pa.large_string()),
            null_values=[],
            auto_dict_encode=True,
        ),
    )
