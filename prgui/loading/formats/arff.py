"""Weka's ARFF: rows parted by commas, under a line for each column's name and type."""

import re
from dataclasses import replace
from pathlib import Path

from prgui.core import limits
from prgui.core.data.reading import Form
from prgui.core.errors import Refusal
from prgui.loading.formats import delimited, text
from prgui.loading.formats.dialect import Dialect
from prgui.loading.table import Table, column_names, no_rows

START = re.compile(r"(\s*+%.*+)*+\s*@relation\s", re.IGNORECASE)
_QUOTED = r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"\s*@attribute\s+({_QUOTED}|[^\s{{]+)\s*(?:\{{(.*)\}})?", re.IGNORECASE)
_VALUE = re.compile(rf"{_QUOTED}|[^,\s](?:[^,]*[^,\s])?")
_SPECIAL = re.compile(rf"(?m)(?:^|(?<=,))[ \t]*+({_QUOTED}|\?(?=[ \t]*(?:,|$))|\{{)[ \t]*|%.*")


class ArffDialect(Dialect):
    def tidy(self, block: bytes) -> bytes:
        """Without comments, with empty cells for `?`, and with quotes as CSV has them."""
        return _SPECIAL.sub(_as_csv, block.decode()).encode()


def open_arff(path: Path, encoding: str, form: Form) -> Table:
    attributes, first_line = _declared(path, encoding)
    names = column_names([_unquoted(name) for name, _ in attributes])
    rows = delimited.DelimitedRows(ArffDialect(","), names, len(names), first_line, False, False)
    orders = {
        name: tuple(map(_unquoted, _VALUE.findall(values)))
        for name, (_, values) in zip(names, attributes, strict=True)
        if values
    }
    table = rows.table(path, encoding, *delimited.head_of(path, encoding, first_line))
    return replace(table, orders=orders)


def _declared(path: Path, encoding: str) -> tuple[list[tuple[str, str]], int]:
    """Each column's name and any classes, and the line after `@data`."""
    attributes = []
    for block in text.blocks(path, encoding, text.HEAD_BYTES):
        for number, line in enumerate(block.data.decode().split("\n"), block.line):
            if found := _ATTRIBUTE.match(line):
                attributes.append((found[1], found[2]))
            elif attributes and line.lstrip().lower().startswith("@data"):
                return attributes, number + 1
        limits.check_columns(len(attributes))
    raise no_rows()


def _unquoted(value: str) -> str:
    return re.sub(r"\\([\\'\"%])", r"\1", value[1:-1]) if value[0] in "'\"" else value


def _as_csv(found: re.Match[str]) -> str:
    if found[1] == "{":
        raise Refusal("sparse_arff")
    return "" if found[1] in (None, "?") else '"' + _unquoted(found[1]).replace('"', '""') + '"'
