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
    """A warning, if the model is clearly behind a decision on a figure, and ahead on none."""
    told = duel_verdict.told(analysis, findings.duels).values()
    behind = any(duel.recall.sign + duel.specificity.sign < 0 for duel in told)
    for line in duel_verdict.lines(analysis, findings.duels):
        yield Paragraph(line, "warning" if behind else "plain")


def section(analysis: Analysis, findings: Findings) -> Iterator[Block]:
    yield from tables.tables(analysis, findings.duels)
    if findings.duels:
        yield Paragraph(_(METHOD), "quiet")
