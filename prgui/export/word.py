"""The report for Word: each block as paragraphs, tables and pictures that can be edited."""

import io
from collections.abc import Callable
from functools import partial, reduce
from itertools import count

from docx.document import Document
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT as UPRIGHT
from docx.enum.text import WD_ALIGN_PARAGRAPH as ALIGN
from docx.shared import Mm, Pt
from docx.table import _Cell
from docx.text.paragraph import Paragraph as Lines

from prgui.content.figures.figure import Figure
from prgui.content.language import _, sentences
from prgui.content.names import wrapped
from prgui.content.palette import LIGHT
from prgui.content.report.blocks import HALF, PORTRAIT, WIDE, Beside, Facts, Paragraph, Portrait
from prgui.content.report.document import Report, fixed_words
from prgui.content.tables.table import Cell, Matrix, TextTable
from prgui.content.wording import full_stop
from prgui.core.messages import Message
from prgui.export import columns, fonts, pictures
from prgui.export.job import PAPER_SIZES, POINT, SWATCHES, Job, Style
from prgui.export.word_parts import (
    KEY_POINTS,
    MARGIN,
    TABLE_POINTS,
    add_row,
    blank,
    colour_of,
    grid,
    legible,
    save,
    shade,
)

STYLES = {
    "plain": "Normal", "lead": "Lead", "quiet": "Note", "warning": "Warning",
    "code": "Code", "command": "Code",
}  # fmt: skip
KEPT_WHOLE = 10
"""A table of up to so many rows is not parted by the end of a page."""
CELL_MARGINS = 4
FIGURE_ROOM = 800
"""The most that a row's key figures may have of letters times points."""

Draw = Callable[[Lines, Figure, tuple[float, float], float], None]
"""Puts a figure, laid out for a size, into a paragraph at a width. All are in millimetres."""


def write(report: Report, job: Job) -> None:
    fonts.require_language()
    document = blank(report, job.style.paper)
    width = PAPER_SIZES[job.style.paper.capitalize()][0] - 2 * MARGIN
    drawn = count()

    def draw(lines: Lines, figure: Figure, size: tuple[float, float], width: float) -> None:
        job.progress(Message("drawing_figures"), next(drawn) / report.figure_count)
        png = pictures.render(figure, "png", Style(size=size), job.cautions)
        lines.style = "Picture"
        picture = lines.add_run().add_picture(io.BytesIO(png), Mm(width))
        # Unless told, LibreOffice leaves gaps that would push two pictures onto two lines.
        picture._inline.attrib.update({"distL": "0", "distR": "0"})
        picture._inline.docPr.set("descr", legible(_description(figure)))

    say = partial(_say, document)
    say(report.title, "Title")
    say(report.subtitle, "Subtitle")
    for section in report.sections:
        say(section.title, "Heading 1")
        for block in section.blocks:
            match block:
                case Paragraph():
                    say(block.text, STYLES[block.style])
                case Facts():
                    _facts(document, block, width)
                case TextTable():
                    say(block.title, "Heading 2")
                    _table(document, block, width)
                    _close(document, block.note)
                case Figure():
                    draw(document.add_paragraph(), block, WIDE, 138)
                case Beside():
                    lines = document.add_paragraph()
                    lines.paragraph_format.keep_with_next = bool(block.caption)
                    for figure in block.figures:
                        draw(lines, figure, HALF, width * 0.49)
                    say(block.caption, "Note")
                case Portrait():
                    _portrait(document, block, width, draw)
    save(document, job.file)


def _description(figure: Figure) -> str:
    """For those who cannot see it: its title, its legend and what it shows."""
    legend = [f"{line.label}{line.detail}" for line in figure.lines[::-1] if line.label]
    return sentences(full_stop(reduce(_then, legend, figure.title)), figure.remark)


def _then(detail: str, aside: str) -> str:
    return _("{detail}; {aside}").format(detail=detail, aside=aside)


def _say(document: Document, text: str, style: str) -> None:
    if text:
        document.add_paragraph(legible(text), style)


def _close(document: Document, note: str = "") -> None:
    """Word would join two tables that had no paragraph between them."""
    document.add_paragraph(legible(note), "Note" if note else "Gap")


def _fill(cell: _Cell, *lines: tuple[str, str], align: ALIGN | None = None) -> None:
    """Each line is a text and its style."""
    for place, (text, style) in enumerate(lines):
        paragraph = cell.add_paragraph() if place else cell.paragraphs[0]
        paragraph.style, paragraph.alignment = style, align
        paragraph.add_run(legible(text))


