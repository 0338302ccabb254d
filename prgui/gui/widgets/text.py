"""Showing text as it is: never read as HTML, or as a shortcut."""

import html

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QLabel,
    QSizePolicy,
)  # fmt: skip

from prgui.content import names
from prgui.content.names import is_wide
from prgui.gui.widgets import theme


def tip(text: str) -> str:
    """Plain text as a tooltip."""
    return f"<p>{html.escape(text)}</p>".replace("\n", "<br>") if text else ""


def literal(text: str, most: int = 60) -> str:
    """Plain text for a button or a menu, where & marks a shortcut."""
    return names.shortened(text, most).replace("&", "&&")


def begun(metrics: QFontMetrics, text: str, width: int) -> str:
    """As many of the first words of `text` as fit within `width` pixels."""
    cut = metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)
    if cut == text:
        return text
    kept = cut[:-1]
    # Ideographs have no spaces between them, and may be parted anywhere.
    unspaced = is_wide(kept[-1:])
    return (kept if unspaced else kept.rsplit(" ", 1)[0]).rstrip(".,:。，：") + "…"


def elided(metrics: QFontMetrics, text: str, width: int) -> str:
    """`text` within `width` pixels, less whole words of its middle wherever that can be done."""
    cut = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, width)
    if cut == text:
        return text
    letters = names.width(cut)
    tries = (names.shortened(text, length) for length in range(letters + 1, letters // 2, -2))
    return next((words for words in tries if metrics.horizontalAdvance(words) <= width), cut)


class PlainLabel(QLabel):
    def __init__(
        self,
        text: str = "",
        role: str = "",
        scale: float = 1,
        bold: bool = False,
        wrap: bool = False,
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setFont(theme.font(scale, bold))
        self.setWordWrap(wrap)
        self.setText(text)
        if wrap:
            # One long word must not widen the window.
            self.setMinimumWidth(1)

    def say(self, text: str) -> None:
        """Show `text`, or take no room if there is none."""
        self.setText(text)
        self.setHidden(not text)


class ElidedLabel(PlainLabel):
    """One line that is cut short to fit, with the whole in its tooltip."""

    def __init__(self, role: str = "", scale: float = 1, bold: bool = False) -> None:
        super().__init__("", role, scale, bold)
        self.shorten = elided
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def setText(self, text: str) -> None:
        if text != self.text():
            super().setText(text.replace("\n", " "))
            self.setToolTip(tip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.shorten(self.fontMetrics(), self.text(), self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), shown)
