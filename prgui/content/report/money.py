"""Money in a report. Where there is none, these yield nothing."""

from collections.abc import Iterator
from dataclasses import replace

from prgui.content import money
from prgui.content.figures import cost
from prgui.content.language import _, sentences
from prgui.content.report.blocks import Block, Fact, Facts, Paragraph
from prgui.content.tables.duels import with_decisions
from prgui.content.tables.money import lines, of_models
from prgui.core.analysis import Analysis, Entry


def facts(analysis: Analysis, entry: Entry) -> Iterator[Block]:
    point = analysis.point(entry)
    found = lines(point, analysis.goal_of(entry))
    if "cost" in found:
        found.pop("amount_recall", None)
    if found:
        ends, scope = _("95% interval {interval}"), money.scope(point)
        yield Facts(
            tuple(
                Fact(n.label, n.text, ends.format(interval=n.interval) if n.interval else scope)
                for n in found.values()
            )
        )


def section(analysis: Analysis) -> Iterator[Block]:
    table = of_models(analysis)
    if table is None:
        return
    entry, table = analysis.featured(), with_decisions(table, analysis)
    if said := money.sentence(analysis.point(entry), analysis.goal_of(entry)):
        text = _("{model}: {sentence}").format(model=entry.title, sentence=said)
        yield Paragraph(sentences(text, money.caveats(analysis, entry)))
    # Side by side, amounts and costs would not fit across a page.
    for kind, title in (("amount", _("Amounts")), ("cost", _("Costs"))):
        if keys := [column.key for column in table.columns if column.key.startswith(kind)]:
            yield replace(table.only(title, "model", *keys), note="" if said else table.note)
    if cost.can_draw(analysis, entry):
        yield (figure := cost.figure(analysis, entry))
        text = _("{model}: {sentence}").format(model=entry.title, sentence=figure.remark)
        yield Paragraph(text, "quiet")
