"""How a table's columns share the width of a page, for the formats that cannot scroll.

Lengths are in ems, and are estimated a little generously, so that they hold for any usual font.
"""

import re
from dataclasses import replace

from prgui.content.names import is_wide
from prgui.content.tables.table import Cell, Heading, TextTable
from prgui.core.frozen import frozen

PADDING, SWATCH, WHISKER, BOLD = 1.0, 1.2, 4.8, 1.08
LONGEST_WORD = 24
"""A word of so many letters may be broken. `report.typ` has the same number."""
FAIR_NAME = 13
"""A name gets this much before a number is kept on one line with its interval."""
_BEFORE_DETAIL = re.compile(r" (?=[(\[])|(?<=\S)(?=（)")
_WIDE = "\u2e80-\u9fff\uff00-\uff60"
_WORD = re.compile(rf"[{_WIDE}]{{1,5}}|[^\s{_WIDE}]+")


@frozen()
class Fitted:
    """The `shares` add up to 1. The type must shrink by `scale` for the table to fit at all."""

    table: TextTable
    shares: tuple[float, ...]
    scale: float


def _letter(letter: str) -> float:
    if is_wide(letter) or letter in "MWm%@":
        return 1
    return 0.3 if letter in " .,:;'()iljtf" else 0.68 if letter.isupper() else 0.53


def _length(text: str) -> float:
    return max(sum(map(_letter, line)) for line in text.split("\n"))


def words(text: str) -> list[str]:
    """What no line should end within. Chinese has no spaces, and may break every few characters."""
    return _WORD.findall(text)


def _longest_word(text: str) -> float:
    return max((_length(word[:LONGEST_WORD]) for word in words(text)), default=0)


def _needs(column: Heading, cells: list[Cell]) -> list[float]:
    """Widths that each serve the column better than the last, from the least that can be read."""
    unbroken, whole = BOLD * _longest_word(column.title), 0.0
    for cell in cells:
        marks = SWATCH * (cell.swatch is not None) + WHISKER * (cell.whisker is not None)
        least = _length(cell.text) if column.numeric else _longest_word(cell.text)
        unbroken, whole = max(unbroken, marks + least), max(whole, marks + _length(cell.text))
    steps = [unbroken, min(whole, FAIR_NAME), whole, BOLD * _length(column.title)]
    return [PADDING + max(steps[: step + 1]) for step in range(len(steps))]


def _stacked(table: TextTable) -> TextTable:
    """With each figure's interval and counts below it, where no line can end inside them."""

    def stack(column: Heading, cell: Cell) -> Cell:
        return replace(cell, text=_BEFORE_DETAIL.sub("\n", cell.text)) if column.numeric else cell

    rows = (replace(row, cells=tuple(map(stack, table.columns, row.cells))) for row in table.rows)
    return replace(table, rows=tuple(rows))


def _steps(table: TextTable) -> list[tuple[float, ...]]:
    needs = (
        _needs(column, [row.cells[place] for row in table.rows])
        for place, column in enumerate(table.columns)
    )
    return list(zip(*needs, strict=True))


def fitted(table: TextTable, room: float) -> Fitted:
    """Headings wrap first, then long names. No number is broken, and no column overlaps."""
    if sum(_steps(table)[1]) > room:
        table = _stacked(table)
    given, *better = _steps(table)
    scale = min(room / sum(given), 1)
    for wanted in better:
        spare, asked = room - sum(given), sum(wanted) - sum(given)
        if spare > 0 and asked > 0:
            part = min(spare / asked, 1)
            given = tuple(a + part * (b - a) for a, b in zip(given, wanted, strict=True))
    return Fitted(table, tuple(width / sum(given) for width in given), scale)
