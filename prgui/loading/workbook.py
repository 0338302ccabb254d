"""Excel and ODS workbooks."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from prgui.core import limits
from prgui.core.errors import Doubt, InputError, listed, quoted
from prgui.loading.header import ROWS_TO_STUDY, find_header, is_blank
from prgui.loading.table import Table, column_names, in_memory, no_rows, of_text

BYTES_A_CELL = 100


def sheet_names(path: Path) -> list[str]:
    from python_calamine import CalamineWorkbook

    _check_size(path)
    with path.open("rb") as file:
        return CalamineWorkbook.from_filelike(file).sheet_names


def open_sheets(path: Path, wanted: str | None) -> Iterator[Table]:
    """The sheet called `wanted`, or else every sheet that holds rows."""
    from python_calamine import CalamineWorkbook

    _check_size(path)
    with path.open("rb") as file:
        book = CalamineWorkbook.from_filelike(file)
    names = book.sheet_names
    if wanted is not None:
        alike = [name for name in names if name.strip().lower() == wanted.strip().lower()]
        if not alike:
            raise Doubt(
                f"there is no sheet {quoted(wanted)}.", f"--sheet takes {listed(names)}.", "sheet"
            )
        names = alike[:1]
    for name in names:
        grid = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
        try:
            yield _table([[_text(cell) for cell in row] for row in grid], name)
        except InputError:
            if len(names) == 1:
                raise


def _text(cell: object) -> str:
    """A float's text keeps all its digits, so that sheets are read just as text files are."""
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _table(grid: list[list[str]], sheet: str) -> Table:
    numbered = [(number, row) for number, row in enumerate(grid, 1) if not is_blank(row)]
    used = [c for c in range(len(grid[0]) if grid else 0) if any(row[c] for _, row in numbered)]
    header = find_header([[row[c] for c in used] for _, row in numbered[:ROWS_TO_STUDY]])
    body = numbered[header.start :]
    if not body:
        raise no_rows()
    names = column_names(header.names or range(1, len(used) + 1))
    columns = {
        name: of_text([row[c] for _, row in body]) for name, c in zip(names, used, strict=True)
    }
    numbers = np.array([number for number, _ in body])
    return in_memory(columns, numbers, has_header=header.names is not None, sheet=sheet)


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
