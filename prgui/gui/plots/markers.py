"""The dots and the caption that follow a drag.

They are plain Qt items, painted in C++: pyqtgraph's own would take a quarter of each frame.
"""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPen, QTransform
from PySide6.QtWidgets import (
    QAbstractGraphicsShapeItem,
    QGraphicsItem,
    QGraphicsPathItem,
    QGraphicsRectItem,
    QGraphicsSimpleTextItem,
)  # fmt: skip

from prgui.content.figures.figure import Dot, Marks
from prgui.content.palette import Colour, Palette, shape_of
from prgui.gui.widgets import swatches, theme

GAP, PADDING = 10, 4


class Markers:
    """`box` is the `ViewBox` that the items live in."""

    def __init__(self, box: Any) -> None:
        self._box = box
        self._dots: list[QGraphicsPathItem] = []
        self._looks: dict[int, tuple[Colour, bool, float, Palette]] = {}
        self._plate = QGraphicsRectItem()
        self._add(self._plate)
        self.caption = QGraphicsSimpleTextItem(self._plate)
        self.caption.setFont(theme.font(bold=True))

    def show(self, marks: Marks, palette: Palette, fixed: Sequence[Dot]) -> None:
        while len(self._dots) < len(marks.dots):
            self._dots.append(QGraphicsPathItem())
            self._add(self._dots[-1])
        for index, item in enumerate(self._dots):
            item.setVisible(index < len(marks.dots))
        for index, dot in enumerate(marks.dots):
            self._show_dot(index, dot, palette)
        self._plate.setVisible(bool(marks.caption))
        if marks.caption:
            self._show_caption(marks.caption, marks.dots[-1], palette, fixed)

    def _add(self, item: QAbstractGraphicsShapeItem) -> None:
        item.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
        item.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        item.setZValue(200)
        item.setParentItem(self._box.childGroup)

    def _show_dot(self, index: int, dot: Dot, palette: Palette) -> None:
        item, look = self._dots[index], (dot.colour, dot.hollow, dot.scale, palette)
        item.setPos(dot.x, dot.y)
        if self._looks.get(index) != look:
            self._looks[index] = look
            size, fill, edge = 14 * dot.scale, palette[dot.colour], palette.paper
            if dot.hollow:
                size, fill, edge = 10 * dot.scale, edge, fill
            item.setPath(
                QTransform.fromScale(size, size).map(swatches.outline(shape_of(dot.colour)))
            )
            item.setBrush(QColor(fill))
            item.setPen(QPen(QColor(edge), 1.5))

    def _show_caption(self, text: str, dot: Dot, palette: Palette, fixed: Sequence[Dot]) -> None:
        """Above and to the right of the dot, where there is room and it hides no `fixed` point."""
        self.caption.setText(text)
        self.caption.setBrush(QColor(palette.ink))
        size = self.caption.boundingRect().size()
        width, height = size.width() + 2 * PADDING, size.height() + 2 * PADDING
        (left, right), (bottom, top) = self._box.viewRange()
        room_right = (right - dot.x) / (right - left) * self._box.width()
        room_above = (top - dot.y) / (top - bottom) * self._box.height()
        to_left = room_right < width + 2 * GAP
        below = room_above < 2 * height or (
            to_left and self._box.height() - room_above > 2 * height
        )
        x, y = -width - GAP if to_left else GAP, GAP if below else -height - GAP
        across, down = self._box.width() / (right - left), self._box.height() / (bottom - top)
        spots = [((other.x - dot.x) * across, (other.y - dot.y) * down) for other in fixed]
        other_side = -y - height
        fits = 0 <= room_above + other_side <= self._box.height() - height
        y = min(
            (y, other_side) if fits else (y,),
            key=lambda y: _hidden(QRectF(x, y, width, height), spots),
        )
        self._plate.setPos(dot.x, dot.y)
        self._plate.setRect(QRectF(x, y, width, height))
        self._plate.setBrush(QColor(palette.paper))
        self._plate.setPen(QColor(palette.line))
        self.caption.setPos(x + PADDING, y + PADDING)


def _hidden(plate: QRectF, spots: Sequence[tuple[float, float]]) -> int:
    return sum(plate.adjusted(-GAP, -GAP, GAP, GAP).contains(*spot) for spot in spots)
