"""The base of every widget that shows the analysis."""

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from prgui.gui.state.store import Store


class StoreView(QWidget):
    """Keeps up with the store while it is visible, and catches up when it is shown again."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self._stale, self._following = True, False
        store.changed.connect(self._on_changed)
        store.results.arrived.connect(self._refresh)

    def rebuild(self) -> None:
        """Redo what does not depend on a threshold or on a slow result."""

    def follow(self) -> None:
        """Redo the rest. This runs on every frame of a drag."""

    def release(self) -> None:
        """Let go of big data that has gone stale while the view is out of sight."""

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self._following:
            self._following = True
            self.store.moved.connect(self._refresh)
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        """Most views are hidden, and merely calling them all would slow a drag."""
        super().hideEvent(event)
        if self._following:
            self._following = False
            self.store.moved.disconnect(self._refresh)

    def _on_changed(self) -> None:
        self._stale = True
        if not (self.isVisible() and self.store.analysis.entries):
            self.release()
        self._refresh()

    def _refresh(self) -> None:
        if self.isVisible() and self.store.analysis.entries:
            if self._stale:
                self._stale = False
                self.rebuild()
            self.follow()
