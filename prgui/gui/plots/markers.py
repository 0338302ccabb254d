"""What follows a drag: the upright lines, the shade between them, the dots and their caption.

They are painted over a picture of the plot. As items of its scene they would cost twice as much.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QRegion, QTransform

from prgui.content.figures.figure import Dot, Marks
from prgui.content.palette import LIGHT, Colour, Palette, shape_of
from prgui.gui.widgets import swatches, theme
from prgui.gui.widgets.live_text import Lettering

GAP, PADDING = 10, 4
SHADE = 0.14
DOT, HOLLOW_DOT = 14, 10
DASHES = Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine


class Markers:
    """`box` is the `ViewBox` that they lie on. The lines are numbered: 0 the cursor, 1 the second.

    The `strong` one is drawn in ink, and the one that is `lit` has the mouse on it. `plate` is
    where the caption stands.
    """

    def __init__(self, box: Any) -> None:
        self._box, self._lettering = box, Lettering(bold=True)
        self._pitch = self._lettering.metrics.height()
        self.marks, self._palette = Marks(), LIGHT
        self._fixed: Sequence[Dot] = ()
        self.strong: int | None = None
        self.lit: int | None = None
        self.plate, self._area, self._covered = QRectF(), QRectF(), QRegion()
        self._lines: list[float] = []
        self._dots: list[QPointF] = []

    def show(self, marks: Marks, palette: Palette, fixed: Sequence[Dot]) -> QRegion:
        """Returns what must be painted again. The caption avoids the `fixed` dots."""
        self.marks, self._palette, self._fixed = marks, palette, fixed
        before = self._covered
        self.arrange()
        return before | self._covered

    def arrange(self) -> None:
        """Turn the marks into pixels, for the view as it now is."""
        marks, area = self.marks, self._box.geometry()
        (left, right), (bottom, top) = self._box.viewRange()
        x0, y0, width, height = area.getRect()

        def across(x: float) -> float:
            return float(x0 + width * _near((x - left) / (right - left)))

        def place(dot: Dot) -> QPointF:
            return QPointF(across(dot.x), y0 + height * _near((top - dot.y) / (top - bottom)))

        self._area, self._dots = area, [place(dot) for dot in marks.dots]
        cursors = () if marks.cursor is None else (marks.cursor, marks.second)
        self._lines = [round(across(x)) for x in cursors if x is not None]
        parts = [QRectF(at.x() - DOT, at.y() - DOT, 2 * DOT, 2 * DOT) for at in self._dots]
        if self._lines:
            low, high = min(self._lines), max(self._lines)
            parts.append(QRectF(low - 3, y0, high - low + 6, height))
        if marks.caption:
            self.plate = self._plate_for(self._dots[-1], [place(dot) for dot in self._fixed])
            parts.append(self.plate.adjusted(-1, -1, 1, 1))
        self._covered = QRegion()
        for part in parts:
            self._covered += part.toAlignedRect()

    def _plate_for(self, dot: QPointF, fixed: Sequence[QPointF]) -> QRectF:
        """Above and to the right of the dot, where there is room and it hides no `fixed` point."""
        lines, area = self.marks.caption.splitlines(), self._area
        width = max(map(self._lettering.width, lines)) + 2 * PADDING
        height = len(lines) * self._pitch + 2 * PADDING
        room_above = dot.y() - area.top()
        to_left = area.right() - dot.x() < width + 2 * GAP
        below = room_above < 2 * height or (to_left and area.height() - room_above > 2 * height)
        x, y = -width - GAP if to_left else GAP, GAP if below else -height - GAP
        x = max(x, area.left() - dot.x())
        fits = 0 <= room_above - y - height <= area.height() - height
        plates = (
            QRectF(dot.x() + x, dot.y() + side, width, height)
            for side in ((y, -y - height) if fits and fixed else (y,))
        )
        return min(plates, key=lambda plate: _hidden(plate, fixed))

    def paint(self, painter: QPainter) -> None:
        palette, top, height = self._palette, self._area.top(), self._area.height()
        painter.setClipRect(self._area)
        if len(self._lines) == 2:
            low, high = sorted(self._lines)
            painter.fillRect(
                QRectF(low, top, high - low, height), theme.tint(palette.review, SHADE)
            )
        for number, x in enumerate(self._lines):
            colour = palette.ink if number == self.strong else palette.muted
            lit = number == self.lit
            painter.setPen(
                QPen(QColor(palette.accent), 4) if lit else QPen(QColor(colour), 2, DASHES[number])
            )
            painter.drawLine(QLineF(x, top, x, top + height))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for dot, at in zip(self.marks.dots, self._dots, strict=True):
            outline, fill, edge = _look(dot.colour, dot.hollow, dot.scale, palette)
            painter.setBrush(fill)
            painter.setPen(edge)
            painter.drawPath(outline.translated(at))
        if caption := self.marks.caption:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setBrush(QColor(palette.paper))
            painter.setPen(QColor(palette.line))
            painter.drawRect(self.plate)
            painter.setPen(QColor(palette.ink))
            left, room = self.plate.left() + PADDING, self.plate.width()
            for place, line in enumerate(caption.splitlines()):
                y = self.plate.top() + PADDING + (place + 0.5) * self._pitch
                self._lettering.write(painter, line, left, y, room, 0)


@lru_cache(64)
def _look(
    colour: Colour, hollow: bool, scale: float, palette: Palette
) -> tuple[QPainterPath, QColor, QPen]:
    size, fill, edge = DOT * scale, palette[colour], palette.paper
    if hollow:
        size, fill, edge = HOLLOW_DOT * scale, edge, fill
    outline = QTransform.fromScale(size, size).map(swatches.outline(shape_of(colour)))
    return outline, QColor(fill), QPen(QColor(edge), 1.5)


def _near(share: float) -> float:
    """What is far out of a zoomed view, or undefined, would not fit in Qt's whole numbers."""
    return min(max(-1, share), 2)


def _hidden(plate: QRectF, spots: Sequence[QPointF]) -> int:
    return sum(plate.adjusted(-GAP, -GAP, GAP, GAP).contains(spot) for spot in spots)
