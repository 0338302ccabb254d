"""The number to compare with, where the arithmetic is not quite prgui's."""

from collections.abc import Iterator
from decimal import Decimal
from math import isfinite

import numpy as np

from prgui.core.curves.curve import Curve


def cutoff(curve: Curve, shown: float, error: float, widens: bool) -> float | None:
    """`shown`, or a decimal very near it, that flags the same rows; None if there is none.

    It holds when each score is off by `error`, and when it is itself rounded to 32 bits to meet
    a column of that type. With `widens`, it holds if it can for scores that were so rounded.
    """
    if not isfinite(shown):
        return shown
    edges = curve.neighbour(shown, stricter=False), curve.settled(shown)
    below, above = (np.nan if edge is None else curve.turn(edge) for edge in edges)
    is_single = _single(below) == below and not _single(above) > above and not error

    def parts(level: float, below: float, above: float) -> bool:
        return not (level <= below + error or level > above - error)

    last = _next_single(below) if is_single and np.isnan(above) else above
    levels = [level for level in _around(curve.turn(shown), last) if parts(level, below, above)]
    in_32_bits = [level for level in levels if not is_single or _single(level) > below] or levels
    stored = [level for level in in_32_bits if parts(level, _single(below), _single(above))]
    return next(map(curve.turn, (widens and stored) or in_32_bits), None)


def _around(level: float, last: float) -> Iterator[float]:
    """`level`, then its neighbours from the seventh digit on, then `last` if that is a number."""
    yield level
    exact = Decimal(repr(level))
    for digit in range(6, 17):
        step = Decimal(1).scaleb(exact.adjusted() - digit)
        yield from (float(exact - step), float(exact + step))
    if isfinite(last):
        yield last


def _next_single(value: float) -> float:
    with np.errstate(over="ignore"):
        return float(np.nextafter(np.float32(value), np.float32(np.inf)))


def _single(value: float) -> float:
    with np.errstate(over="ignore"):
        return float(np.float32(value))
