"""A report's table for a paper."""

from prgui.content.tables import study
from prgui.content.tables.table import TextTable
from prgui.core.analysis import Analysis
from prgui.core.findings import Findings

PAGE_WIDTH = 130
"""The characters that fit across a page, in a table's type."""


def whole(analysis: Analysis, findings: Findings) -> TextTable | None:
    return study.table(analysis, findings.results) if findings.results else None


def section(table: TextTable | None) -> list[TextTable]:
    return study.parts(table, PAGE_WIDTH) if table else []
