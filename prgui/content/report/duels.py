"""What a report says of decisions."""

from collections.abc import Iterator

from prgui.content import duel_verdict
from prgui.content.language import N_, _
from prgui.content.report.blocks import Block, Paragraph
from prgui.content.tables import duels as tables
from prgui.core.analysis import Analysis
from prgui.core.findings import Findings

METHOD = N_(
    "A decision is one point, so AP says nothing of it. Recall and specificity are compared on the "
    "same rows, with Newcombe's interval and McNemar's mid-p test; with weights or clusters, the "
    "test is the normal one. A model is called better only if it is clearly ahead on one and not "
    "behind on the other."
)


def finding(analysis: Analysis, findings: Findings) -> Iterator[Block]:
    if findings.duels:
        yield Paragraph(duel_verdict.summary(analysis, findings.duels))


def section(analysis: Analysis, findings: Findings) -> Iterator[Block]:
    yield from tables.tables(analysis, findings.duels)
    if findings.duels:
        yield Paragraph(_(METHOD), "quiet")
