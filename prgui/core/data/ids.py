"""Numbering ids, and matching those of two files, which may spell them a little differently."""

import numpy as np
from numpy.typing import NDArray

from prgui.core.arrays import Bools, Ids, Ints
from prgui.core.frozen import frozen

PARTS = b"\x1f"
"""Stands between the parts of an id that several columns make."""


def shown(id: object) -> str:
    return id.replace(PARTS, b", ").decode(errors="replace") if isinstance(id, bytes) else str(id)


def as_text(ids: Ids) -> Ids:
    if ids.dtype.kind != "i":
        return ids
    return ids.astype(f"S{max(len(str(end)) for end in (ids.min(), ids.max()))}")


def repeated(ids: Ids) -> tuple[int, int] | None:
    """The places of an id that stands twice, if one does."""
    order = ids.argsort(kind="stable")
    twice = np.flatnonzero(ids[order[1:]] == ids[order[:-1]])
    return (int(order[twice[0]]), int(order[twice[0] + 1])) if len(twice) else None


@frozen()
class IdMatch:
    """For each of one file's ids, the `index` of the other's, where it is `found` there.

    It is `loose` if that took dropping file suffixes, leading zeros or `.0`.
    """

    index: Ints
    found: Bools
    loose: bool = False


def match(own: Ids, theirs: Ids) -> IdMatch:
    """Ids are loosened only where that matches more of them, and keeps each file's apart."""
    exact = _exact(own, theirs)
    if exact.found.all() or own.dtype.kind == theirs.dtype.kind == "i":
        return exact
    pairs = [(ids, _loosened(ids)) for ids in (own, theirs)]
    loose = _exact(pairs[0][1], pairs[1][1])
    better = loose.found.sum() > max(exact.found.sum(), min(len(own), len(theirs)) / 2)
    if better and all(len(np.unique(before)) == len(np.unique(after)) for before, after in pairs):
        return IdMatch(loose.index, loose.found, loose=True)
    return exact


def _exact(own: Ids, theirs: Ids) -> IdMatch:
    if own.dtype.kind != theirs.dtype.kind:
        own, theirs = as_text(own), as_text(theirs)
    order = theirs.argsort(kind="stable")
    index = order[theirs[order].searchsorted(own).clip(max=len(theirs) - 1)]
    return IdMatch(index, theirs[index] == own)


def _loosened(ids: Ids) -> Ids:
    text = as_text(ids)
    stem, dot, suffix = np.strings.rpartition(text, b".")
    length = np.strings.str_len(suffix)
    of_a_file = np.strings.isalnum(suffix) & ~np.strings.isdigit(suffix) & (length <= 5)
    text = np.where((dot == b".") & (of_a_file | (suffix == b"0")), stem, text)
    number = np.strings.zfill(np.strings.lstrip(text, b"0"), 1)
    return np.where(np.strings.isdigit(text), number, text)


def numbered(ids: Ids) -> Ints:
    """Each id's place among the distinct ones, as `np.unique` gives it, but without sorting all."""
    if ids.dtype.kind == "i" and int(ids.max()) - int(ids.min()) < 4 * len(ids):
        offsets = ids - ids.min()
        occurs = np.zeros(offsets.max() + 1, bool)
        occurs[offsets] = True
        places: Ints = (occurs.cumsum() - 1)[offsets]
        return places
    if ids.dtype.kind == "i":
        words = (ids.astype(np.int64).view(np.uint64) ^ np.uint64(1 << 63))[None]
    elif ids.dtype.kind == "S":
        padded = ids.astype(f"S{-(-ids.itemsize // 8) * 8}")
        words = padded.view(">u8").reshape(len(ids), -1).T.astype(np.uint64, order="C")
    else:
        return np.unique(ids, return_inverse=True)[1]
    twins = _twins(words)
    distinct = np.flatnonzero(twins == np.arange(len(ids)))
    places = np.empty(len(ids), np.intp)
    places[distinct[np.lexsort(words[::-1, distinct])]] = np.arange(len(distinct))
    return places[twins]


def _twins(words: NDArray[np.uint64], salt: int = 0) -> Ints:
    """For each column, the one that stands for all its equals. Those that collide try again."""
    count = words.shape[1]
    bits, hashes = min(count.bit_length() + 1, 23), np.full(count, salt, np.uint64)
    for word in words:
        hashes ^= word
        for _ in range(2):
            hashes ^= hashes >> np.uint64(32)
            hashes *= np.uint64(0x9E3779B97F4A7C15)
    slots, table = (hashes >> np.uint64(64 - bits)).view(np.int64), np.empty(1 << bits, np.intp)
    table[slots] = np.arange(count)
    twins: Ints = table[slots]
    collided = np.flatnonzero(np.logical_or.reduce([word[twins] != word for word in words]))
    if len(collided):
        twins[collided] = collided[_twins(words[:, collided], salt + 1)]
    return twins
