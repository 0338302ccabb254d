"""The confusion matrix and the list of metrics at an operating point."""

import math

from prgui.content import assuming, detection, made_up, numbers, wording
from prgui.content.clustering import instead_of_interval
from prgui.content.glossary import METRIC_TERMS
from prgui.content.language import N_, _, sentences
from prgui.content.review import ACTIONS
from prgui.content.tables.table import Cell, Heading, Matrix, MatrixCell, Row, TextTable
from prgui.core.curves.counts import CELLS
from prgui.core.curves.metrics import METRICS, ratio
from prgui.core.data.predictions import Predictions
from prgui.core.decisions.band import Band
from prgui.core.decisions.point import Point
from prgui.core.decisions.selection import REVIEWED
from prgui.core.frozen import frozen

CELL_TITLES = {
    "tp": N_("Caught"),
    "fn": N_("Missed"),
    "fp": N_("False alarms"),
    "tn": N_("Cleared"),
    "rp": N_("To review"),
    "rn": N_("To review"),
}
# Translators: the four cells of the confusion matrix, as your textbooks name them.
TEXTBOOK_TITLES = {
    "tp": N_("Caught (TP)"),
    "fn": N_("Missed (FN)"),
    "fp": N_("False alarms (FP)"),
    "tn": N_("Cleared (TN)"),
}


def matrix(point: Point, predictions: Predictions, band: Band | None = None) -> Matrix:
    """A band adds a middle column, with rows that would otherwise be missed or cleared."""
    counts, classes = point.counts(), (predictions.positive, made_up.negative(predictions))
    amounts = {key: getattr(counts, key) for key in CELLS}
    titles = {key: _(title) for key, title in TEXTBOOK_TITLES.items()}
    if band:
        reviewed, passed = band.counts(), band.outer.counts()
        amounts = {
            "tp": counts.tp, "rp": reviewed.positives, "fn": passed.fn,
            "fp": counts.fp, "rn": reviewed.negatives, "tn": passed.tn,
        }  # fmt: skip
        titles = {key: _(title) for key, title in CELL_TITLES.items()}
    if not point.curve.has_true_negatives:
        titles["tn"] = _("No true negatives")
    cells = []
    for key, amount in amounts.items():
        share = ratio(amount, counts.positives if key in ("tp", "rp", "fn") else counts.negatives)
        cells.append(
            MatrixCell(
                key,
                titles[key],
                numbers.count(amount),
                _share(point, key, amount, share),
                0.05 + 0.3 * (0 if math.isnan(share) else math.sqrt(max(share, 0))),
                "review" if key in REVIEWED else "good" if key in ("tp", "tn") else "bad",
            )
        )
    if band:
        return Matrix(*classes, _("Action"), tuple(map(_, ACTIONS.values())), tuple(cells))
    return Matrix(*classes, _("Predicted"), classes, tuple(cells))


def _share(point: Point, key: str, amount: float, share: float) -> str:
    """A detector's false alarms are a share of nothing, so they are given by the picture."""
    if not point.curve.pictures or key in ("tp", "rp", "fn"):
        return numbers.percent(share, 1)
    rate = amount / point.curve.pictures
    return "" if math.isnan(rate) else _("{n} a picture").format(n=numbers.decimal(rate))


@frozen()
class Readout:
    """One metric as it is shown. `detail` is its interval, or why it is undefined."""

    key: str
    label: str
    value: str
    detail: str
    change: str
    assumed: bool


def readouts(point: Point, pinned: Point | None = None, everything: bool = False) -> list[Readout]:
    found = []
    for key, metric in METRICS.items():
        if (metric.on_panel or everything) and point.curve.can_give(metric):
            term = METRIC_TERMS[key]
            value, assumed = point.value(key), point.is_assumed(key)
            detail = numbers.interval(point.interval(key)) or instead_of_interval(point, key)
            if math.isnan(value) and not point.shortfall:
                detail = _(term.undefined)
            change = value - pinned.value(key) if pinned else math.nan
            shown = "" if not abs(change) >= 0.0005 else numbers.signed(change)
            label = _(term.both_names or term.label)
            label += numbers.ASSUMED if assumed else ""
            found.append(Readout(key, label, numbers.decimal(value), detail, shown, assumed))
    if point.curve.pictures:
        value = point.alarms_a_picture
        change = value - pinned.alarms_a_picture if pinned else math.nan
        shown = numbers.signed(change) if abs(change) >= 0.0005 else ""
        label = _(detection.ALARMS_LABEL)
        found.append(Readout(detection.ALARMS, label, numbers.decimal(value), "", shown, False))
    return found


def explanation(key: str) -> str:
    if key == detection.ALARMS:
        return _(detection.ALARMS_MEANING)
    term = METRIC_TERMS[key]
    return f"{_(term.label)} = {_(term.formula)}\n{_(term.meaning)}"


def metric_table(point: Point) -> TextTable:
    columns = (
        Heading("metric", _("Metric"), False),
        Heading("value", _("Value")),
        Heading("interval", _("95% interval")),
    )
    rows = (
        Row((Cell(r.label), Cell(r.value), Cell(r.detail)))
        for r in readouts(point, everything=True)
    )
    notes = [assuming.assumption_note(point.assumptions), wording.accuracy_trap(point)]
    notes.append(detection.ceiling(point.curve))
    if point.sampling.weighted and not point.sampling.clustered:
        notes.append(_("With weights, the intervals are approximate."))
    return TextTable("", columns, tuple(rows), sentences(*notes))
