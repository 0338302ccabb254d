"""The decision curve and the gains chart: what acting on the scores brings."""

from dataclasses import replace

import numpy as np

from prgui.content import assuming, calibration
from prgui.content.figures.cursor import score_marks
from prgui.content.figures.curves import NO_CURVE, dot_at, own_colour, roc_line
from prgui.content.figures.figure import Axis, Figure, Line, Marks, segment
from prgui.content.language import _, sentences
from prgui.content.numbers import percent
from prgui.core.analysis import Analysis, Entry
from prgui.core.arrays import Bools
from prgui.core.curves.benefit import net_benefit
from prgui.core.decisions.point import Point

RISKS = 400
HIGHEST_RISK = 0.99
TOP_SHARE = 0.1


def has_decision_curve(analysis: Analysis, entry: Entry) -> bool:
    return entry.curve.holds_probabilities and entry.curve.has_roc


def _prevalence(analysis: Analysis, entry: Entry) -> float:
    return analysis.assumptions.prevalence or entry.curve.prevalence


def _highest_risk(analysis: Analysis, entry: Entry) -> float:
    """Beyond the highest score nothing is flagged, and the model's line is flat."""
    return min(max(entry.curve.extremes()[1], 2 * _prevalence(analysis, entry)), HIGHEST_RISK)


def decision_marks(analysis: Analysis, entry: Entry) -> Marks:
    if not has_decision_curve(analysis, entry):
        return Marks()
    marks, end = score_marks(analysis, entry), _highest_risk(analysis, entry)
    cursor, second = (x and min(x, end) for x in (marks.cursor, marks.second))
    return Marks(cursor=cursor, second=second)


def decision_figure(analysis: Analysis, entry: Entry) -> Figure:
    title, across = _("Decision curve"), _("Risk at which to act")
    up = _("Net benefit") + assuming.mark(analysis.assumptions)
    if not has_decision_curve(analysis, entry):
        return Figure(title, Axis(across), Axis(up), remark=calibration.absence(entry))
    end, share = _highest_risk(analysis, entry), _prevalence(analysis, entry)
    # With rare positives, all that happens to flagging everything happens close to 0.
    risks = np.union1d(np.linspace(0, end, RISKS), np.linspace(0, min(2 * share, end), RISKS // 4))
    own, everything = net_benefit(entry.curve, risks, analysis.assumptions.prevalence)
    lines = (
        replace(segment((0, end), (0, 0)), label=_("Flag none")),
        Line(risks, everything, "grey", _("Flag all")),
        Line(risks, own, own_colour(entry), entry.title),
    )
    remark = _("Flagging all or none does as well at every risk.")
    if best := _longest_run(own > np.maximum(everything, 0) + 1e-12 * share):
        remark = _("On these rows the model beats both at risks from {low} to {high}.").format(
            low=percent(risks[best[0]]), high=percent(risks[best[-1]])
        )
    return Figure(
        title, Axis(across, 0, end), Axis(up, -0.25 * share, 1.05 * share), lines,
        marks=decision_marks(analysis, entry),
        remark=sentences(remark, assuming.assumption_note(analysis.assumptions)),
    )  # fmt: skip


def _longest_run(held: Bools) -> range:
    ends = np.flatnonzero(np.diff(held, prepend=False, append=False)).reshape(-1, 2)
    return max((range(*run) for run in ends.tolist()), key=len, default=range(0))


def gains_marks(analysis: Analysis, entry: Entry) -> Marks:
    if not entry.curve.has_roc:
        return Marks()
    return Marks(dot_at(analysis.point(entry), "flagged_share", "recall", own_colour(entry)))


def gains_figure(analysis: Analysis, entry: Entry) -> Figure:
    curve, assumptions = entry.curve, analysis.assumptions
    across = Axis(_("Share of rows flagged") + assuming.mark(assumptions))
    frame = _("Gains"), across, Axis(assuming.metric_label("recall", assumptions))
    if not curve.has_both_classes:
        return Figure(*frame, remark=_(NO_CURVE))
    share, roc = _prevalence(analysis, entry), roc_line(curve, own_colour(entry))
    lines = (
        replace(segment((0, 1), (0, 1)), label=_("Chance")),
        Line(np.array([0, share, 1]), np.array([0.0, 1, 1]), "grey", _("Perfect")),
        replace(roc, x=share * roc.y + (1 - share) * roc.x, label=entry.title),
    )
    remark = sentences(_top_rows(analysis, entry), assuming.assumption_note(assumptions))
    return Figure(*frame, lines, marks=gains_marks(analysis, entry), remark=remark)


def _top_rows(analysis: Analysis, entry: Entry) -> str:
    curve, assumptions = entry.curve, replace(analysis.assumptions, volume=None)
    cut = curve.loosest_within((TOP_SHARE + 1e-12) * curve.total, curve.factors(assumptions))
    if cut is None:
        return ""
    top = Point(curve, cut, assumptions)
    return _("The top {rows} of the rows hold {caught} of the positives.").format(
        rows=percent(top.value("flagged_share")), caught=percent(top.value("recall"))
    )
