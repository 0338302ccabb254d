"""Where the store's announcements are shown."""

from PySide6.QtCore import QTimer

from prgui.content.language import _, ngettext
from prgui.gui.state.announcement import Announcement
from prgui.gui.state.store import Store
from prgui.gui.widgets.bar import Bar

LINGER_MS = 12_000


class MessageBar(Bar):
    """Shows either the store's `good` news, which goes away by itself, or its bad.

    Bad news waits until it is dismissed or settled, with the latest on top.
    """

    def __init__(self, store: Store, good: bool) -> None:
        super().__init__(one_line=good)
        self._good = good
        self._waiting: list[Announcement] = []
        self._timer = QTimer(self, singleShot=True, interval=LINGER_MS)
        for signal in (self._timer.timeout, self.dismissed):
            signal.connect(self._dismiss)
        store.told.connect(self._hear)
        store.settled.connect(self._settle)
        store.swapped.connect(self._keep_errors)

    def reword(self) -> None:
        """What has been said cannot be said again in another language, and only some may go."""
        self._show([old for old in self._waiting if not old.passing])

    def _hear(self, message: Announcement) -> None:
        kept = [
            old
            for old in self._waiting
            if not (self._good or old.passing or old.text == message.text)
            and (old.topic is None or old.topic != message.topic)
        ]
        self._show(kept + [message] * ((message.kind == "done") == self._good))
        if self._good:
            self._timer.start()

    def _settle(self, topic: object) -> None:
        self._show([old for old in self._waiting if old.topic != topic])

    def _keep_errors(self) -> None:
        """The rest is about an analysis that has gone."""
        self._show([old for old in self._waiting if old.kind == "error"])

    def _dismiss(self) -> None:
        self._show(self._waiting[:-1])

    def _show(self, waiting: list[Announcement]) -> None:
        self._waiting, more = waiting, len(waiting[:-1])
        self.say(waiting[-1] if waiting else None)
        onward = ngettext("Dismiss ({n} more)", "Dismiss ({n} more)", more).format(n=more)
        self.second.setText(onward if more else _("Dismiss"))

    def _act(self) -> None:
        action = self.message and self.message.action
        self._dismiss()
        if action:
            action()
