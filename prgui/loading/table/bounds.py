"""Measurements that are written as a limit, such as <0.01 or ≥ 100."""

from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from prgui.core.arrays import Bools, Floats, Ints
from prgui.core.frozen import frozen
from prgui.loading.table import Cells, cells

DIGITS = 7
"""A value beyond a limit stands in as the limit, moved by one in this significant digit."""


@frozen()
class Bound:
    """`side` is −1 for a value below the `limit`, and 1 for one above it."""

    written: str
    side: int
    limit: float

    @property
    def stand_in(self) -> float:
        exact = Decimal(repr(self.limit))
        place = exact.adjusted() if exact else 0
        return float(exact + Decimal(self.side).scaleb(place + 1 - DIGITS))


@frozen()
class Bounded:
    """The `rows` of a column that hold a limit, and the different limits."""

    rows: Bools
    bounds: tuple[Bound, ...]

    def __getitem__(self, index: Ints) -> "Bounded":
        return replace(self, rows=self.rows[index])


class Measured(NamedTuple):
    values: Floats
    bad: Bools | None
    bounded: Bounded | None


def measured(column: Cells, mark: str, at_the_limit: bool = False) -> Measured:
    """As `cells.numbers`, but a limit ranks just beyond itself, unless wanted `at_the_limit`."""
    values, bad = cells.numbers(column, mark)
    if bad is None:
        return Measured(values, None, None)
    odd = cells.as_text(column).filter(bad).dictionary_encode()
    texts, codes = odd.dictionary, np.asarray(odd.indices)
    tidy = cells.unwrapped(texts)
    limits = cells.numbers(pc.replace_substring_regex(tidy, cells.LIMIT_SIGN, ""), mark)[0]
    signed = np.asarray(pc.match_substring_regex(tidy, cells.LIMIT_SIGN)) & np.isfinite(limits)
    if not signed.any():
        return Measured(values, bad, None)
    sides = np.where(pc.match_substring_regex(tidy, "[<≤≦⩽]"), -1, 1)
    bounds = tuple(
        Bound(texts[n].as_py().strip(), int(sides[n]), float(limits[n]))
        for n in np.flatnonzero(signed).tolist()
    )
    table, values, rows = np.full(len(texts), np.nan), values.copy(), bad.copy()
    table[signed] = [bound.limit if at_the_limit else bound.stand_in for bound in bounds]
    values[bad], rows[bad] = table[codes], signed[codes]
    still_bad = bad & ~rows
    return Measured(values, still_bad if still_bad.any() else None, Bounded(rows, bounds))
