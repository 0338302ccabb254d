"""How alike the rows of one cluster are, and so how much less they tell than independent ones."""

import numpy as np

from prgui.core.curves.clusters import worth
from prgui.core.curves.curve import Curve
from prgui.core.curves.side import Side
from prgui.core.curves.tally import tally_at


def typical_cluster(side: Side) -> float:
    """How many rows there are in the cluster of an average row."""
    if side.clusters is None or not len(side.clusters):
        return 1.0
    return len(side.clusters) / worth(np.bincount(side.clusters))


def correlation(curve: Curve, threshold: float | None, side: int) -> float:
    """The intraclass correlation of being flagged, among the positives (0) or the negatives (1)."""
    if not curve.clustered:
        return 0.0
    tally, counts, cells = tally_at(curve, threshold), curve.counts_at(threshold), [side, side + 2]
    listed = tally.listed[cells]
    products = tally.products[np.ix_(cells, cells)] + listed @ listed.T
    rows, flagged = curve.sides[side].total, (counts.tp, counts.fp)[side]
    if not 0 < flagged < rows < products.sum():
        return 0.0
    share = flagged / rows
    residual = np.array([1 - share, -share])
    spread = residual @ products @ residual / (share * (1 - share))
    return float(np.clip((spread - rows) / (products.sum() - rows), 0, 1))