def _facts(document: Document, block: Facts, width: float) -> None:
    table = grid(document, [width / len(block.facts)] * len(block.facts), "Tiles")
    longest = max(len(fact.value) for fact in block.facts)
    for cell, fact in zip(add_row(table), block.facts, strict=True):
        shade(cell, LIGHT.backdrop)
        _fill(cell, (fact.label, "Table Text"), (fact.value, "Key Figure"), (fact.detail, "Note"))
        if (points := FIGURE_ROOM // (len(block.facts) * longest)) < KEY_POINTS:
            cell.paragraphs[1].runs[0].font.size = Pt(max(points, 1))
    _close(document)


def _table(within: Document | _Cell, block: TextTable, width: float) -> None:
    fit = columns.fitted(block, width / POINT / TABLE_POINTS)
    table = grid(within, [share * width for share in fit.shares], "Ruled")
    headings = tuple(Cell(column.title) for column in block.columns)
    for place, line in enumerate([headings, *(row.cells for row in fit.table.rows)]):
        cells = add_row(table, heads=not place)
        for cell, column, shown in zip(cells, block.columns, line, strict=True):
            paragraph, cell.vertical_alignment = cell.paragraphs[0], UPRIGHT.CENTER
            if (swatch := shown.swatch) is not None:
                mark = paragraph.add_run(SWATCHES[swatch if isinstance(swatch, int) else 0] + " ")
                mark.font.color.rgb, mark.font.size = colour_of(LIGHT[swatch]), Pt(7)
            style = "Table Text" if place else "Table Heading"
            text = shown.text if column.numeric else _broken(shown.text, cell, fit.scale)
            _fill(cell, (text, style), align=ALIGN.RIGHT if column.numeric else None)
            if fit.scale < 1:
                paragraph.runs[-1].font.size = Pt(max(int(2 * TABLE_POINTS * fit.scale) / 2, 1))
            if not place or (place < len(block.rows) <= KEPT_WHOLE):
                paragraph.paragraph_format.keep_with_next = True


def _broken(name: str, cell: _Cell, scale: float) -> str:
    """Word would break a name that has no spaces at any letter, so it is broken between parts."""
    ems = (cell.width or Pt(0)).pt / TABLE_POINTS / scale - columns.PADDING - columns.SWATCH
    letters = max(int(2 * ems), columns.LONGEST_WORD)
    fits = all(len(word) <= letters for word in columns.words(name))
    return name if fits else wrapped(legible(name), letters, most=len(name))


def _tint(code: str, opacity: float) -> str:
    """The colour as it looks on white paper."""
    return "#" + "".join(f"{round(255 - opacity * (255 - n)):02x}" for n in colour_of(code))


def _matrix(within: _Cell, matrix: Matrix, width: float) -> None:
    across, fill = len(matrix.across), partial(_fill, align=ALIGN.CENTER)
    unit = width / (across + 0.7)
    table = grid(within, [0.7 * unit] + [unit] * across, "Tiles")
    for cell, name in zip(add_row(table, heads=True)[1:], matrix.across, strict=True):
        fill(cell, (matrix.heading, "Table Text"), (name, "Table Heading"))
    for start, name in ((0, matrix.positive), (across, matrix.negative)):
        first, *cells = add_row(table)
        fill(first, (fixed_words()["actual"], "Table Text"), (name, "Table Heading"))
        for cell, counted in zip(cells, matrix.cells[start:], strict=False):
            shade(cell, _tint(LIGHT[counted.colour], counted.shade))
            fill(cell, (counted.title, "Table Text"), (counted.count, "Table Text"))
            cell.paragraphs[1].runs[0].bold = True
            cell.paragraphs[1].add_run(f"  {counted.share}")


def _portrait(document: Document, block: Portrait, width: float, draw: Draw) -> None:
    _say(document, block.title, "Heading 2")
    document.add_paragraph(legible(block.summary)).paragraph_format.keep_with_next = True
    left, right = add_row(grid(document, [width / 2] * 2, None))
    half = width / 2 - CELL_MARGINS
    draw(left.paragraphs[0], block.figure, PORTRAIT, half)
    _matrix(right, block.matrix, half)
    _table(right, block.metrics, half)
    for spacer in right.paragraphs:
        spacer.style = "Gap"
    _close(document, block.metrics.note)
