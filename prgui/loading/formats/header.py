"""Finding the header among the first rows of a text file or a sheet."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow.compute as pc

from prgui.core import limits
from prgui.core.arrays import Ints
from prgui.core.data import classes, words
from prgui.core.errors import Refusal
from prgui.loading.table import Cells, bounds, no_rows, of_text

ROWS_TO_STUDY, CELLS_TO_STUDY = 200, 100_000
_LIST = re.compile(r"\s*([\w.]*\()?\[[\s\[]*-?\.?\d[^\]]*[\s,]")
_SETTING = re.compile(r"\s*[A-Za-z_]+\s*[:=]")
_BLANK = re.compile(
    "^([\\s\xa0\u3000]*|[\\s+:|]*([-=_*]{3,}[\\s+:|=-]*|```\\w*|\\(\\d+ rows?\\)))$"
)
_EMPTY, _NUMBER, _TEXT = range(3)


def is_blank(row: Sequence[str]) -> bool:
    """Whether a row holds nothing, or only a ruled line or the footer that SQL shells print."""
    return all(map(_BLANK.fullmatch, row))


def blank_rows(columns: Sequence[Cells]) -> Ints:
    """The places of the rows that are blank."""
    places = np.arange(len(columns[0]))
    for column in columns:
        if len(places):
            blank = pc.match_substring_regex(column.take(places), _BLANK.pattern)
            places = places[blank.to_numpy(zero_copy_only=False)]
    return places


def usual_width(rows: Sequence[Sequence[str]]) -> int:
    """The commonest number of fields, the lower rows counting more, as titles stand at the top."""
    widths = [len(row) for row in rows]
    return Counter(widths + widths[len(widths) // 2 :]).most_common(1)[0][0]


def header_row(rows: Mapping[int, Sequence[str]], stated: int | None) -> int:
    """The number of the header among numbered rows, none of them blank; 0 if there is none."""
    width = usual_width(list(rows.values())) if rows else 1
    limits.check_columns(width)
    if stated is not None:
        return stated
    index = _find_header(list(rows.values())[: max(CELLS_TO_STUDY // width, 20)])
    return 0 if index is None else list(rows)[index]


def names_and_start(rows: Mapping[int, Sequence[str]], header: int) -> tuple[list[str], int]:
    """The names in row `header`, or numbers if that is 0; and the number of the first data row."""
    if header and header not in rows:
        raise Refusal("no_header_row", row=header)
    below = [number for number in rows if number > header]
    if not below:
        raise no_rows()
    if header:
        return _names(rows[header]), below[0]
    width = usual_width(list(rows.values()))
    start = next(n for n, row in rows.items() if len(row) == width or _holds_numbers(row, width))
    return [str(place + 1) for place in range(width)], start


def _holds_numbers(row: Sequence[str], width: int) -> bool:
    return len(row) > 1 and bool((_kinds([row], min(len(row), width)) == _NUMBER).all())


def _find_header(rows: Sequence[Sequence[str]]) -> int | None:
    """Titles, comments and notes above the header are passed over.

    The lower rows show what data looks like. Of the rows above the first that looks so, the
    header is the fullest; then the one with most known words; then the lowest.
    """
    if not rows:
        raise no_rows()
    width = usual_width(rows)
    full = [row for row in rows if len(row) == width]
    kinds = _kinds(rows, width)
    lower = kinds[[index for index, row in enumerate(rows) if len(row) == width][len(full) // 2 :]]
    numeric = (lower == _NUMBER).sum(axis=0) > (lower == _TEXT).sum(axis=0)
    uses = [Counter(row[column].strip().lower() for row in full) for column in range(width)]
    only_classes = all(classes.polarity(cell) is not None for cell in full[0])
    if not (numeric.any() or only_classes) or _counts_from_zero(full):
        return rows.index(full[0])

    def reads_as_names(index: int) -> bool:
        """Text above numbers; or, above text, a word such as "label" that is not itself a label."""
        row, above_numbers = rows[index], kinds[index, numeric]
        if _numbers_classes(row, [other for other in full if other is not row]):
            return True
        fractions = ["." in cell for cell in row[:width]] + [False] * (width - len(row))
        if (numeric & (kinds[index] == _NUMBER) & fractions).any():
            # Thresholds may serve as names, but only beside several real ones.
            return sum(above_numbers == _TEXT) > 2 and any(map(words.names_a_role, row))
        if (above_numbers == _TEXT).any():
            return not (above_numbers == _NUMBER).any() or any(map(words.hints, row))
        return any(
            words.names_a_role(cell)
            and classes.polarity(cell) is None
            and used[cell.strip().lower()] < 2
            for cell, used in zip(row, uses, strict=False)
        )

    def reads_as_data(index: int) -> bool:
        if len(rows[index]) != width:
            return len(rows[index]) > 1 and (kinds[index, : len(rows[index])] == _NUMBER).all()
        has_numbers = (kinds[index, (lower == _NUMBER).all(axis=0)] == _NUMBER).all()
        return (
            bool(has_numbers)
            and not reads_as_names(index)
            and all(
                is_number or len(used) > len(full) / 4 or used[cell.strip().lower()] > 1
                for cell, used, is_number in zip(rows[index], uses, numeric, strict=True)
            )
        )

    first_data = next(filter(reads_as_data, range(len(rows))), len(rows))
    candidates = [
        index
        for index in range(first_data)
        if reads_as_names(index) and _is_wide_enough(_names(rows[index]), width)
    ]
    return max(candidates, key=lambda n: (*_merit(_names(rows[n]), width), n), default=None)


def _kinds(rows: Sequence[Sequence[str]], width: int) -> Ints:
    """What each cell holds. A printed list of numbers counts as a number."""
    padded = (cell[:200] for row in rows for cell in [*row, *[""] * width][:width])
    # `C=1.0` above plain numbers is a setting, though a column of `score=0.9` holds numbers.
    if not any(mark in cell for cell in rows[-1] for mark in "=:"):
        padded = ("text" if _SETTING.match(cell) else cell for cell in padded)
    text = of_text(["0" if _LIST.match(cell) else cell for cell in padded])
    (points, bad, _), (commas, _, _) = (bounds.measured(text, mark) for mark in ".,")
    kinds = np.where(False if bad is None else bad, _TEXT, _EMPTY)
    return np.where(np.isnan(points) & np.isnan(commas), kinds, _NUMBER).reshape(-1, width)


def _names(row: Sequence[str]) -> list[str]:
    """The row's cells, less the comment sign that numpy puts before a header."""
    return [re.sub(r"^#\s*(?=\w)", "", row[0]), *row[1:]]


