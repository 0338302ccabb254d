"""Putting rows in the order of their scores, exactly, at little more than the cost of a sort.

Sorting plain numbers is several times quicker than `np.argsort`. So each row becomes one integer
*key*: the leading bits of its level, then its index. Sorted keys order all but close neighbours,
which are put right afterwards, piece by piece, while they are in the cache.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from prgui.core import parallel
from prgui.core.arrays import Bools, Floats, Ints

FEW_ROWS = 1 << 15
"""Below this, `np.argsort` is as quick."""
LONG_RUN = 1 << 8
"""From this length, a run of ties is worth a call to sort it alone."""


def in_order(
    levels: Floats, wanted: Bools, *columns: NDArray[Any] | None
) -> tuple[Floats, list[Any]]:
    """The `wanted` levels, ascending, and the same rows of each column. A column may be None."""
    if np.count_nonzero(wanted) < FEW_ROWS:
        index = np.flatnonzero(wanted)
        index = index[levels[index].argsort()]
        return levels[index], [None if column is None else column[index] for column in columns]

    # `take` would copy the whole of a strided array for every piece.
    levels = np.ascontiguousarray(levels)
    sources = [None if column is None else np.ascontiguousarray(column) for column in columns]
    index_bits = (1 << len(levels).bit_length()) - 1
    keys = parallel.sorted_from(lambda rows: _keys(levels, wanted, rows, index_bits), wanted)
    ascending = keys.view(np.float64)  # New memory is dear, so the levels replace their keys.
    results = [None if source is None else np.empty(len(keys), source.dtype) for source in sources]

    def gather(piece: slice) -> None:
        index, leading = keys[piece] & index_bits, keys[piece] & ~index_bits
        # No index wraps: it is the mode in which `take` writes straight to `out`.
        levels.take(index, out=ascending[piece], mode="wrap")
        _mend(ascending[piece], index, leading)
        for source, result in zip(sources, results, strict=True):
            if source is not None and result is not None:
                source.take(index, out=result[piece], mode="wrap")

    parallel.side_by_side(gather, parallel.cut_at(keys, keys[:: parallel.PIECE] & ~index_bits))
    return ascending, results


def _keys(levels: Floats, wanted: Bools, rows: slice, index_bits: int) -> Ints:
    index = np.flatnonzero(wanted[rows])
    keys = levels[rows].take(index).view(np.int64)
    # From sign and magnitude to two's complement, in which -0.0 and 0.0 are one.
    signs = keys >> 63
    keys &= np.iinfo(np.int64).max
    keys ^= signs
    keys -= signs
    keys &= ~index_bits
    keys |= index * rows.step + rows.start
    return keys


def _mend(levels: Floats, index: Ints, leading: Ints) -> None:
    """Sort `levels`, and `index` with it, in place. Only those with equal `leading` bits move."""
    if not (levels[1:] < levels[:-1]).any():
        return
    follows = np.concatenate([[False], leading[1:] == leading[:-1], [False]])
    close = np.flatnonzero(follows[:-1] | follows[1:])
    moved = close[levels[close].argsort(kind="stable")]
    levels[close], index[close] = levels[moved], index[moved]


def order_ties(ascending: Floats, weights: Floats) -> None:
    """Sort the weights of equal levels, in place, so that no trace of the rows' order is left."""
    parallel.side_by_side(
        lambda piece: _sort_runs(ascending[piece], weights[piece]),
        parallel.cut_at(ascending, ascending[:: parallel.PIECE]),
    )


def _sort_runs(ascending: Floats, weights: Floats) -> None:
    same = ascending[1:] == ascending[:-1]
    if not (same.any() and (same & (weights[1:] < weights[:-1])).any()):
        return
    starts, lasts = np.flatnonzero(np.diff(same, prepend=False, append=False)).reshape(-1, 2).T
    lengths = lasts - starts + 1
    long = lengths >= LONG_RUN
    for start, last in zip(starts[long], lasts[long], strict=True):
        weights[start : last + 1].sort()
    # The short runs of one length are sorted together, as the rows of a table.
    for length in np.flatnonzero(np.bincount(lengths[~long])).tolist():
        table = np.lib.stride_tricks.sliding_window_view(weights, length, writeable=True)
        runs = starts.compress(lengths == length)
        table[runs] = np.sort(table[runs])
