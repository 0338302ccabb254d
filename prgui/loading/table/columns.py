"""Finding a table's columns by name, and how each of them writes its numbers."""

from collections.abc import Collection

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prgui.core.errors import Question
from prgui.core.memo import memo
from prgui.loading.table import Cells, Table, cells

GLANCE = 300
"""This many cells show whether a column is text, and which decimal mark it uses."""


def find(names: Collection[str], wanted: str) -> str | None:
    """The column that is meant, forgiving letter case and stray spaces."""
    tidy = " ".join(wanted.split())
    if tidy in names:
        return tidy
    alike = [name for name in names if name.casefold() == tidy.casefold()]
    return alike[0] if len(alike) == 1 else None


def require(names: Collection[str], wanted: str) -> str:
    if (name := find(names, wanted)) is None:
        raise Question("no_such_column", column=wanted, columns=tuple(names))
    return name


def glance(column: Cells) -> Cells:
    stride = len(column) // GLANCE
    return column.take(np.arange(0, len(column), stride)) if stride > 1 else column


@memo
def decimal_marks(table: Table) -> dict[str, str]:
    """A column that proves no mark (1,234) follows the others, or else the format's habit."""
    texts = {n: c for n, c in table.sample.items() if pa.types.is_large_string(c.type)}
    texts |= {n: c for n, c in table.sample.items() if pa.types.is_string(c.type)}
    commas = {name for name, column in texts.items() if pc.match_substring(column, ",").true_count}
    proofs = {name: cells.decimal_mark(glance(texts[name])) for name in (texts if commas else ())}
    proven = set(proofs.values()) - {None}
    usual = proven.pop() if len(proven) == 1 else None
    return {
        name: proofs.get(name) or usual or (table.decimal_mark if name in commas else ".")
        for name in table.sample
    }
