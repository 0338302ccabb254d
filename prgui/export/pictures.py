"""Painting a `Figure` into a file, with matplotlib. Dashes and markers keep it legible in grey."""

import io
import re
import string
import warnings
from collections.abc import Collection
from threading import Lock
from typing import TYPE_CHECKING, Any

from prgui.content.figures import named
from prgui.content.figures.chosen import showing
from prgui.content.figures.figure import Figure, Line
from prgui.content.language import _, in_language
from prgui.content.palette import LIGHT, shape_of
from prgui.core.analysis import Analysis
from prgui.export import axis_words, fonts, greyscale, legends, lettering, tiles
from prgui.export.job import MM, Job, Style

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Sheet
    from matplotlib.lines import Line2D

RASTERS: dict[str, dict[str, str]] = {"png": {}, "tiff": {"compression": "tiff_lzw"}}
"""The formats of pixels, each with how Pillow is to write it."""
LEAST_SHARE = 0.3
"""A plot that gets less of the width or the height than this is hard to read."""
MARKERS = {
    "circle": "o", "square": "s", "triangle": "^", "diamond": "D",
    "wedge": "v", "pentagon": "p", "star": "*", "cross": "X",
}  # fmt: skip
MODEL_DASHES = (
    (),
    (5, 1.5),
    (1, 1.2),
    (6, 1.3, 1, 1.3),
    (2.5, 2.5),
    (9, 2),
    (4, 1, 1, 1, 1, 1),
    (1, 2.5),
)
STYLES: dict[str, dict[str, Any]] = {
    "solid": {"linewidth": 1.4},
    "thin": {"linewidth": 0.6, "alpha": 0.8},
    "faint": {"linewidth": 0.6, "alpha": 0.22},
    "dashed": {"linewidth": 0.8, "dashes": (5, 3)},
    "dotted": {"linewidth": 0.7, "dashes": (1, 2.5)},
}
SETTINGS: dict[Any, Any] = {
    "text.parse_math": False, "text.color": LIGHT.ink,
    "axes.edgecolor": LIGHT.grey, "axes.labelcolor": LIGHT.ink, "axes.linewidth": 0.6,
    "axes.spines.top": False, "axes.spines.right": False,
    "xtick.color": LIGHT.muted, "ytick.color": LIGHT.muted,
    "svg.hashsalt": "prgui", "pdf.fonttype": 3,
}  # fmt: skip
NO_METADATA: dict[str, dict[str, None]] = {
    "svg": dict.fromkeys(["Date", "Creator", "Format", "Type"]),
    "pdf": {"CreationDate": None},
}

_painting = Lock()
"""matplotlib's settings are global."""


def write_picture(analysis: Analysis, job: Job) -> None:
    write_figure(_figure_of(analysis, job.style), job)


def write_figure(figure: Figure, job: Job) -> None:
    format = job.path.suffix[1:].lower()
    job.file.write(render(figure, "tiff" if format == "tif" else format, job.style, job.cautions))


def preview(analysis: Analysis, style: Style, pixels: tuple[int, int]) -> tuple[bytes, list[str]]:
    """The picture that would be written, as a PNG scaled to fit; and the cautions about it."""
    from PIL import Image, ImageOps

    cautions: list[str] = []
    with in_language(style.language):
        png = render(_figure_of(analysis, style), "png", style, cautions)
    written = Image.open(io.BytesIO(png))
    ImageOps.contain(written, pixels, Image.Resampling.LANCZOS).save(small := io.BytesIO(), "png")
    return small.getvalue(), cautions


def _figure_of(analysis: Analysis, style: Style) -> Figure:
    return named.picture(style.figure, showing(analysis, style.models))


def render(figure: Figure, format: str, style: Style, cautions: list[str]) -> bytes:
    """The figure as "png", "tiff", "svg" or "pdf". It needs no font that its reader may lack."""
    fonts.require_language()
    found = fonts.checked(_text_of(figure), cautions)
    # Outlines of boxes would be for ever, whereas another machine may have a font for the text.
    outlined = found.families != (fonts.BASE,) and not found.missing
    painted = _painted(figure, format, style, _lettered(found, outlined), cautions)
    # matplotlib puts each outlined text, escaped, in a comment, where no screen reader finds it.
    return re.sub(rb"<!-- (.*?) -->", rb"<desc>\1</desc>", painted) if format == "svg" else painted