def _is_wide_enough(names: Sequence[str], width: int) -> bool:
    """A row that lacks some fields is still the header if it names roles, and is then at fault."""
    lacks_only_the_index = len(names) == width - 1 > 1
    return len(names) >= width or lacks_only_the_index or sum(map(words.names_a_role, names)) > 1


def _merit(names: Sequence[str], width: int) -> tuple[int, int, int]:
    filled = [bool(name.strip()) for name in names]
    # An index has no name; a header that is full but for that, is full.
    count = sum(filled) + (all(filled[1:]) and not filled[0])
    return -abs(len(names) - width), count, sum(bool(words.hints(name)) for name in names)


def _numbers_classes(row: Sequence[str], others: Sequence[Sequence[str]]) -> bool:
    """Whether a row is such as `species,0,1,2`: a word above classes, and classes above scores."""
    whole = [bool(re.fullmatch(r"\s*-?\d+\s*", cell)) for cell in row]
    if len(others) < 2 or not 1 < sum(whole) < len(row) == len(others[0]) == len(set(row)):
        return False
    columns = list(zip(row, whole, zip(*others, strict=True), strict=True))
    return any(
        cell.strip() and cell not in column and 2 * len(set(column)) <= len(column)
        for cell, is_whole, column in columns
        if not is_whole
    ) and all(
        sum(not cell.strip().lstrip("-").isdigit() for cell in column) > 0.9 * len(column)
        for _, is_whole, column in columns
        if is_whole
    )


def _counts_from_zero(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the first row is the header 0, 1, 2… that pandas gives to unnamed columns."""
    first = [cell.strip() for cell in rows[0]]
    named = first if first[0] else first[1:]
    if len(rows) < 2 or not named or named != [str(n) for n in range(len(named))]:
        return False
    # In a column of floats, a real 0 or 1 would be written as the others are.
    return any(all(re.search(r"\.|\de", row[c]) for row in rows[1:]) for c in range(len(first)))
