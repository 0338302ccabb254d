"""What all tables share: their look, their order, and copying into a spreadsheet."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import (
    QMimeData,
    QModelIndex,
    QPersistentModelIndex,
    QSize,
    Qt,
)  # fmt: skip
from PySide6.QtGui import (
    QAction,
    QGuiApplication,
    QKeySequence,
)
from PySide6.QtWidgets import QHeaderView, QTableView

from prgui.content.language import _
from prgui.content.tables import markup
from prgui.content.tables.table import Heading, TextTable
from prgui.gui.widgets.text import tip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class CopyableTable(QTableView):
    """The look that all tables share, and Copy: of the selected rows, or with none, of all."""

    def __init__(self, name: str) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setIconSize(QSize(14, 14))
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setMinimumSectionSize(20)
        header.setSectionsClickable(True)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        copy, everything = QAction(_("Copy"), self), QAction(_("Copy the whole table"), self)
        copy.setShortcut(QKeySequence.StandardKey.Copy)
        copy.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        copy.triggered.connect(self.copy)
        everything.triggered.connect(self.copy_all)
        self.addActions([copy, everything])
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def forget(self) -> None:
        """Drop the selection and the order."""
        self.clearSelection()
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)

    def sorting(self) -> tuple[int, bool]:
        """The column to sort by, or -1; and whether in descending order."""
        header = self.horizontalHeader()
        return (
            header.sortIndicatorSection(),
            header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder,
        )

    def texts(self, spans: Sequence[range] | None) -> Iterable[Sequence[str]]:
        """The titles, then the text of the rows in `spans`, or of all rows."""
        raise NotImplementedError

    def copy(self) -> None:
        selection = self.selectionModel().selection()
        parts = map(selection.at, range(selection.count()))
        spans = {range(part.top(), part.bottom() + 1) for part in parts}
        self._copy(sorted(spans, key=lambda span: span.start) or None)

    def copy_all(self) -> None:
        self._copy(None)

    def _copy(self, spans: Sequence[range] | None) -> None:
        if text := markup.tab_separated(self.texts(spans)):
            QGuiApplication.clipboard().setText(text)


def put_on_clipboard(table: TextTable) -> None:
    """As a real table for a program that takes one, and as tab-separated text for the others."""
    data = QMimeData()
    data.setHtml(markup.as_html(table))
    data.setText(markup.as_tabs(table))
    QGuiApplication.clipboard().setMimeData(data)


def sort_arrow(view: CopyableTable, section: int) -> str:
    column, descending = view.sorting()
    return "" if column != section else " ▾" if descending else " ▴"


def header_data(
    view: CopyableTable, headings: Sequence[Heading], section: int, along: Qt.Orientation, role: int
) -> object:
    """A model's `headerData`, for columns with these headings."""
    if along != Qt.Orientation.Horizontal or section >= len(headings):
        return None
    heading = headings[section]
    answers: dict[int, object] = {
        Role.DisplayRole: heading.title + sort_arrow(view, section),
        Role.ToolTipRole: tip(heading.hint),
        Role.TextAlignmentRole: RIGHT if heading.numeric else LEFT,
    }
    return answers.get(role)
