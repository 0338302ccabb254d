"""What a tuned threshold can be expected to do on new data.

A threshold tuned on a file flatters itself there. So resample the rows, pick again, and score the
pick on the rows that the resample left out.
"""

import numpy as np

from prgui.core.curves.counts import Assumptions, Counts
from prgui.core.curves.curve import Curve
from prgui.core.decisions.draws import ClusterDraws, RowDraws
from prgui.core.decisions.goal import Goal
from prgui.core.frozen import frozen
from prgui.core.messages import Message
from prgui.core.progress import Progress, silent
from prgui.core.uncertainty.stats import Interval

SEED = 0
FEWEST_RESAMPLES, MOST_RESAMPLES = 20, 200
CELL_BUDGET = 10_000_000


@frozen()
class Outlook:
    """`rates` are the out-of-sample counts as shares of each class.

    `spread` holds the middle 90% of the thresholds that the resamples picked.
    """

    rates: Counts[float]
    spread: Interval
    resamples: int


def has_outlook(goal: Goal) -> bool:
    """Resamples pool rows whose scores lie together, whatever they are worth."""
    return not goal.needs_amounts


def outlook(
    curve: Curve, goal: Goal, assumptions: Assumptions, progress: Progress = silent
) -> Outlook | None:
    """The same answer every time; None when too few resamples can meet the goal."""
    if not curve.has_both_classes:
        return None
    rng = np.random.default_rng(SEED)
    source = ClusterDraws(curve) if curve.clustered else RowDraws(curve)
    resamples = CELL_BUDGET // sum(map(len, source.levels))
    resamples = min(max(resamples, FEWEST_RESAMPLES), MOST_RESAMPLES)
    # A budget without a volume counts the file's rows, not the resample's.
    if curve.has_true_negatives:
        assumptions = Assumptions(assumptions.prevalence, assumptions.volume or curve.total)
    flagged, everything, thresholds, usable = np.zeros(2), np.zeros(2), [], 0
    for resample in range(resamples):
        progress(Message("resampling"), resample / resamples)
        draws = source.draw(rng)
        positives, negatives = (side for side, _ in draws)
        drawn = Curve(positives, negatives, curve.low, pictures=curve.pictures)
        if not drawn.has_both_classes:
            continue
        point = goal.point(drawn, assumptions)
        if point.shortfall:
            continue
        usable += 1
        everything += [left_out.sum() for _, left_out in draws]
        if point.threshold is not None:
            thresholds.append(point.threshold)
            firsts = [levels.searchsorted(curve.turn(point.threshold)) for levels in source.levels]
            flagged += [out[first:].sum() for (_, out), first in zip(draws, firsts, strict=True)]
    if not curve.negatives.total:  # A detector that raised no false alarm.
        everything[1] = 1
    if 2 * usable < resamples or not thresholds or not everything.all():
        return None
    tpr, fpr = (flagged / everything).tolist()
    thresholds.sort()
    tail = len(thresholds) // 20
    spread = thresholds[tail], thresholds[-1 - tail]
    return Outlook(Counts(tpr, fpr, 1 - tpr, 1 - fpr), spread, usable)
