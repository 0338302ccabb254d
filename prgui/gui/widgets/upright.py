"""Text in a tall, narrow place. Chinese is never turned on its side: it is set in short lines."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter

from prgui.content import names

WRAPPED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
MOST_ACROSS = 4
"""The widest place, in lines' heights."""
MOST_LETTERS = 40


def narrowest(metrics: QFontMetrics, texts: Sequence[str], height: float) -> float | None:
    """The width in which each of `texts` stands upright; None if all may be turned."""
    if not any(map(names.is_wide, texts)):
        return None
    widths = [across * metrics.height() for across in range(1, MOST_ACROSS + 1)]
    roomy = (w for w in widths if all(_fits(metrics, text, w, height) for text in texts))
    return next(roomy, widths[-1])


def write(painter: QPainter, box: QRectF, text: str) -> None:
    """All of `text` if it fits, or else its ends."""
    metrics = painter.fontMetrics()
    tries = (names.shortened(text, n) for n in range(min(names.width(text), MOST_LETTERS), 2, -1))
    shown = next((t for t in tries if _fits(metrics, t, box.width(), box.height())), text)
    painter.drawText(box, WRAPPED, shown)


def _fits(metrics: QFontMetrics, text: str, width: float, height: float) -> bool:
    taken = metrics.boundingRect(QRect(0, 0, int(width), int(height)), WRAPPED, text)
    return taken.width() <= width and taken.height() <= height
