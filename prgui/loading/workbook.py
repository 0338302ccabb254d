"""Excel and ODS workbooks."""

import io
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prgui.core import limits
from prgui.core.errors import Doubt, InputError, listed, quoted
from prgui.core.progress import STRIDE, Advance, awaited, stages
from prgui.loading.header import ROWS_TO_STUDY, find_header, is_blank
from prgui.loading.table import Cells, Table, column_names, in_memory, of_text

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

BYTES_A_CELL = 100


def sheet_names(path: Path, advance: Advance) -> list[str]:
    return _book(path, advance).sheet_names


def open_sheets(path: Path, wanted: str | None, advance: Advance) -> Iterator[Table]:
    """The sheet called `wanted`, or else every sheet that holds rows."""
    book = _book(path, advance)
    names = book.sheet_names
    if wanted is not None:
        alike = [name for name in names if name.strip().lower() == wanted.strip().lower()]
        if not alike:
            raise Doubt(
                f"there is no sheet {quoted(wanted)}.", f"--sheet takes {listed(names)}.", "sheet"
            )
        names = alike[:1]
    for name, stage in zip(names, stages(advance, len(names)), strict=True):
        sheet = awaited(partial(book.get_sheet_by_name, name), stage)
        try:
            yield _table(sheet, stage)
        except InputError:
            if len(names) == 1:
                raise


def _book(path: Path, advance: Advance) -> "CalamineWorkbook":
    from python_calamine import CalamineWorkbook

    _check_size(path)
    return awaited(partial(CalamineWorkbook.from_filelike, io.BytesIO(path.read_bytes())), advance)


def _text(cell: object) -> str:
    """A float's text keeps all its digits, so that sheets are read just as text files are."""
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _filled_rows(sheet: "CalamineSheet", advance: Advance) -> tuple[list[int], list[Cells]]:
    """The numbers of the rows that hold anything, and their cells column by column."""
    numbers: list[int] = []
    runs = []
    rows = enumerate(sheet.iter_rows() if sheet.height else (), 1)
    while run := list(islice(rows, max(STRIDE // max(sheet.width, 1), 100))):
        advance(run[0][0] / (sheet.total_height + 1))
        texts = ((number, [*map(_text, row)]) for number, row in run)
        if filled := {number: row for number, row in texts if not is_blank(row)}:
            numbers += filled
            runs.append([of_text(column) for column in zip(*filled.values(), strict=True)])
    return numbers, [pa.concat_arrays(parts) for parts in zip(*runs, strict=True)]


def _table(sheet: "CalamineSheet", advance: Advance) -> Table:
    numbers, columns = _filled_rows(sheet, advance)
    used = [column for column in columns if pc.not_equal(column, "").true_count]
    top = zip(*(column[:ROWS_TO_STUDY].to_pylist() for column in used), strict=True)
    header = find_header(list(top))
    names = column_names(header.names or range(1, len(used) + 1))
    return in_memory(
        {name: column[header.start :] for name, column in zip(names, used, strict=True)},
        np.array(numbers[header.start :]),
        has_header=header.names is not None,
        sheet=sheet.name,
    )


def _check_size(path: Path) -> None:
    """A sheet is held as a full grid, so one stray cell far away can exhaust the memory."""
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        size = sum(member.file_size for member in archive.infolist())
        limits.check_size(size, limits.DOCUMENT_BYTES)
        limits.check_memory(4 * size)
        for name in archive.namelist():
            if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                with archive.open(name) as sheet:
                    found = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', sheet.read(4096))
                if found:
                    width = sum((c - 64) * 26**n for n, c in enumerate(reversed(found[1])))
                    limits.check_memory(BYTES_A_CELL * width * int(found[2]))
