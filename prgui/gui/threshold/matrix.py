"""The confusion matrix, painted. A cell can be clicked to see its rows."""

from itertools import product

from PySide6.QtCore import QEvent, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen

from prgui.content.detection import NO_TRUE_NEGATIVES
from prgui.content.language import _, sentences
from prgui.content.names import is_wide
from prgui.content.tables import panel
from prgui.content.tables.table import Matrix, MatrixCell
from prgui.core.review import known_band
from prgui.gui.state.store import Store
from prgui.gui.widgets import theme, upright
from prgui.gui.widgets.live_text import Lettering
from prgui.gui.widgets.store_view import StoreView
from prgui.gui.widgets.text import tip

GAP = 4
MARGIN = 2.3
"""Room for an axis's title and names, in lines."""
MOVES: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
}


class MatrixView(StoreView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.matrix: Matrix | None = None
        self._hovered: int | None = None
        self._focused = 0
        self._names_width: float | None = None
        self._small, self._big = Lettering(0.9), Lettering(1.55, bold=True)
        self._line = self._small.metrics.height()
        self.setFixedHeight(round(12.2 * self._line))
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(_("Confusion matrix"))
        self._lay_out()

    def rebuild(self) -> None:
        hint = _("Shares are of the actual class. Click a cell to see its rows.")
        lack = "" if self.store.entry.curve.has_true_negatives else _(NO_TRUE_NEGATIVES)
        self.setToolTip(tip(sentences(hint, lack)))
        self.matrix = None

    def follow(self) -> None:
        analysis, entry = self.store.analysis, self.store.entry
        band = known_band(analysis, entry)
        before, self.matrix = (
            self.matrix,
            panel.matrix(analysis.point(entry), entry.predictions, band),
        )
        if before is None or before.across != self.matrix.across:
            names = self.matrix.positive, self.matrix.negative
            self._names_width = upright.narrowest(self._small.metrics, names, self._cell_height)
            self._focused %= len(self.matrix.cells)
            self._lay_out()
            self.update()
        spoken = _("{outcome} {count}")
        cells = (spoken.format(outcome=cell.title, count=cell.count) for cell in self.matrix.cells)
        self.setAccessibleDescription(_(", ").join(cells))
        self.update(self._all_cells)

    @property
    def _columns(self) -> int:
        return len(self.matrix.across) if self.matrix else 2

    @property
    def _cell_height(self) -> float:
        return (self.height() - MARGIN * self._line - GAP) / 2

    def _lay_out(self) -> None:
        top, height = MARGIN * self._line, self._cell_height
        left = top + max((self._names_width or 0) - self._line, 0)
        width = (self.width() - left + GAP) / self._columns - GAP
        self.cells = [
            QRectF(left + across * (width + GAP), top + down * (height + GAP), width, height)
            for down, across in product(range(2), range(self._columns))
        ]
        self._all_cells = QRect(self.cells[0].toAlignedRect().topLeft(), self.rect().bottomRight())

    def resizeEvent(self, event: QEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(self.store.palette.paper))
            if self.matrix is None:
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, cell in enumerate(self.matrix.cells):
                self._paint_cell(painter, index, cell)
            if not self._all_cells.contains(event.rect()):
                self._paint_top(painter, self.matrix)
                self._paint_side(painter, self.matrix)

    def _paint_top(self, painter: QPainter, matrix: Matrix) -> None:
        palette, left = self.store.palette, self.cells[0].left()
        box = QRectF(left, 0, self.width() - left, self._line)
        self._write(painter, box, matrix.heading, palette.muted)
        for place, name in enumerate(matrix.across):
            cell = self.cells[place]
            box = QRectF(cell.left() - GAP / 2, self._line, cell.width() + GAP, self._line)
            self._write(painter, box, name, palette.ink)

    def _paint_side(self, painter: QPainter, matrix: Matrix) -> None:
        palette, top, title = self.store.palette, self.cells[0].top(), _("Actual")
        box = QRectF(0, top, self._line, self.height() - top)
        self._write_beside(painter, box, title, palette.muted, is_wide(title))
        for down, name in enumerate((matrix.positive, matrix.negative)):
            cell = self.cells[down * self._columns]
            width = max(self._names_width or 0, self._line)
            box = QRectF(self._line, cell.top(), width, cell.height())
            self._write_beside(painter, box, name, palette.ink, self._names_width is not None)

    def _write_beside(
        self, painter: QPainter, box: QRectF, text: str, colour: str, stands: bool
    ) -> None:
        painter.save()
        if stands:
            painter.setFont(self._small.font)
            painter.setPen(QColor(colour))
            upright.write(painter, box, text)
        else:
            painter.rotate(-90)
            turned = QRectF(-box.bottom(), box.left(), box.height(), box.width())
            self._write(painter, turned, text, colour)
        painter.restore()

    def _paint_cell(self, painter: QPainter, index: int, cell: MatrixCell) -> None:
        palette, box = self.store.palette, self.cells[index]
        colour = palette[cell.colour]
        outlined = index == self._hovered or (self.hasFocus() and index == self._focused)
        painter.setPen(QPen(QColor(colour)) if outlined else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(theme.tint(colour, cell.shade))
        painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        middle, room, offset = box.center(), box.width(), 1.42 * self._line
        x, y = middle.x(), middle.y()
        count = self._big if self._big.width(cell.count) < room - 4 else self._small
        painter.setPen(QColor(palette.ink))
        self._small.write(painter, cell.title, x, y - offset, room)
        self._small.write(painter, cell.share, x, y + offset, room)
        count.write(painter, cell.count, x, y, room)

    def _write(self, painter: QPainter, box: QRectF, text: str, colour: str) -> None:
        painter.setPen(QColor(colour))
        self._small.write(painter, text, box.center().x(), box.center().y(), box.width())

    def _cell_at(self, event: QMouseEvent) -> int | None:
        return next((n for n, box in enumerate(self.cells) if box.contains(event.position())), None)

    def _open(self, index: int | None) -> None:
        key = self.matrix.cells[index].key if index is not None and self.matrix else None
        if key and (key != "tn" or self.store.entry.curve.has_true_negatives):
            self.store.show_rows((key,))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hovered = self._cell_at(event)
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._open(self._cell_at(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in MOVES:
            (row, column), (down, across) = divmod(self._focused, self._columns), MOVES[event.key()]
            self._focused = (row + down) % 2 * self._columns + (column + across) % self._columns
            self.update()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._open(self._focused)
        else:
            super().keyPressEvent(event)
