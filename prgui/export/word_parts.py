"""What python-docx leaves to its user: styles, safe text, table properties and a stable file."""

import io
import re
import zipfile
from collections.abc import Sequence
from datetime import UTC
from typing import Any, BinaryIO

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH as ALIGN
from docx.enum.text import WD_TAB_ALIGNMENT
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.table import Table, _Cell

from prgui.content.palette import LIGHT, Colour
from prgui.content.report.document import Report, fixed_words
from prgui.export import fonts
from prgui.export.job import PAPER_SIZES

MARGIN, TABLE_POINTS, KEY_POINTS = 19, 9, 18
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_STYLES: dict[str, tuple[float, Colour, float, float]] = {
    "Normal": (10.5, "ink", 0, 6), "Title": (23, "ink", 0, 4), "Subtitle": (10.5, "muted", 0, 6),
    "Heading 1": (14, "accent", 14, 5), "Heading 2": (11.5, "ink", 10, 3),
    "Footer": (9, "muted", 0, 0), "Lead": (15, "ink", 0, 6), "Note": (9, "muted", 4, 6),
    "Warning": (9.5, "ink", 3, 6), "Code": (7.5, "ink", 2, 6), "Picture": (10.5, "ink", 6, 0),
    "Table Text": (TABLE_POINTS, "ink", 1, 1), "Table Heading": (TABLE_POINTS, "muted", 1, 1),
    "Key Figure": (KEY_POINTS, "ink", 0, 0), "Gap": (3, "ink", 0, 3),
}  # fmt: skip
"""For each, in points and a colour's name: size, colour, and the space before and after."""


def legible(text: str) -> str:
    """A Word file cannot hold most control characters, so they are spelt out, as in Python."""
    return _NOT_IN_XML.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def element(tag: str, *children: Any, **attributes: object) -> Any:
    made = OxmlElement(f"w:{tag}", {qn(f"w:{key}"): str(n) for key, n in attributes.items()})
    made.extend(children)
    return made


def colour_of(code: str) -> RGBColor:
    return RGBColor.from_string(code[1:].upper())


def _shading(code: str) -> Any:
    return element("shd", val="clear", color="auto", fill=code[1:])


def shade(cell: _Cell, code: str) -> None:
    cell._tc.get_or_add_tcPr().insert_element_before(_shading(code), "w:vAlign")


def blank(report: Report, paper: str) -> Document:
    """A document with the report's paper, styles, footer and properties, and no text yet."""
    document = docx.Document()
    page, about = document.sections[0], document.core_properties
    page.page_width, page.page_height = map(Mm, PAPER_SIZES[paper.capitalize()])
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(MARGIN)
    page.footer_distance = Mm(MARGIN / 2)
    about.title, about.author, about.comments = legible(report.title)[:255], "", ""
    about.created = about.modified = report.made.astimezone(UTC)
    # The template is of Word 2010, which later ones would open in a reduced mode.
    for mode in document.settings.element.xpath("//*[@w:name='compatibilityMode']"):
        mode.set(qn("w:val"), "15")
    _add_paragraph_styles(document)
    if fonts.is_chinese():
        _set_in_chinese(document)
    else:
        for language in document.styles.element.xpath("//w:lang"):
            language.set(qn("w:val"), fixed_words()["language"])
    _add_table_styles(document)
    _add_footer(document, PAPER_SIZES[paper.capitalize()][0] - 2 * MARGIN)
    return document


def _add_paragraph_styles(document: Document) -> None:
    styles: Any = document.styles
    for name, (size, colour, before, after) in _STYLES.items():
        if name not in styles:
            styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
        font, spacing = styles[name].font, styles[name].paragraph_format
        font.size, font.color.rgb, font.italic = Pt(size), colour_of(LIGHT[colour]), False
        for themed in styles[name].element.xpath("w:rPr/w:rFonts"):
            themed.attrib.clear()
        font.name = "Courier New" if name == "Code" else "Times New Roman"
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1
    for name in ("Title", "Lead", "Table Heading", "Key Figure"):
        styles[name].font.bold = True
    for name, fill in (("Warning", LIGHT.warning), ("Code", LIGHT.backdrop)):
        styles[name].element.pPr.insert(0, _shading(fill))
    styles["Picture"].paragraph_format.alignment = ALIGN.CENTER


def _set_in_chinese(document: Document) -> None:
    """Word takes Chinese from a second font and language, and the template's are not Chinese.

    The first language stays English: under Chinese, LibreOffice ends lines inside numbers.
    """
    for part, tag in ((document.styles, "lang"), (document.settings, "themeFontLang")):
        for language in part.element.xpath(f"//w:{tag}"):
            language.set(qn("w:eastAsia"), fixed_words()["language"])
    styles: Any = document.styles
    for name in _STYLES:
        faces = styles[name].element.rPr.rFonts
        faces.set(qn("w:eastAsia"), "SimHei" if styles[name].font.bold else "SimSun")
        # Quotation marks and dashes are in both fonts.
        faces.set(qn("w:hint"), "eastAsia")


def _add_table_styles(document: Document) -> None:
    rule = {"val": "single", "sz": 4, "color": LIGHT.line[1:]}
    gap = {"val": "single", "sz": 18, "color": LIGHT.paper[1:]}
    borders = {
        "Ruled": (element("bottom", **rule), element("insideH", **rule)),
        "Tiles": (element("insideH", **gap), element("insideV", **gap)),
    }
    for name, sides in borders.items():
        margins = (element(side, w=70, type="dxa") for side in ("left", "right"))
        document.styles.add_style(name, WD_STYLE_TYPE.TABLE).element.append(
            element("tblPr", element("tblBorders", *sides), element("tblCellMar", *margins))
        )


def _add_footer(document: Document, width: float) -> None:
    footer = document.sections[0].footer.paragraphs[0]
    stops = document.styles["Footer"].paragraph_format.tab_stops
    stops.clear_all()
    stops.add_tab_stop(Mm(width), WD_TAB_ALIGNMENT.RIGHT)
    fields = {"{page}": "PAGE", "{pages}": "NUMPAGES"}
    for part in re.split(r"(\{\w+\})", "\t" + fixed_words()["page"]):
        run = footer.add_run("1" if part in fields else part)
        if part in fields:
            footer._p.append(element("fldSimple", run._r, instr=fields[part]))


def grid(within: Document | _Cell, widths: Sequence[float], style: str | None) -> Table:
    """A table with no rows yet, whose columns keep these widths in millimetres."""
    table = within.add_table(0, len(widths))
    table.style, table.autofit = style, False
    for column, width in zip(table.columns, widths, strict=True):
        column.width = Mm(width)
    return table


def add_row(table: Table, heads: bool = False) -> tuple[_Cell, ...]:
    """No page ends within it. If it `heads` the table, it is repeated on every page."""
    row = table.add_row()  # type: ignore[no-untyped-call]
    row._tr.get_or_add_trPr().extend(map(element, ("cantSplit", "tblHeader")[: 1 + heads]))
    return tuple(row.cells)


def save(document: Document, file: BinaryIO) -> None:
    """python-docx stamps each part with the clock, so they are packed again without."""
    document.save(stamped := io.BytesIO())
    with zipfile.ZipFile(stamped) as parts, zipfile.ZipFile(plain := io.BytesIO(), "w") as packed:
        for name in parts.namelist():
            packed.writestr(zipfile.ZipInfo(name), parts.read(name), zipfile.ZIP_DEFLATED)
    file.write(plain.getvalue())
