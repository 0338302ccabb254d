"""What a report says of the changes since a saved analysis."""

from collections.abc import Iterator

from prgui.content import changes
from prgui.content.language import _
from prgui.content.report.blocks import Block, Paragraph
from prgui.content.tables.changes import before_and_now
from prgui.core.analysis import Analysis


def section(analysis: Analysis) -> Iterator[Block]:
    if headline := changes.headline(analysis):
        table = before_and_now(analysis)
        yield Paragraph(headline)
        yield table.only("", *(column.key for column in table.columns))
        yield Paragraph(_(changes.METHOD), "quiet")
