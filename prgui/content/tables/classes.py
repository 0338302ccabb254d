"""The tables of a model's classes: their averages, their confusions and their thresholds."""

import math
from typing import Any

from prgui.content import assuming, classes, numbers
from prgui.content.language import _, pgettext
from prgui.content.tables.table import Cell, Heading, Row, TextTable
from prgui.core.analysis import Analysis
from prgui.core.multiclass import Confusion

MOST_CONFUSIONS = 50


def averages(analysis: Analysis) -> TextTable | None:
    """None if no shown model has classes."""
    if not (overalls := classes.overalls(analysis)):
        return None
    columns = (
        Heading("model", _("Model"), False),
        Heading("classes", pgettext("how many", "Classes")),
        Heading("macro_ap", _("Macro AP") + assuming.mark(analysis.assumptions)),
        Heading("weighted_ap", _("Weighted AP")),
        Heading("micro_ap", _("Micro AP")),
        Heading("accuracy", _("Accuracy")),
    )
    rows = []
    for standing, found in overalls:
        accuracy = found.confusion.accuracy if found.confusion else math.nan
        figures = standing.ap, found.weighted_ap, found.micro_ap, accuracy
        cells = (Cell(numbers.decimal(figure), figure) for figure in figures)
        rows.append(Row((Cell(standing.name), Cell(numbers.count(len(standing.entries))), *cells)))
    note = _(
        "Macro AP counts every class alike, weighted AP counts each by its positives, and micro AP "
        "ranks all their scores together."
    )
    table = TextTable("", columns, tuple(rows), note)
    kept = columns if any(found.confusion for _standing, found in overalls) else columns[:-1]
    return table.only(_("Over all classes"), *(column.key for column in kept))


def commonest(confusion: Confusion, most: int = MOST_CONFUSIONS) -> TextTable:
    """A row's `entry` is its place in `Confusion.commonest`."""
    names, rows = classes.names(confusion), []
    columns = (
        Heading("true", _("True class"), False),
        Heading("highest", _("Taken for"), False),
        Heading("count", pgettext("how many", "Rows")),
        Heading("share", _("Of the class")),
    )
    for place, cell in enumerate(confusion.commonest(most)):
        count, share = float(confusion.counts[cell]), float(confusion.shares()[cell])
        figures = Cell(numbers.count(count), count), Cell(numbers.percent(share, 1), share)
        rows.append(Row((Cell(names[cell[0]]), Cell(names[cell[1]]), *figures), place))
    return TextTable(_("Commonest confusions"), columns, tuple(rows))


def thresholds(analysis: Analysis) -> list[dict[str, Any]]:
    """A record for each shown class: all that is needed to deploy it. None flags nothing."""
    records = []
    for entry in analysis.shown():
        point, score = analysis.point(entry), entry.predictions.score
        unmet = point.shortfall or analysis.falls_short(entry) or analysis.miss(entry)
        bound = analysis.is_bound(entry) and entry.curve.positives.total
        records.append({
            "name": entry.name,
            "class": entry.class_name,
            "column": score.column,
            "derivation": score.derivation,
            "direction": "low" if score.low else "high",
            "threshold": point.threshold,
            "goal": str(analysis.goal_of(entry)) if bound else None,
            "goal_met": not unmet if bound else None,
            "precision": point.value("precision"),
            "recall": point.value("recall"),
        })  # fmt: skip
    return records
