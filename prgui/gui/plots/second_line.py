"""A plot's second line, and the shade between it and the first."""

from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPen
from PySide6.QtWidgets import QGraphicsRectItem

from prgui.content.figures.figure import Marks
from prgui.content.palette import Palette
from prgui.gui.plots.drag_line import DragLine
from prgui.gui.widgets import theme

SHADE = 0.14


class SecondLine:
    """`box` is the `ViewBox` that the items live in. While `active`, it is the line that moves."""

    def __init__(self, box: Any) -> None:
        self._box, self.active = box, False
        self.line = DragLine(box, Qt.PenStyle.DashLine)
        self.shade = QGraphicsRectItem(box.childGroup)
        self.shade.setPen(QPen(Qt.PenStyle.NoPen))
        self.shade.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.show(Marks())

    def show(self, marks: Marks) -> None:
        first, second = marks.cursor, marks.second
        self.line.place(second)
        self.shade.setVisible(second is not None)
        if first is None or second is None:
            self.active = False
            return
        bottom, top = self._box.viewRange()[1]
        self.shade.setRect(QRectF(min(first, second), bottom, abs(second - first), top - bottom))

    def style(self, palette: Palette, focused: bool) -> None:
        colour = palette.ink if focused and self.active else palette.muted
        self.line.style(colour, palette.accent)
        self.shade.setBrush(theme.tint(palette.review, SHADE))
