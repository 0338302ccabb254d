"""The table of slices, with a forest plot as one of its columns."""

from collections.abc import Iterable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QLineF, QPointF, QRect, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from prgui.content import detection, numbers
from prgui.content.language import _
from prgui.content.palette import LIGHT, Palette
from prgui.content.tables import slices
from prgui.content.tables.table import Cell, Heading
from prgui.core.data.grouping import Slice
from prgui.core.slices import Breakdown
from prgui.gui.widgets import theme
from prgui.gui.widgets.copyable_table import (
    LEFT,
    RIGHT,
    ROOT,
    CopyableTable,
    Index,
    Role,
    header_data,
)
from prgui.gui.widgets.table_view import sort_key
from prgui.gui.widgets.text import elided, tip

PADDING = 8
LEAST_PLOT = 120


class _SlicesModel(QAbstractTableModel):
    """A row is worked out only when asked for, so a drag costs the same with any number."""

    def __init__(self, view: CopyableTable) -> None:
        super().__init__(view)
        self.view = view
        self.found: Breakdown | None = None
        self.parts: list[Slice] = []
        self.headings: tuple[Heading, ...] = ()

    def cells(self, place: int) -> tuple[Cell, ...]:
        return slices.cells(self.found, self.parts[place]) if self.found else ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.parts)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.headings)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        text = self.cells(index.row())[index.column()].text
        return tip(text) if role == Role.ToolTipRole else text

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        return header_data(self.view, self.headings, section, orientation, role)


