"""Tests of the differences in AP and ROC AUC between models.

The variance of a difference is the sum of the squared differences of the rows' influences. A
model of several classes is judged by its macro figures, whose influence is the mean of theirs.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

import numpy as np

from prgui.core.arrays import Floats, Ints
from prgui.core.curves.areas import average_precision, roc_auc
from prgui.core.data.pairing import Pairing, alignment, pairing
from prgui.core.data.predictions import Predictions
from prgui.core.messages import Message
from prgui.core.parallel import side_by_side
from prgui.core.progress import Progress, silent
from prgui.core.uncertainty.influence import Masses, bands_of, on_ap, on_roc_auc
from prgui.core.uncertainty.sampling import Sampling
from prgui.core.uncertainty.stats import ALPHA, Interval, Z, holm, two_sided_p

ROWS_AT_A_TIME = 1 << 18

Classes = tuple[Predictions, ...]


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
    """Model `a`, which has the better AP, less model `b`. With no `pairing` it is unpaired."""

    a: int
    b: int
    pairing: Pairing | None
    ap: Difference
    roc_auc: Difference


def compare(
    contestants: Sequence[Contestant], progress: Progress = silent
) -> tuple[Comparison, ...]:
    """Test every pair of models that predict the same classes. They are given best first."""
    models = [contestant.classes for contestant in contestants]
    pairs = [
        (a, b)
        for a, b in combinations(range(len(models)), 2)
        if _class_names(models[a]) == _class_names(models[b])
    ]
    if not pairs:
        return ()
    variances: dict[tuple[int, int], Floats] = {}
    pairings: dict[tuple[int, int], Pairing] = {}
    for party in _parties(models):
        sampling = contestants[party[0]].sampling
        found = _variances([models[index] for index in party], sampling, progress)
        variances |= {(party[a], party[b]): variance for (a, b), variance in found.items()}
        for a, b in combinations(party, 2):
            pairings[a, b] = pairing(models[a][0], models[b][0]) or "position"
    aps = [
        fmean(average_precision(p.curve(), c.sampling.prevalence) for p in c.classes)
        for c in contestants
    ]
    aucs = [fmean(roc_auc(p.curve()) for p in m) for m in models]
    errors = np.sqrt([variances.get((a, b), variances[a, a] + variances[b, b]) for a, b in pairs])
    by_ap = _differences([aps[a] - aps[b] for a, b in pairs], errors[:, 0].tolist())
    by_auc = _differences([aucs[a] - aucs[b] for a, b in pairs], errors[:, 1].tolist())
    return tuple(
        Comparison(contestants[a].model, contestants[b].model, pairings.get((a, b)), ap, auc)
        for (a, b), ap, auc in zip(pairs, by_ap, by_auc, strict=True)
    )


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


def _variances(
    party: list[Classes], sampling: Sampling, progress: Progress
) -> dict[tuple[int, int], Floats]:
    """The variances (of AP, of ROC AUC) of each pair's difference, and at [i, i] of model i."""
    leaders = party[0]
    length, places = _places(leaders)
    partners = [list(map(alignment, leaders, model)) for model in party]
    tables = side_by_side(lambda model: [_by_band(p, sampling) for p in model], party)
    sums = np.zeros((len(party), len(party), 2))

    for start in range(0, length, ROWS_AT_A_TIME):
        progress(Message("comparing_models"), start / length)
        stop = min(start + ROWS_AT_A_TIME, length)

        def of_rows(index: int, start: int = start, stop: int = stop) -> Floats:
            total = np.zeros((2, stop - start))
            for p, table, partner, place in zip(
                party[index], tables[index], partners[index], places, strict=True
            ):
                rows = (
                    slice(start, stop)
                    if place is None
                    else slice(*place.searchsorted([start, stop]))
                )
                own = rows if partner is None else partner[rows]
                pull = table.take(bands_of(p.curve(), p.labels[own], p.scores[own]), axis=1)
                if (weights := p.rows.weights) is not None:
                    pull *= np.sqrt(weights[own]) if sampling.rows == "counted" else weights[own]
                total[:, slice(None) if place is None else place[rows] - start] += pull
            return total / len(party[index])

        influences = side_by_side(of_rows, range(len(party)))
        for a, own in enumerate(influences):
            for b in range(a, len(party)):
                difference = own if a == b else own - influences[b]
                sums[a, b] += np.einsum("ij,ij->i", difference, difference)
    return {(a, b): sums[a, b] for a in range(len(party)) for b in range(a, len(party))}


def _places(classes: Classes) -> tuple[int, Sequence[Ints | None]]:
    """How many rows the classes have in all; and if some lack a few, where each one's stand."""
    if len({predictions.rows for predictions in classes}) == 1:
        return len(classes[0].labels), [None] * len(classes)
    numbers = [np.asarray(predictions.rows.numbers) for predictions in classes]
    every = np.unique(np.concatenate(numbers))
    return len(every), [every.searchsorted(own) for own in numbers]


def _by_band(predictions: Predictions, sampling: Sampling) -> Floats:
    """Each band's influence on AP (first row) and on ROC AUC (second)."""
    curve = predictions.curve()
    masses = Masses.of(curve)
    return np.stack(
        [on_ap(masses, sampling.prevalence)[1].by_band(), on_roc_auc(curve, masses).by_band()]
    )
