"""The calibration plot: each bin's share of positives, with its interval, against its scores."""

import math
from collections.abc import Sequence

import numpy as np

from prgui.content import assuming, calibration
from prgui.content.figures.curves import own_colour
from prgui.content.figures.figure import Axis, Dot, Figure, Line, Marks, segment
from prgui.content.language import _, sentences
from prgui.core.analysis import Analysis, Entry
from prgui.core.arrays import Floats
from prgui.core.calibration.summary import Calibration
from prgui.core.findings import calibration_of
from prgui.core.frozen import frozen

RARE = 0.05
"""Below this share of positives, the axes are logarithmic."""
MOST_DECADES = 6
DOT = 0.6
"""Dots of the usual size would hide the intervals."""


@frozen()
class _Spacing:
    """From 0 to 1; or, given `decades`, between those powers of ten."""

    decades: tuple[int, int] | None = None

    @classmethod
    def of(cls, found: Calibration) -> "_Spacing":
        if not 0 < found.prevalence < RARE:
            return cls()
        values = [v for b in found.bins for v in (b.mean_score, b.share, b.interval[1]) if v > 0]
        high = math.ceil(math.log10(max(values)))
        low = math.floor(math.log10(min(values) / 1.5))
        return cls((max(low, high - MOST_DECADES), high))

    def axis(self, label: str) -> Axis:
        if self.decades is None:
            return Axis(label)
        low, high = self.decades
        ticks = (
            (float(power), f"{10.0**power:.{max(-power, 0)}f}") for power in range(low, high + 1)
        )
        return Axis(label, low, high, tuple(ticks))

    def places(self, shares: Sequence[float]) -> Floats:
        """What lies below a logarithmic axis is put at its foot."""
        if self.decades is None:
            return np.array(shares)
        places: Floats = np.log10(np.maximum(shares, 10.0 ** self.decades[0]))
        return places


def _centres(found: Calibration, scale: _Spacing) -> tuple[Floats, Floats]:
    return (
        scale.places([one.mean_score for one in found.bins]),
        scale.places([one.share for one in found.bins]),
    )


def marks(analysis: Analysis, entry: Entry) -> Marks:
    """A dot is hollow if its true place is beyond the foot of an axis."""
    found = calibration_of(analysis, entry)
    if found is None:
        return Marks()
    scale = _Spacing.of(found)
    foot = scale.decades[0] + 1e-9 if scale.decades else -1
    points = np.column_stack(_centres(found, scale)).tolist()
    return Marks(tuple(Dot(x, y, own_colour(entry), min(x, y) < foot, DOT) for x, y in points))


def figure(analysis: Analysis, entry: Entry) -> Figure:
    found, mark = calibration_of(analysis, entry), assuming.mark(analysis.assumptions)
    scale = _Spacing.of(found) if found else _Spacing()
    across = scale.axis(_("Mean score (log scale)") if scale.decades else _("Mean score"))
    frame = _("Calibration"), across, scale.axis(_("Share positive") + mark)
    if found is None:
        return Figure(*frame, remark=calibration.absence(entry))
    (x, y), colour, ends = _centres(found, scale), own_colour(entry), (across.low, across.high)
    whiskers = scale.places([end for one in found.bins for end in (*one.interval, math.nan)])
    lines = (
        segment(ends, ends),
        Line(x.repeat(3), whiskers, colour, style="thin"),
        Line(x, y, colour),
    )
    dots = marks(analysis, entry)
    details = sentences(calibration.details(analysis, found), key(dots))
    remark = f"{calibration.sentence(analysis, entry)}\n{details}"
    return Figure(*frame, lines, marks=dots, remark=remark, square=True)


def key(dots: Marks) -> str:
    hollow = any(dot.hollow for dot in dots.dots)
    return _("A hollow dot stands for 0, or for less than the axis shows.") if hollow else ""
