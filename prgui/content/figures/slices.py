"""The forest plot of a model's groups, and its figures over time."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from prgui.content import assuming, made_up, slice_verdict
from prgui.content.figures.figure import Axis, Dot, Figure, Line, Marks, Text, segment
from prgui.content.language import _
from prgui.content.names import shortened
from prgui.content.numbers import count, percent
from prgui.content.palette import Colour
from prgui.core.arrays import Floats, Ints
from prgui.core.data.grouping import Slice
from prgui.core.data.periods import following
from prgui.core.decisions.point import Point
from prgui.core.frozen import frozen
from prgui.core.memo import memo
from prgui.core.slices import Breakdown, Slicing

MOST_WHISKERS = 25
MOST_DATES = 6
LANE = 1.4
"""Over time, each metric has a lane of height 1, and room above it for its name."""


def forest(found: Breakdown) -> Figure:
    """Each group's recall with its interval, those that differ first."""
    title, groups = _("Recall by group"), found.slicing.groups
    label = _("Recall, with its 95% interval")
    if found.pooled.shortfall:
        remark = slice_verdict.headline("", found)
        return Figure(title, Axis(label), Axis("", ticks=()), remark=remark)
    shown = found.most_telling(MOST_WHISKERS)
    top, pooled = len(shown) - 0.4, found.pooled.value("recall")
    lines, dots, ticks = [segment((pooled, pooled), (-0.6, top))], [], []
    for y, part in enumerate(reversed(shown)):
        point, differs = found.point(part), "recall" in found.differs(part)
        colour: Colour = "bad" if differs else "accent"
        lines.append(Line(np.array(point.interval("recall")), np.full(2, float(y)), colour))
        if not math.isnan(recall := point.value("recall")):
            dots.append(Dot(recall, y, colour, hollow=not differs))
        ticks.append((y, shortened(slice_verdict.name_in(found.slicing, part))))
    if any(not dot.hollow for dot in dots):
        label = _("Recall, with its 95% interval. A filled dot differs from the rest.")
    lone_title = shortened(made_up.column_of(groups[0])) * (len(found.slicing.group_columns) == 1)
    side = _("{shown} of {total} groups").format(shown=len(shown), total=count(len(groups)))
    return Figure(
        title,
        Axis(label),
        Axis(side if len(shown) < len(groups) else lone_title, -0.6, top, tuple(ticks)),
        tuple(lines),
        (Text(pooled, top, _("all rows"), 0.5),) if pooled >= 0 else (),
        marks=Marks(tuple(dots)),
    )


@memo
def _slots(sliced: Slicing) -> Ints:
    """Where each period starts on the x axis. Any stretch without rows takes one empty slot."""
    pairs, step = pairwise(part.name for part in sliced.periods), sliced.step or ""
    return np.cumsum([0, *(1 if following(this, step) == later else 2 for this, later in pairs)])


def period_at(sliced: Slicing, x: float) -> Slice | None:
    places = np.flatnonzero(_slots(sliced) == math.floor(x))
    return sliced.periods[places[0]] if len(places) else None


@frozen(eq=False)
class _Lane:
    """A metric's value and the two ends of its interval in each period, drawn from 0 to `top`."""

    label: str
    colour: Colour
    estimates: Floats
    top: float = 1

    def line(self, slots: Ints, base: float) -> Line:
        heights = np.full((slots[-1] + 2, 3), np.nan)
        heights[slots + 1] = base + self.estimates / self.top
        y, low, high = heights.T
        band = np.nan_to_num(low, nan=base), np.nan_to_num(high, nan=base)
        return Line(np.arange(len(y), dtype=float), y, self.colour, steps=True, band=band)


def _estimates(points: Sequence[Point], key: str) -> Floats:
    return np.array([(point.value(key), *point.interval(key)) for point in points])


@memo
def _prevalence(sliced: Slicing) -> _Lane:
    """Prevalence is the precision of flagging every row, and has that interval."""
    everything = sliced.whole.turn(-math.inf)
    found = _estimates([Point(part.curve, everything) for part in sliced.periods], "precision")
    highest = float(np.nanmax(found)) or 1
    unit = 10 ** math.floor(math.log10(highest))
    return _Lane(_("Prevalence"), "muted", found, math.ceil(highest / unit) * unit)


def over_time(found: Breakdown) -> Figure:
    """Recall, precision and prevalence in each period, one above another, each with its band."""
    title, sliced = _("Over time"), found.slicing
    assert sliced.step
    slots, points = _slots(sliced), [found.point(part) for part in sliced.periods]
    lanes = [_prevalence(sliced)] + [
        _Lane(
            assuming.metric_label(key, found.pooled.assumptions), "accent", _estimates(points, key)
        )
        for key in ("precision", "recall")
    ]
    bases = [LANE * place for place in range(len(lanes))]
    lines = tuple(lane.line(slots, base) for lane, base in zip(lanes, bases, strict=True))
    levels = tuple(
        (base + share, percent(share * lane.top))
        for lane, base in zip(lanes, bases, strict=True)
        for share in (0, 1)
    )
    dates = tuple(
        (slot + 0.5, slice_verdict.name_in(sliced, part))
        for slot, part in zip(slots.tolist(), sliced.periods, strict=True)
    )[:: math.ceil(len(slots) / MOST_DATES)]
    label = _("{every}, with 95% bands. A dot marks a period that differs.").format(
        every=_(slice_verdict.EVERY[sliced.step])
    )
    return Figure(
        title,
        Axis(label, 0, int(slots[-1]) + 1, dates),
        Axis("", 0, bases[-1] + 1.15, levels),
        lines,
        tuple(Text(0, base + 1, lane.label) for lane, base in zip(lanes, bases, strict=True)),
        marks=Marks(_odd_periods(found, {"recall": lines[2], "fpr": lines[1]}, bases[1])),
    )


def _odd_periods(found: Breakdown, lines: dict[str, Line], floor: float) -> tuple[Dot, ...]:
    """False alarms are marked on the line of precision, or on its `floor` where it has none."""
    slots = _slots(found.slicing)
    return tuple(
        Dot(slot + 0.5, float(np.fmax(lines[oddity.metric].y[slot + 1], floor)), "bad")
        for oddity in found.oddities or ()
        if oddity.slice.is_period
        for slot in [int(slots[oddity.slice.code])]
    )
