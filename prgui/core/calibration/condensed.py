"""The logits of millions of sorted scores, as a few thousand points with the same smooth sums.

Logits are dealt into narrow cells. Two points, a standard deviation either side of a cell's mean,
have its first two moments, so the sum of a smooth function errs only by the cube of the width.
"""

import numpy as np

from prgui.core.arrays import Floats
from prgui.core.curves.side import Side
from prgui.core.frozen import frozen

EDGE = 1e-12
"""Scores are kept so far from 0 and 1, which have no logit."""
PIECE = 1 << 15
"""So many rows are worked on while they are in the cache."""


def logits(scores: Floats) -> Floats:
    odds: Floats = scores.clip(EDGE, 1 - EDGE)
    odds /= 1 - odds
    np.log(odds, out=odds)
    return odds


@frozen()
class Condensed:
    logits: Floats
    weights: Floats

    @classmethod
    def of(cls, side: Side, width: float, squared: bool = False) -> "Condensed":
        """One class, in cells of this `width`, by its weights or by their squares."""
        pieces = [
            _points(side, start, width, squared) for start in range(0, len(side.levels), PIECE)
        ]
        return cls(*np.concatenate([np.empty((2, 0)), *pieces], axis=1))


def _points(side: Side, first: int, width: float, squared: bool) -> Floats:
    values = logits(side.levels[first : first + PIECE])
    cells = np.floor(values * (1 / width))
    starts = np.append(0, np.flatnonzero(cells[1:] != cells[:-1]) + 1)
    bounds, lowest = np.append(starts, len(values)), values[starts]
    values -= lowest.repeat(np.diff(bounds))
    weights = -np.diff(side.weight_from(first + bounds, squared))
    weighed = side.weighed(values, first, squared)
    mean, square = (
        np.add.reduceat(moment, starts) / np.where(weights, weights, 1)
        for moment in (weighed, weighed * values)
    )
    deviation = np.sqrt(np.maximum(square - mean**2, 0))
    points = np.concatenate([lowest + mean - deviation, lowest + mean + deviation])
    return np.stack([points, np.tile(weights / 2, 2)])
