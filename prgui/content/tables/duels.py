"""The tables of decisions, and of the models against them."""

from collections.abc import Mapping
from dataclasses import replace

from prgui.content import assuming, duel_verdict, numbers
from prgui.content.language import _, sentences
from prgui.content.tables import money
from prgui.content.tables.table import Cell, Heading, Row, TextTable
from prgui.core.analysis import Analysis, Entry
from prgui.core.curves.counts import CELLS
from prgui.core.curves.metrics import METRICS
from prgui.core.duels import Duel, Pair, decisions
from prgui.core.uncertainty.discordance import Gain

FIGURES = ("recall", "specificity", "precision")


def _cell(analysis: Analysis, decision: Entry, key: str) -> Cell:
    """What a decision has to show in the column of that key: nothing that needs a curve."""
    point, (rows, positives) = analysis.point(decision), decision.curve.size
    counts = {"n": rows, "positives": positives} | {c: getattr(point.counts(), c) for c in CELLS}
    if key in counts:
        return Cell(numbers.count(counts[key]), counts[key])
    if line := money.lines(point, analysis.goal).get(key.removesuffix("_ci")):
        return Cell(line.interval) if key.endswith("_ci") else Cell(line.text, line.value)
    if key in METRICS:
        return Cell(numbers.decimal(point.value(key)), point.value(key))
    if key.removesuffix("_ci") in METRICS:
        return Cell(numbers.interval(point.interval(key.removesuffix("_ci"))))
    words = {"model": decision.title, "standing": _("a decision"), "threshold": _("fixed")}
    return Cell(words.get(key, ""))


def with_decisions(table: TextTable, analysis: Analysis) -> TextTable:
    """The table with a row for each decision at its end."""
    rows = (
        Row(tuple(_cell(analysis, entry, column.key) for column in table.columns), entry.id)
        for entry in decisions(analysis)
    )
    return replace(table, rows=(*table.rows, *rows))


def _points(analysis: Analysis) -> TextTable:
    columns = [Heading("model", _("Decision"), False)]
    for key in FIGURES:
        label = assuming.metric_label(key, analysis.assumptions)
        columns += [Heading(key, label), Heading(f"{key}_ci", _("95% interval"))]
    columns += [Heading(key, key.upper()) for key in ("tp", "fp", "fn", "tn")]
    priced = (
        money.lines(analysis.point(e), analysis.goal).get("cost") for e in decisions(analysis)
    )
    columns += [Heading("cost", line.label) for line in priced if line][:1]
    note = assuming.assumption_note(analysis.assumptions)
    return with_decisions(TextTable(_("Decisions"), tuple(columns), (), note), analysis)


def _differences(duels: Mapping[Pair, Duel]) -> TextTable:
    columns = [Heading("a", _("Model"), False), Heading("b", _("Compared with"), False)]
    for key, label in (("recall", _("Recall")), ("specificity", _("Specificity"))):
        columns += [
            Heading(f"{key}_diff", label),
            Heading(f"{key}_ci", _("95% interval")),
            Heading(f"{key}_p", _("p")),
        ]
    columns.append(Heading("result", _("Result"), False))

    def cells(found: Gain) -> tuple[Cell, ...]:
        return (
            Cell(numbers.signed(found.value), found.value),
            Cell(numbers.signed_interval(found.interval)),
            Cell(numbers.p_value(found.p), found.p),
        )

    rows = (
        Row((
            Cell(a.title), Cell(b.title), *cells(duel.recall), *cells(duel.specificity),
            Cell(_(duel_verdict.RESULTS[duel.result])),
        ))
        for (a, b), duel in duels.items()
    )  # fmt: skip
    note = sentences(
        _("Each model at its threshold, less the decision, on the same rows."),
        _("The p-values are not adjusted for the number of pairs.") if len(duels) > 1 else "",
    )
    return TextTable(_("Against the decisions"), tuple(columns), tuple(rows), note)


def tables(analysis: Analysis, duels: Mapping[Pair, Duel]) -> list[TextTable]:
    """Those that have rows."""
    return [table for table in (_points(analysis), _differences(duels)) if table.rows]
