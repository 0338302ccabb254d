"""Dates as people and programs save them, turned into seconds since 1970.

A time is what its own clock showed: a zone is not applied, so a row stays on the day that its cell
names. Unix times have no clock of their own, and are taken in UTC.
"""

import re
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from prgui.core.arrays import Bools, Floats
from prgui.core.data.periods import off_the_calendar
from prgui.core.errors import Question
from prgui.core.memo import memo
from prgui.core.messages import Cure
from prgui.loading.table import Cells, Table, cells, of_text, zones

ORDERS = ("dmy", "mdy", "ymd")
DAY, EXCEL_1970 = 86_400, 25_569
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")

_YEAR, _DAY, _GAP = r"(?P<y>\d{4}|\d\d)", r"(?P<d>\d\d?)(?:st|nd|rd|th)?", "[-/.,年月년월 ]+"
_NUMBER, _NAME = (
    r"(?P<m>\d\d?)",
    rf"(?P<m>{'|'.join(MONTHS)})(?:r?uary|ch|il|e|y|ust|t|t?ember|ober)?",
)
_PLAIN = (
    rf"(?P<y>\d{{4}}){_GAP}(?P<m>\d\d?|[a-z]{{3}})(?:{_GAP}{_DAY}|月)?",
    f"(?:{_GAP})?".join([_DAY, _NAME, _YEAR]),
    rf"(?P<d>){_NAME}{_GAP}(?P<y>\d{{4}})",
    r"(?P<y>\d{4})(?P<m>\d\d)(?P<d>\d\d)",
    _GAP.join([_NAME, _DAY, _YEAR]),
)
_PARTS = {"d": _DAY, "m": _NUMBER, "y": _YEAR}
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_HOUR = r"[日号일.]?(?:[t,日 ]+(?P<half>上午|下午)? ?(?P<h>\d\d?))?"
_AFTER_THE_HOUR = (
    r"^(?P<m>[0-5]\d)(?::(?P<s>[0-5]\d)(?:[.,]\d+)?)? ?(?P<half>[ap]m)?"
    r" ?(?:z|utc|[a-z]{2,3}t)? ?(?:[-+]\d\d?(?::?\d\d)?)?(?:\[.*\])?$"
)

_CLOCKS = (
    (r"(\d)[时時](\d\d)分(?:(\d\d)秒)?", r"\1:\2:\3"),
    (r"(\d{8}T\d\d)(\d\d)(\d\d)", r"\1:\2:\3"),
    (r"([A-Za-z]\d{4}):", r"\1 "),
)
"""Times with no colon after the hour, or with one before it, and their usual spelling."""


def seconds(column: Cells, order: str | None = None) -> tuple[Floats, Bools | None]:
    """Whole seconds, NaN where there is no date; and which cells held something else, if any did.

    A date such as 01/03/2026 is read only if the `order` of its parts is given.
    """
    if pa.types.is_timestamp(column.type) or pa.types.is_date(column.type):
        moments = _of_typed(column)
        far = off_the_calendar(moments)
        return (np.where(far, np.nan, moments), far) if far.any() else (moments, None)
    if (found := _of_iso(text := cells.as_text(column))) is None:
        # A cast that fails is slow, so the first cells say which reading to try first.
        numeric = cells.numbers(text[:20])[1] is None
        found = _of_numbers(cells.numbers(text)[0]) if numeric else _of_words(text, order)
        if (rest := np.isnan(found)).any():
            others = text.filter(rest)
            found[rest] = np.fmax(_of_words(others, order), _of_numbers(cells.numbers(others)[0]))
    if (bad := np.isnan(found)).any():
        blank = pc.is_in(cells.unwrapped(text.filter(bad)), of_text([*cells.MISSING, "nat"]))
        bad[bad.copy()] = ~blank.to_numpy(zero_copy_only=False)
    return found, bad if bad.any() else None


def cut_as(text: str, moments: Floats) -> Floats:
    """The moments only as exact as the date in `text` is: to the second, the day or the month."""
    if ":" in text:
        return moments
    unit = "M8[M]" if re.fullmatch(r"\d{4}\D+\d\d?月?", text) else "M8[D]"
    return _as_seconds(moments.astype("M8[s]").astype(unit))


@memo
def order_in(table: Table, name: str) -> str | None:
    """The order that was stated, or that reads most of the sample. Between equals, it asks."""
    if table.form.date_order:
        return table.form.date_order
    column = table.sample[name]
    read = {order: seconds(column, order)[0] for order in (None, *ORDERS)}
    fits = {order: np.count_nonzero(~np.isnan(found)) for order, found in read.items()}
    first, *rivals = (order for order in fits if fits[order] == max(fits.values()))
    if first and rivals:
        doubted = np.isnan(read[None]) & ~np.isnan(read[first])
        raise Question(
            "which_date_order", *(Cure("date_order", str(order)) for order in (first, *rivals)),
            column=name, text=cells.as_text(column)[int(doubted.argmax())].as_py(),
        )  # fmt: skip
    return first


def _of_typed(column: Cells) -> Floats:
    if zones.has_zone(column.type):
        column = zones.on_own_clock(column)
    return _as_seconds(column.to_numpy(zero_copy_only=False))


