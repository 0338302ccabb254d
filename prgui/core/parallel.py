"""Running numpy work side by side. Sorting, searching and copying all release the GIL."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import TypeVar

import numpy as np

from prgui.core.arrays import Floats, Ints

Item = TypeVar("Item")
Result = TypeVar("Result")

THREADS = min(os.cpu_count() or 1, 8)
WORTH_A_THREAD = 1 << 17
KEYS_AT_A_TIME = 1 << 11


def side_by_side(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    if len(items) < 2:
        return [work(item) for item in items]
    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(work, items))


def shares(length: int) -> list[slice]:
    """`length` items divided among as many threads as they are worth."""
    count = max(1, min(THREADS, length // WORTH_A_THREAD))
    return [slice(*ends) for ends in pairwise(length * i // count for i in range(count + 1))]


def sort(values: Floats, threads: int = THREADS) -> None:
    """Sort in place: part the values at their median, then sort both halves at once."""
    if threads < 2 or len(values) < 2 * WORTH_A_THREAD:
        values.sort()
        return
    middle = len(values) // 2
    values.partition(middle)
    side_by_side(lambda half: sort(half, threads // 2), [values[:middle], values[middle:]])


def argsort(values: Floats) -> Ints:
    """`np.argsort` at little more than the cost of a plain sort.

    Each value carries its index in its lowest bits. That orders all but close neighbours, and a
    merge sort puts those right in about one pass.
    """
    if len(values) < WORTH_A_THREAD:
        return values.argsort()
    index_bits = (1 << len(values).bit_length()) - 1
    tagged = np.clip(values, -1e308, 1e308)  # With more bits set, infinity would be NaN.
    bits = tagged.view(np.int64)
    bits &= ~index_bits
    bits |= np.arange(len(values))
    sort(tagged)
    bits &= index_bits
    return bits[values[bits].argsort(kind="stable")]


def search(ascending: Floats, keys: Floats) -> Ints:
    """`np.searchsorted` for ascending keys. Each run of them searches only its own stretch."""
    places = np.empty(len(keys), np.intp)

    def find(share: slice) -> None:
        for start in range(share.start, share.stop, KEYS_AT_A_TIME):
            run = slice(start, min(start + KEYS_AT_A_TIME, share.stop))
            first, last = ascending.searchsorted([keys[run.start], keys[run.stop - 1]])
            places[run] = first + ascending[first:last].searchsorted(keys[run])

    side_by_side(find, shares(len(keys)))
    return places