def inline_svg(figure: Figure, style: Style, cautions: list[str], one_font: bool) -> str:
    """For a document, which sets the figure's text as it does its own.

    If that heeds only `one_font` of a list, as typst does, text that needs more is in outlines.
    """
    found = fonts.checked(_text_of(figure), cautions)
    letters = _lettered(found, outlined=one_font and found.mixed)
    svg = _painted(figure, "svg", style, letters, cautions).decode()
    return svg[svg.index("<svg") :]


def _text_of(figure: Figure) -> str:
    words = [line.label + line.detail + line.aside for line in figure.lines]
    words += [tile.title + tile.value + tile.detail for tile in figure.tiles]
    words += [text.text for text in figure.texts]
    for axis in (figure.x, figure.y):
        words += [axis.label, *(name for _at, name in axis.ticks or ())]
    return "".join(
        [*words, string.digits, figure.marks.caption, "" if figure.lines else figure.remark]
    )


def _lettered(found: fonts.Typefaces, outlined: bool) -> dict[str, Any]:
    return {
        "font.family": [*found.families, "sans-serif"],
        "svg.fonttype": "path" if outlined else "none",
    }


def _painted(
    figure: Figure, format: str, style: Style, letters: dict[str, Any], cautions: list[str]
) -> bytes:
    from matplotlib.style import context

    settings = {**SETTINGS, **letters, "font.size": style.font}
    output = io.BytesIO()
    with _painting, context(["default", settings]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|constrained_layout not applied")
        sheet = _sheet(figure, style)
        if format in RASTERS:
            _save_pixels(sheet, output, format, style)
        else:
            sheet.savefig(output, format=format, metadata=NO_METADATA[format])
        if _is_cramped(sheet):
            cautions.append(
                _(
                    "The text leaves little room for the plot. Choose a larger size, a smaller "
                    "font or fewer models."
                )
            )
    return output.getvalue()


def _sheet(figure: Figure, style: Style) -> "Sheet":
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure as Sheet

    width, height = (side * MM for side in style.size)
    sheet = Sheet((width, height), layout="compressed" if figure.square else "constrained")
    FigureCanvasAgg(sheet)
    axes, dashed = sheet.add_subplot(), _dashed(figure, style.grey)
    _paint(axes, figure, int(width * max(style.dpi, Style.dpi)), dashed)
    across, up = (side * 72 / (lettering.LETTER * style.font) for side in (width, height))
    axis_words.fit_names(axes, figure, across)
    axis_words.add_titles(axes, figure, across, up)
    # The lines drawn last are the ones that matter most, so they are named first.
    named = {line: _sample(line, line in dashed) for line in figure.lines[::-1] if line.label}
    if named:
        legends.add_legend(sheet, axes, figure, named, style.font * 7 / 8)
    lettering.space_lines(sheet)
    if style.grey:
        greyscale.drain(sheet)
    return sheet


def _save_pixels(sheet: "Sheet", output: io.BytesIO, format: str, style: Style) -> None:
    """Without a channel for transparency, which publishers refuse."""
    from PIL import Image

    sheet.savefig(plain := io.BytesIO(), format="tiff", dpi=style.dpi)
    pixels = Image.open(plain).convert("L" if style.grey else "RGB")
    pixels.info.clear()
    pixels.save(output, format, dpi=(style.dpi, style.dpi), **RASTERS[format])


def _is_cramped(sheet: "Sheet") -> bool:
    plot = sheet.axes[0].get_position()
    boxes = (legend.get_window_extent() for legend in sheet.legends)
    covered = any(box.overlaps(sheet.axes[0].bbox) for box in boxes)
    return covered or min(plot.width, plot.height) < LEAST_SHARE


def _dashed(figure: Figure, grey: bool) -> set[Line]:
    """The lines that take the dashes of their colour: models', and in grey any that have rivals."""
    coloured = {line for line in figure.lines if isinstance(line.colour, int)}
    if grey and len({line.colour for line in coloured}) > 1:
        return {line for line in coloured if line.style in ("solid", "thin")}
    return {line for line in coloured if line.entry is not None}


def _line_style(line: Line, dashed: bool) -> dict[str, Any]:
    style = {"color": LIGHT[line.colour], **STYLES[line.style]}
    if dashed and isinstance(line.colour, int):
        style["dashes"] = MODEL_DASHES[line.colour] or (None, None)
    elif line.entry is not None:
        style["linewidth"] = 0.6
    elif line.label and line.colour == "muted":
        style["dashes"] = (2, 1)
    return style


def _paint(axes: "Axes", figure: Figure, columns: int, dashed: Collection[Line]) -> None:
    axes.set(
        xlim=figure.x.padded(0.012),
        ylim=figure.y.padded(0.02),
    )
    if figure.square:
        axes.set(ylim=figure.y.padded(0.012), box_aspect=1)
        axes.locator_params(nbins=6)
    for scale, axis in ((axes.xaxis, figure.x), (axes.yaxis, figure.y)):
        if axis.ticks is not None:
            scale.set_ticks([at for at, _name in axis.ticks], [name for _at, name in axis.ticks])
    if region := figure.region:
        span = axes.axvspan if region.axis == "x" else axes.axhspan
        span(region.start, 1, color=LIGHT.models[2], alpha=0.1, linewidth=0)
    for line in figure.lines:
        x, y = line.vertices(figure.x.low, figure.x.high, columns // (4 if line.filled else 2))
        axes.plot(x, y, **_line_style(line, line in dashed))
        if line.band:
            axes.fill(*line.outline(), color=LIGHT[line.colour], alpha=0.16, linewidth=0)
        if line.filled:
            axes.fill_between(x, y, color=LIGHT[line.colour], alpha=0.12, linewidth=0)
    tiles.paint(axes, figure.tiles)
    for text in figure.texts:
        side = "right" if text.before == 1 else "center" if text.before else "left"
        axes.annotate(
            text.text,
            (text.x, text.y),
            (0, 2),
            textcoords="offset points",
            ha=side,
            size="small",
            color=LIGHT[text.colour],
            bbox={"fc": "white", "alpha": 0.85, "lw": 0, "pad": 0.5} if text.backed else None,
        )
    if not figure.lines:
        remark = lettering.wrapped(figure.remark, 36, most=len(figure.remark))
        axes.text(0.5, 0.5, remark, ha="center", va="center", color=LIGHT.muted)
    for dot in figure.fixed:
        axes.plot(dot.x, dot.y, "D", ms=5, mfc=LIGHT[dot.colour], mec="white", mew=0.6)
    marks = figure.marks
    if marks.cursor is not None:
        axes.axvline(marks.cursor, color=LIGHT.ink, linewidth=0.6)
        if marks.second is not None:
            axes.axvline(marks.second, color=LIGHT.ink, linewidth=0.6, dashes=(5, 3))
            axes.axvspan(marks.cursor, marks.second, color=LIGHT.review, alpha=0.14, linewidth=0)
    for dot in marks.dots:
        colour = LIGHT[dot.colour]
        face, edge = ("white", colour) if dot.hollow else (colour, "white")
        axes.plot(
            dot.x,
            dot.y,
            MARKERS[shape_of(dot.colour)],
            ms=7 * dot.scale,
            mfc=face,
            mec=edge,
            mew=0.8,
            clip_on=False,
        )
    if marks.caption:
        dot = marks.dots[-1]
        left, below = dot.x > 0.6, dot.y > 0.85 or (dot.x > 0.6 and dot.y > 0.15)
        axes.annotate(
            marks.caption, (dot.x, dot.y), (-7 if left else 7, -7 if below else 7),
            textcoords="offset points", ha="right" if left else "left",
            va="top" if below else "baseline",
            bbox={"boxstyle": "round,pad=0.25", "fc": "white", "ec": LIGHT.line, "lw": 0.5},
        )  # fmt: skip


def _sample(line: Line, dashed: bool) -> "Line2D":
    from matplotlib.lines import Line2D

    marker = "" if line.entry is None else MARKERS[shape_of(line.colour)]
    return Line2D([], [], marker=marker, ms=6, mec="white", **_line_style(line, dashed))
