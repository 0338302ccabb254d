"""The confusion counts of the clusters at any threshold, without a pass over rows or clusters.

A variance needs only the sums, over the clusters, of the products of their counts. Flagging one
more row changes those by what its cluster's counts were just before, so they are running sums.
Clusters that can be a large share of a metric's rows are also *listed*, each with its own counts.
"""

from typing import Any

import numpy as np

from prgui.core import parallel
from prgui.core.arrays import Bools, Floats, Ints
from prgui.core.curves.clusters import cluster_sizes, clusters_of
from prgui.core.curves.curve import Curve
from prgui.core.frozen import frozen
from prgui.core.memo import memo

LISTED = 1024
"""So many of the largest clusters are listed, and those of so many rows at each end of a class."""
BLOCK = 1024
PLACE_BITS = 32

_CELLS = np.array([[1, 0, 0, 0], [0, 1, 0, 0], [-1, 0, 1, 0], [0, -1, 0, 1]])
"""Turns (tp, fp, positives, negatives) into (tp, fp, fn, tn)."""


@frozen()
class Tally:
    """The clusters' counts at one threshold, in the order tp, fp, fn, tn.

    `listed` has a column for each listed cluster. `products[i, j]` is the sum, over all the other
    clusters, of count i times count j.
    """

    listed: Floats
    products: Floats


@memo
def tally_at(curve: Curve, threshold: float | None) -> Tally:
    """The rows must be clustered, and have no weights."""
    counts, ledger = curve.counts_at(threshold), _ledger(curve)
    flagged = int(counts.tp), int(counts.fp)
    listed = ledger.listing.counts(sum(flagged))
    if ledger.lists_all:
        return Tally(listed, np.zeros((4, 4)))
    products = ledger.unflagged.copy()
    for cell, (running, rows) in enumerate(zip(ledger.running, flagged, strict=True)):
        before = running.first(rows)
        products[cell] += before
        products[:, cell] += before
        products[cell, cell] += rows
    # Whole numbers, so the order of adding is no matter. Without the copy, BLAS is far slower.
    return Tally(listed, _CELLS @ products @ _CELLS.T - listed @ listed.copy().T)


@frozen()
class _Running:
    """Sums of the first so many columns of `steps`. They are kept by block, to save memory."""

    steps: Ints
    blocks: Ints

    @classmethod
    def of(cls, by_row: Ints) -> "_Running":
        steps = np.ascontiguousarray(by_row.T)
        whole = steps.shape[1] // BLOCK
        sums = steps[:, : whole * BLOCK].reshape(len(steps), whole, BLOCK).sum(2, np.int64)
        return cls(steps, np.pad(sums.cumsum(1), ((0, 0), (1, 0))))

    def first(self, columns: int) -> Ints:
        block = columns // BLOCK
        rest = self.steps[:, block * BLOCK : columns].sum(1, np.int64)
        sums: Ints = self.blocks[:, block] + rest
        return sums


@frozen()
class _Listing:
    """The listed clusters' rows, as sorted keys. `caught[i]` counts the positives before key i."""

    keys: Ints
    caught: Ints
    lowest_keys: Ints
    starts: Ints
    caught_before: Ints
    sizes: Ints

    @classmethod
    def of(cls, keys: Ints, clusters: Ints, sizes: Ints) -> "_Listing":
        lowest = clusters << PLACE_BITS
        caught = np.append(0, np.cumsum(keys & 1))
        starts = keys.searchsorted(lowest)
        return cls(keys, caught, lowest, starts, caught[starts], np.ascontiguousarray(sizes))

    def counts(self, flagged: int) -> Floats:
        """(tp, fp, fn, tn) of each, when the first so many rows are flagged."""
        stops = self.keys.searchsorted(self.lowest_keys + 2 * flagged)
        cells = np.empty((4, len(stops)))
        cells[0] = tp = self.caught.take(stops) - self.caught_before
        cells[1] = stops - self.starts - tp
        np.subtract(self.sizes, cells[:2], out=cells[2:])
        return cells


@frozen()
class _Ledger:
    """All in terms of (tp, fp, positives, negatives).

    `unflagged` is the sums of products while nothing is flagged. `running` has, for the rows of
    each class, strictest first, the counts of the row's cluster just before it is flagged.
    """

    unflagged: Ints
    running: tuple[_Running, ...]
    listing: _Listing
    lists_all: bool


@memo
def _ledger(curve: Curve) -> _Ledger:
    sizes = np.stack(cluster_sizes(curve))
    rows = sizes.sum(0)
    labels, keys = _keys(curve)
    steps = _steps(keys, sizes, np.min_scalar_type(rows.max()))
    running = parallel.both(
        lambda: _Running.of(steps.compress(labels, axis=0)),
        lambda: _Running.of(steps.compress(~labels, axis=0)),
        size=len(keys),
    )
    listed = _listed(curve, rows)
    return _Ledger(
        np.pad(sizes @ sizes.T, (2, 0)),
        running,
        _Listing.of(keys[np.repeat(listed, rows)], np.flatnonzero(listed), sizes[:, listed]),
        not rows[~listed].any(),
    )


def _steps(keys: Ints, sizes: Ints, small: np.dtype[Any]) -> Ints:
    """For each row, strictest first, its cluster's four counts just before it is flagged."""
    earlier = sizes.cumsum(1) - sizes
    # Sums in so small a type wrap round, but their differences within a cluster are right.
    of_clusters = np.vstack([-earlier, sizes]).T.astype(small, order="C")
    steps = np.empty((len(keys), 4), small)
    together = np.dtype((np.void, steps[0].nbytes))  # One scattered write a row, and not four.

    def fill(piece: slice) -> None:
        clusters, positive = keys[piece] >> PLACE_BITS, keys[piece] & 1
        caught = earlier[0, clusters[0]] + positive.cumsum() - positive
        counts = of_clusters.take(clusters, axis=0)
        counts[:, 0] += caught.astype(small)
        counts[:, 1] += (np.arange(piece.start, piece.stop) - caught).astype(small)
        places = (keys[piece] & ((1 << PLACE_BITS) - 1)) >> 1
        steps.view(together).ravel()[places] = counts.view(together).ravel()

    firsts = keys[:: parallel.PIECE] >> PLACE_BITS << PLACE_BITS
    parallel.side_by_side(fill, parallel.cut_at(keys, firsts))
    return steps


def _keys(curve: Curve) -> tuple[Bools, Ints]:
    """The labels, strictest row first; and sorted keys of each row's cluster, place and label."""
    positives, negatives = clusters_of(curve)
    below = parallel.search(curve.negatives.levels, curve.positives.levels)
    labels = np.zeros(len(positives) + len(negatives), bool)
    labels[below + np.arange(len(below))] = True
    labels = labels[::-1].copy()
    keys = np.empty(len(labels), np.int64)
    keys[labels], keys[~labels] = positives[::-1], negatives[::-1]
    keys <<= PLACE_BITS
    keys |= np.arange(0, 2 * len(keys), 2, dtype=np.uint32) | labels
    parallel.sort(keys)
    return labels, keys


def _listed(curve: Curve, rows: Ints) -> Bools:
    listed = np.zeros(len(rows), bool)
    listed[rows.argsort()[-LISTED:]] = True
    for clusters in clusters_of(curve):
        listed[clusters[:LISTED]] = listed[clusters[-LISTED:]] = True
    return listed
