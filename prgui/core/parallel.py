"""Running numpy work side by side. Sorting, searching and copying all release the GIL."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import pairwise
from threading import Lock
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from prgui.core.arrays import Bools, Floats, Ints

Item = TypeVar("Item")
Result = TypeVar("Result")
Number = TypeVar("Number", bound=np.number[Any])

THREADS = min(os.cpu_count() or 1, 8)
WORTH_A_THREAD = 1 << 17
PIECE = 1 << 17
KEYS_AT_A_TIME = 1 << 15
STRETCH = 1 << 6
SAMPLE_STRIDE = 1009


def side_by_side(
    work: Callable[[Item], Result], items: Sequence[Item], size: int = WORTH_A_THREAD
) -> list[Result]:
    """Each item's result. If they come to only `size` rows, it may not be worth a thread."""
    if len(items) < 2 or size < WORTH_A_THREAD:
        return [work(item) for item in items]
    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(work, items))


def ahead(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[tuple[Item, Result]]:
    """Each item with its result, in order, while the next few are worked on."""
    waiting: deque[tuple[Item, Future[Result]]] = deque()
    pool = ThreadPoolExecutor(THREADS)
    try:
        for item in items:
            waiting.append((item, pool.submit(work, item)))
            if len(waiting) > 2 * THREADS:
                first, future = waiting.popleft()
                yield first, future.result()
        for item, future in waiting:
            yield item, future.result()
        pool.shutdown()
    finally:
        # Left half-way, this may be run by the garbage collector, inside any lock. Waiting for a
        # thread there can deadlock.
        pool.shutdown(wait=False, cancel_futures=True)


def both(first: Callable[[], Item], second: Callable[[], Result], size: int) -> tuple[Item, Result]:
    """The results of two pieces of work on `size` rows: at once, if that is worth a thread."""
    if size < WORTH_A_THREAD:
        return first(), second()
    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(second)
        return first(), other.result()


def shares(length: int) -> list[slice]:
    """`length` items divided among as many threads as they are worth."""
    count = max(1, min(THREADS, length // WORTH_A_THREAD))
    return [slice(*ends) for ends in pairwise(length * i // count for i in range(count + 1))]


def cut_at(ascending: NDArray[Number], firsts: NDArray[Number]) -> list[slice]:
    """Slices that cover the array, cut where each of `firsts` would first stand."""
    cuts = sorted({0, *ascending.searchsorted(firsts).tolist(), len(ascending)})
    return [slice(*ends) for ends in pairwise(cuts)]


def sort(values: NDArray[Number], threads: int = THREADS) -> None:
    """Sort in place: part the values at their median, then sort both halves at once."""
    if threads < 2 or len(values) < 2 * WORTH_A_THREAD:
        values.sort()
        return
    middle = len(values) // 2
    values.partition(middle)
    side_by_side(lambda half: sort(half, threads // 2), [values[:middle], values[middle:]])


def sorted_where(values: Floats, wanted: Bools) -> Floats:
    """`np.sort(values[wanted])`, with no step left to one thread alone."""
    # A mask copies long runs quickly, and `compress` scattered rows.
    if np.count_nonzero(wanted) > 0.8 * len(values):
        return sorted_from(lambda rows: values[rows][wanted[rows]], wanted)
    return sorted_from(lambda rows: values[rows].compress(wanted[rows]), wanted)


def sorted_from(make: Callable[[slice], NDArray[Number]], wanted: Bools) -> NDArray[Number]:
    """One number for each `wanted` row, sorted. `make` gives those of a slice, in a new array.

    Piece by piece, while it is in the cache, the numbers below a pivot go to the front of the
    result and the others to the back. The two parts are then sorted at once.
    """
    length = int(np.count_nonzero(wanted))
    if length < 8 * WORTH_A_THREAD or not len(sample := make(slice(0, None, SAMPLE_STRIDE))):
        result = make(slice(0, None, 1))
        result.sort()
        return result
    pivot, result = np.sort(sample)[len(sample) // 2], np.empty(length, sample.dtype)
    front, back, turn = 0, length, Lock()

    def deal(share: slice) -> None:
        nonlocal front, back
        for rows in runs(share, PIECE):
            piece = make(rows)
            below = int(np.count_nonzero(piece < pivot))
            if 0 < below < len(piece):
                piece.partition(below)
            with turn:
                low, front = slice(front, front + below), front + below
                high, back = slice(back - len(piece) + below, back), back - len(piece) + below
            result[low], result[high] = piece[:below], piece[below:]

    side_by_side(deal, shares(len(wanted)))
    side_by_side(lambda part: sort(part, THREADS // 2), [result[:front], result[front:]])
    return result


def runs(share: slice, length: int) -> Iterator[slice]:
    for start in range(share.start, share.stop, length):
        yield slice(start, min(start + length, share.stop), 1)


def search(ascending: Floats, keys: Floats) -> Ints:
    """`np.searchsorted` for ascending keys, in about half the time."""
    if min(len(keys), len(ascending)) < KEYS_AT_A_TIME:
        return ascending.searchsorted(keys)
    places = np.empty(len(keys), np.intp)

    def find(share: slice) -> None:
        for run in runs(share, KEYS_AT_A_TIME):
            places[run] = _search_together(ascending, keys[run])

    side_by_side(find, shares(len(keys)))
    return places


def _search_together(ascending: Floats, keys: Floats) -> Ints:
    """Deal the keys out to short stretches, then halve all those at once, without a branch."""
    first, last = ascending.searchsorted([keys[0], keys[-1]])
    ends = ascending[first + STRETCH - 1 : last : STRETCH]
    counts = np.diff(keys.searchsorted(ends, "right"), prepend=0, append=len(keys))
    places = np.repeat(first + STRETCH * np.arange(len(counts)), counts)
    step = STRETCH
    while step := step // 2:
        places += step * (ascending[step - 1 :].take(places, mode="clip") < keys)
    return places.clip(max=last)
