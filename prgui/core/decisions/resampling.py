"""What a tuned threshold can be expected to do on new data.

A threshold tuned on a file flatters itself there. So resample the rows, pick again, and score the
pick on the rows that the resample left out.
"""

import math
from dataclasses import dataclass

import numpy as np

from prgui.core.arrays import Floats, Ints
from prgui.core.curves.counts import Assumptions, Counts
from prgui.core.curves.curve import Curve
from prgui.core.curves.side import Side
from prgui.core.decisions.goal import Goal
from prgui.core.messages import Message
from prgui.core.progress import Progress, silent
from prgui.core.uncertainty.sampling import Sampling
from prgui.core.uncertainty.stats import Interval

SEED = 0
FEWEST_RESAMPLES, MOST_RESAMPLES = 20, 200
CELL_BUDGET = 10_000_000
RANK_CUTS = 4000

# Each row is drawn Poisson(1) times: the plain bootstrap, with rows independent of each other.
_TIMES = np.arange(12)
_CHANCES = np.array([math.exp(-1) / math.factorial(times) for times in _TIMES])


@dataclass(frozen=True)
class Outlook:
    """`rates` are the out-of-sample counts as shares of each class.

    `spread` holds the middle 90% of the thresholds that the resamples picked.
    """

    rates: Counts[float]
    spread: Interval
    resamples: int


@dataclass(frozen=True)
class _Cells:
    """Runs of interchangeable rows in one class: each run's lowest level, size and row weight."""

    levels: Floats
    sizes: Ints
    weights: Floats | float

    @classmethod
    def of(cls, side: Side, starts: Ints, sampling: Sampling) -> "_Cells":
        if sampling.weighted and side.weights is not None:
            return cls(side.levels, np.ones(len(side.levels), int), -np.diff(side.weights))
        # A budget may cut between two corners, so long runs are divided by rank as well.
        by_rank = len(side.levels) - np.geomspace(1, len(side.levels), RANK_CUTS).round().astype(
            int
        )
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


def outlook(
    curve: Curve, goal: Goal, assumptions: Assumptions, progress: Progress = silent
) -> Outlook | None:
    """The same answer every time; None when too few resamples can meet the goal."""
    if not curve.has_both_classes:
        return None
    corners, rng = curve.corners(), np.random.default_rng(SEED)
    sampling = Sampling.of(curve, assumptions)
    cells = (
        _Cells.of(curve.positives, corners.positive_index, sampling),
        _Cells.of(curve.negatives, corners.negative_index, sampling),
    )
    resamples = CELL_BUDGET // sum(len(side.levels) for side in cells)
    resamples = min(max(resamples, FEWEST_RESAMPLES), MOST_RESAMPLES)
    # A budget without a volume counts the file's rows, not the resample's.
    assumptions = Assumptions(assumptions.prevalence, assumptions.volume or curve.total)
    flagged, everything, thresholds, usable = np.zeros(2), np.zeros(2), [], 0
    for resample in range(resamples):
        progress(Message("resampling"), resample / resamples)
        draws = [side.draw(rng) for side in cells]
        positives, negatives = (
            Side.summed(side.levels[drawn > 0], drawn[drawn > 0], counted=True)
            for side, (drawn, _) in zip(cells, draws, strict=True)
        )
        if not (positives.total and negatives.total):
            continue
        point = goal.point(Curve(positives, negatives, curve.low), assumptions)
        if point.shortfall:
            continue
        usable += 1
        everything += [left_out.sum() for _, left_out in draws]
        if point.threshold is not None:
            thresholds.append(point.threshold)
            firsts = [side.levels.searchsorted(curve.turn(point.threshold)) for side in cells]
            flagged += [out[first:].sum() for (_, out), first in zip(draws, firsts, strict=True)]
    if 2 * usable < resamples or not thresholds or not everything.all():
        return None
    tpr, fpr = (flagged / everything).tolist()
    thresholds.sort()
    tail = len(thresholds) // 20
    spread = thresholds[tail], thresholds[-1 - tail]
    return Outlook(Counts(tpr, fpr, 1 - tpr, 1 - fpr), spread, usable)
