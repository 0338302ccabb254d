"""The main window: it puts the parts together, and has no logic of its own."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from prgui.content.language import _, speak
from prgui.core.analysis import Analysis
from prgui.core.errors import InputError
from prgui.core.presentation import STANDARD
from prgui.gui.files.autosave import Autosave
from prgui.gui.files.export_dialog import ExportDialog
from prgui.gui.files.opener import Opener
from prgui.gui.files.recovery_bar import RecoveryBar
from prgui.gui.files.saver import Saver
from prgui.gui.shell.departure import Departure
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

if TYPE_CHECKING:
    from prgui.gui.shell.workspace import Workspace

FRAME = QSize(16, 48)
"""Room for the borders and the title bar."""


class Window(QMainWindow):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.store = store = Store(self, TABS)
        self._workspace: Workspace | None = None
        self._follow_theme()
        self.saver = Saver(self, store)
        self.opener = Opener(self, store, self.saver)
        self.lesson, self.messages, self.status = (
            Lesson(store),
            MessageBar(store, good=False),
            StatusLine(store),
        )
        self.autosave = Autosave(self, store, paused=self.lesson.isVisible)
        self.recovery = RecoveryBar(store, self.opener, self.autosave)
        self._departure = Departure(self, store, self.saver)
        self.welcome = Welcome(self.opener, self.lesson.begin)
        commands = WindowCommands(
            start_afresh=self.start_afresh,
            export=self.export,
            close=self.close,
            rename=self.rename,
            set_theme=self.set_theme,
            begin_lesson=self.lesson.begin,
        )
        self.menus = Menus(self.menuBar(), store, self.opener, self.saver, commands)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.welcome)
        layout = column(
            self.lesson, self.recovery, self.messages, (self._pages, 1), self.status, spacing=3
        )
        layout.setContentsMargins(8, 0, 10, 2)
        self.setCentralWidget(frame(layout))
        self.setAcceptDrops(True)
        self.resize((self.screen().availableSize() - FRAME).boundedTo(QSize(1280, 760)))
        if isinstance(geometry := preferences.memory().value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        self.opener.arriving.connect(self.lesson.end)
        self.lesson.stepped.connect(self._follow_lesson)
        store.changed.connect(self._show_page)
        store.moved.connect(self._show_title)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_theme)
        self._show_page()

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
            ExportDialog(self, self.store).open()
        else:
            self.store.fail(
                InputError(_("Every model is hidden. Tick one in the list to export it."))
            )

    def rename(self) -> None:
        self.workspace.models.rename()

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
            (self.welcome if page is self.welcome else self.workspace.pages["threshold"]).setFocus()
        self._show_title()

    def _follow_lesson(self) -> None:
        """The lesson needs the room that the samples' own warnings would take."""
        if self._workspace:
            self._workspace.notices.setHidden(self.lesson.isVisible())
            self._workspace.pages["threshold"].setFocus()

    def _show_title(self) -> None:
        history = self.store.history
        name = (
            Path(history.path).name
            if history.path
            else _("Untitled") * bool(history.present.entries)
        )
        self.setWindowTitle(f"{name}[*] – prgui" if name else "prgui[*]")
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
        self.closed.emit()
