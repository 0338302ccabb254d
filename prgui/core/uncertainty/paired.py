"""The variances of the differences between models that were scored on the same rows.

A difference's influence is the difference of the models' influences. A model of several classes is
judged by its macro figures, whose influence is the mean of theirs. Every array of figures here has
AP first and ROC AUC second.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement

import numpy as np

from prgui.core.arrays import Floats, Ints
from prgui.core.curves.clusters import worth
from prgui.core.data.pairing import alignment
from prgui.core.data.predictions import Predictions
from prgui.core.messages import Message
from prgui.core.parallel import side_by_side
from prgui.core.progress import Progress
from prgui.core.uncertainty.design import corrections, widening
from prgui.core.uncertainty.influence import Masses, bands_of, on_ap, on_roc_auc
from prgui.core.uncertainty.sampling import Sampling

ROWS_AT_A_TIME = 1 << 18

Classes = tuple[Predictions, ...]


def paired_variances(
    party: list[Classes], sampling: Sampling, progress: Progress
) -> dict[tuple[int, int], Floats]:
    """The variances of each pair's difference, and at [i, i] those of model i's own figures.

    A pair allows for the clusters of either model, since the rows are the same.
    """
    leaders = party[0]
    length, places = _places(leaders)
    partners = [list(map(alignment, leaders, model)) for model in party]
    tables = side_by_side(lambda model: [_by_band(p, sampling) for p in model], party)
    clusterings = _clusterings(party, partners)
    pairs = list(combinations_with_replacement(range(len(party)), 2))
    variances = {pair: np.zeros(2) for pair in pairs}

    for start in range(0, length, ROWS_AT_A_TIME):
        progress(Message("comparing_models"), start / length)
        stop = min(start + ROWS_AT_A_TIME, length)

        def of_rows(index: int, start: int = start, stop: int = stop) -> Floats:
            total = np.zeros((2, stop - start))
            for which, (p, place) in enumerate(zip(party[index], places, strict=True)):
                rows = slice(
                    *((start, stop) if place is None else place.searchsorted([start, stop]))
                )
                partner = partners[index][which]
                own = rows if partner is None else partner[rows]
                bands = bands_of(p.curve(), p.labels[own], p.scores[own])
                pull = tables[index][which].take(bands, axis=1)
                if (weights := p.rows.weights) is not None:
                    pull *= np.sqrt(weights[own]) if sampling.rows == "counted" else weights[own]
                total[:, slice(None) if place is None else place[rows] - start] += pull
                for clustering in clusterings:
                    clustering.add(index, which, rows, pull)
            return total / len(leaders)

        influences = side_by_side(of_rows, range(len(party)))
        for a, b in pairs:
            variances[a, b] += _squares(influences, a, b)

    clustered = replace(sampling, clustered=True)
    has_method = [clustered.has_method(within_class) for within_class in (False, True)]
    for (a, b), independent in variances.items():
        if found := [c.variance(a, b, independent) for c in clusterings if c.models & {a, b}]:
            variances[a, b] = np.where(has_method, np.max(found, axis=0), math.nan)
    return variances


def _squares(influences: Sequence[Floats], a: int, b: int) -> Floats:
    difference = influences[a] if a == b else influences[a] - influences[b]
    squares: Floats = np.einsum("ij,ij->i", difference, difference)
    return squares


def _places(classes: Classes) -> tuple[int, Sequence[Ints | None]]:
    """How many rows the classes have in all; and if some lack a few, where each one's stand."""
    if len({predictions.rows for predictions in classes}) == 1:
        return len(classes[0].labels), [None] * len(classes)
    numbers = [np.asarray(predictions.rows.numbers) for predictions in classes]
    every = np.unique(np.concatenate(numbers))
    return len(every), [every.searchsorted(own) for own in numbers]


def _by_band(predictions: Predictions, sampling: Sampling) -> Floats:
    curve = predictions.curve()
    masses = Masses.of(curve)
    return np.stack(
        [on_ap(masses, sampling.prevalence)[1].by_band(), on_roc_auc(curve, masses).by_band()]
    )


@dataclass(frozen=True)
class _Clustering:
    """The clusters that some `models` declare, and every model's influences summed within them.

    For each class, `clusters` follows the first model's rows, and `scales` has the root of each
    cluster's correction. The class with the fewest clusters sets the `widening`.
    """

    models: set[int]
    clusters: list[Ints]
    scales: list[Floats]
    widening: Floats
    sums: list[Floats]

    @classmethod
    def of(cls, clusters: list[Ints], party: list[Classes]) -> "_Clustering":
        count = 1 + max(int(own.max()) for own in clusters)
        scales, widenings = np.zeros((len(clusters), 2, count)), np.full((len(clusters), 2), np.nan)
        for which, (own, p) in enumerate(zip(clusters, party[0], strict=True)):
            sides = [np.bincount(own[side], minlength=count) for side in (p.labels, ~p.labels)]
            for figure, sizes in enumerate((sides[0], min(sides, key=np.sum))):
                if np.count_nonzero(sizes) > 1:
                    scales[which, figure] = np.sqrt(corrections(sizes, sizes.sum()))
                    widenings[which, figure] = widening(sizes.sum(), worth(sizes))
        sums = [np.zeros((2, count)) for _ in party]
        return cls(set(), clusters, list(scales / len(clusters)), widenings.max(axis=0), sums)

    def add(self, model: int, which: int, rows: slice, influences: Floats) -> None:
        own = self.clusters[which][rows]
        for sums, scales, pull in zip(
            self.sums[model], self.scales[which], influences, strict=True
        ):
            np.add.at(sums, own, pull * scales[own])

    def variance(self, a: int, b: int, independent: Floats) -> Floats:
        """Never less than that of `independent` rows. NaN if one cluster holds all of a class."""
        variance: Floats = np.maximum(_squares(self.sums, a, b), independent) * self.widening
        return variance


def _clusterings(party: list[Classes], partners: list[list[Ints | None]]) -> list[_Clustering]:
    """The different clusterings that the models declare: mostly one, or none."""
    found: list[_Clustering] = []
    for index, model in enumerate(party):
        if declared := _clusters(model):
            aligned = zip(declared, partners[index], strict=True)
            clusters = [own if partner is None else own[partner] for own, partner in aligned]
            same = next((c for c in found if all(map(np.array_equal, c.clusters, clusters))), None)
            if same is None:
                found.append(same := _Clustering.of(clusters, party))
            same.models.add(index)
    return found


def _clusters(classes: Classes) -> list[Ints]:
    """Each class's clusters, numbered alike even if some classes lack a few rows; or none."""
    if (first := classes[0].rows.clusters()) is None:
        return []
    if all(predictions.rows is classes[0].rows for predictions in classes):
        return [first] * len(classes)
    values = [column.values for p in classes if (column := p.rows.column("cluster"))]
    every = np.unique(np.concatenate(values))
    return [every.searchsorted(own) for own in values]
