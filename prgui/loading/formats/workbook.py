"""Excel and ODS workbooks."""

import io
import re
import zipfile
from bisect import bisect_left
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prgui.core import limits
from prgui.core.data.reading import Form
from prgui.core.errors import Question, Refusal
from prgui.core.messages import Cure
from prgui.core.progress import STRIDE, Advance, awaited, stages
from prgui.loading.formats import header
from prgui.loading.table import Cells, Table, column_names, in_memory, of_text

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

BYTES_A_CELL = 100


def sheet_names(path: Path, advance: Advance) -> list[str]:
    return _book(path, advance).sheet_names


def open_sheets(path: Path, form: Form, advance: Advance) -> Iterator[Table]:
    """The stated sheet, or else every sheet that holds rows."""
    book = _book(path, advance)
    names = book.sheet_names
    if form.sheet is not None:
        alike = [name for name in names if name.strip().lower() == form.sheet.strip().lower()]
        if not alike:
            cures = (Cure("sheet", name) for name in names)
            raise Question("no_such_sheet", *cures, sheet=form.sheet, sheets=tuple(names))
        names = [form.sheet] if form.sheet in alike else alike[:1]
    for name, stage in zip(names, stages(advance, len(names)), strict=True):
        sheet = awaited(partial(book.get_sheet_by_name, name), stage)
        try:
            yield _table(sheet, form, stage)
        except Refusal:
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
        if filled := {number: row for number, row in texts if not header.is_blank(row)}:
            numbers += filled
            runs.append([of_text(column) for column in zip(*filled.values(), strict=True)])
    return numbers, [pa.concat_arrays(parts) for parts in zip(*runs, strict=True)]


def _table(sheet: "CalamineSheet", form: Form, advance: Advance) -> Table:
    numbers, columns = _filled_rows(sheet, advance)
    used = [column for column in columns if pc.not_equal(column, "").true_count]
    first = bisect_left(numbers, form.header_row or 0)
    top = zip(*(column[first:][: header.ROWS_TO_STUDY].to_pylist() for column in used), strict=True)
    rows = dict(zip(numbers[first:], top, strict=False))
    header_row = header.header_row(rows, form.header_row)
    names, number = header.names_and_start(rows, header_row)
    start = numbers.index(number)
    return in_memory(
        {name: column[start:] for name, column in zip(column_names(names), used, strict=True)},
        np.array(numbers[start:]),
        has_header=bool(header_row),
        form=Form(sheet.name, header_row=header_row),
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
