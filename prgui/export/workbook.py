"""The Excel workbook. Numbers are typed as numbers, and text is never a formula."""

import errno
import io
import math
import re
import tempfile
import traceback
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC
from typing import Any

from prgui.content.language import _, ngettext, sentences, speaking
from prgui.content.names import width
from prgui.content.numbers import count
from prgui.content.report import record
from prgui.content.report.blocks import Facts, Paragraph
from prgui.content.report.brevity import HOW_TO_ADD, telling_pairs
from prgui.content.report.document import Report
from prgui.content.tables import sheets
from prgui.content.tables.sheets import Sheet, Value
from prgui.content.tables.table import TextTable
from prgui.core.analysis import Entry
from prgui.core.errors import Refusal
from prgui.core.messages import Message
from prgui.core.pages import PAGED_MODELS, paged
from prgui.core.presentation import STANDARD
from prgui.export.job import Job
from prgui.termination import if_terminated

SHEET_ROWS = 1_048_576
AMPLE_ROWS = 100_000
"""Past so many pairs, or thresholds in all, only those of the leading models are written."""
CELL_CHARACTERS = 32_767
NAME_UNITS = 28
"""Excel counts the length of a sheet's name in UTF-16, where an emoji takes two units."""
TEXT_WIDTH = 110
COLUMN_STYLES = {
    r"column|result|period|differs|every|(slice|calibration)_verdict": "text",
    r"name|class|a|b|group|standing|direction|paired_by|caveat": "text",
    r"threshold_from|tuned_on|tuned_where|goal_missed": "text",
    r"figure|before_file": "text",
    r"before_(n|positives|threshold|t[pn]|f[pn])": "as it is",
    r"shared_rows": "as it is",
    r"rank|source|n|tuned_n|positives|threshold|t[pn]|f[pn]|expected_volume": "as it is",
    r"review_(threshold|rows|positives)": "as it is",
    r"(.*_)?p(_holm)?": "p-value",
    r".*": "figure",
}
"""A column's style, by the first pattern that its title matches."""


class _Exact(float):
    """XlsxWriter would write 16 digits, and a threshold needs 17 to flag the same rows."""

    def __format__(self, spec: str) -> str:
        return float.__repr__(self).upper()


def write_workbook(report: Report, job: Job) -> None:
    """The sheets pass through the folder for temporary files, which may be on another disk."""
    packed = io.BytesIO()
    try:
        scratch = tempfile.TemporaryDirectory(prefix="prgui-", ignore_cleanup_errors=True)
        with if_terminated(scratch.cleanup), scratch as folder:
            _pack(report, job, folder, packed)
    except OSError as error:
        # XlsxWriter has left its zip open, which must be finalised while `packed` still is.
        traceback.clear_frames(error.__traceback__)
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            folder = tempfile.gettempdir()
            raise Refusal("no_room_for_scratch", path=str(job.path), folder=folder) from error
        raise
    job.file.write(packed.getbuffer())


