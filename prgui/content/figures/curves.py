"""The precision-recall and ROC figures."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from prgui.content import assuming, detection, review, wording
from prgui.content.figures import decisions, group_curves
from prgui.content.figures.figure import Axis, Dot, Figure, Line, Marks, Region, Text, segment
from prgui.content.language import N_, _, sentences
from prgui.content.numbers import decimal, exact_percent, interval, percent
from prgui.content.palette import Colour, model_colour
from prgui.core.analysis import Analysis, Entry
from prgui.core.curves import areas
from prgui.core.curves.counts import Assumptions
from prgui.core.curves.curve import Curve
from prgui.core.data.grouping import Slice
from prgui.core.decisions.goal import Goal
from prgui.core.decisions.point import Point
from prgui.core.review import known_band
from prgui.core.uncertainty.intervals import ap_interval, roc_auc_interval
from prgui.core.uncertainty.sampling import Sampling
from prgui.core.uncertainty.stats import Interval

HEADROOM = 1.06
"""The precision axis leaves room above 1 for the names of the iso-F1 lines."""
ISO_F1 = (0.2, 0.4, 0.6, 0.8)
NO_CURVE = N_("There is no curve, because only one class is present.")


def own_colour(entry: Entry) -> Colour:
    """An entry's colour when it is drawn alone. Grey is for crowds."""
    return "accent" if entry.colour is None else entry.colour


def _pr_frame(assumptions: Assumptions) -> tuple[str, Axis, Axis]:
    """The title and the two axes."""
    recall, precision = (assuming.metric_label(key, assumptions) for key in ("recall", "precision"))
    return _("Precision and recall"), Axis(recall), Axis(precision, high=HEADROOM)


def _roc_frame() -> tuple[str, Axis, Axis]:
    return _("ROC"), Axis(_("1 − specificity (false positive rate)")), Axis(_("Sensitivity"))


def pr_line(curve: Curve, prevalence: float | None, colour: Colour) -> Line:
    """Steps whose area is AP."""
    precision = areas.corner_precisions(curve, prevalence)
    recall = curve.corners().tp / (curve.positives.total or 1)
    start = np.zeros(min(len(recall), 1))
    return Line(np.append(start, recall), np.append(precision[:1], precision), colour, steps=True)


def roc_line(curve: Curve, colour: Colour) -> Line:
    """Level up to each corner, then rising; or slanting, where the classes tie."""
    if not curve.has_roc:
        return Line(np.empty(0), np.empty(0), colour)
    corners = curve.corners()
    fp = np.column_stack([curve.negatives.weight_from(curve.past_ties()), corners.fp]).ravel()
    tp = np.append(0, corners.tp.repeat(2)[:-1])
    x, y = fp / curve.negatives.total, tp / curve.positives.total
    return Line(np.concatenate([[0], x, [1]]), np.concatenate([[0], y, [1]]), colour)


def _iso_f1(f1: float, colour: Colour) -> Line:
    recall = np.linspace(f1 / (2 - f1), 1, 200)
    return Line(recall, f1 * recall / (2 * recall - f1), colour, style="dotted")


def _floor(goal: Goal) -> Region | None:
    if goal.rule not in ("recall", "precision"):
        return None
    return Region("x" if goal.rule == "recall" else "y", goal.parameters[0])


def _chance(analysis: Analysis, entry: Entry) -> tuple[Line, Text]:
    level = analysis.assumptions.prevalence or entry.curve.prevalence
    return segment((0, 1), (level, level)), Text(0.005, level, _("chance"))


def dot_at(point: Point, x: str, y: str, colour: Colour, hollow: bool = False) -> tuple[Dot, ...]:
    """The point's marker, or none if it has no place on these axes."""
    at = point.value(x), point.value(y)
    return () if any(map(math.isnan, at)) else (Dot(*at, colour, hollow),)


