"""Text that changes on every frame of a drag.

A `QLabel` answers each new text by having the whole window laid out again. These do not.
"""

from functools import lru_cache, partial
from string import digits

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QFontMetrics, QFontMetricsF, QGuiApplication, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from prgui.gui.widgets import theme
from prgui.gui.widgets.text import PlainLabel, elided, tip
from prgui.gui.widgets.theme import Role

# As a number: PySide takes as long to convert a flag as Qt does to draw a word.
WRAPPED = int(Qt.AlignmentFlag.AlignVCenter) | int(Qt.TextFlag.TextWordWrap)


class Lettering:
    """A font, measured once, for a widget that paints many short texts."""

    def __init__(self, scale: float = 1, bold: bool = False) -> None:
        self.font = theme.font(scale, bold)
        self.metrics, exact = QFontMetrics(self.font), QFontMetricsF(self.font)
        self._measure = lru_cache(256)(exact.horizontalAdvance)
        even = len({exact.horizontalAdvance(digit) for digit in digits}) == 1
        self._wrap = lru_cache(16)(partial(self.metrics.boundingRect, 0, 0))
        self._alike = str.maketrans(digits, "0" * 10) if even else {}
        self._drop = (exact.ascent() - exact.descent()) / 2

    def width(self, text: str) -> float:
        """Digits are of one width, so a figure that changes is seldom measured again."""
        return self._measure(text.translate(self._alike))

    def height(self, text: str, width: int) -> int:
        """That of a paragraph."""
        return self._wrap(width, 0, WRAPPED, text.translate(self._alike)).height()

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
    """It keeps its text from Qt's label, and gives it to screen readers as its name.

    It paints its own `ground`, which spares all that lies behind it a repaint.
    """

    _text = ""

    def __init__(self, role: str, scale: float, bold: bool, wrap: bool, ground: Role) -> None:
        super().__init__("", role, scale, bold, wrap)
        self._lettering, self._ground = Lettering(scale, bold), ground
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QGuiApplication.palette().color(self._ground))
            self._write(painter)

    def _write(self, painter: QPainter) -> None:
        raise NotImplementedError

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

    def __init__(
        self, role: str = "", scale: float = 1, bold: bool = False, ground: Role = Role.Base
    ) -> None:
        super().__init__(role, scale, bold, False, ground)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def enterEvent(self, event: QEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        if self.underMouse():
            self.setToolTip(tip(self._text))

    def _write(self, painter: QPainter) -> None:
        self._lettering.write(painter, self._text, 0, self.height() / 2, self.width(), 0)


class LiveNote(_LiveLabel):
    """A quiet paragraph. The layout hears of it only when it gains or loses a line."""

    def __init__(self) -> None:
        super().__init__("quiet", 0.9, False, True, Role.Base)
        self._needed = 0
        policy = self.sizePolicy()
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def hasHeightForWidth(self) -> bool:
        """Qt's label, which has no text, would say no."""
        return True

    def heightForWidth(self, width: int) -> int:
        return self._lettering.height(self._text, width)

    def resizeEvent(self, event: QEvent) -> None:
        self._needed = self.heightForWidth(self.width())

    def _fit(self) -> None:
        needed, self._needed = self._needed, self.heightForWidth(self.width())
        if needed != self._needed:
            self.updateGeometry()

    def _write(self, painter: QPainter) -> None:
        painter.drawText(self.rect(), WRAPPED, self._text)
