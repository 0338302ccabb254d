"""A table and a confusion matrix as values, with their text ready to be shown."""

import re
from collections.abc import Collection
from dataclasses import replace

from prgui.content.palette import Colour
from prgui.core.frozen import frozen


@frozen()
class Heading:
    key: str
    title: str
    numeric: bool = True
    hint: str = ""


@frozen()
class Cell:
    """`value` is what sorts. `whisker` is a low, middle and high position from 0 to 1."""

    text: str
    value: float | None = None
    swatch: Colour | None = None
    whisker: tuple[float, float, float] | None = None


@frozen()
class Row:
    cells: tuple[Cell, ...]
    entry: int | None = None


@frozen()
class TextTable:
    title: str
    columns: tuple[Heading, ...]
    rows: tuple[Row, ...]
    note: str = ""

    def only(self, title: str, *keys: str) -> "TextTable":
        """The same rows, with those of the named columns that this table has."""
        kept = [n for key in keys for n, column in enumerate(self.columns) if column.key == key]
        rows = (replace(row, cells=tuple(row.cells[n] for n in kept)) for row in self.rows)
        return TextTable(title, tuple(self.columns[n] for n in kept), tuple(rows), self.note)

    def without(self, keys: Collection[str]) -> "TextTable":
        kept = [n for n, column in enumerate(self.columns) if column.key not in keys]
        rows = (replace(row, cells=tuple(row.cells[n] for n in kept)) for row in self.rows)
        return replace(self, columns=tuple(self.columns[n] for n in kept), rows=tuple(rows))

    def where(self, entries: Collection[int]) -> "TextTable":
        return replace(self, rows=tuple(row for row in self.rows if row.entry in entries))


@frozen()
class MatrixCell:
    """`shade` is an opacity. It follows the share of the actual class, however rare that is."""

    key: str
    title: str
    count: str
    share: str
    shade: float
    colour: Colour


@frozen()
class Matrix:
    """The cells run row by row: actual positives first, and flagged rows first.

    `across` names the columns, under the `heading`.
    """

    positive: str
    negative: str
    heading: str
    across: tuple[str, ...]
    cells: tuple[MatrixCell, ...]


def inert(text: str) -> str:
    """`text` such that a spreadsheet will not run it as a formula."""
    runs = re.match(r"\s*[=+\-@]|[\t\r]", text) and not re.fullmatch(r"[-+](\d[\d.e+-]*|inf)", text)
    return f"'{text}" if runs else text
