"""Where the store's announcements are shown."""

from PySide6.QtCore import QTimer

from prgui.gui.state.announcement import Announcement
from prgui.gui.state.store import Store
from prgui.gui.widgets.bar import Bar

LINGER_MS = 12_000


class MessageBar(Bar):
    """Shows either the store's `good` news, which goes away by itself, or its bad."""

    def __init__(self, store: Store, good: bool) -> None:
        super().__init__(one_line=good)
        self._good = good
        self._timer = QTimer(self, singleShot=True, interval=LINGER_MS)
        for signal in (self._timer.timeout, self.dismissed, store.swapped):
            signal.connect(self.clear)
        store.told.connect(self._hear)

    def _hear(self, message: Announcement | None) -> None:
        own = message is not None and (message.kind == "done") == self._good
        self.say(message if own else None)
        if self._good:
            self._timer.start()

    def clear(self) -> None:
        self.say(None)

    def _act(self) -> None:
        action = self.message and self.message.action
        self.clear()
        if action:
            action()
