"""A table of the content on screen: sorted, filtered, and with its intervals drawn."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QPointF,
    Qt,
    Signal,
)  # fmt: skip
from PySide6.QtGui import (
    QColor,
    QPainter,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from prgui.content.palette import LIGHT, Palette
from prgui.content.tables.table import Cell, Row, TextTable
from prgui.gui.widgets import swatches
from prgui.gui.widgets.copyable_table import (
    LEFT,
    RIGHT,
    ROOT,
    CopyableTable,
    Index,
    Role,
    header_data,
    put_on_clipboard,
    sort_arrow,
)
from prgui.gui.widgets.text import tip

WHISKER = 64
PADDING = 17


class _CellsModel(QAbstractTableModel):
    """While there is a `row_of`, it has the figures, and `table` only the order of the rows."""

    def __init__(self, view: CopyableTable) -> None:
        super().__init__(view)
        self.view, self.table, self.palette = view, TextTable("", (), ()), LIGHT
        self.row_of: Callable[[int], Row] | None = None

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.table.columns)

    def current(self, row: Row) -> Row:
        return row if self.row_of is None or row.entry is None else self.row_of(row.entry)

    def cell(self, index: Index) -> Cell:
        return self.current(self.table.rows[index.row()]).cells[index.column()]

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole:
            return self.cell(index).text.replace("\n", " ")
        if role == Role.TextAlignmentRole:
            numeric = self.table.columns[index.column()].numeric
            return RIGHT if numeric or self.cell(index).whisker else LEFT
        if role == Role.DecorationRole and (swatch := self.cell(index).swatch) is not None:
            return swatches.icon(swatch, self.palette)
        return tip(self.cell(index).text) if role == Role.ToolTipRole else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        return header_data(self.view, self.table.columns, section, orientation, role)


class _WhiskerDelegate(QStyledItemDelegate):
    """Draws a cell's interval as one row of a forest plot."""

    def __init__(self, model: _CellsModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if whisker := self._model.cell(index).whisker:
            box, palette = option.rect, self._model.palette
            low, middle, high = (
                QPointF(box.left() + 10 + at * WHISKER, box.center().y() + 1) for at in whisker
            )
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(palette.muted), 1.4))
            painter.drawLine(low, high)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(palette.ink))
            painter.drawEllipse(middle, 2.6, 2.6)
            painter.restore()


