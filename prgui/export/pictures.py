"""Painting a `Figure` into a file, with matplotlib. Dashes and markers keep it legible in grey."""

import io
import textwrap
import warnings
from threading import Lock
from typing import TYPE_CHECKING, Any

from prgui.content.figures import views
from prgui.content.figures.figure import Figure, Line
from prgui.content.palette import LIGHT, shape_of
from prgui.core.analysis import Analysis
from prgui.export import fonts
from prgui.export.job import Job

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Sheet

DPI = 300
MM = 1 / 25.4
LETTER_MM = 1.35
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
    "font.size": 8, "text.parse_math": False, "text.color": LIGHT.ink,
    "axes.edgecolor": LIGHT.grey, "axes.labelcolor": LIGHT.ink, "axes.linewidth": 0.6,
    "axes.spines.top": False, "axes.spines.right": False,
    "xtick.color": LIGHT.muted, "ytick.color": LIGHT.muted,
    "svg.fonttype": "none", "svg.hashsalt": "prgui", "pdf.fonttype": 3,
}  # fmt: skip
NO_METADATA: dict[str, dict[str, None]] = {
    "svg": dict.fromkeys(["Date", "Creator", "Format", "Type"]),
    "pdf": {"CreationDate": None},
    "png": {},
}

_painting = Lock()
"""matplotlib's settings are global."""


def write_picture(analysis: Analysis, job: Job) -> None:
    write_figure(views.picture(job.style.figure, analysis), job)


def write_figure(figure: Figure, job: Job) -> None:
    job.file.write(render(figure, job.path.suffix[1:].lower(), job.style.size, job.cautions))


def render(figure: Figure, format: str, size: tuple[float, float], cautions: list[str]) -> bytes:
    """The figure as "png", "svg" or "pdf", at a size in millimetres."""
    from matplotlib import figure as canvas
    from matplotlib import style

    words = [line.label for line in figure.lines] + [text.text for text in figure.texts]
    words += [name for _, name in figure.y.ticks or ()]
    families = fonts.families_for("".join(words), cautions)
    settings = {**SETTINGS, "font.family": [*families, "sans-serif"]}
    output = io.BytesIO()
    with _painting, style.context(["default", settings]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        sheet = canvas.Figure((size[0] * MM, size[1] * MM), layout="constrained")
        axes = sheet.add_subplot()
        _paint(axes, figure, int(size[0] * MM * DPI))
        _legend(sheet, figure, size[0])
        sheet.savefig(output, format=format, dpi=DPI, metadata=NO_METADATA[format])
    return output.getvalue()


def _line_style(line: Line) -> dict[str, Any]:
    style = {"color": LIGHT[line.colour], **STYLES[line.style]}
    if line.entry is not None and isinstance(line.colour, int):
        style["dashes"] = MODEL_DASHES[line.colour] or (None, None)
    elif line.entry is not None:
        style["linewidth"] = 0.6
    elif line.label and line.colour == "muted":
        style["dashes"] = (2, 1)
    return style


def _paint(axes: "Axes", figure: Figure, columns: int) -> None:
    axes.set(
        xlim=figure.x.padded(0.012),
        ylim=figure.y.padded(0.02),
        xlabel=figure.x.label,
        ylabel=figure.y.label,
    )
    for scale, axis in ((axes.xaxis, figure.x), (axes.yaxis, figure.y)):
        if axis.ticks is not None:
            scale.set_ticks([at for at, _ in axis.ticks], [name for _, name in axis.ticks])
    if region := figure.region:
        span = axes.axvspan if region.axis == "x" else axes.axhspan
        span(region.start, 1, color=LIGHT.models[2], alpha=0.1, linewidth=0)
    for line in figure.lines:
        x, y = line.vertices(figure.x.low, figure.x.high, columns // (4 if line.filled else 2))
        axes.plot(x, y, **_line_style(line))
        if line.band:
            axes.fill(*line.outline(), color=LIGHT[line.colour], alpha=0.16, linewidth=0)
        if line.filled:
            axes.fill_between(x, y, color=LIGHT[line.colour], alpha=0.12, linewidth=0)
    for text in figure.texts:
        side = "right" if text.before == 1 else "center" if text.before else "left"
        axes.annotate(
            text.text,
            (text.x, text.y),
            (0, 2),
            textcoords="offset points",
            ha=side,
            size=6,
            color=LIGHT[text.colour],
            bbox={"fc": "white", "alpha": 0.85, "lw": 0, "pad": 0.5} if text.backed else None,
        )
    if not figure.lines:
        axes.text(
            0.5, 0.5, textwrap.fill(figure.remark, 36), ha="center", va="center", color=LIGHT.muted
        )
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
            ms=7,
            mfc=face,
            mec=edge,
            mew=0.8,
            clip_on=False,
        )
    if marks.caption:
        dot = marks.dots[-1]
        left, below = dot.x > 0.6, dot.y > 0.85 or (dot.x > 0.6 and dot.y > 0.15)
        axes.annotate(
            marks.caption, (dot.x, dot.y), (-7 if left else 7, -13 if below else 7),
            textcoords="offset points", ha="right" if left else "left",
            bbox={"boxstyle": "round,pad=0.25", "fc": "white", "ec": LIGHT.line, "lw": 0.5},
        )  # fmt: skip


def _legend(sheet: "Sheet", figure: Figure, width: float) -> None:
    """The lines drawn last are the ones that matter most, so they are named first."""
    from matplotlib.lines import Line2D

    handles, labels, room = [], [], int(width / LETTER_MM)
    for line in (line for line in reversed(figure.lines) if line.label):
        marker = "" if line.entry is None else MARKERS[shape_of(line.colour)]
        handles.append(Line2D([], [], marker=marker, ms=6, mec="white", **_line_style(line)))
        name = "".join(c if c.isprintable() else " " for c in line.label)
        name = name if len(name) < room - 10 else f"{name[: room - 20]}…{name[-8:]}"
        labels.append(f"{name}\n{line.detail}".strip())
    if handles:
        widest = max(len(part) for label in labels for part in label.split("\n"))
        sheet.legend(
            handles, labels, loc="outside lower center", ncols=max(min(room // (widest + 8), 3), 1),
            frameon=False, handlelength=3.2, fontsize=7, labelspacing=0.8,
        )  # fmt: skip
