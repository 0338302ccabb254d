"""Cells as people and programs write them, turned into numbers. No digit is ever rounded away."""

import re
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prgui.core.arrays import Bools, Floats
from prgui.loading.table import Cells, of_text, zones

MISSING = ("", "nan", "-nan", "na", "n/a", "#n/a", "<na>", "null", "none", "missing", "-", "?", ".")

LIMIT_SIGN = r"^([<>]=?|=[<>]|[≤≥≦≧⩽⩾])\s*"
CURRENCY = r"(?:\b[a-z]{1,3})?\p{Sc}"
"""A currency's sign in lower-case text, with any letters that tell whose it is: $, r$, us$, €."""

# Each is (pattern, replacement), applied in order to trimmed, lower-case text.
_UNWRAPPING = (
    (r"^[a-z_]+\s*[:=]\s*", ""),  # score: 0.93
    (r"^[a-z][\w.]*\(\s*(.*?)(,\s*[a-z_]+=.*)?\)$", r"\1"),  # tensor(0.93, device='cuda:0')
    (r"^[\[('\x22\s]*([^\[\]()'\x22]*?)[\])'\x22\s]*$", r"\1"),  # [0.93]
    (r"[−–]", "-"),
    (r"。(\d)", r".\1"),
    (r"^[+*]", ""),  # The star marks the winning class.
)
_PLAIN = r"^-?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf|infinity)$"
_GROUPED = r"^-?[1-9]\d{{0,2}}([{0} '’]\d{{3}})+([{1}]\d*)?\s*%?$"
_MARKED = r"^-?[\d ,.'’]*[{0}]\d+(e[-+]?\d+)?\s*%?$"
_OTHER_MARK = {".": ",", ",": "."}


def is_numeric(cells: Cells) -> bool:
    """Whether the file itself types these cells as numbers."""
    return bool(pa.types.is_integer(cells.type) or pa.types.is_floating(cells.type))


def as_text(cells: Cells) -> Cells:
    """Any cells as text, with "" for an empty one."""
    try:
        text = cells.cast(pa.large_string())
    except (pa.ArrowNotImplementedError, pa.ArrowInvalid):
        text = zones.as_text(cells) if zones.has_zone(cells.type) else _by_python(cells)
    return text.fill_null("") if text.null_count else text


def _by_python(cells: Cells) -> Cells:
    values = cells.cast(_for_python(cells.type), safe=False).to_pylist()
    return of_text([None if value is None else str(value) for value in values])


def _for_python(kind: pa.DataType) -> pa.DataType:
    """The same type, but without nanoseconds, which Python's own times cannot hold."""
    if pa.types.is_large_list(kind):
        return pa.large_list(_for_python(kind.value_type))
    if zones.has_zone(kind) and kind.unit == "ns":
        return pa.timestamp("us", kind.tz)
    return pa.large_string() if getattr(kind, "unit", None) == "ns" else kind


def unwrapped(cells: Cells) -> Cells:
    """Lower-case text without stray spaces, and without what a program printed around it."""
    text = pc.utf8_lower(pc.utf8_trim_whitespace(pc.utf8_normalize(as_text(cells), "NFKC")))
    # An accountant's (0.5) is negative: it must not lose its brackets and pass as 0.5.
    text = pc.replace_substring_regex(text, r"^\(([\d.,]*\d%?)\)$", r"-\1")
    for pattern, replacement in _UNWRAPPING:
        text = pc.replace_substring_regex(text, pattern, replacement)
    return text


def without_currency(cells: Cells) -> Cells:
    """As `unwrapped`, and without a currency's sign: -5 for -$5 and for ($5)."""
    return unwrapped(pc.replace_substring_regex(as_text(cells), rf"(?i)\s*{CURRENCY}\s*", ""))


def currencies(cells: Cells) -> Cells:
    """The sign of each cell's currency, in capitals; null where it has none."""
    found = pc.extract_regex(
        pc.utf8_normalize(as_text(cells), "NFKC"), rf"(?i)(?P<sign>{CURRENCY})"
    )
    return pc.utf8_upper(pc.struct_field(found, "sign"))


def has_currency(cells: Cells) -> bool:
    return not is_numeric(cells) and bool(
        pc.match_substring_regex(as_text(cells), r"\p{Sc}").true_count
    )


def decimal_mark(cells: Cells) -> str | None:
    """The decimal mark that most cells prove. 1,234 proves nothing; 0,234 and 1,23 do."""
    if is_numeric(cells):
        return None
    text, votes = pc.replace_substring_regex(without_currency(cells), LIMIT_SIGN, ""), {}
    for mark, other in _OTHER_MARK.items():
        marked = pc.match_substring_regex(text, _MARKED.format(mark))
        grouped = pc.match_substring_regex(text, _GROUPED.format(mark, other))
        votes[mark] = pc.sum(pc.and_not(marked, grouped)).as_py()
    return max(votes, key=votes.__getitem__) if any(votes.values()) else None


def numbers(cells: Cells, mark: str = ".") -> tuple[Floats, Bools | None]:
    """The cells as floats, NaN where there is none; and which held something else, if any did."""
    if is_numeric(cells) or pa.types.is_boolean(cells.type):
        return _floats(cells), None
    if mark == ".":
        with suppress(pa.ArrowInvalid):
            return _floats(as_text(cells)), None
        with suppress(pa.ArrowInvalid):
            empty = pc.is_in(pc.ascii_lower(as_text(cells)), of_text(MISSING))
            return _floats(pc.if_else(empty, None, as_text(cells))), None
    text = unwrapped(cells)
    missing = pc.is_in(text, of_text(MISSING))
    grouped = pc.match_substring_regex(text, _GROUPED.format(_OTHER_MARK[mark], mark))
    text = pc.if_else(
        grouped, pc.replace_substring_regex(text, f"[{_OTHER_MARK[mark]} '’]", ""), text
    )
    # Moving the exponent, unlike dividing by 100, makes 41.22% the very float that 0.4122 is.
    text = pc.replace_substring_regex(pc.replace_substring(text, mark, "."), r"\s*%$", "e-2")
    readable = pc.match_substring_regex(text, _PLAIN)
    bad = pc.invert(pc.or_(readable, missing)).to_numpy(zero_copy_only=False)
    return _floats(pc.if_else(readable, text, None)), bad if bad.any() else None


def _floats(cells: Cells) -> Floats:
    return np.asarray(cells.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False))


def class_text(cell: str) -> str:
    """A label without what a program printed around it: 1 for tensor(1), yes for b'yes'."""
    cell = re.sub(r"^\s*[A-Za-z_]+\s*[:=]\s*(?=-?\d+\s*$)", "", cell)
    printed = re.fullmatch(
        r"(?:[a-z][\w.]*\(|\[)\[?(-?\d+)\.?0*\]?(?:,\s*\w+=.*)?[\])]|b?'(.*)'|(-?\d),0+",
        cell.strip(),
    )
    return next(part for part in printed.groups() if part is not None) if printed else cell
