"""Tests of the differences in AP and ROC AUC between models.

Models that were scored on the same rows are paired, and those that each lack some of them are
paired on the rest. Detectors on one truth are paired by picture. For the others, the variances add.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement
from statistics import fmean

import numpy as np

from prgui.core.arrays import Floats
from prgui.core.curves.areas import average_precision, roc_auc
from prgui.core.data.overlap import on_shared_rows, overlapping
from prgui.core.data.pairing import Pairing, pairing, share_a_truth
from prgui.core.data.predictions import Predictions
from prgui.core.memo import memo
from prgui.core.progress import Progress, silent
from prgui.core.uncertainty.by_picture import PicturePulls
from prgui.core.uncertainty.paired import Classes, paired_variances
from prgui.core.uncertainty.sampling import Sampling
from prgui.core.uncertainty.stats import ALPHA, Interval, Z, holm, two_sided_p


@dataclass(frozen=True)
class Contestant:
    """All that the tests need of a model. Thresholds are no part of it."""

    model: int
    classes: Classes
    sampling: Sampling


@dataclass(frozen=True)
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


@dataclass(frozen=True)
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


def compare(
    contestants: Sequence[Contestant], progress: Progress = silent
) -> tuple[Comparison, ...]:
    """Test every pair of models that predict the same classes. They are given best first."""
    models = [contestant.classes for contestant in contestants]
    pairs = [
        (a, b)
        for a, b in combinations(range(len(models)), 2)
        if _class_names(models[a]) == _class_names(models[b])
        and bool(models[a][0].source.detection) == bool(models[b][0].source.detection)
    ]
    if not pairs:
        return ()
    variances: dict[tuple[int, int], Floats] = {}
    pairings: dict[tuple[int, int], Pairing] = {}
    detectors = {n: PicturePulls.of(m) for n, m in enumerate(models) if m[0].source.detection}
    for a, b in combinations_with_replacement(detectors, 2):
        if share_a_truth(models[a][0], models[b][0]):
            variance = detectors[a].variance(None if a == b else detectors[b])
            variances[a, b], pairings[a, b] = np.array([variance, math.nan]), "picture"
    for party in (party for party in _parties(models) if party[0] not in detectors):
        sampling = contestants[party[0]].sampling
        found = paired_variances([models[index] for index in party], sampling, progress)
        variances |= {(party[a], party[b]): variance for (a, b), variance in found.items()}
        for a, b in combinations(party, 2):
            pairings[a, b] = pairing(models[a][0], models[b][0]) or "position"
    figures = [_figures(c.classes, c.sampling) for c in contestants]
    gaps = {(a, b): figures[a] - figures[b] for a, b in pairs}
    shared_rows: dict[tuple[int, int], int] = {}
    for a, b in pairs:
        if (a, b) not in pairings and (shared := _shared(models[a], models[b])):
            pairings[a, b], ours, theirs = shared
            shared_rows[a, b] = max(p.curve().size[0] for p in ours)
            gaps[a, b], variances[a, b] = _tested(ours, theirs, contestants[a].sampling, progress)
    errors = np.sqrt([variances.get((a, b), variances[a, a] + variances[b, b]) for a, b in pairs])
    by_ap, by_auc = map(_differences, np.transpose([*gaps.values()]).tolist(), errors.T.tolist())
    return tuple(
        Comparison(
            contestants[a].model, contestants[b].model, pairings.get((a, b)), ap, auc,
            shared_rows.get((a, b)),
        )
        for (a, b), ap, auc in zip(pairs, by_ap, by_auc, strict=True)
    )  # fmt: skip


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


def _class_names(model: Classes) -> list[str | None]:
    return [predictions.score.class_name for predictions in model]


def _parties(models: Sequence[Classes]) -> list[list[int]]:
    """The models' indexes, gathered into sets that were scored on the same rows."""

    def same_rows(a: Classes, b: Classes) -> bool:
        return _class_names(a) == _class_names(b) and all(map(pairing, a, b))

    parties: list[list[int]] = []
    for index, model in enumerate(models):
        joined = next((p for p in parties if all(same_rows(models[i], model) for i in p)), None)
        if joined is None:
            parties.append([index])
        else:
            joined.append(index)
    return parties


def _differences(values: list[float], errors: list[float]) -> list[Difference]:
    p_values = [
        math.nan if math.isnan(error) else two_sided_p(value, error)
        for value, error in zip(values, errors, strict=True)
    ]
    return list(map(Difference, values, errors, p_values, holm(p_values)))
