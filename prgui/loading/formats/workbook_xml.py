"""What calamine leaves undone with the XML inside a workbook."""

import io
import re
import zipfile
from collections import defaultdict
from xml.etree.ElementTree import iterparse

from prgui.core import limits
from prgui.core.errors import Refusal

Merge = tuple[tuple[int, int], tuple[int, int]]
"""The row and column, from 0, of a merged cell's first and last corners."""

BYTES_A_CELL = 100
_FILLED = re.compile(rb'c r="([A-Z]+)(\d+)"[^>]*(?<!/)><(?!/)')
_LARGE = rb"v>-?(?:\d{8}|[\d.]++[eE]\+?(?:0?[7-9]|[1-9]\d))"
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def prepared(content: io.BytesIO) -> tuple[io.BytesIO, dict[str, list[Merge]]]:
    """A workbook that is safe to parse; and if it is an ODS file, each sheet's merged cells."""
    if not content.getvalue().startswith(b"PK"):
        return content, {}
    with zipfile.ZipFile(content) as archive:
        size = sum(member.file_size for member in archive.infolist())
        limits.check_size(size, limits.DOCUMENT_BYTES)
        limits.check_memory(4 * size)
        members = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(mended := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            is_sheet = re.fullmatch(r"xl/worksheets/[^/]*\.xml", name)
            archive.writestr(name, _mended(data) if is_sheet else data)
    mended.seek(0)
    return mended, _ods_merges(members.get("content.xml", b""))


def _mended(sheet: bytes) -> bytes:
    """A number that is too large for a date loses its style, or calamine would panic."""
    # A sheet is held as a full grid. Its declared size counts styled blanks, which are not held.
    declared = re.findall(rb'dimension ref="\w+:([A-Z]+)(\d+)"', sheet[:4096])
    if not (declared and _fits(*declared[0])):
        column, row = b"A", 1
        for cell in _FILLED.finditer(sheet):
            column, row = max(column, cell[1], key=lambda c: (len(c), c)), max(row, int(cell[2]))
        if not _fits(column, row):
            raise Refusal("far_cell", column=column.decode(), row=row)
    return re.sub(rb' s="\d+"(?=[^>]*+>(?:<f[^<]*+(?:</f>)?)?<%s)' % _LARGE, b"", sheet)


def _fits(column: bytes, row: bytes | int) -> bool:
    width = 0
    for letter in column:
        width = 26 * width + letter - ord("@")
    return BYTES_A_CELL * width * int(row) < limits.memory()


def _ods_merges(content: bytes) -> dict[str, list[Merge]]:
    merges: dict[str, list[Merge]] = defaultdict(list)
    sheet, row, column = "", 0, 0
    spanned = re.search(rb'-spanned="([2-9]|\d\d)', content)
    for event, node in iterparse(io.BytesIO(content), ["start", "end"]) if spanned else ():
        tag = node.tag.removeprefix(_ODS)
        down, across, rows, columns = (
            max(int(node.get(f"{_ODS}number-{axis}-{how}", 1)), 1)
            for how in ("spanned", "repeated")
            for axis in ("rows", "columns")
        )
        if (event, tag) == ("start", "table"):
            sheet, row = node.get(f"{_ODS}name"), 0
        elif (event, tag) == ("end", "table-row"):
            row, column = row + rows, 0
            node.clear()
        elif event == "end" and tag.endswith("table-cell"):
            merges[sheet] += [((row, column), (row + down - 1, column + across - 1))] * (
                down * across > 1
            )
            column += columns
    return merges