def _estimate(figure: str, value: float, ends: Interval) -> str:
    text = _("{figure} {value} ({interval})") if interval(ends) else _("{figure} {value}")
    return text.format(figure=figure, value=decimal(value), interval=interval(ends))


def ap_text(analysis: Analysis, entry: Entry) -> str:
    ends = ap_interval(entry.curve, Sampling.of(entry.curve, analysis.assumptions))
    return _estimate(assuming.ap_label(analysis.assumptions), analysis.ap(entry), ends)


def auc_text(analysis: Analysis, entry: Entry, short: bool = False) -> str:
    """The `short` name is for a legend, where the plot says which curve it is."""
    ends = roc_auc_interval(entry.curve, Sampling.of(entry.curve, analysis.assumptions))
    return _estimate(_("AUC") if short else _("ROC AUC"), areas.roc_auc(entry.curve), ends)


def _roc_guides(analysis: Analysis) -> tuple[Line, ...]:
    """Chance, and the end of any partial area."""
    chance, limit = segment((0, 1), (0, 1)), analysis.max_fpr
    if limit is None:
        return (chance,)
    return chance, replace(segment((limit, limit), (0, 1)), style="dotted")


def pr_figure(analysis: Analysis, entry: Entry, groups: Sequence[Slice] = ()) -> Figure:
    assumptions, colour = analysis.assumptions, own_colour(entry)
    axes = _pr_frame(assumptions)
    if math.isnan(analysis.ap(entry)):
        return Figure(*axes, remark=_(NO_CURVE))
    lines = [_iso_f1(f1, "grey") for f1 in ISO_F1]
    texts = [Text(f1 / (2 - f1), 1, _("F1 {value}").format(value=f1), 0.5) for f1 in ISO_F1]
    if entry.curve.has_true_negatives:
        chance, chance_text = _chance(analysis, entry)
        lines, texts = [*lines, chance], [*texts, chance_text]
    if (
        analysis.goal_of(entry).rule == "f1"
        and analysis.ap(entry)
        and entry.tuned_on is None
        and not (entry.predictions.tuning or entry.kept)
    ):
        lines.append(
            _iso_f1(analysis.goal_of(entry).point(entry.curve, assumptions).value("f1"), colour)
        )
    own = replace(pr_line(entry.curve, assumptions.prevalence, colour), filled=True)
    marks = pr_marks(analysis, entry)
    if groups:
        drawn = group_curves.chosen(groups, assumptions.prevalence)
        plain = [pr_line(part.curve, assumptions.prevalence, colour) for part in drawn]
        faint, names = group_curves.named(drawn, plain, own, marks)
        lines, texts = lines + faint, texts + names
    lines.append(replace(own, label=entry.title, detail=ap_text(analysis, entry)))
    figure = Figure(*axes, tuple(lines), tuple(texts), _floor(analysis.goal_of(entry)), marks)
    return decisions.marked(figure, analysis, False, entry)


def pr_marks(analysis: Analysis, entry: Entry, pinned: Point | None = None) -> Marks:
    """Where a goal cannot be met, the line stands at the nearest that can be reached."""
    point, colour = analysis.point(entry), own_colour(entry)
    dots = dot_at(pinned, "recall", "precision", "muted", hollow=True) if pinned else ()
    if point.shortfall:
        point = Point(entry.curve, point.shortfall.nearest, point.assumptions)
        own, caption = dot_at(point, "recall", "precision", colour, hollow=True), _("goal not met")
    else:
        own, caption = (
            dot_at(point, "recall", "precision", colour),
            review.caption(analysis, entry),
        )
    recall = point.value("recall")
    second = None
    if (band := known_band(analysis, entry)) and not math.isnan(recall):
        own = dot_at(band.outer, "recall", "precision", "review") + own
        second = band.outer.value("recall")
    return Marks(dots + own, None if math.isnan(recall) else recall, caption if own else "", second)


