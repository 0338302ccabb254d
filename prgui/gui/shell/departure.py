"""When the window may close: once its files are written, and its changes saved or given up."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from prgui.content.language import _
from prgui.gui.files.saver import Saver
from prgui.gui.state.announcement import Announcement
from prgui.gui.state.store import Store

TOPIC = "closing"


class Departure(QObject):
    """Bad news or Cancel calls off a close that is waiting, so that the user sees what came."""

    def __init__(self, window: QWidget, store: Store, saver: Saver) -> None:
        super().__init__(window)
        self._window, self._store, self._saver = window, store, saver
        self._waiting = self._agreed = False
        store.told.connect(self._hear)
        store.jobs.cancelling.connect(self._stay)
        store.jobs.changed.connect(self._go_on)

    def request(self) -> bool:
        """Whether the window may close now. If not, it is closed as soon as it may be."""
        agreed, self._agreed = self._agreed, False
        if self._store.jobs.writing:
            text = _("The window will close when the writing is finished.")
            self._store.told.emit(Announcement(text, "warning", _("Stay open"), self._stay, TOPIC))
            self._waiting = True
        elif self._store.history.modified and not agreed:
            self._saver.once_safe(self._agree)
        else:
            return True
        return False

    def _hear(self, message: Announcement) -> None:
        if self._waiting and message.kind != "done" and message.topic != TOPIC:
            self._stay()

    def _stay(self) -> None:
        self._waiting = False
        self._store.settled.emit(TOPIC)

    def _go_on(self) -> None:
        if self._waiting and not self._store.jobs.writing:
            self._stay()
            self._close_soon()

    def _agree(self) -> None:
        self._agreed = True
        self._close_soon()

    def _close_soon(self) -> None:
        """Qt ignores `close` while it is still delivering the last one."""
        QTimer.singleShot(0, self._window, self._window.close)
