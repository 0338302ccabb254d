"""Finding the slices whose rate differs from that of their pool, by Fisher's mid-p test."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from prgui.core.arrays import Floats
from prgui.core.uncertainty.stats import ALPHA

TIE = 1e-6
"""Logs of p-values that are this close are equal but for rounding."""

_log_gamma = np.frompyfunc(math.lgamma, 1, 1)


class _Pool:
    """The slices that are still compared with one another, as 2×2 tables against the rest."""

    def __init__(self, hits: Floats, trials: Floats) -> None:
        self.places = np.flatnonzero(trials)
        self.hits, self.trials = hits[self.places], trials[self.places]
        self._tabulate()

    def remove(self, place: int) -> None:
        kept = self.places != place
        self.places, self.hits, self.trials = self.places[kept], self.hits[kept], self.trials[kept]
        self._tabulate()

    def _tabulate(self) -> None:
        """Each table is turned so that its smaller tail lies where its first cell grows."""
        a, b = self.hits, self.trials - self.hits
        hits, misses = a.sum(), b.sum()
        c, d = hits - a, misses - b
        self._tables = np.where(a * d < b * c, (b, a, d, c), (a, b, c, d))
        logs = _log_gamma(np.array([a + b, c + d, a, b, c, d]) + 1).astype(float)
        margins = math.lgamma(hits + 1) + math.lgamma(misses + 1) - math.lgamma(hits + misses + 1)
        self._log_chances = logs[0] + logs[1] - logs[2:].sum(axis=0) + margins
        self._floors = self._log_chances + np.log1p(2 * _least_tail(*self._tables))

    @property
    def tests(self) -> int:
        return len(self.places) if len(self.places) > 1 else 0

    def extremes(self, limit: float) -> Iterator[tuple[float, float, int]]:
        """The log p, trials and place of the most extreme slices, if any may be under `limit`.

        A floor under each p-value spares nearly all the exact sums.
        """
        for index in self._floors.argsort() if self.tests else ():
            if self._floors[index] > limit + TIE:
                return
            tail = _tail(*self._tables[:, index].tolist())
            log_p = self._log_chances[index] + math.log1p(2 * tail)
            limit = min(limit, log_p)
            yield log_p, self.trials[index], int(self.places[index])


@lru_cache(1024)
def _tail(a: float, b: float, c: float, d: float) -> float:
    """The chance of all more extreme tables, as a multiple of this one's."""
    deviation = (1 / (a + 1) + 1 / (b + 1) + 1 / (c + 1) + 1 / (d + 1)) ** -0.5
    # The terms shrink fast: ten deviations on, the rest is lost in rounding.
    k = np.arange(min(b, c, int(10 * deviation) + 40))
    return float(np.cumprod((b - k) * (c - k) / ((a + k + 1) * (d + k + 1))).sum())


def _least_tail(a: Floats, b: Floats, c: Floats, d: Floats) -> Floats:
    """A floor under `_tail`: each of its first k terms is at least the k-th ratio to the k."""
    k = np.floor(np.sqrt(np.minimum(np.minimum(a, b), np.minimum(c, d))) / 4)
    return np.asarray(k * ((b - k + 1) * (c - k + 1) / ((a + k + 1) * (d + k + 1))) ** k)


def odd_slices(pools: Sequence[tuple[Floats, Floats]]) -> Iterator[tuple[int, int]]:
    """The pool and the place in it of each slice that differs, the most extreme first.

    A pool holds whole numbers of hits and of trials. All tests share one 5%. A slice that differs
    leaves its pool, lest it make its neighbours look odd. Of two that tie, the smaller goes.
    """
    live = [_Pool(hits, trials) for hits, trials in pools]
    while tests := sum(pool.tests for pool in live):
        limit = math.log(ALPHA / tests)
        found = [
            (log_p, trials, number, place)
            for number, pool in enumerate(live)
            for log_p, trials, place in pool.extremes(limit)
        ]
        if not found or (least := min(found)[0]) > limit:
            return
        _, number, place = min(test[1:] for test in found if test[0] <= least + TIE)
        yield number, place
        live[number].remove(place)


def mid_p(hits: Floats, trials: Floats) -> float:
    """The two-sided p-value that two samples, each of at least one trial, have the same rate."""
    log_p, _, _ = next(_Pool(hits, trials).extremes(math.inf))
    return min(math.exp(log_p), 1.0)
