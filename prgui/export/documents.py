"""The HTML and PDF reports: two templates, fed the same plain data.

Users' text reaches both only as data. Jinja escapes it, and typst is given it as JSON.
"""

import json
from dataclasses import asdict, fields, is_dataclass
from typing import Any

from prgui.bundled import resource
from prgui.content.figures.figure import Figure
from prgui.content.palette import LIGHT
from prgui.content.report.blocks import HALF, PORTRAIT, WIDE, Beside, Portrait
from prgui.content.report.document import Report, fixed_words
from prgui.content.tables.table import Cell, TextTable
from prgui.core.messages import Message
from prgui.export import columns, fonts, pasteable, pictures
from prgui.export.job import PAPER_SIZES, POINT, SWATCHES, Job, Style

MARGIN, TABLE_POINTS, METRICS_SHARE = 19, 9, 0.46
"""As in `report.typ`: millimetres, points, and the share of the width beside a portrait's plot."""
SIZES_WITHIN: dict[type, tuple[float, float]] = {Portrait: PORTRAIT, Beside: HALF}
COMMAND_COLUMNS = 100
"""What fits on a line of an A4 page, in the type that `report.typ` gives a command."""


def _document(report: Report, job: Job, one_font: bool = False) -> dict[str, Any]:
    """The report as dicts and lists, each block naming its `kind`, and figures as SVG."""
    drawn = 0
    room = (PAPER_SIZES[job.style.paper.capitalize()][0] - 2 * MARGIN) / POINT / TABLE_POINTS

    def plain(value: Any, size: tuple[float, float]) -> Any:
        nonlocal drawn
        if isinstance(value, Figure):
            job.progress(Message("drawing_figures"), drawn / report.figure_count)
            drawn += 1
            svg = pictures.inline_svg(value, Style(size=size), job.cautions, one_font)
            return {"kind": "Figure", "title": value.title, "svg": svg}
        if isinstance(value, tuple):
            return [plain(item, size) for item in value]
        if isinstance(value, Cell):
            swatch = value.swatch
            mark = (
                None
                if swatch is None
                else {
                    "colour": LIGHT[swatch],
                    "shape": SWATCHES[swatch if isinstance(swatch, int) else 0],
                }
            )
            return {"text": value.text, "swatch": mark, "whisker": value.whisker}
        if not is_dataclass(value):
            return value
        size = SIZES_WITHIN.get(type(value), size)
        layout = {}
        if isinstance(value, TextTable):
            fit = columns.fitted(value, room * (METRICS_SHARE if size == PORTRAIT else 1))
            value, layout = fit.table, {"shares": fit.shares, "scale": fit.scale}
        found = {field.name: plain(getattr(value, field.name), size) for field in fields(value)}
        return {"kind": type(value).__name__, **found, **layout}

    return {
        "title": report.title,
        "subtitle": report.subtitle,
        "sections": plain(report.sections, WIDE),
        "words": fixed_words(),
        "colours": asdict(LIGHT),
    }


def write_html(report: Report, job: Job) -> None:
    from jinja2 import Environment, StrictUndefined

    jinja = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = jinja.from_string(resource("templates/report.html").read_text("utf-8"))
    job.file.write(template.render(_document(report, job)).encode(errors="replace"))


def write_pdf(report: Report, job: Job) -> None:
    import typst

    fonts.require_language()
    document: dict[str, Any] = _document(report, job, one_font=True) | {
        "paper": "a4" if job.style.paper.upper() == "A4" else "us-letter"
    }
    for block in (block for section in document["sections"] for block in section["blocks"]):
        if block.get("style") == "command":
            command = block["text"]
            block["lines"] = pasteable.lines(
                command, COMMAND_COLUMNS, fonts.for_text(command).missing
            )
    text = json.dumps(document, ensure_ascii=False).encode(errors="replace").decode()
    found = fonts.checked("".join(set(text) - set(SWATCHES)), job.cautions)
    faces = {
        "own": found.own,
        "all": found.families,
        "lacks_bold": not all(map(fonts.has_bold, found.own or found.other[:1])),
    }
    job.progress(Message("typesetting"), 0)
    job.file.write(
        typst.compile(
            str(resource("templates/report.typ")),
            font_paths=[fonts.bundled_folder(), *found.folders],
            sys_inputs={"report": text, "fonts": json.dumps(faces)},
        )
    )
