"""Keeping a recovery file for as long as the window has unsaved changes."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication

from prgui.content.language import _
from prgui.core.errors import Refusal
from prgui.gui.state import preferences
from prgui.gui.state.announcement import Announcement
from prgui.gui.state.store import Store
from prgui.saved.draft import Draft
from prgui.saved.outline import Outline

PAUSE_MS = 1000


class Claim:
    """A recovery file, which only the window that holds its lock may touch."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = QLockFile(str(path.with_suffix(".lock")))
        # A lock is stale once its process has died, and never because of its age.
        self._lock.setStaleLockTime(0)

    @classmethod
    def abandoned(cls) -> "Claim | None":
        """Take the latest file whose window is no more."""
        with suppress(OSError):
            found = preferences.recovery_folder().glob("*.json")
            claims = map(cls, sorted(found, key=lambda path: -path.stat().st_mtime))
            return next((claim for claim in claims if claim.take()), None)
        return None

    def take(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def discard(self) -> None:
        if self._lock.isLocked():
            with suppress(OSError):
                self.path.unlink()
            self.release()


class Autosave(QObject):
    """Writes once the user has paused. While `paused`, the store shows work that is not theirs."""

    def __init__(self, parent: QObject, store: Store, paused: Callable[[], bool]) -> None:
        super().__init__(parent)
        self._store, self._paused, self._history = store, paused, store.history
        self._claim = Claim(preferences.recovery_folder() / f"{secrets.token_hex(8)}.json")
        self._warned = False
        self._timer = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._timer.timeout.connect(self._write_unless_dragging)
        store.changed.connect(self._follow)
        store.moved.connect(self._follow)

    def write(self) -> bool:
        """Bring the file up to date now. Returns whether that worked."""
        self._timer.stop()
        history, path = self._history, self._claim.path
        if not history.modified:
            self._claim.discard()
            return True
        with suppress(OSError, Refusal):
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            if self._claim.take():
                Draft(Outline.of(history.present), history.path, history.stamp).write(path)
                return True
        if not self._warned:
            self._warned = True
            text = _("Nothing can be written in {folder}, so a crash would lose unsaved changes.")
            self._store.told.emit(Announcement(text.format(folder=path.parent), "warning"))
        return False

    def close(self) -> None:
        self._timer.stop()
        self._timer.blockSignals(True)
        self._claim.discard()

    def _follow(self) -> None:
        if not self._paused():
            self._history = self._store.history
            if self._history.modified:
                self._timer.start()
            else:
                self.write()

    def _write_unless_dragging(self) -> None:
        if _dragging():
            self._timer.start()
        else:
            self.write()


def _dragging() -> bool:
    return QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton
