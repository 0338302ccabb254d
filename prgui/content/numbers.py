"""How numbers are written, everywhere."""

import math
from collections.abc import Callable
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal

import numpy as np

from prgui.content.language import _, ngettext, npgettext
from prgui.core.curves.curve import Curve
from prgui.core.memo import memo
from prgui.core.uncertainty.stats import Interval

UNDEFINED = "–"
ASSUMED = "*"
"""Follows every figure that rests on an assumption."""
MOST_MORE_DIGITS = 9


def decimal(value: float, more: int = 0) -> str:
    """Three places, and `more`. A large figure has fewer, and none passes for exactly 0 or 1."""
    if math.isnan(value):
        return UNDEFINED
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    places = 0 if abs(value) >= 1000 else 1 if abs(value) >= 100 else 3
    while round(value, places) in (0, 1) and min(abs(value), abs(value - 1)) > 1e-12:
        places += 1
    return f"{value:z,.{places + more}f}".replace("-", "−")


def short(value: float, digits: int = 10) -> str:
    """At most so many digits that count. Only a vast or minute number has an exponent."""
    text = f"{value:z.{digits}g}"
    return f"{Decimal(text):,f}" if 1e-9 <= abs(value) < 1e18 else text


def apart(ends: Interval, write: Callable[[float, int], str]) -> tuple[str, str]:
    """Two numbers, with as many more digits as tell them apart. `write` is told how many."""
    for more in range(MOST_MORE_DIGITS):
        low, high = write(ends[0], more), write(ends[1], more)
        if low != high:
            return low, high
    return write(ends[0], 0), write(ends[1], 0)


def significant(value: float, digits: int) -> str:
    """So many digits that count, with no exponent unless the number is vast or minute."""
    if not (value and math.isfinite(value)):
        return decimal(value) if value else "0"
    power = math.floor(math.log10(abs(value)))
    text = f"{value:,.{max(digits - 1 - power, 0)}f}" if -7 < power < 7 else f"{value:.{digits}g}"
    return text.replace("-", "−")


def with_interval(value: float, ends: Interval) -> str:
    """For a figure of either sign and any size: two places, or two digits of a small interval."""
    shown = [value, *ends] if math.isfinite(ends[0]) else [value]
    plain = all(math.isfinite(number) for number in shown) and 0.1 < max(map(abs, shown)) < 1e4
    texts = [f"{n:z,.2f}".replace("-", "−") if plain else significant(n, 2) for n in shown]
    if len(texts) == 1:
        return texts[0]
    return _("{value} ({low} to {high})").format(value=texts[0], low=texts[1], high=texts[2])


def signed(value: float) -> str:
    return UNDEFINED if math.isnan(value) else f"{value:+z.3f}".replace("-", "−")


def interval(ends: Interval) -> str:
    return "" if math.isnan(ends[0]) else "–".join(apart(ends, decimal))


def signed_interval(ends: Interval) -> str:
    if math.isnan(ends[0]):
        return UNDEFINED
    return _("{low} to {high}").format(low=signed(ends[0]), high=signed(ends[1]))


def percent(share: float, places: int = 0, more: int = 0) -> str:
    """Never 0% or 100% unless it is so."""
    if math.isnan(share):
        return UNDEFINED
    value = 100 * share
    edge = min(value, 100 - value)
    if 1e-10 < edge < 1 or 1 <= value < 10:
        places = max(places, min(-math.floor(math.log10(edge) + 1e-9), 10), 1)
    return f"{value:.{places + more}f}%"


def exact_percent(share: float) -> str:
    """A share that the user typed, as typed."""
    return f"{short(share * 100)}%"


def count(amount: float) -> str:
    """A number of rows, or a weight."""
    if math.isnan(amount):
        return UNDEFINED
    if amount == round(amount) or amount >= 1000:
        return f"{amount:,.0f}"
    return f"{amount:.1f}" if amount >= 1 else short(amount, 2)


def money(amount: float) -> str:
    """In the file's own unit, which is not known. Cents are left out of thousands."""
    if math.isnan(amount):
        return UNDEFINED
    if amount >= 1e18 or 0 < amount < 0.01:
        return short(amount, 3)
    return f"{amount:,.0f}" if amount >= 1000 else f"{amount:,.2f}".removesuffix(".00")


def rounded(amount: float) -> float:
    """A number of rows to expect: whole, unless there are few."""
    return round(amount) if amount >= 10 else round(amount, 1) or amount


def expected(amount: float) -> str:
    return count(rounded(amount)) if amount >= 0 else UNDEFINED


def file_row_count(amount: int) -> str:
    return npgettext("in a file", "{n} row", "{n} rows", amount).format(n=count(amount))


def row_count(amount: float) -> str:
    """Rows as the cases that are judged."""
    return ngettext("{n} row", "{n} rows", amount).format(n=count(amount))


def unit_count(amount: float, clusters: bool) -> str:
    """So many of what is judged: rows, or the clusters that they were merged into."""
    if clusters:
        return ngettext("{n} cluster", "{n} clusters", amount).format(n=count(amount))
    return row_count(amount)


def model_count(amount: int) -> str:
    return ngettext("{n} model", "{n} models", amount).format(n=count(amount))


def p_value(p: float) -> str:
    return UNDEFINED if math.isnan(p) else "< 0.001" if p < 0.001 else f"{p:.3f}"


def exact(value: float) -> str:
    return repr(float(value) + 0.0).removesuffix(".0")


def threshold(value: float | None, *curves: Curve) -> str:
    """A short decimal that flags the very rows that `value` does, on each of `curves`.

    It is rounded to the loose side, and holds too for scores that are kept as float32.
    """
    if value is None:
        return UNDEFINED
    if not math.isfinite(value) or float(f"{value:.6g}") == value:
        return _spelt(value)
    return _shortest(curves[0], value, curves[1:])


@memo
def _shortest(first: Curve, value: float, others: tuple[Curve, ...]) -> str:
    rounding = ROUND_CEILING if first.low else ROUND_FLOOR
    whole_digits = Decimal(value).adjusted() + 1
    for digits in range(max(4, min(whole_digits, 15)), 17):
        near = float(Context(digits, rounding).create_decimal(repr(value)))
        if all(_flags_alike(near, value, curve) for curve in (first, *others)):
            return _spelt(near)
    return _spelt(value)


def _spelt(score: float) -> str:
    """Every digit, as a program would read it, with an exponent only if it is minute."""
    return f"{Decimal(exact(score)):f}" if 1e-7 <= abs(score) < 1 else exact(score)


def _flags_alike(near: float, value: float, curve: Curve) -> bool:
    unflagged = curve.neighbour(value, stricter=False)
    if unflagged is None:
        return math.isfinite(near)
    with np.errstate(over="ignore"):
        is_single = float(np.float32(unflagged)) == unflagged
        compared = float(np.float32(near)) if is_single else near
    return min(curve.turn(near), curve.turn(compared)) > curve.turn(unflagged)
