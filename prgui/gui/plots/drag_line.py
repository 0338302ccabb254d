"""An upright line that the user drags.

It is a plain Qt item: pyqtgraph's works out its bounds in Python, several times a frame.
"""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPen
from PySide6.QtWidgets import QGraphicsItem, QGraphicsLineItem

GRIP_PIXELS = 5


class DragLine:
    """`box` is the `ViewBox` that it crosses. `x` is where it stands, or None while hidden."""

    def __init__(self, box: Any, dashes: Qt.PenStyle = Qt.PenStyle.SolidLine) -> None:
        self._box, self._dashes, self._lit = box, dashes, False
        self._pens = QPen(), QPen()
        self.x: float | None = None
        self.item = QGraphicsLineItem(box.childGroup)
        self.item.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
        self.item.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.item.setZValue(100)
        self.item.hide()

    def place(self, x: float | None) -> None:
        self.x = x
        self.item.setVisible(x is not None)
        if x is not None:
            self.item.setPos(x, self._box.viewRange()[1][1])
            self.item.setLine(0, 0, 0, self._box.height())

    def is_under(self, x: float) -> bool:
        """Whether a mouse at `x` would take hold of it."""
        left, right = self._box.viewRange()[0]
        reach = GRIP_PIXELS * (right - left) / max(self._box.width(), 1)
        return self.x is not None and bool(abs(x - self.x) <= reach)

    def style(self, colour: str, lit_colour: str) -> None:
        self._pens = QPen(QColor(colour), 2, self._dashes), QPen(QColor(lit_colour), 4)
        self.light(self._lit)

    def light(self, lit: bool) -> None:
        self._lit = lit
        self.item.setPen(self._pens[lit])
