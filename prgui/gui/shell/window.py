"""The main window: it puts the parts together, and has no logic of its own."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QMenuBar, QStackedWidget

from prgui.content.language import _, speak
from prgui.core.analysis import Analysis
from prgui.core.errors import InputError
from prgui.core.presentation import STANDARD
from prgui.gui.files.autosave import Autosave
from prgui.gui.files.opener import Opener
from prgui.gui.files.recovery_bar import RecoveryBar
from prgui.gui.files.saver import Saver
from prgui.gui.shell.departure import Departure
from prgui.gui.shell.languages import LanguageChoice
from prgui.gui.shell.lesson import Lesson
from prgui.gui.shell.menus import Menus, WindowCommands
from prgui.gui.shell.message_bar import MessageBar
from prgui.gui.shell.status_line import StatusLine
from prgui.gui.shell.tabs import TABS
from prgui.gui.shell.welcome import Welcome
from prgui.gui.state import preferences
from prgui.gui.state.store import Store
from prgui.gui.widgets import theme
from prgui.gui.widgets.layout import column, frame
from prgui.gui.widgets.room import fit

if TYPE_CHECKING:
    from prgui.gui.shell.workspace import Workspace


class Window(QMainWindow):
    closed = Signal()

    def __init__(self, language: str | None = None) -> None:
        super().__init__()
        self.store = store = Store(self, TABS)
        self._workspace: Workspace | None = None
        self.language = LanguageChoice(self, store, language)
        self._follow_theme()
        self.saver = Saver(self, store)
        self.opener = Opener(self, store, self.saver)
        self.lesson, self.messages = Lesson(store), MessageBar(store, good=False)
        self.autosave = Autosave(self, store, paused=self.lesson.isVisible)
        self.recovery = RecoveryBar(store, self.opener, self.autosave)
        self._departure = Departure(self, store, self.saver)
        self._pages = QStackedWidget()
        self._column = column(
            self.lesson, self.recovery, self.messages, (self._pages, 1), spacing=3
        )
        self._column.setContentsMargins(8, 0, 10, 2)
        self.setCentralWidget(frame(self._column))
        self._build_views()
        self.setAcceptDrops(True)
        fit(self, 1280, 760)
        if isinstance(geometry := preferences.memory().value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
            if not self.isMaximized():
                fit(self, self.width(), self.height())
        self.opener.arriving.connect(self.lesson.end)
        self.lesson.stepped.connect(self._follow_lesson)
        store.changed.connect(self._show_page)
        store.moved.connect(self._show_title)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_theme)
        self.language.switched.connect(self._reword)
        self._show_page()
        self.language.tell_of_missing_font()

    def _build_views(self) -> None:
        """The parts that hold nothing but what the store does, and so can be made again."""
        commands = WindowCommands(
            start_afresh=self.start_afresh,
            export=self.export,
            close=self.close,
            rename=self.rename,
            set_theme=self.set_theme,
            begin_lesson=self.lesson.begin,
            language=self.language,
        )
        self.setMenuBar(bar := QMenuBar(self))
        self.menus = Menus(bar, self.store, self.opener, self.saver, commands)
        self.welcome, self.status = Welcome(self.opener, self.lesson.begin), StatusLine(self.store)
        self._pages.addWidget(self.welcome)
        self._column.addWidget(self.status)

    def _reword(self) -> None:
        if self._workspace:
            self._workspace.remember_layout()
        for view in filter(None, (self._workspace, self.welcome, self.status)):
            view.hide()
            view.deleteLater()
        while page := self._pages.currentWidget():
            self._pages.removeWidget(page)
        self._workspace = None
        self._build_views()
        for bar in (self.lesson, self.recovery, self.messages):
            bar.reword()
        self.store.reword()
        self._follow_lesson()

    @property
    def workspace(self) -> "Workspace":
        """Built on first use: the welcome view need not wait for pyqtgraph."""
        if self._workspace is None:
            from prgui.gui.shell.workspace import Workspace

            self._workspace = Workspace(self.store, self.opener, self.menus.model, self.export)
            self._pages.addWidget(self._workspace)
            self._workspace.show_tab()
        return self._workspace

    def export(self) -> None:
        if self.store.analysis.shown():
            from prgui.gui.files.export_dialog import ExportDialog

            ExportDialog(self, self.store).open()
        else:
            self.store.fail(
                InputError(_("Every model is hidden. Tick one in the list to export it."))
            )

    def rename(self) -> None:
        self.workspace.rename()

    def start_afresh(self) -> None:
        self.lesson.end()
        self.saver.once_safe(partial(self.store.start, Analysis()))

    def set_theme(self, key: str) -> None:
        theme.remember(key)
        self._follow_theme()

    def _follow_theme(self) -> None:
        palette = theme.palette_for(theme.remembered())
        theme.apply(palette)
        self.store.set_palette(palette)

    def _show_page(self) -> None:
        page = self.workspace if self.store.analysis.entries else self.welcome
        if page is not self._pages.currentWidget():
            self._pages.setCurrentWidget(page)
            (
                self.welcome if page is self.welcome else self.workspace.pages[self.store.tab]
            ).setFocus()
        self._show_title()

    def _follow_lesson(self) -> None:
        """The lesson needs the room that the samples' own warnings would take."""
        if self._workspace:
            self._workspace.notices.setHidden(self.lesson.isVisible())
            self._workspace.pages[self.store.tab].setFocus()

    def _show_title(self) -> None:
        history = self.store.history
        name = (
            Path(history.path).name
            if history.path
            else _("Untitled") * bool(history.present.entries)
        )
        self.setWindowTitle(f"{name}[*] – prgui" if name else "prgui[*]")
        if history.modified != self.isWindowModified():  # Setting it waits for the desktop.
            self.setWindowModified(history.modified)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.opener.open([url.toLocalFile() or url.toString() for url in event.mimeData().urls()])

    def closeEvent(self, event: QCloseEvent) -> None:
        self.lesson.end()
        if not self._departure.request():
            event.ignore()
            return
        preferences.memory().setValue("geometry", self.saveGeometry())
        if self._workspace:
            self._workspace.remember_layout()
        self.store.jobs.close()
        self.opener.close()
        self.autosave.close()
        self.recovery.release()
        speak(STANDARD)
        self.language.release()
        self.closed.emit()
