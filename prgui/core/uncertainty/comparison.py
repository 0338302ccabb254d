"""Tests of the differences in AP and ROC AUC between models.

Models that were scored on the same rows are paired, and those that each lack some of them are
paired on the rest. Detectors on one truth are paired by picture. For the others, the variances add.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from statistics import fmean
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from prgui.core.arrays import Bools, Floats, Ints
from prgui.core.curves.areas import average_precision, roc_auc
from prgui.core.data.overlap import on_shared_rows, overlapping
from prgui.core.data.pairing import Pairing, pairing, share_a_truth
from prgui.core.data.predictions import Predictions
from prgui.core.frozen import frozen
from prgui.core.memo import memo
from prgui.core.progress import Progress, silent
from prgui.core.uncertainty.by_picture import PicturePulls
from prgui.core.uncertainty.paired import paired_variances
from prgui.core.uncertainty.parties import Classes, class_names, parties
from prgui.core.uncertainty.sampling import Sampling
from prgui.core.uncertainty.stats import ALPHA, Interval, Z, holm, two_sided_ps


@frozen()
class Contestant:
    """All that the tests need of a model. Thresholds are no part of it."""

    model: int
    classes: Classes
    sampling: Sampling


@frozen()
class Difference:
    value: float
    error: float
    p: float
    p_holm: float

    @property
    def interval(self) -> Interval:
        return self.value - Z * self.error, self.value + Z * self.error

    @property
    def is_clear(self) -> bool:
        return self.p_holm < ALPHA


@frozen()
class Comparison:
    """Model `a`, which has the better AP, less model `b`. With no `pairing` it is unpaired.

    If the models lack different rows, the differences are those on their `shared_rows`, so many in
    number, and there `b` may be the better.
    """

    a: int
    b: int
    pairing: Pairing | None
    ap: Difference
    roc_auc: Difference
    shared_rows: int | None = None

    @property
    def is_upset(self) -> bool:
        """Whether `b` has clearly the better AP on the shared rows."""
        return self.ap.is_clear and self.ap.value < 0


PAIRINGS: tuple[Pairing | None, ...] = (None, *get_args(Pairing))
_FIGURES = ("value", "error", "p", "p_holm")
_PAIR = np.dtype([
    ("a", np.int32), ("b", np.int32), ("pairing", np.int8), ("shared_rows", np.int64),
    *((name, float, 2) for name in _FIGURES),
])  # fmt: skip
"""`pairing` is a place in `PAIRINGS`. Each figure is of AP, then of ROC AUC."""


@frozen(eq=False)
class Comparisons:
    """Pairs of models, as one array: two thousand models make two million.

    Those that are selected keep their p-values, which are adjusted for all the pairs.
    """

    pairs: NDArray[np.void]

    def __len__(self) -> int:
        return len(self.pairs)

    def __iter__(self) -> Iterator[Comparison]:
        columns = (self.pairs[name].tolist() for name in ("a", "b", "pairing", "shared_rows"))
        figures = (
            map(Difference, *(self.pairs[name][:, which].tolist() for name in _FIGURES))
            for which in range(2)
        )
        for a, b, way, shared, ap, auc in zip(*columns, *figures, strict=True):
            yield Comparison(a, b, PAIRINGS[way], ap, auc, shared or None)

    def _where(self, wanted: Bools) -> "Comparisons":
        return self if wanted.all() else Comparisons(self.pairs[wanted])

    @memo
    def led_by(self, model: int) -> "Comparisons":
        return self._where(self.pairs["a"] == model)

    @memo
    def among(self, models: frozenset[int]) -> "Comparisons":
        a, b = (np.isin(self.pairs[side], list(models)) for side in "ab")
        return self._where(a & b)

    def of_leaders(self, ranked: Sequence[int], count: int) -> "Comparisons":
        """The first `count` that have a pair against one another, then the rest against the first.

        That is all the pairs, if they are no more than so many leaders would make.
        """
        if len(self) <= math.comb(count, 2):
            return self
        a, b = self.pairs["a"], self.pairs["b"]
        leaders = np.array(ranked)[np.isin(ranked, a) | np.isin(ranked, b)][:count]
        ahead = np.isin(b, leaders)
        return Comparisons(np.append(self.pairs[ahead], self.pairs[~ahead & (a == leaders[0])]))

    def between(self, a: int, b: int) -> Comparison | None:
        return next(iter(self.among(frozenset((a, b)))), None)

    def tested(self, figure: Literal["ap", "roc_auc"]) -> "Comparisons":
        return self._where(self.pairs["p"][:, int(figure == "roc_auc")] >= 0)

    @memo
    def pairings(self) -> frozenset[Pairing | None]:
        return frozenset(
            PAIRINGS[way] for way in np.flatnonzero(np.bincount(self.pairs["pairing"]))
        )

    @memo
    def most_shared_rows(self) -> int:
        """0 unless some pair is compared on its shared rows."""
        return int(self.pairs["shared_rows"].max(initial=0))


NO_COMPARISONS = Comparisons(np.empty(0, _PAIR))


def compare(contestants: Sequence[Contestant], progress: Progress = silent) -> Comparisons:
    """Test every pair of models that predict the same classes. They are given best first."""
    models = [contestant.classes for contestant in contestants]
    tasks: dict[object, int] = {}
    task = np.array([
        tasks.setdefault((class_names(m), bool(m[0].source.detection)), len(tasks)) for m in models
    ])  # fmt: skip
    a, b = np.nonzero(np.triu(task[:, None] == task, 1))
    if not len(a):
        return NO_COMPARISONS
    variances, ways = _paired(contestants, progress)
    figures = np.array([_figures(c.classes, c.sampling) for c in contestants])
    pairs = np.zeros(len(a), _PAIR)
    pairs["pairing"], pairs["value"] = ways[a, b], figures[a] - figures[b]
    pairs["error"] = np.sqrt(variances[a, b])
    unpaired = pairs["pairing"] == 0
    pairs["error"][unpaired] = np.sqrt(sum(variances[n, n] for n in (a[unpaired], b[unpaired])))
    partial = np.array([model[0].source.reading.keep_partial for model in models])
    for place in np.flatnonzero(unpaired & partial[a] & partial[b]):
        if shared := _shared(models[a[place]], models[b[place]]):
            (way, ours, theirs), pair = shared, pairs[place]
            gap, variance = _tested(ours, theirs, contestants[a[place]].sampling, progress)
            pair["pairing"], pair["value"] = PAIRINGS.index(way), gap
            pair["error"] = np.sqrt(variance)
            pair["shared_rows"] = max(p.curve().size[0] for p in ours)
    for value, error, p, p_holm in zip(*(pairs[name].T for name in _FIGURES), strict=True):
        p[:] = two_sided_ps(value, error)
        p_holm[:] = holm(p)
    ids = np.array([contestant.model for contestant in contestants])
    pairs["a"], pairs["b"] = ids[a], ids[b]
    return Comparisons(pairs)


def _paired(contestants: Sequence[Contestant], progress: Progress) -> tuple[Floats, Ints]:
    """As `paired_variances`, for the pairs that have a pairing; and its place in `PAIRINGS`."""
    models, count = [contestant.classes for contestant in contestants], len(contestants)
    variances, ways = np.zeros((count, count, 2)), np.zeros((count, count), np.int8)
    detectors = {n: PicturePulls.of(m) for n, m in enumerate(models) if m[0].source.detection}
    for a, b in combinations_with_replacement(detectors, 2):
        if share_a_truth(models[a][0], models[b][0]):
            variances[a, b] = detectors[a].variance(None if a == b else detectors[b]), math.nan
            ways[a, b] = PAIRINGS.index("picture")
    for party in (party for party in parties(models) if party.members[0] not in detectors):
        members, sampling = party.members, contestants[party.members[0]].sampling
        found = paired_variances([models[index] for index in members], sampling, progress)
        variances[np.ix_(members, members)] = found
        for ours, theirs, way in party.pairings(models):
            ways[np.ix_(ours, theirs)] = PAIRINGS.index(way)
    return variances, ways


@memo
def trails_on_shared_rows(a: Predictions, b: Predictions, prevalence: float | None) -> bool:
    """Whether the two lack different rows, and `a` has the lower AP on those that both have."""
    shared = on_shared_rows(a, b) if overlapping(a, b) else None
    aps = [average_precision(own.curve(), prevalence) for own in shared or ()]
    return bool(aps) and aps[0] < aps[1]


def _figures(model: Classes, sampling: Sampling) -> Floats:
    """AP and ROC AUC, each the mean over the classes."""
    ap = fmean(average_precision(p.curve(), sampling.prevalence) for p in model)
    return np.array([ap, fmean(roc_auc(p.curve()) for p in model)])


def _shared(a: Classes, b: Classes) -> tuple[Pairing, Classes, Classes] | None:
    """How the rows are matched, and both models on the rows that they share, class by class."""
    ways = list(map(overlapping, a, b))
    way = next((way for way in ways if way), None)
    parts = [
        on_shared_rows(*pair) if own else pair if pairing(*pair) else None
        for own, pair in zip(ways, zip(a, b, strict=True), strict=True)
    ]
    if way is None or None in parts:
        return None
    ours, theirs = zip(*parts, strict=True)
    return way, ours, theirs


def _tested(
    a: Classes, b: Classes, sampling: Sampling, progress: Progress
) -> tuple[Floats, Floats]:
    """The differences on the same rows, and their variances; NaN where a class is absent."""
    if not all(p.curve().has_both_classes for p in a):
        return np.full(2, math.nan), np.full(2, math.nan)
    variances = paired_variances([a, b], sampling, progress)
    return _figures(a, sampling) - _figures(b, sampling), variances[0, 1]
