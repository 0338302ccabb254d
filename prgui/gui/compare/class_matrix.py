"""The class by class matrix of the selected model. A cell opens its rows."""

from collections.abc import Iterable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtWidgets import QCheckBox, QTableView

from prgui.content import classes, numbers
from prgui.content.figures.class_matrix import shading
from prgui.content.language import _
from prgui.content.names import shortened
from prgui.content.palette import LIGHT, Palette
from prgui.content.tables import classes as tables
from prgui.core.curves.counts import CELLS
from prgui.core.multiclass import Confusion, siblings
from prgui.gui.state import queries
from prgui.gui.state.store import Store
from prgui.gui.widgets import theme
from prgui.gui.widgets.copyable_table import RIGHT, ROOT, CopyableTable, Index, Role
from prgui.gui.widgets.layout import column, frame, row
from prgui.gui.widgets.store_view import StoreView
from prgui.gui.widgets.table_view import TableView
from prgui.gui.widgets.text import ElidedLabel, PlainLabel, tip

NAME_LETTERS = 14


class _CountsModel(QAbstractTableModel):
    """It words only the cells in sight: a thousand classes have a million."""

    def __init__(self, view: QTableView) -> None:
        super().__init__(view)
        self.confusion: Confusion | None = None
        self.names: Sequence[str] = ()
        self.as_shares, self.palette = False, LIGHT

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.names)

    def columnCount(self, parent: Index = ROOT) -> int:
        return self.rowCount(parent)

    def text(self, true: int, highest: int, as_share: bool) -> str:
        assert self.confusion
        if as_share:
            return numbers.percent(float(self.confusion.shares()[true, highest]))
        return numbers.count(float(self.confusion.counts[true, highest]))

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        cell = index.row(), index.column()
        if role == Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        if role == Role.DisplayRole and self.confusion:
            return self.text(*cell, self.as_shares) if self.confusion.counts[cell] else "·"
        if role == Role.BackgroundRole and self.confusion:
            colour, opacity = shading(self.confusion, *cell)
            return theme.tint(self.palette[colour], opacity)
        if role == Role.ToolTipRole:
            text = _("True class {true}, highest {highest}: {n} ({share}). Click for the rows.")
            names = {"true": self.names[cell[0]], "highest": self.names[cell[1]]}
            return tip(
                text.format(n=self.text(*cell, False), share=self.text(*cell, True), **names)
            )
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if role == Role.DisplayRole:
            return shortened(self.names[section], NAME_LETTERS)
        if role == Role.TextAlignmentRole and orientation == Qt.Orientation.Vertical:
            return RIGHT
        return tip(self.names[section]) if role == Role.ToolTipRole else None


class CountsView(CopyableTable):
    def __init__(self) -> None:
        super().__init__(_("Class by class"))
        self.cells = _CountsModel(self)
        self.setModel(self.cells)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectItems)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setCornerButtonEnabled(False)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.verticalHeader().show()

    def show_counts(self, confusion: Confusion | None, as_shares: bool, palette: Palette) -> None:
        cells = self.cells
        cells.as_shares, cells.palette = as_shares, palette
        if confusion is not cells.confusion:
            cells.beginResetModel()
            cells.confusion, cells.names = confusion, classes.names(confusion) if confusion else ()
            cells.endResetModel()
            fullest = numbers.count(float(confusion.counts.max())) if confusion else ""
            heads = (shortened(name, NAME_LETTERS) for name in cells.names)
            width = max(map(self.fontMetrics().horizontalAdvance, (fullest, "100%", *heads)))
            self.horizontalHeader().setDefaultSectionSize(width + 18)
        self.viewport().update()

    def copy(self) -> None:
        self.copy_all()

    def texts(self, spans: Sequence[range] | None) -> Iterable[Sequence[str]]:
        cells, places = self.cells, range(len(self.cells.names))
        yield [_("True class"), *cells.names]
        for true, name in enumerate(cells.names):
            yield [name, *(cells.text(true, highest, cells.as_shares) for highest in places)]


class ClassMatrix(StoreView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.counts, self.commonest = CountsView(), TableView(_("Commonest confusions"))
        self.shares = QCheckBox(_("Shares of a row"))
        self._caption = ElidedLabel("quiet")
        side = frame(
            column(PlainLabel(_("Commonest confusions"), bold=True), self.commonest, spacing=2)
        )
        side.setFixedWidth(44 * self.fontMetrics().horizontalAdvance("0"))
        grid = column(row((self._caption, 1), self.shares), (self.counts, 1), spacing=2)
        self.setLayout(row((grid, 1), side, spacing=14))
        self.shares.clicked.connect(self.follow)
        self.counts.clicked.connect(self._open_cell)
        self.counts.activated.connect(self._open_cell)
        self.commonest.clicked.connect(self._open_confusion)
        self.commonest.opened.connect(self._open_nth)

    def follow(self) -> None:
        found, palette = queries.confusion_of(self.store, self.store.entry), self.store.palette
        confusion = found.value
        self.counts.show_counts(confusion, self.shares.isChecked(), palette)
        self.commonest.setVisible(confusion is not None)
        if confusion:
            self.commonest.show_table(tables.commonest(confusion), palette)
            text = _("{model}: the true class down, the highest score across")
        else:
            text = _("Counting…") if found.pending else _("{model} has no one true class a row.")
        self._caption.setText(text.format(model=self.store.entry.name))

    def release(self) -> None:
        self.counts.show_counts(None, False, self.store.palette)

    def _open_cell(self, index: Index) -> None:
        self._open(index.row(), index.column())

    def _open_confusion(self, index: Index) -> None:
        self._open_nth(self.commonest.table.rows[index.row()].entry or 0)

    def _open_nth(self, place: int) -> None:
        if confusion := self.counts.cells.confusion:
            self._open(*confusion.commonest(tables.MOST_CONFUSIONS)[place])

    def _open(self, true: int, highest: int) -> None:
        """The rows are shown with the scores of the true class, if it has any."""
        entries = siblings(self.store.analysis, self.store.entry)
        entry = entries[next((place for place in (true, highest) if place < len(entries)), 0)]
        self.store.show_rows(CELLS, entry.id, confused=(true, highest))