def _pack(report: Report, job: Job, folder: str, packed: io.BytesIO) -> None:
    import xlsxwriter

    book = xlsxwriter.Workbook(
        packed, {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
    )
    book.set_properties({"created": report.made.astimezone(UTC)})
    try:
        _Writer(book, job).write(report)
        book.close()
    except xlsxwriter.exceptions.FileCreateError as error:
        raise error.args[0] from None
    finally:
        for sheet in book.worksheets():
            with suppress(OSError):
                sheet.row_data_fh.close()


def _sheet_name(text: str) -> str:
    plain = re.sub(r"[\[\]:*?/\\'\x00-\x20\ud800-\udfff\ufffe\uffff]+", " ", text)
    return plain.encode("utf-16-le")[: 2 * NAME_UNITS].decode("utf-16-le", "ignore").strip()


class _Writer:
    def __init__(self, book: Any, job: Job) -> None:
        self.book, self.job = book, job
        self.styles = {
            name: book.add_format(style)
            for name, style in {
                "title": {"bold": True, "font_size": 16},
                "heading": {"bold": True, "font_size": 12, "font_color": "#1f6fb8", "bottom": 1},
                "lead": {"bold": True, "text_wrap": True, "valign": "top"},
                "plain": {"text_wrap": True, "valign": "top"},
                "header": {"bold": True, "bg_color": "#f3f5f8", "bottom": 1, "indent": 1},
                "header of numbers": {
                    "bold": True,
                    "bg_color": "#f3f5f8",
                    "bottom": 1,
                    "align": "right",
                },
                "figure": {"num_format": "0.0000"},
                "p-value": {"num_format": "[<0.0001]0.0E+00;0.0000"},
                "as it is": {},
                "text": {"indent": 1, "align": "left"},
            }.items()
        }

    def write(self, report: Report) -> None:
        summary = self.book.add_worksheet(_("Summary"))
        analysis, findings = report.analysis, report.findings
        pairs, of_pairs = findings.comparisons, ""
        if len(pairs) > AMPLE_ROWS:
            pairs, of_pairs = telling_pairs(analysis, findings)
        with speaking(STANDARD):  # Programs read these.
            models = record.model_records(analysis, findings)
            decisions = record.decision_records(analysis)
        if report.results:
            self.as_shown(_("Results table"), report.results)
        self.table(_("Operating points"), sheets.of_records(models))
        self.table(_("Comparisons"), sheets.of_records(record.comparison_records(analysis, pairs)))
        self.table(_("Decisions"), sheets.of_records(decisions))
        self.table(_("Against decisions"), sheets.of_records(record.duel_records(findings)))
        self.table(_("Changes"), sheets.of_changes(models))
        self.table(_("Groups"), sheets.of_slices(models, "groups"))
        self.table(_("Periods"), sheets.of_slices(models, "periods"))
        guide = list(self.threshold_tables(report))
        lines = [(report.title, "title"), (report.subtitle, "plain")]
        for section in report.sections:
            texts = []
            for block in section.blocks:
                if isinstance(block, Paragraph) and not block.of_pictures:
                    texts.append((block.text, "lead" if block.style == "lead" else "plain"))
                elif isinstance(block, Facts):
                    fact = _("{label}: {value} ({detail})")
                    texts += [(fact.format(**asdict(f)), "plain") for f in block.facts]
            if texts:
                lines += [("", "plain"), (section.title, "heading"), *texts]
        if of_pairs:
            lines += [("", "plain"), (_("Comparisons"), "heading"), (of_pairs, "plain")]
        lines += [
            ("", "plain"),
            (_("Threshold tables"), "heading"),
            *((text, "plain") for text in guide),
        ]
        summary.hide_gridlines(2)
        summary.set_landscape()
        summary.set_column(0, 0, TEXT_WIDTH)
        pieces = [
            (text[n : n + CELL_CHARACTERS], style)
            for text, style in lines
            for n in range(0, len(text) or 1, CELL_CHARACTERS)
        ]
        for row, (text, style) in enumerate(pieces):
            if style in ("plain", "lead"):  # Not every spreadsheet fits a row to wrapped text.
                lines_needed = sum(width(part) // TEXT_WIDTH + 1 for part in text.split("\n"))
                summary.set_row(row, min(15 * lines_needed + 2, 409))
            self.text(summary, row, 0, text, self.styles[style])

    def threshold_tables(self, report: Report) -> Iterator[str]:
        """Add them, and yield the lines that say which there are."""
        shown = tabled = report.analysis.shown()
        if len(shown) > PAGED_MODELS and sum(len(e.curve.all_levels()) for e in shown) > AMPLE_ROWS:
            tabled = shown[:PAGED_MODELS] + paged(report.analysis, report.findings.pages)
        ids = {entry.id for entry in tabled}
        yield from (self.thresholds(report, n, e) for n, e in enumerate(shown, 1) if e.id in ids)
        if n := len(shown) - len(ids):
            text = ngettext(
                "The threshold table of {n} other model or class is left out, to keep the "
                "workbook small.",
                "The threshold tables of {n} other models or classes are left out, to keep the "
                "workbook small.",
                n,
            )
            self.job.cautions.append(sentences(text.format(n=count(n)), _(HOW_TO_ADD)))
            yield self.job.cautions[-1]

    def thresholds(self, report: Report, number: int, entry: Entry) -> str:
        """Add the entry's threshold table, and return a line that says what it holds."""
        name = _sheet_name(f"{number} {entry.title}")
        levels, holds = (
            entry.curve.all_levels(),
            _('Sheet "{sheet}" holds every threshold of {model}.'),
        )
        if (n := len(levels)) >= SHEET_ROWS:
            levels = entry.curve.corners().levels
            if not 0 < len(levels) < SHEET_ROWS:
                caution = _(
                    "{model} has {n:,} thresholds, too many for a sheet, so its table is left "
                    "out. Export it as CSV."
                )
                self.job.cautions.append(caution.format(model=entry.title, n=n))
                return self.job.cautions[-1]
            caution = _(
                "{model} has {n:,} thresholds, too many for a sheet, so its table holds the "
                "corners only (where recall rises)."
            )
            self.job.cautions.append(caution.format(model=entry.title, n=n))
            holds = _('Sheet "{sheet}" holds the corners only (where recall rises) of {model}.')
        self.table(name, sheets.of_thresholds(entry, report.analysis.assumptions, levels))
        return holds.format(sheet=name, model=entry.title)

    def table(self, name: str, table: Sheet) -> None:
        if not table.length:
            return
        if table.length >= SHEET_ROWS:
            self.job.cautions.append(
                _("{sheet} is too long for a sheet, and is left out. Export JSON.").format(
                    sheet=name
                )
            )
            return
        sheet = self.book.add_worksheet(name)
        sheet.freeze_panes(1, 1)
        styles = []
        for column, title in enumerate(table.header):
            style = next(s for pattern, s in COLUMN_STYLES.items() if re.fullmatch(pattern, title))
            styles.append(self.styles[style])
            wide = style == "text" or title == "threshold"
            sheet.set_column(column, column, 22 if wide else max(len(title) + 3, 9))
            heading = self.styles["header" if style == "text" else "header of numbers"]
            sheet.write_string(0, column, title, heading)
        for row, values in enumerate(table.rows, 1):
            if row % sheets.ROWS_AT_A_TIME == 1:
                self.job.progress(Message("writing_sheet", name=name), row / table.length)
            for column, value in enumerate(values):
                self.cell(sheet, row, column, value, styles[column])
        # Each sheet holds a file open, and macOS allows 256. XlsxWriter reopens it to pack it.
        sheet._opt_close()

    def as_shown(self, name: str, table: TextTable) -> None:
        """A table in the very words that a page has."""
        sheet = self.book.add_worksheet(name)
        sheet.freeze_panes(1, sum(not column.numeric for column in table.columns))
        titles = [column.title for column in table.columns]
        rows = [titles, *([cell.text for cell in row.cells] for row in table.rows)]
        for column, texts in enumerate(zip(*rows, strict=True)):
            sheet.set_column(column, column, min(max(map(width, texts)) + 3, TEXT_WIDTH))
        for row, line in enumerate([*rows, [], [table.note]]):
            for column, text in enumerate(line):
                self.text(sheet, row, column, text, self.styles["text" if row else "header"])

    def cell(self, sheet: Any, row: int, column: int, value: Value, style: Any) -> None:
        if isinstance(value, bool):
            sheet.write_boolean(row, column, value)
        elif isinstance(value, str) or (value is not None and math.isinf(value)):
            self.text(sheet, row, column, str(value), style)
        elif value is not None and not math.isnan(value):
            sheet.write_number(row, column, _Exact(value), style)

    def text(self, sheet: Any, row: int, column: int, text: str, style: Any) -> None:
        # XlsxWriter takes text between <r> and </r> for ready-made XML.
        is_markup = text.startswith("<r>") and text.endswith("</r>")
        sheet.write_string(
            row, column, text.encode(errors="replace").decode() + " " * is_markup, style
        )
