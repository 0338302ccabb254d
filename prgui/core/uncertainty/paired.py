"""The variances of the differences between models that were scored on the same rows.

A difference's influence is the difference of the models' influences. A model of several classes is
judged by its macro figures, whose influence is the mean of theirs. Every array of figures here has
AP first and ROC AUC second.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from prgui.core.arrays import Floats, Ints
from prgui.core.curves.clusters import worth
from prgui.core.data.pairing import alignment
from prgui.core.data.predictions import Predictions
from prgui.core.frozen import frozen
from prgui.core.messages import Message
from prgui.core.parallel import side_by_side
from prgui.core.progress import Progress
from prgui.core.uncertainty.design import corrections, widening
from prgui.core.uncertainty.influence import Masses, bands_of, on_ap, on_roc_auc
from prgui.core.uncertainty.parties import Classes
from prgui.core.uncertainty.sampling import Sampling

ROWS_AT_A_TIME = 1 << 18
IN_CACHE = 1 << 16
"""So many differences are made at a time."""


def paired_variances(party: list[Classes], sampling: Sampling, progress: Progress) -> Floats:
    """The variances of i less j at [i, j], for i < j; and at [i, i] those of i's own figures.

    A pair allows for the clusters of either model, since the rows are the same.
    """
    leaders = party[0]
    length, places = _places(leaders)
    partners = [list(map(alignment, leaders, model)) for model in party]
    size = length * len(leaders)
    tables = side_by_side(lambda model: [_by_band(p, sampling) for p in model], party, size)
    clusterings = _clusterings(party, partners)
    variances = np.zeros((len(party), len(party), 2))

    for start in range(0, length, ROWS_AT_A_TIME):
        progress(Message("comparing_models"), start / length)
        stop = min(start + ROWS_AT_A_TIME, length)

        influences = np.zeros((len(party), 2, stop - start))

        def gather(index: int, start: int = start, into: Floats = influences) -> None:
            total, stop = into[index], start + into.shape[-1]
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
            total /= len(leaders)

        side_by_side(gather, range(len(party)), size)
        variances += _squares(influences)

    clustered = replace(sampling, clustered=True)
    has_method = [clustered.has_method(within_class) for within_class in (False, True)]
    widest = variances.copy()
    reached = np.zeros((len(party), len(party), 1), bool)
    for clustering in clusterings:
        declares = np.isin(range(len(party)), list(clustering.models))
        concerned = (declares[:, None] | declares)[..., None]
        own = np.where(has_method, clustering.variances(variances), math.nan)
        np.copyto(widest, np.where(reached, np.maximum(widest, own), own), where=concerned)
        reached |= concerned
    return widest


def _squares(influences: Floats) -> Floats:
    """The sums of squares of each difference, laid out as the variances are.

    A product of matrices would be quicker, but loses the digits of models that hardly differ.
    """
    count = len(influences)
    squares, step = np.zeros((count, count, 2)), max(IN_CACHE // influences[0].size, 1)
    room = np.empty_like(influences[:step])
    for a, own in enumerate(influences):
        squares[a, a] = np.einsum("ij,ij->i", own, own)
        for b in range(a + 1, count, step):
            gaps = np.subtract(own, influences[b : b + step], out=room[: count - b])
            squares[a, b : b + step] = np.einsum("mij,mij->mi", gaps, gaps)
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


@frozen()
class _Clustering:
    """The clusters that some `models` declare, and every model's influences summed within them.

    For each class, `clusters` follows the first model's rows, and `scales` has the root of each
    cluster's correction. The class with the fewest clusters sets the `widening`.
    """

    models: set[int]
    clusters: list[Ints]
    scales: list[Floats]
    widening: Floats
    sums: Floats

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
        sums = np.zeros((len(party), 2, count))
        return cls(set(), clusters, list(scales / len(clusters)), widenings.max(axis=0), sums)

    def add(self, model: int, which: int, rows: slice, influences: Floats) -> None:
        own = self.clusters[which][rows]
        for sums, scales, pull in zip(
            self.sums[model], self.scales[which], influences, strict=True
        ):
            np.add.at(sums, own, pull * scales[own])

    def variances(self, independent: Floats) -> Floats:
        """Never less than those of `independent` rows. NaN if one cluster holds all of a class."""
        variances: Floats = np.maximum(_squares(self.sums), independent) * self.widening
        return variances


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
