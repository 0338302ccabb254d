"""A picture with its boxes, painted."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QWidget

from prgui.content.figures.boxes import LOOKS, Stroke, tag
from prgui.content.language import _
from prgui.content.palette import DARK
from prgui.core.decisions.pictured import OTHER_CLASS, BoxOutcome
from prgui.gui.widgets import theme

if TYPE_CHECKING:
    from prgui.loading.pictures import Pixels

STROKES: dict[Stroke, Qt.PenStyle] = {
    "solid": Qt.PenStyle.SolidLine,
    "dashed": Qt.PenStyle.DashLine,
    "dotted": Qt.PenStyle.DotLine,
    "mixed": Qt.PenStyle.DashDotLine,
}
MOST_TAGS = 30
"""With more boxes than this, tags would hide the picture. The selected box keeps its own."""


class PictureCanvas(QWidget):
    """Boxes are light on a dark rim in either theme, so that they show on any picture."""

    def __init__(self) -> None:
        super().__init__()
        self.pixels: Pixels | None = None
        self.boxes: Sequence[BoxOutcome] = ()
        self.text = ""
        self._image, self._in_pixels = QImage(), True
        self.setAccessibleName(_("The picture of the selected row"))
        self.setMinimumSize(200, 100)

    def show_picture(self, pixels: "Pixels", boxes: Sequence[BoxOutcome], in_pixels: bool) -> None:
        if pixels is not self.pixels:
            width, height = pixels.size
            self._image = QImage(pixels.rgb, width, height, 3 * width, QImage.Format.Format_RGB888)
        self.pixels, self.boxes, self._in_pixels, self.text = pixels, boxes, in_pixels, ""
        self.setAccessibleDescription(_(", ").join(map(tag, boxes[:MOST_TAGS])))
        self.update()

    def say(self, text: str) -> None:
        """Show words in place of a picture."""
        self._image, self.pixels, self.boxes, self.text = QImage(), None, (), text
        self.setAccessibleDescription(text)
        self.update()

    def frame(self) -> QRectF:
        """Where the picture is."""
        size = QSizeF(self._image.size()).scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        frame = QRectF(QPointF(), size)
        frame.moveCenter(QRectF(self.rect()).center())
        return frame

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.pixels is None:
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(16, 0, -16, 0), flags, self.text)
                return
            frame = self.frame()
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(frame, self._image)
            width, height = self.pixels.full_size if self._in_pixels else (1, 1)
            place = QTransform().translate(frame.left(), frame.top())
            place.scale(frame.width() / width, frame.height() / height)
            in_order = sorted(self.boxes, key=lambda box: (box.selected, box.cell != OTHER_CLASS))
            for outcome in in_order:
                self._paint_box(painter, outcome, place)
            for outcome in in_order:
                if outcome.selected or len(in_order) <= MOST_TAGS:
                    self._paint_tag(painter, outcome, place.mapRect(QRectF(*outcome.box)))

    def _paint_box(self, painter: QPainter, outcome: BoxOutcome, place: QTransform) -> None:
        look = LOOKS[outcome.cell]
        lines = [(outcome.actual, 1)] if outcome.actual and outcome.selected else []
        lines.append((outcome.box, 4 if outcome.selected else 1 if outcome.name else 2))
        for box, width in lines:
            rim = QPen(theme.tint(DARK.backdrop, 0.75), width + 2)
            line = QPen(QColor(DARK[look.colour]), width, STROKES[look.stroke])
            for pen in (rim, line):
                pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
                pen.setCapStyle(Qt.PenCapStyle.FlatCap)
                painter.setPen(pen)
                painter.drawRect(place.mapRect(QRectF(*box)))

    def _paint_tag(self, painter: QPainter, outcome: BoxOutcome, box: QRectF) -> None:
        """Over a detection and under an object, so that a near miss shows both."""
        painter.setFont(theme.font(0.9, bold=outcome.selected))
        text, metrics = tag(outcome), painter.fontMetrics()
        label = QRectF(0, 0, metrics.horizontalAdvance(text) + 8, metrics.height())
        under = outcome.cell in ("fn", OTHER_CLASS)
        top = box.bottom() + 1 if under else box.top() - label.height() - 1
        label.moveTo(
            max(min(box.left() - 1, self.width() - label.width()), 0),
            max(min(top, self.height() - label.height()), 0),
        )
        painter.fillRect(label, QColor(DARK[LOOKS[outcome.cell].colour]))
        painter.setPen(QColor(DARK.backdrop))
        painter.drawText(label, Qt.AlignmentFlag.AlignCenter, text)
