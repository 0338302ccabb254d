"""The analysis in a few lines and one table, for where there is no room for a report."""

from collections.abc import Iterator
from dataclasses import replace

from prgui.content import aims, assuming, gate, provenance, slice_verdict, verdict, wording
from prgui.content.language import _, ngettext, sentences
from prgui.content.messages import Audience, say
from prgui.content.numbers import count
from prgui.content.repeats import told
from prgui.content.report.blocks import Paragraph
from prgui.content.report.record import outcomes
from prgui.content.tables import comparison
from prgui.content.tables.table import TextTable
from prgui.core.analysis import Analysis
from prgui.core.findings import Findings

MOST_ROWS = 12
COLUMNS = (
    "model", "macro_ap", "ap", "ap_ci", "roc_auc", "threshold", "precision", "recall", "fp", "fn",
)  # fmt: skip


def summary(analysis: Analysis, findings: Findings) -> Iterator[Paragraph | TextTable]:
    if not analysis.shown():
        yield Paragraph(_("No model is shown in this analysis."))
        return
    entry = analysis.featured()
    point = analysis.point(entry)
    yield Paragraph(verdict.verdict(analysis, findings.comparisons), "lead")
    yield _table(analysis, findings)
    at_the_point = sentences(
        wording.full_stop(aims.origin(analysis, entry)),
        _("{model}: {sentence}").format(model=entry.title, sentence=wording.sentence(point)),
        assuming.assumed_sentence(point),
        verdict.at_the_goal(analysis),
    )
    yield Paragraph(at_the_point)
    if sliced := findings.slices.get(entry.id):
        yield Paragraph(slice_verdict.headline(entry.title, sliced))
    if found := outcomes(analysis):
        text = sentences(gate.headline(found), *map(gate.sentence, found))
        yield Paragraph(text, "plain" if all(outcome.met for outcome in found) else "warning")
    for notice in told(analysis):
        yield Paragraph(say(notice.message, Audience.PROGRAM), "warning")
    for source, entries in analysis.sources().items():
        yield Paragraph(provenance.reading_line(source, entries), "quiet")


def _table(analysis: Analysis, findings: Findings) -> TextTable:
    table = comparison.models(analysis, findings.comparisons).only("", *COLUMNS)
    if (more := len(table.rows) - MOST_ROWS) <= 0:
        return table
    text = ngettext("{n} more row is not shown.", "{n} more rows are not shown.", more)
    note = sentences(text.format(n=count(more)), table.note)
    return replace(table, rows=table.rows[:MOST_ROWS], note=note)
