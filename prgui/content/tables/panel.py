"""The confusion matrix and the list of metrics at an operating point."""

import math
from dataclasses import dataclass

from prgui.content import numbers, wording
from prgui.content.tables.table import Cell, Column, Matrix, MatrixCell, Row, Table
from prgui.core.curves.counts import CELLS
from prgui.core.curves.metrics import METRICS, ratio
from prgui.core.data.predictions import Predictions
from prgui.core.decisions.point import Point

CELL_TITLES = {"tp": "Caught", "fn": "Missed", "fp": "False alarms", "tn": "Cleared"}


def matrix(point: Point, predictions: Predictions) -> Matrix:
    counts, cells = point.counts(), []
    for key in CELLS:
        amount = getattr(counts, key)
        share = ratio(amount, counts.positives if key in ("tp", "fn") else counts.negatives)
        cells.append(
            MatrixCell(
                key,
                f"{CELL_TITLES[key]} ({key.upper()})",
                numbers.count(amount),
                numbers.percent(share, 1),
                0.05 + 0.3 * (0 if math.isnan(share) else math.sqrt(max(share, 0))),
                right=key in ("tp", "tn"),
            )
        )
    return Matrix(predictions.positive, predictions.negative, tuple(cells))


@dataclass(frozen=True)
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
        if metric.on_panel or everything:
            value, assumed = point.value(key), point.is_assumed(key)
            detail = numbers.interval(point.interval(key))
            if math.isnan(value) and not point.shortfall:
                detail = metric.undefined
            change = value - pinned.value(key) if pinned else math.nan
            shown = "" if not abs(change) >= 0.0005 else numbers.signed(change)
            label = f"{metric.label} ({metric.alias})" if metric.alias else metric.label
            label += numbers.ASSUMED if assumed else ""
            found.append(Readout(key, label, numbers.decimal(value), detail, shown, assumed))
    return found


def explanation(key: str) -> str:
    metric = METRICS[key]
    return f"{metric.label} = {metric.formula}\n{metric.meaning}"


def metric_table(point: Point) -> Table:
    columns = (
        Column("metric", "Metric", False),
        Column("value", "Value"),
        Column("interval", "95% interval"),
    )
    rows = (
        Row((Cell(r.label), Cell(r.value), Cell(r.detail)))
        for r in readouts(point, everything=True)
    )
    notes = [wording.assumption_note(point.assumptions), wording.accuracy_trap(point)]
    notes += ["With weights, the intervals are approximate."] * point.curve.weighted
    return Table("", columns, tuple(rows), " ".join(filter(None, notes)))
