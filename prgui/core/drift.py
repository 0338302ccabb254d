"""What has changed beyond chance since a saved analysis.

Both sides are taken at the saved threshold, so moving the present one changes nothing here.
"""

import math

import numpy as np

from prgui.core.analysis import Analysis, Entry
from prgui.core.curves.counts import AS_IN_FILE
from prgui.core.curves.curve import Curve
from prgui.core.decisions.baseline import TESTED, Baseline, Share, shares
from prgui.core.frozen import frozen
from prgui.core.memo import memo
from prgui.core.uncertainty.fisher import mid_p
from prgui.core.uncertainty.stats import ALPHA, holm


@frozen()
class Shift:
    """One figure, before and now. Its p-values are NaN if it cannot be tested."""

    figure: str
    before: float
    now: float
    p: float
    p_holm: float

    @property
    def is_clear(self) -> bool:
        return self.p_holm < ALPHA


def has_baseline(analysis: Analysis) -> bool:
    return any(entry.before for entry in analysis.entries)


def compared(analysis: Analysis) -> list[tuple[Entry, Baseline]]:
    """The shown entries that were in the saved analysis, each with what it did there."""
    return [(entry, entry.before) for entry in analysis.shown() if entry.before]


@memo
def shifts(analysis: Analysis) -> dict[int, tuple[Shift, ...]]:
    """By entry id. All the tests share one 5%; a prevalence that models share is tested once."""
    tests: dict[object, tuple[Share, Share, float]] = {}
    places: dict[int, dict[str, object]] = {}
    for entry, before in compared(analysis):
        for key, test in _tests(entry.curve, before).items():
            name = test[:2] if key == "prevalence" else (entry.id, key)
            tests[name], places.setdefault(entry.id, {})[key] = test, name
    adjusted = dict(zip(tests, holm([p for *_, p in tests.values()]).tolist(), strict=True))

    def shift(key: str, name: object) -> Shift:
        before, now, p = tests[name]
        return Shift(key, before.value, now.value, p, adjusted[name])

    return {id: tuple(shift(*pair) for pair in own.items()) for id, own in places.items()}


@memo
def _tests(curve: Curve, before: Baseline) -> dict[str, tuple[Share, Share, float]]:
    then, now = before.shares, shares(before.point(curve, AS_IN_FILE))
    return {key: (then[key], now[key], _p(then[key], now[key])) for key in TESTED}


def _p(*sides: Share) -> float:
    """Each side counts as the whole number of independent rows that it is worth."""
    trials = np.floor([side.trials + 1e-9 for side in sides])
    hits = np.floor(trials * [side.value for side in sides] + 0.5)
    return mid_p(hits, trials) if trials.all() and not np.isnan(hits).any() else math.nan