def _as_seconds(moments: NDArray[np.datetime64]) -> Floats:
    return np.where(np.isnat(moments), np.nan, moments.astype("M8[s]").view(np.int64))


def _of_iso(text: Cells) -> Floats | None:
    for zone in (None, "UTC"):
        with suppress(pa.ArrowInvalid):
            for part in (text[:20], text):
                moments = part.cast(pa.timestamp("ns", zone))
            if zone:
                moments = pc.utf8_slice_codeunits(text, 0, 19).cast(pa.timestamp("s"))
            return _of_typed(moments)
    return None


def _of_numbers(values: Floats) -> Floats:
    """The size of a number tells its kind, since no two kinds overlap in the years of real data."""
    found = np.full(len(values), np.nan)
    rows = (values >= 10_000) & (values < 80_000)
    found[rows] = ((values[rows] - EXCEL_1970) * DAY).round()
    for unit in (1, 1e3, 1e6, 1e9):
        rows = (values >= 3e8 * unit) & (values < 5e9 * unit)
        found[rows] = values[rows] // unit
    # 2026, 202603, 20260301, 202603011405 and 20260301140559.
    for size, filling in ((1, 101e6), (1e2, 1e6), (1e4, 0), (1e8, 0), (1e10, 0)):
        rows = (values >= 1900 * size) & (values < 2200 * size) & (values == values.round())
        digits = (values[rows] * (1e10 / size) + filling).astype(np.int64)
        month, day, hour, minute, second = (digits // 100**n % 100 for n in range(4, -1, -1))
        clock = np.where((hour < 24) & (minute < 60), hour * 3600 + minute * 60 + second, np.nan)
        found[rows] = _midnight(digits // 10**10, month, day) + clock
    return found


def _of_words(text: Cells, order: str | None) -> Floats:
    """Cut at its first colon, a time is two texts that recur, so that few need be parsed."""
    for pattern, replacement in _CLOCKS:
        if re.search(pattern, "\n".join(text[:100].to_pylist())):
            text = pc.replace_substring_regex(text, pattern, replacement)
    marked = pc.binary_join_element_wise(text, *of_text(["", ":"]))
    halves = pc.split_pattern(marked, ":", max_splits=1)
    heads, tails = (pc.list_element(halves, n).dictionary_encode() for n in (0, 1))
    days, hours, noons = (
        part[heads.indices.to_numpy()] for part in _days(_tidy(heads.dictionary), order)
    )
    rests = _tidy(pc.utf8_rtrim(tails.dictionary, ":"))
    clock, places = pc.extract_regex(rests, _AFTER_THE_HOUR), tails.indices.to_numpy()
    within = 60 * _part(clock, "m") + np.nan_to_num(_part(clock, "s"))
    noons = np.fmax(noons, _noons(clock)[places])
    hours = np.where(np.isnan(noons) | (hours > 12), hours, hours % 12 + noons)
    dateless = pc.equal(rests, "").to_numpy(zero_copy_only=False)[places] & np.isnan(hours)
    found: Floats = days + np.where(dateless, 0, 3600 * hours + within[places])
    return found


def _days(text: Cells, order: str | None) -> tuple[Floats, Floats, Floats]:
    """Each text's midnight, its hour, and the hours that its half of the day adds."""
    found = np.full((3, len(text)), np.nan)
    for form in (*_PLAIN, *([_GAP.join(map(_PARTS.__getitem__, order))] if order else [])):
        parts = pc.extract_regex(text, f"^{_WEEKDAY}{form}{_HOUR}$")
        year, hour = _part(parts, "y"), _part(parts, "h")
        year = np.where(year < 100, (year + 31) % 100 + 1969, year)  # As POSIX has it.
        days = _midnight(year, _part(parts, "m"), np.nan_to_num(_part(parts, "d"), nan=1))
        new = np.stack([np.where(hour > 23, np.nan, days), hour, _noons(parts)])
        found = np.where(np.isnan(found[0]), new, found)
    return found[0], found[1], found[2]


def _midnight(year: Floats, month: Floats, day: Floats) -> Floats:
    """NaN for a day that the calendar lacks, which `strptime` would carry into the next month."""
    months = np.nan_to_num((year - 1970) * 12 + month - 1).astype(np.int64)
    first, following = ((months + n).view("M8[M]").astype("M8[D]").view(np.int64) for n in (0, 1))
    real = (month >= 1) & (month <= 12) & (day >= 1) & (day <= following - first)
    return np.where(real, (first + day - 1) * DAY, np.nan)


def _tidy(text: Cells) -> Cells:
    return pc.utf8_lower(pc.utf8_trim_whitespace(pc.utf8_normalize(text, "NFKC")))


def _part(parts: Cells, name: str) -> Floats:
    text = pc.struct_field(parts, name)
    digits = pc.if_else(pc.ascii_is_decimal(text), text, None).cast(pa.float64())
    months = pc.add(pc.index_in(text, of_text(MONTHS)), 1.0)
    return cells.numbers(pc.coalesce(digits, months))[0]


def _noons(parts: Cells) -> Floats:
    places = pc.index_in(pc.struct_field(parts, "half"), of_text(["am", "pm", "上午", "下午"]))
    return cells.numbers(places)[0] % 2 * 12
