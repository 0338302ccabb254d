"""A model's groups and periods at its one threshold, and which of them differ."""

from collections.abc import Iterator

import numpy as np

from prgui.core.arrays import Floats
from prgui.core.curves.curve import Curve
from prgui.core.curves.metrics import METRICS
from prgui.core.data.conditions import Condition
from prgui.core.data.grouping import Slice, split
from prgui.core.data.periods import following, periods, usual_step
from prgui.core.data.predictions import Predictions
from prgui.core.data.rows import Rows
from prgui.core.decisions.point import Point
from prgui.core.frozen import frozen
from prgui.core.memo import memo
from prgui.core.messages import Message
from prgui.core.progress import Progress, silent
from prgui.core.uncertainty.correlation import correlation, typical_cluster
from prgui.core.uncertainty.fisher import odd_slices
from prgui.core.uncertainty.sampling import Sampling

TESTED = ("recall", "fpr")
"""The share that is flagged of each of a curve's `sides`. Prevalence moves neither."""


@frozen(eq=False)
class Slicing:
    """The slices of each column of the curve `whole`. Periods come last, and are `step` long."""

    whole: Curve
    columns: tuple[tuple[Slice, ...], ...]
    step: str | None = None

    def conditions(self, part: Slice) -> tuple[Condition, ...]:
        """What the rows of a slice meet, and no others."""
        title = part.column.title
        if not (self.step and part.is_period):
            return (Condition(title, "=", (part.name,)),)
        end = following(part.name, self.step)
        return Condition(title, ">=", (part.name,)), Condition(title, "<", (end,))

    @property
    def is_testable(self) -> bool:
        return Sampling.of(self.whole).has_method(within_class=True)

    @property
    def group_columns(self) -> tuple[tuple[Slice, ...], ...]:
        return self.columns[:-1] if self.step else self.columns

    @property
    def groups(self) -> tuple[Slice, ...]:
        return sum(self.group_columns, ())

    @property
    def periods(self) -> tuple[Slice, ...]:
        return self.columns[-1] if self.step else ()


@frozen()
class Oddity:
    """A slice's `metric` has this `value`, where the slices that do not differ have `usual`."""

    slice: Slice
    metric: str
    value: float
    usual: float

    @property
    def is_worse(self) -> bool:
        return (self.value < self.usual) == (self.metric == "recall")


@frozen(eq=False)
class Breakdown:
    """A slicing at the threshold of `pooled`. `oddities` is None where nothing was tested."""

    slicing: Slicing
    pooled: Point
    oddities: tuple[Oddity, ...] | None = None

    @property
    def is_pending(self) -> bool:
        """Whether there is a test, which has not been made."""
        return self.oddities is None and self.slicing.is_testable and not self.pooled.shortfall

    def point(self, part: Slice) -> Point:
        pooled = self.pooled
        return Point(part.curve, pooled.threshold, pooled.assumptions, pooled.shortfall)

    @memo
    def odd(self) -> dict[Slice, list[Oddity]]:
        """The slices that differ: those that do worse first, and then the surest first."""
        found: dict[Slice, list[Oddity]] = {}
        for oddity in sorted(self.oddities or (), key=lambda oddity: not oddity.is_worse):
            found.setdefault(oddity.slice, []).append(oddity)
        return found

    def differs(self, part: Slice) -> list[str]:
        metrics = {oddity.metric for oddity in self.odd().get(part, ())}
        return [metric for metric in TESTED if metric in metrics]

    def odd_first(self, parts: tuple[Slice, ...]) -> list[Slice]:
        places = {part: place for place, part in enumerate(self.odd())}
        return sorted(parts, key=lambda part: places.get(part, len(places)))

    def most_telling(self, most: int) -> list[Slice]:
        """The groups, odd ones first. If not all fit, those whose recall is most surely low."""

        def ceiling(part: Slice) -> float:
            return float(np.nan_to_num(self.point(part).interval("recall")[1], nan=2))

        groups = self.slicing.groups
        if len(groups) > most:
            groups = tuple(sorted(groups, key=ceiling))
        return self.odd_first(groups)[:most]


def can_slice(rows: Rows) -> bool:
    return any(column.role in ("group", "time") for column in rows.columns)


def slicing(predictions: Predictions, every: str | None, progress: Progress = silent) -> Slicing:
    """`every` is the periods' step, or None for one that suits the dates."""
    columns, step = [c for c in predictions.rows.columns if c.role == "group"], None
    if times := predictions.rows.column("time"):
        step = every or usual_step(times)
        columns.append(periods(times, step))
    parts = tuple(tuple(split(predictions, column, progress)) for column in columns)
    return Slicing(predictions.curve(), parts, step)


def breakdown(
    sliced: Slicing, pooled: Point, progress: Progress = silent, most: int | None = None
) -> Breakdown:
    """Test the slices. Each that differs costs time, so the test is given up past the `most`."""
    if pooled.shortfall or not sliced.is_testable:
        return Breakdown(sliced, pooled)
    pools = list(_pools(sliced, pooled.threshold))
    flagged: list[tuple[int, int]] = []
    for found in odd_slices([pool.evidence() for pool in pools]):
        if len(flagged) == most:
            return Breakdown(sliced, pooled)
        flagged.append(found)
        progress(Message("testing_slices"), len(flagged) / sum(len(p.parts) for p in pools))
    usual = {
        number: pools[number].rate_without([place for n, place in flagged if n == number])
        for number in {number for number, _ in flagged}
    }
    oddities = (pools[number].oddity(place, usual[number]) for number, place in flagged)
    return Breakdown(sliced, pooled, tuple(oddities))


@frozen(eq=False)
class _Rates:
    """One class in one column's slices: its weight, that of the flagged rows, and the number of
    independent rows that it is worth."""

    parts: tuple[Slice, ...]
    metric: str
    flagged: Floats
    totals: Floats
    worth: Floats

    def evidence(self) -> tuple[Floats, Floats]:
        """Whole numbers of hits and trials, at the same rates."""
        trials = np.floor(self.worth + 1e-9)
        hits = self.flagged * trials / np.where(self.totals, self.totals, 1)
        return np.floor(hits + 0.5), trials

    def rate_without(self, places: list[int]) -> float:
        return float(np.delete(self.flagged, places).sum() / np.delete(self.totals, places).sum())

    def oddity(self, place: int, usual: float) -> Oddity:
        value = float(self.flagged[place] / self.totals[place])
        return Oddity(self.parts[place], self.metric, value, usual)


def _pools(sliced: Slicing, threshold: float | None) -> Iterator[_Rates]:
    level = sliced.whole.level_at(threshold)
    tested = [key for key in TESTED if sliced.whole.can_give(METRICS[key])]
    alike = [correlation(sliced.whole, threshold, side) for side in range(len(tested))]
    for parts, sizes in zip(sliced.columns, _sizes(sliced), strict=True):
        for side, metric in enumerate(tested):
            flagged = np.array([part.curve.sides[side].split_at(level)[0] for part in parts])
            totals, effective, typical = sizes[:, side].T
            worth = effective / (1 + (typical - 1) * alike[side])
            yield _Rates(parts, metric, flagged, totals, worth)


@memo
def _sizes(sliced: Slicing) -> list[Floats]:
    """For each column, by slice and class: all that no threshold changes."""
    return [
        np.array(
            [
                [(s.total, s.effective_size, typical_cluster(s)) for s in part.curve.sides]
                for part in parts
            ]
        )
        for parts in sliced.columns
    ]
