"""The marker that stands for a model, in lists, tables and plots alike."""

import math
from functools import cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPixmap, QPolygonF

from prgui.content.palette import Colour, Palette, shape_of

_OUTLINES = {
    # The distances of the corners from the centre, going round; and the first one's bearing.
    "circle": ([0.46] * 24, 0),
    "square": ([0.58] * 4, 45),
    "triangle": ([0.6] * 3, 0),
    "diamond": ([0.56] * 4, 0),
    "wedge": ([0.6] * 3, 180),
    "pentagon": ([0.52] * 5, 0),
    "star": ([0.62, 0.29] * 5, 0),
    "cross": ([0.62, 0.24] * 4, 45),
}


@cache
def outline(shape: str) -> QPainterPath:
    """About one unit across, around the origin."""
    distances, bearing = _OUTLINES[shape]
    angles = (math.radians(bearing + 360 * n / len(distances)) for n in range(len(distances)))
    corners = [
        QPointF(d * math.sin(a), -d * math.cos(a)) for d, a in zip(distances, angles, strict=True)
    ]
    path = QPainterPath()
    path.addPolygon(QPolygonF(corners))
    path.closeSubpath()
    return path


@cache
def icon(colour: Colour, palette: Palette) -> QIcon:
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(32, 32)
        painter.scale(46, 46)
        painter.fillPath(outline(shape_of(colour)), QColor(palette[colour]))
    made = QIcon(pixmap)
    made.addPixmap(pixmap, QIcon.Mode.Selected)
    return made