class Forest(CopyableTable):
    """`opened` gives the slice that was clicked. `scale` is the plot's axis, to be put below.

    It paints its own rows: Qt would ask the model seven questions a cell, on every frame.
    """

    opened = Signal(object)

    def __init__(self) -> None:
        super().__init__(_("Slices"))
        self._model, self._colours = _SlicesModel(self), LIGHT
        self._given: Sequence[Slice] = ()
        self.scale = _Scale(self)
        self.setModel(self._model)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self._open)
        self.activated.connect(self._open)
        self.horizontalHeader().sortIndicatorChanged.connect(self._arrange)
        self.horizontalScrollBar().valueChanged.connect(lambda: self.scale.update())

    def show_slices(
        self, found: Breakdown | None, parts: Sequence[Slice], colours: Palette
    ) -> None:
        model = self._model
        headings = slices.headings(found, parts[0].is_period) if found and parts else ()
        same = headings == model.headings and set(parts) == set(self._given)
        before = self._look()
        self._given, self._colours, model.found = parts, colours, found
        if not same:
            model.beginResetModel()
            model.parts, model.headings = list(parts), headings
            model.endResetModel()
            self._fit_columns()
        self._sort()
        # A drag leaves the first columns as they are, until rows change places or their tint.
        left = self.columnViewportPosition(slices.MOVING) if same and before == self._look() else 0
        self.viewport().update(self.viewport().rect().adjusted(max(left, 0), 0, 0, 0))

    def _look(self) -> tuple[object, ...]:
        found = self._model.found
        return self._model.parts, self._colours, found and (found.pooled.assumptions, *found.odd())

    def texts(self, spans: Sequence[range] | None) -> Iterable[Sequence[str]]:
        yield [heading.title for heading in self._model.headings]
        for span in spans or [range(len(self._given))]:
            yield from ([cell.text for cell in self._model.cells(place)] for place in span)

    def plot_span(self) -> tuple[int, int]:
        """Where the plot starts, and its width, in the viewport."""
        place = slices.PLOTTED
        words = self.fontMetrics().horizontalAdvance("0.000–0.000") + 5 * PADDING
        return self.columnViewportPosition(place) + 2 * PADDING, self.columnWidth(place) - words

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def paintEvent(self, event: QPaintEvent) -> None:
        found, colours, bottom = self._model.found, self._colours, self.viewport().height()
        if found is None or not self._given:
            return
        last = self.rowAt(bottom) if self.rowAt(bottom) >= 0 else len(self._given) - 1
        places = range(max(self.rowAt(0), 0), last + 1)
        height, (left, width) = self.rowHeight(0), self.plot_span()
        spans = [
            (self.columnViewportPosition(n) + PADDING, self.columnWidth(n) - 2 * PADDING,
             int(RIGHT if heading.numeric else LEFT))
            for n, heading in enumerate(self._model.headings)
        ]  # fmt: skip
        start = event.rect().left()
        with QPainter(self.viewport()) as painter:
            self._paint_ground(painter, found, places)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place in places:
                top, cells = self.rowViewportPosition(place), self._model.cells(place)
                painter.setPen(QColor(colours.ink))
                for cell, (x, room, side) in zip(cells, spans, strict=True):
                    if cell.text and room > 0 and x + room > start:
                        text = self._fitted(cell.text, room) if cell is cells[0] else cell.text
                        painter.drawText(x, top, room, height, side, text)
                if whisker := next((cell.whisker for cell in cells if cell.whisker), None):
                    odd = "recall" in found.differs(self._model.parts[place])
                    colour = QColor(colours.bad if odd else colours.accent)
                    low, middle, high = (left + at * width for at in whisker)
                    painter.fillRect(
                        round(low), top + height // 2 - 1, round(high - low), 2, colour
                    )
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(colour)
                    painter.drawEllipse(QPointF(middle, top + height // 2), 4, 4)

    def _paint_ground(self, painter: QPainter, found: Breakdown, places: range) -> None:
        """The tint of rows that are selected or differ, the grid, and the line of all rows."""
        colours, height, (left, width) = self._colours, self.rowHeight(0), self.plot_span()
        for place in places:
            box = QRect(0, self.rowViewportPosition(place), self.viewport().width(), height)
            if self.selectionModel().isRowSelected(place):
                painter.fillRect(box, self.palette().highlight())
            elif self._model.parts[place] in found.odd():
                painter.fillRect(box, QColor(colours.warning))
        bottom = self.viewport().height()
        for share in _Scale.TICKS:
            painter.fillRect(round(left + share * width), 0, 1, bottom, QColor(colours.line))
        if (pooled := found.pooled.value("recall")) >= 0:
            painter.setPen(QPen(QColor(colours.muted), 1, Qt.PenStyle.DashLine))
            painter.drawLine(QLineF(left + pooled * width, 0, left + pooled * width, bottom))

    def _fitted(self, text: str, room: int) -> str:
        return elided(self.fontMetrics(), " ".join(text.split()), room)

    def _arrange(self) -> None:
        self._sort()
        self.viewport().update()

    def _sort(self) -> None:
        (column, descending), model = self.sorting(), self._model
        model.parts = list(self._given)
        if (found := model.found) and column >= 0:
            model.parts.sort(
                key=lambda part: sort_key(slices.cells(found, part)[column], descending),
                reverse=descending,
            )

    def _fit_columns(self) -> None:
        """The widths do not depend on the threshold, so that nothing jumps during a drag."""
        if not (self._model.found and self._given):
            return
        measure, samples = (
            self.fontMetrics().horizontalAdvance,
            slices.widest(self._model.found.slicing, self._given),
        )
        withheld = detection.withheld([self._model.found.slicing.whole])
        widths = [
            0
            if heading.key in withheld
            else max(measure(heading.title + " ▾") - PADDING, measure(text)) + 2 * PADDING + 2
            for heading, text in zip(self._model.headings, samples, strict=True)
        ]
        # The longest name need not be the widest.
        widths[0] = min(round(widths[0] * 1.15), measure("0" * 28))
        slack = self.viewport().width() - sum(widths)
        widths[slices.PLOTTED] += max(slack, LEAST_PLOT)
        for place, width in enumerate(widths):
            self.setColumnHidden(place, not width)
            self.setColumnWidth(place, width)
        self.scale.update()

    def _open(self, index: Index) -> None:
        self.opened.emit(self._model.parts[index.row()])


class _Scale(QWidget):
    TICKS = (0, 0.5, 1)

    def __init__(self, forest: Forest) -> None:
        super().__init__()
        self._forest = forest
        self.setFont(theme.font(0.9))
        self.setFixedHeight(self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        left, width = self._forest.plot_span()
        with QPainter(self) as painter:
            painter.setPen(self.palette().placeholderText().color())
            for share in self.TICKS:
                box = QRect(round(left + share * width) - 30, 0, 60, self.height())
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, numbers.exact(share))
