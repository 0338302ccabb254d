"""Money as lines of the metric panel, and as columns that compare the models."""

from dataclasses import replace

from prgui.content import money, numbers
from prgui.content.language import N_, _, sentences
from prgui.content.palette import model_colour
from prgui.content.tables.table import Cell, Heading, Row, TextTable
from prgui.core.analysis import Analysis
from prgui.core.decisions.goal import Goal
from prgui.core.decisions.money import bill, haul
from prgui.core.decisions.point import Point
from prgui.core.frozen import frozen

TERMS = {
    "amount_caught": (N_("Amount caught"), N_("The amounts of the positives that are flagged.")),
    "amount_missed": (N_("Amount missed"), N_("The amounts of the positives that are let pass.")),
    "amount_recall": (
        N_("Share of amount"),
        N_("Recall, with each positive counting as much as its amount."),
    ),
    "cost": (N_("Total cost"), N_("What the flags and the misses cost, at the goal's prices.")),
    "cost_flagging_nothing": (N_("Cost of no flags"), N_("The cost if every positive is missed.")),
}
"""The label and the meaning of each figure, in the order in which they are shown."""


@frozen()
class MoneyLine:
    label: str
    value: float
    text: str
    interval: str = ""


def lines(point: Point, goal: Goal) -> dict[str, MoneyLine]:
    """Those of the `TERMS` that the point has."""

    def sum_of(key: str, value: float, interval: str = "") -> dict[str, MoneyLine]:
        label = money.marked(_(TERMS[key][0]), point)
        return {key: MoneyLine(label, value, numbers.money(value), interval)}

    found: dict[str, MoneyLine] = {}
    if amounts := haul(point):
        found |= sum_of("amount_caught", amounts.caught) | sum_of("amount_missed", amounts.missed)
        found["amount_recall"] = MoneyLine(
            _(TERMS["amount_recall"][0]),
            amounts.share,
            numbers.decimal(amounts.share),
            numbers.interval(amounts.interval),
        )
    if paid := bill(point, goal.prices):
        found |= sum_of("cost", paid.cost, money.interval(paid.interval))
        found |= sum_of("cost_flagging_nothing", paid.flagging_nothing)
    return found


def of_models(analysis: Analysis) -> TextTable | None:
    """A row for each shown entry; None if none has any money."""
    shown = analysis.shown()
    every = [lines(analysis.point(entry), analysis.goal_of(entry)) for entry in shown]
    columns = [Heading("model", _("Model"), False)]
    cells = [[Cell(entry.title, swatch=model_colour(entry.colour))] for entry in shown]
    for key, (_label, meaning) in TERMS.items():
        own = [found.get(key) for found in every]
        if first := next(filter(None, own), None):
            columns.append(Heading(key, first.label, hint=_(meaning)))
            for row, line in zip(cells, own, strict=True):
                row.append(Cell(line.text, line.value) if line else Cell(numbers.UNDEFINED))
        if any(line and line.interval for line in own):
            columns.append(Heading(f"{key}_ci", _("95% interval")))
            for row, line in zip(cells, own, strict=True):
                row.append(Cell(line.interval if line else ""))
    if len(columns) == 1:
        return None
    rows = tuple(Row(tuple(row), entry.id) for row, entry in zip(cells, shown, strict=True))
    return TextTable(_("Money"), tuple(columns), rows, money.scope_note(analysis.point(shown[0])))


def beside(table: TextTable, analysis: Analysis) -> TextTable:
    """A table with a row for each shown entry, in which the main figure of money replaces F1."""
    found = of_models(analysis)
    if found is None:
        return table
    main = found.only("", "cost" if analysis.goal.prices else "amount_recall")
    table = table.only(table.title, *(c.key for c in table.columns if c.key != "f1"))
    pairs = zip(table.rows, main.rows, strict=True)
    rows = tuple(replace(row, cells=row.cells + more.cells) for row, more in pairs)
    note = sentences(table.note, main.note if analysis.goal.prices else "")
    return TextTable(table.title, table.columns + main.columns, rows, note)
