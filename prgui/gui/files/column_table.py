"""The first rows of a file, under a list of roles for each column."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QComboBox, QTableWidget, QTableWidgetItem, QWidget

from prgui.content.language import _
from prgui.core.data.options import Options
from prgui.core.messages import Message
from prgui.gui.files import column_roles
from prgui.gui.widgets import theme
from prgui.gui.widgets.controls import choice
from prgui.gui.widgets.layout import frame, row


class ColumnTable(QTableWidget):
    """`chosen` gives the name of the column whose role the user has set."""

    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.roles: dict[str, QComboBox] = {}
        self._columns: Mapping[str, Sequence[str]] = {}
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setAccessibleName(_("The first rows"))
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        self.verticalHeader().hide()
        self.setMinimumHeight(7 * self.fontMetrics().height())

    @property
    def shown(self) -> dict[str, str]:
        return {name: box.currentData() for name, box in self.roles.items()}

    def show_columns(self, columns: Mapping[str, Sequence[str]], options: Options) -> None:
        first = not self._columns
        if columns != self._columns:
            self._fill(columns)
        for name, box in self.roles.items():
            box.setCurrentIndex(box.findData(column_roles.role_of(name, options)))
            box.setFont(theme.font(bold=box.currentData() != "ignore"))
        if first:
            used = (place for place, role in enumerate(self.shown.values()) if role != "ignore")
            self.scrollTo(self.model().index(0, next(used, 0)), self.ScrollHint.PositionAtCenter)

    def reveal(self, doubt: Message) -> None:
        """Scroll to the columns that a message is about: as many as fit, and surely the first."""
        places = {name: place for place, name in enumerate(self.roles)}
        for name in reversed(column_roles.doubted(doubt, self.roles)):
            self.scrollTo(self.model().index(0, places[name]))

    def _fill(self, columns: Mapping[str, Sequence[str]]) -> None:
        self.setRowCount(0)
        self.setColumnCount(len(columns))
        self.setRowCount(1 + max(map(len, columns.values())))
        self.setHorizontalHeaderLabels(list(columns))
        self.setRowHeight(0, self.fontMetrics().height() + 22)
        self.roles, self._columns = {}, columns
        previous: QWidget = self
        titles = {key: _(title) for key, title in column_roles.TITLES.items()}
        measure = QFontMetrics(theme.font(bold=True)).horizontalAdvance
        for place, (name, cells) in enumerate(columns.items()):
            self.roles[name] = box = choice(_("Role of {column}").format(column=name), titles)
            box.activated.connect(self._choose)
            box.view().setMinimumWidth(box.sizeHint().width())
            box.setMinimumWidth(1)
            self.setCellWidget(0, place, frame(row(box, margin=2)))
            self.setColumnWidth(place, max(measure(name[:30]), measure(titles["score"]) + 28) + 24)
            QWidget.setTabOrder(previous, box)
            previous = box
            for line, text in enumerate(cells, 1):
                self.setItem(line, place, QTableWidgetItem(text[:100]))

    def _choose(self) -> None:
        self.chosen.emit(next(name for name, box in self.roles.items() if box is self.sender()))
