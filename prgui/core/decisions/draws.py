"""Resamples of a curve's rows: one by one, or in whole clusters.

Each row, or cluster, is drawn Poisson(1) times, independently of the others.
"""

from __future__ import annotations  # Or naming `np.random` would import it.

import math

import numpy as np

from prgui.core.arrays import Floats, Ints
from prgui.core.curves.clusters import cluster_sizes, clusters_of
from prgui.core.curves.curve import Curve
from prgui.core.curves.side import Side
from prgui.core.frozen import frozen

RANK_CUTS = 4000

_TIMES = np.arange(12)
_CHANCES = np.array([math.exp(-1) / math.factorial(times) for times in _TIMES])

Draw = tuple[Side, Floats]
"""One class of a resample; and the weight that it leaves out at each of the draws' `levels`."""


@frozen()
class _Cells:
    """Runs of interchangeable rows in one class: each run's lowest level, size and row weight."""

    levels: Floats
    sizes: Ints
    weights: Floats | float

    @classmethod
    def of(cls, side: Side, starts: Ints, weighted: bool) -> _Cells:
        if weighted and side.weights is not None:
            return cls(side.levels, np.ones(len(side.levels), int), -np.diff(side.weights))
        # A budget may cut between two corners, so long runs are divided by rank as well.
        ranks = np.geomspace(1, len(side.levels), RANK_CUTS).round().astype(int)
        by_rank = len(side.levels) - ranks
        begins = np.zeros(len(side.levels) + 1, bool)
        begins[starts] = begins[side.levels.searchsorted(side.levels[by_rank])] = True
        starts = np.flatnonzero(begins[:-1])
        sizes = -np.diff(side.weight_from(starts), append=0)
        return cls(side.levels[starts], sizes.round().astype(int), 1.0)

    def draw(self, rng: np.random.Generator) -> tuple[Floats, Floats]:
        """The weight that one resample draws from each cell, and the weight that it leaves out."""
        drawn = rng.poisson(1.0, len(self.sizes))
        left_out = (drawn == 0).astype(float)
        several = np.flatnonzero(self.sizes > 1)
        rows_by_times = rng.multinomial(self.sizes[several], _CHANCES)
        drawn[several], left_out[several] = rows_by_times @ _TIMES, rows_by_times[:, 0]
        return drawn.astype(np.float64) * self.weights, left_out * self.weights


class RowDraws:
    def __init__(self, curve: Curve) -> None:
        corners = curve.corners()
        self._cells = (
            _Cells.of(curve.positives, corners.positive_index, curve.weighted),
            _Cells.of(curve.negatives, corners.negative_index, curve.weighted),
        )
        self.levels = [cells.levels for cells in self._cells]

    def draw(self, rng: np.random.Generator) -> list[Draw]:
        draws = []
        for cells in self._cells:
            drawn, left_out = cells.draw(rng)
            side = Side.summed(cells.levels[drawn > 0], drawn[drawn > 0], counted=True)
            draws.append((side, left_out))
        return draws


class ClusterDraws:
    """A cluster that is drawn twice becomes two clusters, as a guarantee must count them."""

    def __init__(self, curve: Curve) -> None:
        self._curve = curve
        self.levels = [side.levels for side in curve.sides]

    def draw(self, rng: np.random.Generator) -> list[Draw]:
        curve, draws = self._curve, []
        times = rng.poisson(1.0, len(cluster_sizes(curve)[0])).astype(np.int32)
        for side, clusters in zip(curve.sides, clusters_of(curve), strict=True):
            copies = times[clusters]
            rows = np.repeat(np.arange(len(copies)), copies)
            if side.weights is None:
                offsets = times.cumsum()[clusters] - copies.cumsum()
                drawn = Side(side.levels[rows], clusters=offsets[rows] + np.arange(len(rows)))
                draws.append((drawn, (copies == 0).astype(float)))
            else:
                weights = -np.diff(side.weights)
                drawn = Side.summed(side.levels[rows], weights[rows], counted=True)
                draws.append((drawn, (copies == 0) * weights))
        return draws
