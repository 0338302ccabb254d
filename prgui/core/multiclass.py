"""What a model's classes say together: their averages, and which is taken for which."""

import math
from collections.abc import Sequence

import numpy as np

from prgui.core.analysis import Analysis, Entry
from prgui.core.arrays import Bools, Floats, Ints, dot
from prgui.core.curves.areas import average_precision
from prgui.core.curves.curve import Curve
from prgui.core.data.predictions import Predictions
from prgui.core.frozen import frozen
from prgui.core.memo import memo

Classes = tuple[Predictions, ...]


@frozen(eq=False)
class Confusion:
    """Each row's `true` class and the one with its `highest` score, as places in `scored`.

    The place after the last stands for any class that has no score; `unscored` are the true ones
    among those. Of classes that tie for the highest score, the first has it.
    """

    scored: tuple[str, ...]
    unscored: tuple[str, ...]
    true: Ints
    highest: Ints
    counts: Floats
    """The weight of the rows, by true class down and by highest class across."""

    @property
    def accuracy(self) -> float:
        return float(self.counts.diagonal()[: len(self.scored)].sum() / self.counts.sum())

    @memo
    def shares(self) -> Floats:
        """Each count as a share of its true class; 0 for a class that never occurs."""
        totals = self.counts.sum(axis=1, keepdims=True)
        return self.counts / np.where(totals > 0, totals, 1)

    @memo
    def commonest(self, most: int) -> list[tuple[int, int]]:
        """The cells off the diagonal that hold the most, the fullest first."""
        down, across = np.nonzero(self.counts)
        down, across = down[down != across], across[down != across]
        order = np.argsort(-self.counts[down, across], kind="stable")[:most]
        return list(zip(down[order].tolist(), across[order].tolist(), strict=True))

    def rows_in(self, true: int, highest: int) -> Bools:
        found: Bools = (self.true == true) & (self.highest == highest)
        return found


@frozen()
class Overall:
    """`confusion` is None unless each row has one true class."""

    weighted_ap: float
    micro_ap: float
    confusion: Confusion | None


def siblings(analysis: Analysis, entry: Entry) -> tuple[Entry, ...]:
    """All the classes of the entry's model."""
    return next(model for model in analysis.models if model.id == entry.model).entries()


def classes_of(entries: Sequence[Entry]) -> Classes:
    return tuple(entry.predictions for entry in entries)


def can_confuse(classes: Classes) -> bool:
    """Whether they are classes of one label, with scores that can be set against each other."""
    kinds = {(own.score.label, own.score.low, own.rows) for own in classes}
    return len(classes) > 1 and len(kinds) == 1


def confusion(classes: Classes) -> Confusion | None:
    return _confusion(classes[0], classes[1:]) if can_confuse(classes) else None


def overall(classes: Classes, prevalence: float | None) -> Overall:
    """An assumed prevalence is every class's, so it leaves none to weigh or pool them by."""
    if prevalence is not None:
        return Overall(math.nan, math.nan, confusion(classes))
    first, *others = curves = [own.curve() for own in classes]
    return Overall(_weighted_ap(curves), _micro_ap(first, tuple(others)), confusion(classes))


def _weighted_ap(curves: Sequence[Curve]) -> float:
    occurring = [curve for curve in curves if curve.positives.total]
    total = sum(curve.positives.total for curve in occurring)
    weighed = sum(average_precision(curve, None) * curve.positives.total for curve in occurring)
    return weighed / total if total else math.nan


@memo
def _micro_ap(first: Curve, others: tuple[Curve, ...]) -> float:
    """The AP of all the classes' scores in one ranking. Only the positives are pooled."""
    curves = first, *others
    total = sum(curve.positives.total for curve in curves)
    if not total or any(curve.low != first.low for curve in others):
        return math.nan
    corners = [curve.corners() for curve in curves]
    levels, places = np.unique(np.concatenate([c.levels for c in corners]), return_inverse=True)
    caught = np.bincount(places, np.concatenate([np.diff(c.tp, prepend=0) for c in corners]))
    tp = np.cumsum(caught[::-1])[::-1]
    flagged = tp.astype(float)
    for negatives in (curve.negatives for curve in curves):
        flagged += negatives.weight_from(negatives.levels.searchsorted(levels))
    return min(dot(caught.astype(float), tp / flagged) / total, 1.0)


@memo
def _confusion(first: Predictions, others: Classes) -> Confusion | None:
    classes = first, *others
    rest, turn = len(classes), first.curve().turn
    true, highest = (
        np.full(len(first.labels), rest, np.int32),
        np.zeros(len(first.labels), np.int32),
    )
    best = np.array(turn(first.scores))
    for place, own in enumerate(classes):
        if (true[own.labels] != rest).any():  # A cluster that is judged whole may have several.
            return None
        true[own.labels] = place
        levels = turn(own.scores)
        np.putmask(highest, levels > best, place)
        np.maximum(best, levels, out=best)
    if first.score.derivation == "top_class":
        # Only the winner stands above the others. Where none does, it was a class without a score.
        highest[best == np.minimum(turn(first.scores), turn(others[0].scores))] = rest
    size = 1 + max(rest - 1, int(true.max()), int(highest.max()))
    counts = np.bincount(true.astype(np.int64) * size + highest, first.rows.weights, size * size)
    scored = tuple(str(own.score.class_name) for own in classes)
    unscored = _unscored(first) if true.max() == rest and highest.max() < rest else ()
    return Confusion(scored, unscored, true, highest, counts.reshape(size, size).astype(float))


def _unscored(predictions: Predictions) -> tuple[str, ...]:
    remarks = (r.message for r in predictions.source.remarks if r.code == "class_without_score")
    return next((names for m in remarks for _key, names in m.args if isinstance(names, tuple)), ())
