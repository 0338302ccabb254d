"""The parts of a figure as pyqtgraph items."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QPen
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPathItem

from prgui.content.figures.figure import Dot, Line, Region, Text
from prgui.content.palette import Palette
from prgui.gui.widgets import theme

_STYLES = {
    "solid": (2.0, 1.0, Qt.PenStyle.SolidLine),
    "thin": (1.0, 0.8, Qt.PenStyle.SolidLine),
    "faint": (1.0, 0.28, Qt.PenStyle.SolidLine),
    "dashed": (1.0, 0.9, Qt.PenStyle.DashLine),
    "dotted": (1.0, 0.9, Qt.PenStyle.DotLine),
}


def cached(item: Any) -> Any:
    """When one item changes the whole scene is drawn again, the others from their pixmaps."""
    item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
    return item


def pixels(width: float) -> float:
    """A cosmetic pen's width counts the screen's own pixels, however fine they are."""
    return width * QGuiApplication.primaryScreen().devicePixelRatio()


def pen(line: Line, palette: Palette, emphasis: bool | None = None) -> QPen:
    """`emphasis` brings a line forward, or if False, lets it fade."""
    width, opacity, dashes = _STYLES[line.style]
    colour = palette[line.colour]
    if line.entry is not None and line.colour == "grey":
        width, opacity, colour = (2.0, 1.0, palette.ink) if emphasis else (1.0, 0.55, colour)
    if emphasis is not None:
        width, opacity = (width + 1, opacity) if emphasis else (width, opacity * 0.3)
    made: QPen = pg.mkPen(theme.tint(colour, opacity), width=pixels(width), style=dashes)
    return made


def curve(line: Line, palette: Palette) -> Any:
    item = pg.PlotCurveItem(pen=pen(line, palette), antialias=True, connect="finite")
    if line.filled:
        item.setFillLevel(0)
        item.setBrush(theme.tint(palette[line.colour], 0.13))
    return cached(item)


def band(line: Line, palette: Palette) -> QGraphicsPathItem:
    item = QGraphicsPathItem(pg.arrayToQPath(*line.outline()))
    item.setPen(Qt.PenStyle.NoPen)
    item.setBrush(theme.tint(palette[line.colour], 0.16))
    item.setZValue(-5)
    return item


def region(shaded: Region, palette: Palette) -> Any:
    item = pg.LinearRegionItem(
        (shaded.start, 1),
        "vertical" if shaded.axis == "x" else "horizontal",
        brush=theme.tint(palette.models[2], 0.12),
        pen=pg.mkPen(None),
        movable=False,
    )
    item.setZValue(-10)
    return item


def spot(dot: Dot, palette: Palette) -> Any:
    return pg.ScatterPlotItem(
        [dot.x], [dot.y], symbol="d", size=15, brush=palette[dot.colour], pen=palette.paper
    )


def note(text: Text, palette: Palette) -> Any:
    backing = theme.tint(palette.paper, 0.85) if text.backed else None
    item = pg.TextItem(text.text, palette[text.colour], fill=backing, anchor=(text.before, 0.9))
    item.setFont(theme.font(0.85))
    if text.backed:
        item.textItem.document().setDocumentMargin(1)
    item.setPos(text.x, text.y)
    return item
