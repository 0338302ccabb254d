"""The lines that show the thresholds on an axis of scores."""

from prgui.content.figures.figure import Marks
from prgui.core.analysis import Analysis, Entry
from prgui.core.curves.curve import Curve
from prgui.core.curves.distribution import score_range
from prgui.core.review import known_band


def place(curve: Curve, threshold: float | None) -> float:
    """Flagging nothing is at the strict end."""
    low, high = score_range(curve)
    if threshold is None:
        return low if curve.low else high
    return min(max(threshold, low), high)


def score_marks(analysis: Analysis, entry: Entry) -> Marks:
    band = known_band(analysis, entry)
    second = place(entry.curve, band.outer.threshold) if band else None
    return Marks(cursor=place(entry.curve, analysis.point(entry).threshold), second=second)
