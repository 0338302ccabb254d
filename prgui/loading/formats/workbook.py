"""Excel and ODS workbooks."""

import io
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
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
from prgui.core.messages import Cure, Message
from prgui.core.progress import STRIDE, Advance, awaited, stages, unwatched
from prgui.loading.formats import header, packing, workbook_xml
from prgui.loading.formats.workbook_xml import Merge
from prgui.loading.table import (
    Cells,
    Table,
    addresses_of,
    column_names,
    in_memory,
    of_text,
    sheets_meant,
)

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook


def sheet_names(path: Path, advance: Advance) -> list[str]:
    return awaited(partial(_book, path), advance)[0].sheet_names


def open_sheets(path: Path, form: Form, advance: Advance) -> Iterator[Table]:
    """The stated sheet, or else every sheet that shows and holds rows."""
    from python_calamine import SheetVisibleEnum

    book, merges = awaited(partial(_book, path), advance)
    hidden = [s.name for s in book.sheets_metadata if s.visible != SheetVisibleEnum.Visible]
    names = [n for n in sheets_meant(book.sheet_names, form.sheet) if form.sheet or n not in hidden]
    found = False
    for name, stage in zip(names, stages(advance, len(names)), strict=True):
        others = tuple(other for other in hidden if other != name)
        try:
            sheet = awaited(partial(book.get_sheet_by_name, name), stage)
            spans = sheet.merged_cell_ranges or merges.get(name, [])
            table = awaited(partial(_table, sheet, *_filled_rows(sheet, stage), spans, form), stage)
        except Refusal as error:
            if (
                len(names) == 1 and (form.sheet or not hidden)
            ) or error.message.code == "too_many_columns":
                raise
        except BaseException as error:
            # A panic in calamine's Rust is no Exception, and its class cannot be imported.
            raise ValueError(error) if type(error).__name__ == "PanicException" else error from None
        else:
            found, note = True, Message("note_hidden_sheets", n=len(others), names=others)
            yield replace(table, notes=table.notes + (note,) * bool(others))
    if hidden and not found:
        raise Question("only_hidden_sheets", *(Cure("sheet", name) for name in hidden))


def _book(path: Path) -> tuple["CalamineWorkbook", dict[str, list[Merge]]]:
    """The workbook, and the merged cells that calamine does not report."""
    from python_calamine import CalamineWorkbook

    content, merges = workbook_xml.prepared(
        io.BytesIO(b"".join(packing.whole(path, 1 << 20, 4, unwatched)))
    )
    return CalamineWorkbook.from_filelike(content), merges


def _text(cell: object) -> str:
    """A float's text keeps all its digits, so that sheets are read just as text files are."""
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _filled_rows(sheet: "CalamineSheet", advance: Advance) -> tuple[list[int], list[Cells]]:
    """The numbers of the rows that hold anything, and their cells column by column."""
    numbers: list[int] = []
    runs = []
    limits.check_columns(sheet.width)
    rows = enumerate(sheet.iter_rows() if sheet.height else (), 1)
    while run := list(islice(rows, max(STRIDE // max(sheet.width, 1), 20))):
        advance(run[0][0] / (sheet.total_height + 1))
        texts = ((number, [*map(_text, row)]) for number, row in run)
        if filled := {number: row for number, row in texts if not header.is_blank(row)}:
            numbers += filled
            runs.append([of_text(column) for column in zip(*filled.values(), strict=True)])
    return numbers, [pa.concat_arrays(parts) for parts in zip(*runs, strict=True)]


def _filled_down(column: Cells, numbers: list[int], merges: list[Merge]) -> Cells:
    """A merged cell's value in each of its rows."""
    source = np.arange(len(column))
    for (top, _), (bottom, _) in merges:
        first, stop = bisect_left(numbers, top + 1), bisect_left(numbers, bottom + 2)
        source[first:stop] = first
    return column.take(source) if merges else column


def _table(
    sheet: "CalamineSheet", numbers: list[int], found: list[Cells], merges: list[Merge], form: Form
) -> Table:
    tall = defaultdict(list)
    for merge in merges:
        if merge[0][0] < merge[1][0]:
            tall[merge[0][1]].append(merge)
    used = {
        place: _filled_down(column, numbers, tall.get(place, []))
        for place, column in enumerate(found, (sheet.start or (0, 0))[1])
        if pc.not_equal(column, "").true_count
    }
    first = bisect_left(numbers, form.header_row or 0)
    top = zip(*(c[first:][: header.ROWS_TO_STUDY].to_pylist() for c in used.values()), strict=True)
    rows = dict(zip(numbers[first:], top, strict=False))
    header_row = header.header_row(rows, form.header_row)
    names, number = header.names_and_start(rows, header_row)
    start, named = numbers.index(number), dict(zip(used, names, strict=True))
    # Names that repeat are told apart by the merged headings above them.
    for (row, left), (_, right) in merges if len(set(names)) < len(names) else ():
        if row + 2 == header_row and left < right and left in used:
            heading = used[left][bisect_left(numbers, row + 1)].as_py()
            named |= {p: f"{heading} {named[p]}" for p in range(left, right + 1) if p in used}
    filled = any(merge[1][0] >= number for column in tall.values() for merge in column)
    tidy = column_names(named.values())
    return in_memory(
        dict(zip(tidy, (c[start:] for c in used.values()), strict=True)),
        np.array(numbers[start:]),
        has_header=bool(header_row),
        addresses=addresses_of(tidy, dict(zip(used, names, strict=True)), bool(header_row)),
        form=Form(sheet.name, header_row=header_row),
        notes=(Message("note_merged_cells"),) * filled,
    )
