"""A model's scores, sorted by class: the one structure from which every count is read.

A row is flagged when `score >= threshold`. Scores for which lower means positive are negated on
the way in and thresholds on the way out, so that callers see the file's own units. A negated
value is called a *level*.

A detector's curve differs in two ways, both of which begin here. Objects that it never found are
positives that no threshold flags. And no one can count the places where it rightly saw nothing, so
TN is NaN, and with it every figure that needs TN.
"""

import math
import sys
from bisect import bisect_left
from typing import overload

import numpy as np

from prgui.core import parallel
from prgui.core.arrays import Bools, Floats, Ints
from prgui.core.curves.amounts import Amounts
from prgui.core.curves.counts import Assumptions, Counts
from prgui.core.curves.metrics import Metric
from prgui.core.curves.side import Side
from prgui.core.frozen import frozen
from prgui.core.memo import memo

UNFOUND = -math.inf
"""In a detector's rows, the score of an object that no detection found."""


@frozen(eq=False)
class Corners:
    """The distinct levels of the positives, strictest first: the only places where recall rises.

    The two index arrays point at each corner's first flagged row in the two `Side`s.
    """

    levels: Floats
    tp: Floats
    fp: Floats
    positive_index: Ints
    negative_index: Ints


@frozen(eq=False)
class Curve:
    """It is `merged` if each of its rows was made of a whole cluster.

    A detector's curve is of so many `pictures`, and its negatives are the false detections.
    """

    positives: Side
    negatives: Side
    low: bool = False
    amounts: Amounts | None = None
    merged: bool = False
    pictures: int | None = None

    @classmethod
    def of(
        cls,
        labels: Bools,
        scores: Floats,
        weights: Floats | None = None,
        *,
        low: bool = False,
        counted: bool = False,
        clusters: Ints | None = None,
        merged: bool = False,
        pictures: int | None = None,
    ) -> "Curve":
        """There must be a row, no NaN score and no weight of 0. The arrays are left as they are.

        `clusters` are numbers from 0 up. The curve keeps them, so no interval can overlook them.
        """
        levels = -scores if low else scores
        if clusters is not None:
            clusters = _compact(clusters)
        positives, negatives = parallel.both(
            lambda: Side.of(levels, labels, weights, clusters, counted),
            lambda: Side.of(levels, ~labels, weights, clusters, counted),
            size=len(labels),
        )
        return cls(positives, negatives, low, merged=merged, pictures=pictures)

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.positives, self.negatives

    @property
    def total(self) -> float:
        return self.positives.total + self.negatives.total

    @property
    def prevalence(self) -> float:
        return self.positives.total / self.total if self.has_true_negatives else math.nan

    @property
    def has_true_negatives(self) -> bool:
        return self.pictures is None

    @property
    def has_both_classes(self) -> bool:
        """A detector always faces a background, even if it raises no false alarm there."""
        return bool(self.positives.total and (self.negatives.total or self.pictures))

    def can_give(self, metric: Metric) -> bool:
        return self.has_true_negatives or not metric.needs_true_negatives

    @property
    def has_roc(self) -> bool:
        return self.has_both_classes and self.has_true_negatives

    @property
    def unfound(self) -> int:
        """How many positives no threshold flags. They come first in their side."""
        return int(self.positives.levels.searchsorted(UNFOUND, "right")) if self.pictures else 0

    @property
    def scored(self) -> tuple[Floats, Floats]:
        """The levels of each class that some threshold flags."""
        return self.positives.levels[self.unfound :], self.negatives.levels

    def level_at(self, threshold: float | None) -> float:
        """The level from which rows are flagged. None is NaN, which sorts after even +inf."""
        if threshold is None:
            return math.nan
        return max(threshold, -sys.float_info.max) if self.pictures else self.turn(threshold)

    @property
    def weighted(self) -> bool:
        """Whether rows carry weights. A counts table does not: it stands for real rows."""
        return self.positives.squares is not self.positives.weights

    @property
    def clustered(self) -> bool:
        return self.positives.clusters is not None

    @property
    def size(self) -> tuple[int, int]:
        """The number of rows, and of positive ones, whatever they weigh."""
        positives, negatives = (
            len(s.levels) if self.weighted else round(s.total) for s in self.sides
        )
        return positives + negatives, positives

    def factors(self, assumptions: Assumptions) -> tuple[float, float]:
        """What to multiply each class's counts by, to read them under `assumptions`."""
        if assumptions and not self.has_true_negatives:
            return math.nan, math.nan
        return assumptions.factors(self.positives.total, self.negatives.total)

    @overload
    def turn(self, value: float) -> float: ...
    @overload
    def turn(self, value: Floats) -> Floats: ...
    def turn(self, value: float | Floats) -> float | Floats:
        """A threshold as a level, or a level as a threshold."""
        return 0.0 - value if self.low else value

    @memo
    def counts_at(self, threshold: float | None, squared: bool = False) -> Counts[float]:
        """The counts at `threshold`, where None flags nothing; or the sums of squared weights."""
        level = self.level_at(threshold)
        tp, fn = self.positives.split_at(level, squared)
        fp, tn = self.negatives.split_at(level, squared)
        return Counts(tp, fp, fn, tn if self.has_true_negatives else math.nan)

    def counts_along(self, levels: Floats) -> Counts[Floats]:
        tp, fp = (side.weight_from(side.levels.searchsorted(levels)) for side in self.sides)
        return self.completed(tp, fp)

    def completed(self, tp: Floats, fp: Floats) -> Counts[Floats]:
        negatives = self.negatives.total if self.has_true_negatives else math.nan
        return Counts(tp, fp, self.positives.total - tp, negatives - fp)

    @memo
    def corners(self) -> Corners:
        starts = self.positives.run_starts()[bool(self.unfound) :]
        levels = self.positives.levels[starts]
        below = parallel.search(self.negatives.levels, levels)
        tp, fp = self.positives.weight_from(starts), self.negatives.weight_from(below)
        return Corners(levels[::-1], tp[::-1], fp[::-1], starts[::-1], below[::-1])

    @memo
    def past_ties(self) -> Ints:
        """For each corner, the index of the first negative that scores strictly higher."""
        corners, negatives = self.corners(), self.negatives.levels
        index = corners.negative_index.copy()
        if len(negatives):
            tied = negatives.take(index, mode="clip") == corners.levels
            index[tied] = negatives.searchsorted(corners.levels[tied], "right")
        return index

    def all_levels(self) -> Floats:
        """Every distinct level, strictest first. As long as the file, so it is not kept."""
        return np.unique(np.concatenate(self.scored))[::-1]

    def extremes(self) -> tuple[float, float]:
        """The lowest and the highest level; for a detector that saw nothing, full confidence."""
        present = [levels for levels in self.scored if len(levels)] or [np.ones(1)]
        return float(min(s[0] for s in present)), float(max(s[-1] for s in present))

    @property
    def holds_probabilities(self) -> bool:
        lowest, highest = self.extremes()
        return not self.low and lowest >= 0 and highest <= 1

    def neighbour(self, threshold: float, stricter: bool) -> float | None:
        """The nearest observed score on one side of `threshold`, if there is one."""
        level, found = self.turn(threshold), []
        for levels in self.scored:
            index = levels.searchsorted(level, "right" if stricter else "left")
            found += (levels[index:][:1] if stricter else levels[:index][-1:]).tolist()
        return self.turn(min(found) if stricter else max(found)) if found else None

    def settled(self, threshold: float) -> float | None:
        """The observed score that flags the same rows as `threshold`; None if it flags none."""
        level = self.turn(threshold)
        flagged = [levels[levels.searchsorted(level) :] for levels in self.scored]
        first = [float(levels[0]) for levels in flagged if len(levels)]
        return self.turn(min(first)) if first else None

    def stepped(self, threshold: float | None, steps: int) -> float:
        """The observed score so many distinct scores looser (stricter if negative), or the end."""
        current = None if threshold is None else self.settled(threshold)
        if current is None:
            current, steps = self.turn(self.extremes()[1]), max(steps - 1, 0)
        for _ in range(abs(steps)):
            following = self.neighbour(current, stricter=steps < 0)
            current = current if following is None else following
        return current

    def nearest_score(self, value: float) -> float:
        around = (self.settled(value), self.neighbour(value, stricter=False))
        scores = (score for score in around if score is not None)
        return min(scores, key=lambda score: abs(score - value), default=value)

    def nearest_recall(self, recall: float) -> float | None:
        """The strictest threshold among those whose recall is nearest; None with no positives."""
        corners = self.corners()
        rising, wanted = corners.tp, recall * self.positives.total
        # `bisect`, since numpy would copy this reversed view in order to search it.
        after = bisect_left(rising, wanted)
        around = range(max(after - 1, 0), min(after + 1, len(rising)))
        index = min(around, key=lambda i: abs(rising[i] - wanted), default=None)
        return None if index is None else self.turn(float(corners.levels[index]))

    def reaching(self, recall: float) -> float | None:
        """The strictest threshold with at least this recall; None with no positives."""
        corners = self.corners()
        index = bisect_left(corners.tp, (recall - 1e-12) * self.positives.total)
        return self.turn(float(corners.levels[index])) if index < len(corners.tp) else None

    def loosest_within(self, budget: float, factors: tuple[float, float] = (1, 1)) -> float | None:
        """The loosest observed score that flags at most `budget`, each class times its factor."""

        def fits(level: float) -> bool:
            tp, fp = self.positives.split_at(level)[0], self.negatives.split_at(level)[0]
            return tp * factors[0] + fp * factors[1] <= budget

        positives, negatives = self.scored
        place = bisect_left(positives, True, key=fits)
        # Only a negative between the last positive that does not fit and the next can do better.
        start = int(negatives.searchsorted(positives[place - 1])) if place else 0
        stop = int(negatives.searchsorted(positives[place])) if place < len(positives) else None
        between = negatives[start:stop]
        fitting = positives[place:], between[bisect_left(between, True, key=fits) :]
        first = [float(levels[0]) for levels in fitting if len(levels)]
        return self.turn(min(first)) if first else None


def _compact(clusters: Ints) -> Ints:
    """The clusters, numbered so that a table of them is no longer than the rows."""
    if clusters.max() >= len(clusters):
        clusters = np.unique(clusters, return_inverse=True)[1]
    return clusters.astype(np.int32, copy=False)