class TableView(CopyableTable):
    """Shows a content `TextTable`. The signals give entry ids.

    Where room is short, names are cut to no fewer characters than `shortest_name`.
    """

    hovered = Signal(object)
    opened = Signal(int)
    picked = Signal()

    def __init__(self, name: str, shortest_name: int = 16) -> None:
        super().__init__(name)
        self._shortest_name = shortest_name
        self._model, self._given, self._filter = _CellsModel(self), TextTable("", (), ()), ""
        self.setModel(self._model)
        self.setItemDelegate(_WhiskerDelegate(self._model))
        self.setMouseTracking(True)
        self.entered.connect(self._hover)
        self.viewportEntered.connect(self._hover)
        self.activated.connect(self._open)
        self.horizontalHeader().sortIndicatorChanged.connect(self._arrange)
        self.selectionModel().selectionChanged.connect(self.picked)

    @property
    def table(self) -> TextTable:
        """The rows as they are shown: filtered and sorted."""
        if self._model.row_of:
            self._arrange()
        return self._model.table

    def show_table(self, table: TextTable, palette: Palette) -> None:
        if self._model.row_of or (table, palette) != (self._given, self._model.palette):
            self._given, self._model.palette, self._model.row_of = table, palette, None
            self._arrange()

    def restate(self, row_of: Callable[[int], Row]) -> None:
        """Give each entry's row new figures, on a frame of a drag.

        A row is worked out only when it is looked at, unless the figures decide the order.
        """
        self._model.row_of = cache(row_of)
        columns, by = self._given.columns, self.sorting()[0]
        if (0 <= by < len(columns) and columns[by].numeric) or self._is_cramped():
            self._arrange()
        self.viewport().update()

    def _is_cramped(self) -> bool:
        """Whether a figure in sight is too wide for its column."""
        model, measure = self._model, self.fontMetrics().horizontalAdvance
        first, last = max(self.rowAt(0), 0), self.rowAt(self.viewport().height())
        rows = [model.current(row) for row in model.table.rows[first : last + 1 or None]]
        return any(
            measure(max((row.cells[place].text for row in rows), key=len, default="")) + PADDING
            > self.columnWidth(place)
            for place, column in enumerate(model.table.columns)
            if column.numeric
        )

    def set_filter(self, text: str) -> None:
        self._filter = text.casefold()
        self._arrange()

    def selected(self) -> list[int]:
        listed = self._model.table.rows
        rows = (listed[index.row()] for index in self.selectionModel().selectedRows())
        return [row.entry for row in rows if row.entry is not None]

    def select(self, entries: Sequence[int]) -> None:
        selection = QItemSelection()
        for place, row in enumerate(self.table.rows):
            if row.entry in entries:
                selection.select(
                    self._model.index(place, 0), self._model.index(place, len(row.cells) - 1)
                )
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def _copy(self, spans: Sequence[range] | None) -> None:
        rows = tuple(self.table.rows[place] for span in spans or () for place in span)
        if self.table.columns:
            put_on_clipboard(replace(self.table, rows=rows or self.table.rows))

    def _arrange(self) -> None:
        self._given = replace(self._given, rows=tuple(map(self._model.current, self._given.rows)))
        self._model.row_of = None
        (column, descending), before, selected = self.sorting(), self.table, self.selected()
        rows = [
            row
            for row in self._given.rows
            if any(self._filter in c.text.casefold() for c in row.cells if c.value is None)
        ]
        if 0 <= column < len(self._given.columns):
            rows.sort(key=lambda row: sort_key(row.cells[column], descending), reverse=descending)
        table = TextTable(self._given.title, self._given.columns, tuple(rows))
        if _columns_and_entries(table) == _columns_and_entries(before):
            self._model.table = table
            self.viewport().update()
        else:
            self._model.beginResetModel()
            self._model.table = table
            self._model.endResetModel()
            self.select(selected)
            if self.selected() != selected:
                self.picked.emit()
        self._fit_columns()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def _fit_columns(self) -> None:
        """Every column as wide as its text; the names take up the slack, or are cut short."""
        measure, table = self.fontMetrics().horizontalAdvance, self.table
        widths = []
        for place, column in enumerate(table.columns):
            cells = [row.cells[place] for row in table.rows]
            longest = max((cell.text for cell in cells), key=len, default="")
            extra = 24 * any(c.swatch is not None for c in cells) + (WHISKER + 12) * any(
                c.whisker for c in cells
            )
            widths.append(
                max(measure(column.title + sort_arrow(self, place)), measure(longest) + extra)
                + PADDING
            )
        names = next((n for n, column in enumerate(table.columns) if not column.numeric), None)
        if names is not None:
            room = self.viewport().width() - sum(widths) + widths[names]
            widths[names] = min(
                max(room, min(widths[names], measure("0" * self._shortest_name))),
                widths[names] + 120,
            )
        for place, width in enumerate(widths):
            self.setColumnWidth(place, width)

    def _hover(self, index: Index = ROOT) -> None:
        self.hovered.emit(self.table.rows[index.row()].entry if index.isValid() else None)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover()

    def _open(self, index: Index) -> None:
        if (entry := self.table.rows[index.row()].entry) is not None:
            self.opened.emit(entry)


def _columns_and_entries(table: TextTable) -> tuple[object, ...]:
    return table.columns, [row.entry for row in table.rows]


def sort_key(cell: Cell, descending: bool) -> tuple[bool, float, str]:
    """Undefined figures come last either way."""
    if cell.value is None or math.isnan(cell.value):
        return not descending, 0, cell.text.casefold()
    return descending, cell.value, ""
