"""Text that changes on every frame of a drag.

A `QLabel` answers each new text by having the whole window laid out again. These do not.
"""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QFontMetrics, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from prgui.gui.widgets import theme
from prgui.gui.widgets.text import PlainLabel, elided, tip

# As numbers: PySide takes as long to convert a flag as Qt does to draw a word.
ONE_LINE = int(Qt.AlignmentFlag.AlignVCenter)
WRAPPED = ONE_LINE | int(Qt.TextFlag.TextWordWrap)


class Lettering:
    """A font, measured once, for a widget that paints many short texts."""

    def __init__(self, scale: float = 1, bold: bool = False) -> None:
        self.font = theme.font(scale, bold)
        self.metrics, exact = QFontMetrics(self.font), QFontMetricsF(self.font)
        self.width = exact.horizontalAdvance
        self._drop = (exact.ascent() - exact.descent()) / 2

    def write(
        self, painter: QPainter, text: str, x: float, y: float, room: float, before: float = 0.5
    ) -> None:
        """One line, cut to fit `room`, its middle at `y` and the share `before` left of `x`."""
        if (width := self.width(text)) > room:
            text = elided(self.metrics, text, int(room))
            width = self.width(text)
        painter.setFont(self.font)
        painter.drawText(QPointF(x - before * width, y + self._drop), text.replace("\n", " "))


class _LiveLabel(PlainLabel):
    """It keeps its text from Qt's label, and gives it to screen readers as its name."""

    _text = ""

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.setAccessibleName(text)
            self._fit()
            self.update()

    def _fit(self) -> None:
        """Ask for other room, if the new text needs it."""


class LiveLine(_LiveLabel):
    """One line that takes the width it is given, with the whole in its tooltip."""

    def __init__(self, role: str = "", scale: float = 1, bold: bool = False) -> None:
        super().__init__("", role, scale, bold)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def enterEvent(self, event: QEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        if self.underMouse():
            self.setToolTip(tip(self._text))

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = elided(self.fontMetrics(), self._text.replace("\n", " "), self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), ONE_LINE, shown)


class LiveNote(_LiveLabel):
    """A quiet paragraph. The layout hears of it only when it gains or loses a line."""

    def __init__(self) -> None:
        super().__init__("", "quiet", 0.9, wrap=True)
        self._needed = 0
        policy = self.sizePolicy()
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def hasHeightForWidth(self) -> bool:
        """Qt's label, which has no text, would say no."""
        return True

    def heightForWidth(self, width: int) -> int:
        return self.fontMetrics().boundingRect(0, 0, width, 0, WRAPPED, self._text).height()

    def resizeEvent(self, event: QEvent) -> None:
        self._needed = self.heightForWidth(self.width())

    def _fit(self) -> None:
        needed, self._needed = self._needed, self.heightForWidth(self.width())
        if needed != self._needed:
            self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.rect(), WRAPPED, self._text)
