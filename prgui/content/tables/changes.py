"""The table of each model before and now."""

import math
from collections.abc import Iterator

from prgui.content import numbers, review
from prgui.content.language import N_, _, pgettext, sentences
from prgui.content.palette import model_colour
from prgui.content.tables.table import Cell, Heading, Row, TextTable
from prgui.core import drift
from prgui.core.analysis import Analysis, Entry
from prgui.core.curves.counts import AS_IN_FILE
from prgui.core.decisions.baseline import Baseline, figures, sums
from prgui.core.drift import Shift

TESTED = {
    "prevalence": N_("Prevalence"),
    "flagged_share": N_("Flagged share"),
    "recall": N_("Recall"),
    "fpr": N_("False alarm rate"),
}
UNTESTED = {"precision": N_("Precision"), "ap": N_("AP")}
"""These depend on any prevalence that is assumed."""
MONEY = {
    "amount_missed": N_("Amount missed"),
    "cost": N_("Total cost"),
    "cost_flagging_nothing": N_("Cost of flagging nothing"),
}


def before_and_now(analysis: Analysis) -> TextTable:
    pairs = drift.compared(analysis)
    assumed = analysis.assumptions.prevalence or any(before.prevalence for _e, before in pairs)
    columns = (
        Heading("model", _("Model"), False),
        Heading("figure", _("Figure"), False),
        Heading("before", _("Before")),
        Heading("now", _("Now")),
        Heading("now_ci", _("95% interval"), hint=_("Of the figure as it is now")),
        Heading("p", _("Adjusted p"), hint=_("Allowing for the number of tests")),
        Heading("change", _("Change"), False),
    )
    rows = (
        Row((Cell(entry.title, swatch=model_colour(entry.colour)), *cells), entry.id)
        for entry, before in pairs
        for cells in _lines(analysis, entry, before)
    )
    note = sentences(
        _(
            "Both are at the saved threshold. The false alarm rate is the share of negatives "
            "flagged."
        ),
        review.blocked_only(analysis, pairs[0][0]) if pairs else "",
        _("Money is that of each file's own rows, at the saved prices.")
        if any(before.money for _e, before in pairs)
        else "",
        _("{mark} At an assumed prevalence.").format(mark=numbers.ASSUMED) if assumed else "",
    )
    return TextTable(_("Before and now"), columns, tuple(rows), note)


def _lines(analysis: Analysis, entry: Entry, before: Baseline) -> Iterator[tuple[Cell, ...]]:
    blank = Cell("")
    sizes = (Cell(numbers.count(size), size) for size in (before.size[0], entry.curve.size[0]))
    unit = _("Clusters") if entry.curve.merged else pgettext("how many", "Rows")
    yield Cell(unit), *sizes, blank, blank, blank
    counted = figures(before.point(entry.curve, AS_IN_FILE))
    for shift in drift.shifts(analysis)[entry.id]:
        yield (
            Cell(_(TESTED[shift.figure])), _figure(shift.before), _figure(shift.now),
            Cell(numbers.interval(counted[shift.figure].interval)),
            Cell(numbers.p_value(shift.p_holm), shift.p_holm), Cell(_change(shift)),
        )  # fmt: skip
    now = figures(before.point(entry.curve, analysis.assumptions))
    for key, label in UNTESTED.items():
        yield (
            Cell(_(label)), _figure(before.figures[key].value, before.prevalence),
            _figure(now[key].value, analysis.assumptions.prevalence),
            Cell(numbers.interval(now[key].interval)), blank, blank,
        )  # fmt: skip
    money = sums(before.point(entry.curve, AS_IN_FILE), before.prices)
    for key, label in MONEY.items():
        if key in money and key in before.money:
            both = (Cell(numbers.money(n), n) for n in (before.money[key], money[key]))
            yield Cell(_(label)), *both, blank, blank, blank


def _figure(value: float, assumed: float | None = None) -> Cell:
    return Cell(numbers.decimal(value) + numbers.ASSUMED * bool(assumed), value)


def _change(shift: Shift) -> str:
    if math.isnan(shift.p):
        return _("cannot be tested")
    if not shift.is_clear:
        return _("within chance")
    return _("▲ higher") if shift.now > shift.before else _("▼ lower")