def roc_figure(analysis: Analysis, entry: Entry) -> Figure:
    curve, auc = entry.curve, areas.roc_auc(entry.curve)
    if not curve.has_roc:
        reason = NO_CURVE if curve.has_true_negatives else detection.NO_TRUE_NEGATIVES
        return Figure(*_roc_frame(), remark=_(reason))
    remark = wording.full_stop(auc_text(analysis, entry))
    if limit := analysis.max_fpr:
        partial = _("Up to a false positive rate of {limit}, the scaled area is {area}.").format(
            limit=exact_percent(limit), area=decimal(areas.partial_roc_auc(curve, limit))
        )
        remark = sentences(remark, partial)
    share = analysis.assumptions.prevalence or curve.prevalence
    if share <= 0.1 and auc - analysis.ap(entry) > 0.15 and auc > 0.7:
        flattery = _(
            "It flatters this model: only {share} are positive, so a small false positive "
            "rate is a flood of false alarms. AP is {ap}."
        ).format(share=percent(share), ap=decimal(analysis.ap(entry)))
        remark = sentences(remark, flattery)
    area = auc_text(analysis, entry, short=True)
    own = replace(roc_line(curve, own_colour(entry)), label=entry.title, detail=area)
    lines, marks = (*_roc_guides(analysis), own), roc_marks(analysis, entry)
    figure = Figure(*_roc_frame(), lines, marks=marks, remark=remark, square=True)
    return decisions.marked(figure, analysis, True, entry)


def roc_marks(analysis: Analysis, entry: Entry) -> Marks:
    band = known_band(analysis, entry)
    outer = dot_at(band.outer, "fpr", "recall", "review") if band else ()
    return Marks(outer + dot_at(analysis.point(entry), "fpr", "recall", own_colour(entry)))


def overlay(analysis: Analysis, roc: bool) -> Figure:
    """Every shown curve, the best on top, and every decision."""
    return decisions.marked(_overlaid(analysis, roc), analysis, roc)


def _overlaid(analysis: Analysis, roc: bool) -> Figure:
    assumptions, shown = analysis.assumptions, analysis.shown()
    lines: list[Line] = []
    texts: tuple[Text, ...] = ()
    if roc and detection.withheld(entry.curve for entry in shown) >= {"roc_auc"}:
        return Figure(*_roc_frame(), remark=_(detection.NO_TRUE_NEGATIVES))
    for entry in sorted(shown, key=lambda entry: entry.colour is None)[::-1]:
        colour = model_colour(entry.colour)
        if roc:
            line, area = roc_line(entry.curve, colour), auc_text(analysis, entry, short=True)
        else:
            line = pr_line(entry.curve, assumptions.prevalence, colour)
            area = ap_text(analysis, entry)
        label = "" if entry.colour is None else entry.title
        condition = wording.condition(analysis, entry)
        lines.append(replace(line, label=label, detail=area, aside=condition, entry=entry.id))
    if roc:
        lines[:0] = _roc_guides(analysis)
        return Figure(*_roc_frame(), tuple(lines), marks=overlay_marks(analysis, roc), square=True)
    binary = all(entry.class_name is None for entry in shown)
    if shown and (assumptions.prevalence or (binary and not analysis.prevalences_differ())):
        chance, text = _chance(analysis, shown[0])
        lines, texts = [chance, *lines], (text,)
    return Figure(
        *_pr_frame(assumptions), tuple(lines), texts,
        None if analysis.class_goals else _floor(analysis.goal), overlay_marks(analysis, roc),
    )  # fmt: skip


def overlay_marks(analysis: Analysis, roc: bool) -> Marks:
    axes = ("fpr", "recall") if roc else ("recall", "precision")
    coloured = [entry for entry in reversed(analysis.shown()) if entry.colour is not None]
    dots = (dot_at(analysis.point(entry), *axes, model_colour(entry.colour)) for entry in coloured)
    return Marks(tuple(dot for found in dots for dot in found))
