"""The tables of a model's groups and periods."""

import math
from collections.abc import Sequence
from dataclasses import replace

from prgui.content import assuming, detection, made_up, numbers, slice_verdict, wording
from prgui.content.language import N_, _, ngettext, pgettext, sentences
from prgui.content.tables.table import Cell, Heading, Row, TextTable
from prgui.core.analysis import Analysis, Entry
from prgui.core.curves.areas import average_precision
from prgui.core.curves.distribution import mean_ap
from prgui.core.data.grouping import FEW_POSITIVES, Slice
from prgui.core.memo import memo
from prgui.core.slices import Breakdown, Slicing

CAVEATS = {"one_class": N_("one class"), "small": N_("small")}
MOVING = 5
"""The place of the first column that a threshold changes."""
PLOTTED = 8
"""The place of the column that holds the whiskers."""
MOST_ROWS = 60
"""A printed table shows so many slices."""


def headings(found: Breakdown, of_periods: bool) -> tuple[Heading, ...]:
    assumptions, step, columns = (
        found.pooled.assumptions,
        found.slicing.step,
        found.slicing.group_columns,
    )
    first = made_up.column_of(columns[0][0]) if len(columns) == 1 else _("Slice")
    return (
        Heading("slice", _(slice_verdict.PERIODS[step]) if of_periods and step else first, False),
        Heading("n", _("Clusters") if found.pooled.curve.merged else pgettext("how many", "Rows")),
        Heading("positives", _("Positives")),
        Heading("prevalence", _("Prevalence")),
        Heading("ap", assuming.ap_label(assumptions)),
        Heading("precision", assuming.metric_label("precision", assumptions)),
        Heading(detection.ALARMS, _("FP a picture"), hint=_(detection.ALARMS_MEANING))
        if found.slicing.whole.pictures
        else Heading(
            "fpr", _("FPR"), hint=_("False positive rate: the share of negatives flagged")
        ),
        Heading("recall", assuming.metric_label("recall", assumptions)),
        Heading("recall_ci", _("95% interval")),
        Heading("note", _("Note"), False),
    )


def cells(found: Breakdown, part: Slice) -> tuple[Cell, ...]:
    """One slice under the `headings`."""
    point = found.point(part)
    precision, fpr, recall = map(point.value, ("precision", "fpr", "recall"))
    fpr = point.alarms_a_picture if part.curve.pictures else fpr
    low, high = point.interval("recall")
    whisker = None if math.isnan(low) else (low, recall, high)
    return (
        Cell(slice_verdict.name_in(found.slicing, part)),
        *_fixed_cells(part, point.assumptions.prevalence),
        *(Cell(numbers.decimal(value), value) for value in (precision, fpr, recall)),
        Cell(numbers.interval((low, high)), low, whisker=whisker),
        Cell(slice_verdict.marks(found, part) or _(CAVEATS.get(part.caveat or "", ""))),
    )


@memo
def _fixed_cells(part: Slice, prevalence: float | None) -> tuple[Cell, ...]:
    """Those that no threshold changes."""
    curve, ap = part.curve, average_precision(part.curve, prevalence)
    return (
        *(Cell(numbers.count(size), size) for size in curve.size),
        Cell(numbers.percent(curve.prevalence, 1), curve.prevalence),
        Cell(numbers.decimal(ap), ap),
    )


def widest(sliced: Slicing, parts: Sequence[Slice]) -> tuple[str, ...]:
    """For each column, a text as wide as it needs at almost any threshold."""
    fixed = zip(*(_fixed_cells(part, None) for part in parts), strict=True)
    return (
        max((slice_verdict.name_in(sliced, part) for part in parts), key=len),
        *(max((cell.text for cell in cells), key=len) for cells in fixed),
        *["0.00000"] * 3,
        "0.000–0.000",
        slice_verdict.longest_marks(),
    )


def mean_sentence(found: Breakdown, parts: Sequence[Slice]) -> str:
    """The mean AP of one column's groups, as for folds, beside that of all rows."""
    assumptions, curves = found.pooled.assumptions, [part.curve for part in parts]
    usable = sum(curve.has_both_classes for curve in curves)
    return ngettext(
        "Mean AP{mark} by {column}, of the {n} group with both classes: {mean}.",
        "Mean AP{mark} by {column}, of the {n} groups with both classes: {mean}.",
        usable,
    ).format(
        mark=assuming.mark(assumptions),
        column=made_up.column_of(parts[0]),
        n=numbers.count(usable),
        mean=numbers.decimal(mean_ap(curves, assumptions.prevalence)),
    )


def note(found: Breakdown, of_periods: bool) -> str:
    assumptions = found.pooled.assumptions
    pooled = _("Pooled AP{mark} {ap}.").format(
        mark=assuming.mark(assumptions),
        ap=numbers.decimal(average_precision(found.slicing.whole, assumptions.prevalence)),
    )
    means = [mean_sentence(found, parts) for parts in found.slicing.group_columns]
    parts = found.slicing.periods if of_periods else found.slicing.groups
    small = _("Small means under {few} positives.").format(few=FEW_POSITIVES)
    small *= any(part.caveat == "small" for part in parts)
    return small if of_periods else sentences(pooled, *means, small)


def tables(analysis: Analysis, entry: Entry, found: Breakdown) -> list[TextTable]:
    """The groups, with those that differ first, and the periods in order; as far as they exist."""
    fields = {"model": entry.title, "condition": wording.condition(analysis, entry)}
    made, groups, periods = [], found.slicing.groups, found.slicing.periods
    if groups:
        title = _("{model} by group, at {condition}").format(**fields)
        made.append(_table(title, found, found.most_telling(MOST_ROWS), len(groups)))
    if periods:
        title = _("{model} over time, at {condition}").format(**fields)
        latest = found.odd_first(periods[::-1])[:MOST_ROWS]
        made.append(_table(title, found, sorted(latest, key=lambda p: p.code), len(periods)))
    return made


def _table(title: str, found: Breakdown, shown: Sequence[Slice], total: int) -> TextTable:
    of_periods = shown[0].is_period
    cut = (
        _("Only {shown} of {total} are shown: those that differ, and the latest.")
        if of_periods
        else _("Only {shown} of {total} are shown: those that differ, and the lowest in recall.")
    ).format(shown=numbers.count(len(shown)), total=numbers.count(total))
    cut = sentences(cut, _("The workbook and the JSON hold all."))
    return TextTable(
        title,
        headings(found, of_periods),
        tuple(
            Row(tuple(replace(cell, whisker=None) for cell in cells(found, part))) for part in shown
        ),
        sentences(cut if len(shown) < total else "", note(found, of_periods)),
    ).without(detection.withheld([found.slicing.whole]))
