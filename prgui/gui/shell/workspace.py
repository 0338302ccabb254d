"""What the window shows once something is open: the model list and the three tabs."""

from typing import TYPE_CHECKING, get_args

from PySide6.QtCore import QByteArray, QSignalBlocker
from PySide6.QtWidgets import QSplitter, QStackedWidget, QTabBar

from prgui.gui.compare.tab import CompareTab
from prgui.gui.goal.goal_bar import GoalBar
from prgui.gui.rows.tab import RowsTab
from prgui.gui.shell.model_list import ModelList
from prgui.gui.shell.notice_bar import NoticeBar
from prgui.gui.state import preferences
from prgui.gui.state.store import Tab
from prgui.gui.threshold.tab import ThresholdTab
from prgui.gui.widgets.controls import button
from prgui.gui.widgets.layout import STRETCH, column, frame, row

if TYPE_CHECKING:
    from prgui.gui.shell.window import Window

TABS: tuple[Tab, ...] = get_args(Tab)


class Workspace(QSplitter):
    def __init__(self, window: "Window") -> None:
        super().__init__(childrenCollapsible=False, handleWidth=8)
        self._store = store = window.store
        self.models = ModelList(store, window.menus.model)
        self.tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.tabs.setAccessibleName("Views")
        for tab in TABS:
            self.tabs.addTab(tab)
        self.goal, self.notices = GoalBar(store), NoticeBar(store, window.opener.change_reading)
        self.threshold, self.compare, self.rows = (
            ThresholdTab(store),
            CompareTab(store),
            RowsTab(store),
        )
        self._pages = QStackedWidget()
        for page in (self.threshold, self.compare, self.rows):
            self._pages.addWidget(page)
        top = row(
            self.tabs,
            STRETCH,
            button("Open…", window.opener.choose),
            button("Export…", window.export, "primary"),
        )
        self.addWidget(self.models)
        self.addWidget(
            frame(column(top, self.goal, (column(self.notices, (self._pages, 1), spacing=0), 1)))
        )
        self.setStretchFactor(1, 1)
        self.setSizes([200, 1000])
        for name, splitter in self._splitters().items():
            state = preferences.memory().value(name)
            if isinstance(state, QByteArray):
                splitter.restoreState(state)
        self.tabs.currentChanged.connect(self._choose_tab)
        store.changed.connect(self.show_tab)

    def _splitters(self) -> dict[str, QSplitter]:
        return {
            "layout/models": self,
            "layout/strip": self.threshold.plots,
            "layout/compare": self.compare.splitter,
        }

    def remember_layout(self) -> None:
        for name, splitter in self._splitters().items():
            preferences.memory().setValue(name, splitter.saveState())

    def show_tab(self) -> None:
        index = TABS.index(self._store.tab)
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(index)
        if index != self._pages.currentIndex():
            self._pages.setCurrentIndex(index)
            if not self.tabs.hasFocus():
                (self.threshold, self.compare, self.rows)[index].setFocus()

    def _choose_tab(self, index: int) -> None:
        self._store.look(tab=TABS[index])
