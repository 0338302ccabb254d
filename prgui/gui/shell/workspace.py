"""What the window shows once something is open: the model list, the goal and the tabs."""

from collections.abc import Callable
from pkgutil import resolve_name

from PySide6.QtCore import QByteArray, QSignalBlocker
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QSplitter, QTabBar

from prgui.content.language import _
from prgui.gui.files.opener import Opener
from prgui.gui.goal.goal_bar import GoalBar
from prgui.gui.goal.requirements import RequirementsLine
from prgui.gui.goal.review_bar import ReviewBar
from prgui.gui.shell.model_list import ModelList
from prgui.gui.shell.notice_bar import NoticeBar
from prgui.gui.state import preferences
from prgui.gui.state.store import Store
from prgui.gui.widgets.controls import button
from prgui.gui.widgets.layout import STRETCH, column, frame, row
from prgui.gui.widgets.room import Pages, Scroller
from prgui.gui.widgets.store_view import StoreView
from prgui.gui.widgets.text import literal

NARROW = 1040
"""Below this width the list of models is folded away, behind a button that names the chosen one."""


class Workspace(QSplitter):
    """`pages` holds each tab's page under its key. Splitters with a name keep their places."""

    def __init__(
        self, store: Store, opener: Opener, model_menu: QMenu, export: Callable[[], None]
    ) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=8)
        self.setObjectName("models")
        self._store = store
        self.models = ModelList(store, model_menu)
        self.tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.tabs.setAccessibleName(_("Views"))
        self.goal, self.notices = GoalBar(store), NoticeBar(store, opener.change_reading)
        self.requirements = RequirementsLine(store)
        self.review = ReviewBar(store)
        self.pages: dict[str, StoreView] = {}
        self._stack = Pages()
        for key, tab in store.tabs.items():
            self.pages[key] = resolve_name(tab.page)(store)
            self._stack.add(self.pages[key])
            self.tabs.addTab(_(tab.title))
        self.unfold = button("", self._fold, hint=_("Show or hide the list of models"))
        self.unfold.setCheckable(True)
        self.unfold.hide()
        top = row(
            self.unfold,
            self.tabs,
            STRETCH,
            button(_("Open…"), opener.choose),
            button(_("Export…"), export, "primary"),
        )
        self.addWidget(self.models)
        below = column(self.requirements, self.notices, (self._stack, 1), spacing=0)
        self.scroller = Scroller(column(self.goal, self.review, (below, 1)))
        self.addWidget(frame(column(top, (self.scroller, 1))))
        self.setStretchFactor(1, 1)
        self.setSizes([200, 1000])
        for name, splitter in self._splitters().items():
            state = preferences.memory().value(name)
            if isinstance(state, QByteArray):
                splitter.restoreState(state)
        self.tabs.currentChanged.connect(self._choose_tab)
        store.changed.connect(self.show_tab)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.unfold.setVisible(self.width() < NARROW)
        self._fold()
        super().resizeEvent(event)

    def _fold(self) -> None:
        self.models.setVisible(self.unfold.isHidden() or self.unfold.isChecked())

    def rename(self) -> None:
        if self.models.isHidden():
            self.unfold.click()
        self.models.rename()

    def _splitters(self) -> dict[str, QSplitter]:
        splitters = [self, *self.findChildren(QSplitter)]
        return {f"layout/{each.objectName()}": each for each in splitters if each.objectName()}

    def remember_layout(self) -> None:
        for name, splitter in self._splitters().items():
            preferences.memory().setValue(name, splitter.saveState())

    def show_tab(self) -> None:
        page, offered = self.pages[self._store.tab], self._store.offered_tabs
        if self._store.analysis.entries:
            self.unfold.setText(f"{literal(self._store.entry.title, 24)} ▾")
        with QSignalBlocker(self.tabs):
            for index, key in enumerate(self.pages):
                if self.tabs.isTabVisible(index) != (key in offered):
                    self.tabs.setTabVisible(index, key in offered)
                    # Qt keeps the bar's old width, which would leave the new tab out of sight.
                    self.tabs.updateGeometry()
            self.tabs.setCurrentIndex(list(self.pages).index(self._store.tab))
        if page is not self._stack.current:
            self._stack.turn_to(page)
            if not self.tabs.hasFocus():
                page.setFocus()

    def _choose_tab(self, index: int) -> None:
        self._store.look(tab=list(self.pages)[index])
