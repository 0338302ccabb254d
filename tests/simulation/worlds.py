"""Populations whose truth is known: the scores are normal, and the classes a fixed way apart."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import ndtr

from prgui.core.curves.counts import Counts
from prgui.core.curves.metrics import METRICS
from prgui.core.data.inputs import from_arrays
from prgui.core.data.rows import RowColumn

AFFECTED = 0.4
"""The share of clusters that hold positives at all."""
CORRELATION = 0.5
"""Between the noise of two rows of one cluster."""


@dataclass(frozen=True)
class Sample:
    labels: np.ndarray
    clusters: np.ndarray | None
    weights: np.ndarray | None
    rng: np.random.Generator

    def noise(self):
        """Standard normal for each row, of which a cluster shares some."""
        own = self.rng.normal(size=len(self.labels))
        if self.clusters is None:
            return own
        shared = self.rng.normal(size=self.clusters.max() + 1)[self.clusters]
        return CORRELATION**0.5 * shared + (1 - CORRELATION) ** 0.5 * own

    def predictions(self, scores):
        [found] = from_arrays(self.labels, {"model": scores}, None, self.weights)
        if self.clusters is None:
            return found
        columns = (*found.rows.columns, RowColumn("cluster", "cluster", self.clusters))
        return replace(found, rows=replace(found.rows, columns=columns))


@dataclass(frozen=True)
class World:
    """Independent rows with about so many `positives`; or so many `clusters`, of 5 rows or so.

    `uneven` gives the clusters log-normal sizes, or the independent rows log-normal weights.
    """

    title: str
    positives: int = 0
    clusters: int = 0
    apart: float = 2.5
    uneven: bool = False

    @property
    def share(self):
        return 0.3 if self.clusters else 0.05

    def samples(self, runs):
        rng = np.random.default_rng([self.positives, self.clusters])
        for _ in range(runs):
            yield self._clustered(rng) if self.clusters else self._independent(rng)

    def _independent(self, rng):
        labels = rng.random(round(self.positives / self.share)) < self.share
        return Sample(
            labels, None, rng.lognormal(0, 0.7, len(labels)) if self.uneven else None, rng
        )

    def _clustered(self, rng):
        extra = rng.lognormal(0.9, 1, self.clusters) if self.uneven else np.full(self.clusters, 4)
        clusters = np.arange(self.clusters).repeat(1 + rng.poisson(extra))
        affected = (rng.random(self.clusters) < AFFECTED)[clusters]
        labels = affected & (rng.random(len(clusters)) < self.share / AFFECTED)
        return Sample(labels, clusters, None, rng)

    def scores(self, sample):
        return self.apart * sample.labels + sample.noise()

    def truth(self, key, threshold, share=None):
        tpr, fpr, share = ndtr(self.apart - threshold), ndtr(-threshold), share or self.share
        return METRICS[key].compute(Counts(tpr, fpr, 1 - tpr, 1 - fpr).scaled(share, 1 - share))

    def true_ap(self, share=None):
        grid = np.linspace(11, -6, 20_000)
        return np.trapezoid(self.truth("precision", grid, share), self.truth("recall", grid, share))

    def true_roc_auc(self):
        return ndtr(self.apart / np.sqrt(2))


INDEPENDENT = tuple(World(f"{n:,} positives", positives=n) for n in (20, 100, 1000))
CLUSTERED = (
    World("10 clusters", clusters=10),
    World("30 clusters", clusters=30),
    World("30, uneven", clusters=30, uneven=True),
    World("200 clusters", clusters=200),
)
