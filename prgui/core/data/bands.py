"""Numbers cut into bands. A cut belongs to the band above it."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from prgui.core.arrays import Floats, Ints
from prgui.core.errors import Question

EMPTY = "(empty)"
"""The name of the slice whose cells are empty."""


def parse_bands(text: str) -> tuple[str, tuple[float, ...]]:
    """The column and the rising cuts of `age=40,65`. Plain `age` has no cuts."""
    column, sign, listed = text.rpartition("=")
    if not (sign and listed.strip()):
        return column or listed, ()
    try:
        cuts = {float(cut) for cut in listed.replace("，", ",").split(",")}
    except ValueError:
        cuts = {math.nan}
    if not all(map(math.isfinite, cuts)):
        raise Question("bad_cuts", text=listed, column=column)
    return column.strip(), tuple(sorted(cuts))


def banded(values: Floats, cuts: Sequence[float]) -> tuple[Ints, tuple[str, ...]]:
    """Each value's band, and the names of those that hold any. With no `cuts`, the quartiles."""
    cuts = cuts or _quartiles(values[np.isfinite(values)])
    ends = [f"{cut:.15g}" for cut in cuts] or ["inf"]
    names = [f"< {ends[0]}", *(f"{a} – <{b}" for a, b in pairwise(ends)), f"≥ {ends[-1]}", EMPTY]
    codes = np.zeros(len(values), np.min_scalar_type(len(names)))
    for cut in cuts:
        codes += values >= cut
    codes[np.isnan(values)] = len(names) - 1
    held = np.bincount(codes, minlength=len(names)) > 0
    kept = tuple(name for name, holds in zip(names, held, strict=True) if holds)
    return (held.cumsum() - 1).astype(codes.dtype)[codes], kept


def _quartiles(values: Floats) -> list[float]:
    """Each is the shortest number that parts the rows as the quartile does, so names are exact."""
    ranked, cuts = np.sort(values), set[float]()
    for quarter in (1, 2, 3) if len(ranked) else ():
        top = ranked[math.ceil((len(ranked) - 1) * quarter / 4)]
        # Nothing lies below the least value, so a quartile that is tied with it moves up.
        place = ranked.searchsorted(top) or ranked.searchsorted(top, "right")
        below, top = ranked[place - 1], ranked[min(place, len(ranked) - 1)]
        near = (
            float(f"{x:.{digits}g}") for digits in range(1, 16) for x in (top, (below + top) / 2)
        )
        cuts.add(next((cut for cut in near if below < cut <= top), float(top)))
    return sorted(cuts)
