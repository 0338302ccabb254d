"""The confusion matrix, painted. A cell can be clicked to see its rows."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPaintEvent

from prgui.content.detection import NO_TRUE_NEGATIVES
from prgui.content.language import _, sentences
from prgui.content.tables import panel
from prgui.content.tables.table import Matrix, MatrixCell
from prgui.core.review import known_band
from prgui.gui.state.store import Store
from prgui.gui.widgets import theme, upright
from prgui.gui.widgets.store_view import StoreView
from prgui.gui.widgets.text import elided, tip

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
        self._small, self._big = theme.font(0.9), theme.font(1.55, bold=True)
        self._line = QFontMetrics(self._small).height()
        self.setFixedHeight(round(12.2 * self._line))
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(_("Confusion matrix"))

    def rebuild(self) -> None:
        hint = _("Shares are of the actual class. Click a cell to see its rows.")
        lack = "" if self.store.entry.curve.has_true_negatives else _(NO_TRUE_NEGATIVES)
        self.setToolTip(tip(sentences(hint, lack)))

    def follow(self) -> None:
        analysis, entry = self.store.analysis, self.store.entry
        band = known_band(analysis, entry)
        self.matrix = panel.matrix(analysis.point(entry), entry.predictions, band)
        self._names_width = upright.narrowest(
            QFontMetrics(self._small),
            (self.matrix.positive, self.matrix.negative),
            self._cell_height,
        )
        self._focused %= len(self.matrix.cells)
        spoken = _("{outcome} {count}")
        cells = (spoken.format(outcome=cell.title, count=cell.count) for cell in self.matrix.cells)
        self.setAccessibleDescription(_(", ").join(cells))
        self.update()

    @property
    def _columns(self) -> int:
        return len(self.matrix.across) if self.matrix else 2

    @property
    def _cell_height(self) -> float:
        return (self.height() - MARGIN * self._line - GAP) / 2

    def cell_rect(self, index: int) -> QRectF:
        top, height = MARGIN * self._line, self._cell_height
        left = top + max((self._names_width or 0) - self._line, 0)
        width = (self.width() - left + GAP) / self._columns - GAP
        down, across = divmod(index, self._columns)
        return QRectF(left + across * (width + GAP), top + down * (height + GAP), width, height)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.matrix is None:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, cell in enumerate(self.matrix.cells):
                self._paint_cell(painter, index, cell)
            self._paint_top(painter, self.matrix)
            self._paint_side(painter, self.matrix)

    def _paint_top(self, painter: QPainter, matrix: Matrix) -> None:
        palette, left = self.store.palette, self.cell_rect(0).left()
        box = QRectF(left, 0, self.width() - left, self._line)
        self._write(painter, box, matrix.heading, self._small, palette.muted)
        for place, name in enumerate(matrix.across):
            cell = self.cell_rect(place)
            box = QRectF(cell.left() - GAP / 2, self._line, cell.width() + GAP, self._line)
            self._write(painter, box, name, self._small, palette.ink)

    def _paint_side(self, painter: QPainter, matrix: Matrix) -> None:
        palette, top, title = self.store.palette, self.cell_rect(0).top(), _("Actual")
        box = QRectF(0, top, self._line, self.height() - top)
        self._write_beside(painter, box, title, palette.muted, upright.is_needed(title))
        for down, name in enumerate((matrix.positive, matrix.negative)):
            cell = self.cell_rect(down * self._columns)
            width = max(self._names_width or 0, self._line)
            box = QRectF(self._line, cell.top(), width, cell.height())
            self._write_beside(painter, box, name, palette.ink, self._names_width is not None)

    def _write_beside(
        self, painter: QPainter, box: QRectF, text: str, colour: str, stands: bool
    ) -> None:
        painter.save()
        if stands:
            painter.setFont(self._small)
            painter.setPen(QColor(colour))
            upright.write(painter, box, text)
        else:
            painter.rotate(-90)
            turned = QRectF(-box.bottom(), box.left(), box.height(), box.width())
            self._write(painter, turned, text, self._small, colour)
        painter.restore()

    def _paint_cell(self, painter: QPainter, index: int, cell: MatrixCell) -> None:
        palette, box = self.store.palette, self.cell_rect(index)
        colour = palette[cell.colour]
        outlined = index == self._hovered or (self.hasFocus() and index == self._focused)
        painter.setPen(QColor(colour) if outlined else QColor(Qt.GlobalColor.transparent))
        painter.setBrush(theme.tint(colour, cell.shade))
        painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        offset = QPointF(0, 1.42 * self._line)
        fits = QFontMetrics(self._big).horizontalAdvance(cell.count) < box.width() - 4
        self._write(painter, box.translated(-offset), cell.title, self._small, palette.ink)
        self._write(painter, box, cell.count, self._big if fits else self._small, palette.ink)
        self._write(painter, box.translated(offset), cell.share, self._small, palette.ink)

    def _write(self, painter: QPainter, box: QRectF, text: str, font: QFont, colour: str) -> None:
        painter.setFont(font)
        painter.setPen(QColor(colour))
        shown = elided(painter.fontMetrics(), text, int(box.width()))
        # A script from another font may be taller than the line.
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, shown)

    def _cell_at(self, event: QMouseEvent) -> int | None:
        cells = range(2 * self._columns)
        return next((n for n in cells if self.cell_rect(n).contains(event.position())), None)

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
