"""The clusters of a curve's rows: how many there are, how large, and sums over each."""

from collections.abc import Callable

import numpy as np

from prgui.core import parallel
from prgui.core.arrays import Floats, Ints
from prgui.core.curves.curve import Curve
from prgui.core.memo import memo


def clusters_of(curve: Curve) -> tuple[Ints, Ints]:
    """The cluster of each positive and of each negative, in the order of their levels."""
    positives, negatives = (side.clusters for side in curve.sides)
    if positives is None or negatives is None:
        raise ValueError("the rows are independent")
    return positives, negatives


@memo
def cluster_sizes(curve: Curve) -> tuple[Ints, Ints]:
    """How many positive rows each cluster has, and how many negative ones. Some have neither."""
    sides = clusters_of(curve)
    length = 1 + max(int(clusters.max(initial=0)) for clusters in sides)
    positives, negatives = (np.bincount(clusters, minlength=length) for clusters in sides)
    return positives, negatives


@memo
def clusters_holding(curve: Curve) -> tuple[int, int]:
    """How many clusters hold a positive, and how many a negative."""
    positives, negatives = map(np.count_nonzero, cluster_sizes(curve))
    return int(positives), int(negatives)


def worth(sizes: Ints) -> float:
    """How many clusters of equal size these are worth: (Σm)² / Σm²."""
    return int(sizes.sum()) ** 2 / (int(sizes @ sizes) or 1)


@memo
def clusters_worth(curve: Curve) -> tuple[float, float]:
    """The `worth` of the positives' clusters, and of the negatives'."""
    positives, negatives = map(worth, cluster_sizes(curve))
    return positives, negatives


@memo
def cluster_count(curve: Curve) -> int | None:
    """None if the rows are independent."""
    return int(np.count_nonzero(np.add(*cluster_sizes(curve)))) if curve.clustered else None


def cluster_sums(curve: Curve, *of_classes: Callable[[slice], Floats]) -> Floats:
    """Each cluster's sum of a value that its rows have.

    For each class, a function gives the values of a slice of its `Side`. Slices are worked on side
    by side but added in order, so the sums do not depend on the number of threads.
    """
    sums = np.zeros(len(cluster_sizes(curve)[0]))
    for clusters, of_rows in zip(clusters_of(curve), of_classes, strict=True):
        if len(clusters) < parallel.WORTH_A_THREAD:
            np.add.at(sums, clusters, of_rows(slice(None)))
            continue
        pieces = parallel.runs(slice(0, len(clusters)), parallel.PIECE)
        for rows, values in parallel.ahead(of_rows, pieces):
            np.add.at(sums, clusters[rows], values)
    return sums
