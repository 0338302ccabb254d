"""The bars that speak to the user: messages, warnings, and the status line."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QProgressBar, QSizePolicy, QWidget

from prgui.content import provenance
from prgui.content.notices import Notice, common_prevalence, notices
from prgui.core import edits
from prgui.core.analysis import Entry
from prgui.gui import commands
from prgui.gui.assumptions import assume
from prgui.gui.store import Message, Store
from prgui.gui.view import View
from prgui.gui.widgets import Label, Line, button, column, frame, literal, row, set_role

SIGNS = {"done": "✓", "warning": "⚠", "error": "✕"}
LINGER_MS = 12_000
PATIENCE_MS = 150


class Bar(QFrame):
    """A line of text with perhaps a button that acts on it, and a second one that `dismissed`."""

    dismissed = Signal()

    def __init__(self, one_line: bool = False) -> None:
        super().__init__()
        self.message: Message | None = None
        self._sign, self.text = Label(bold=True), Line() if one_line else Label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.offer = button("", self._act, "flat" if one_line else "")
        self.second = button("Dismiss", role="flat")
        self.second.clicked.connect(self.dismissed)
        self.setLayout(row(self._sign, (self.text, 1), self.offer, self.second))
        self.setContentsMargins(10, 0 if one_line else 4, 6, 0 if one_line else 4)
        self.hide()

    def say(self, message: Message | None) -> None:
        self.message = message
        if message:
            set_role(self, message.kind)
            self._sign.setText(SIGNS[message.kind])
            self.text.setText(message.text[:1500])
            self.offer.setText(literal(message.offer))
            self.offer.setVisible(message.action is not None)
        self.setVisible(message is not None)

    def _act(self) -> None:
        if self.message and self.message.action:
            self.message.action()


class MessageBar(Bar):
    """Shows either the store's `good` news, which goes away by itself, or its bad."""

    def __init__(self, store: Store, good: bool) -> None:
        super().__init__(one_line=good)
        self._good = good
        self._timer = QTimer(self, singleShot=True, interval=LINGER_MS)
        for signal in (self._timer.timeout, self.dismissed, store.swapped):
            signal.connect(self.clear)
        store.told.connect(self._hear)

    def _hear(self, message: Message | None) -> None:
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


class NoticeBar(View):
    """The warnings about what is on screen, one at a time, each with its cure as a button."""

    def __init__(self, store: Store, change_reading: Callable[[Entry], None]) -> None:
        super().__init__(store)
        self._change_reading = change_reading
        self.notices: list[Notice] = []
        self._place, self._unmet = 0, False
        self.bar = Bar()
        self.bar.dismissed.connect(self._next)
        self.setLayout(column(self.bar))

    def rebuild(self) -> None:
        store = self.store
        self._unmet = store.analysis.point(store.entry).shortfall is not None
        self.notices = [
            notice
            for notice in notices(store.analysis)
            if store.tab == "Compare" or not notice.entries or store.entry in notice.entries
        ]
        self._place = 0
        self._show()

    def follow(self) -> None:
        if self._unmet != (self.store.analysis.point(self.store.entry).shortfall is not None):
            self.rebuild()

    def release(self) -> None:
        self.notices = []
        self._show()

    def _show(self) -> None:
        notice = self.notices[self._place] if self.notices else None
        action = self._fix if notice and notice.fix else None
        self.bar.say(Message(notice.text, "warning", notice.fix_label, action) if notice else None)
        self.bar.second.setText(f"{self._place + 1} of {len(self.notices)} ›")
        self.bar.second.setVisible(len(self.notices) > 1)
        self.setContentsMargins(0, 0, 0, 8 if notice else 0)

    def _next(self) -> None:
        self._place = (self._place + 1) % len(self.notices)
        self._show()

    def _fix(self) -> None:
        store, notice = self.store, self.notices[self._place]
        if notice.fix == "prevalence":
            store.do("Assume a prevalence", assume, prevalence=common_prevalence(store.analysis))
            return
        entry = notice.entries[0]
        if notice.fix == "flip":
            commands.flip(store, entry)
        elif notice.fix == "reading":
            self._change_reading(entry)
        elif shortfall := store.analysis.point(entry).shortfall:
            store.do("Move the threshold", edits.set_threshold, entry.id, shortfall.nearest)


class StatusLine(QWidget):
    """How the selected model's file was read; and while there is work, its progress."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.reading, self._task = Line("quiet", 0.9), Line("quiet", 0.9)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedWidth(160)
        self._bar.setAccessibleName("Progress")
        self.cancel = button("Cancel", store.jobs.cancel, "flat")
        self.cancel.setShortcut(Qt.Key.Key_Escape)
        self.work = frame(row(self._task, self._bar, self.cancel))
        self.work.hide()
        self.news = MessageBar(store, good=True)
        self.reading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(row((self.reading, 1), self.news, self.work))
        self.setContentsMargins(8, 0, 0, 0)
        self.setFixedHeight(self.fontMetrics().height() + 12)
        self._timer = QTimer(self, interval=PATIENCE_MS)
        self._timer.timeout.connect(self._show_progress)
        store.jobs.changed.connect(self._on_jobs)
        store.changed.connect(self._show_reading)

    def _show_reading(self) -> None:
        entries = self._store.analysis.entries
        source = self._store.entry.predictions.source if entries else None
        own = [entry for entry in entries if entry.predictions.source == source]
        self.reading.setText(provenance.reading_line(source, own) if source else "")

    def _on_jobs(self) -> None:
        """Work that ends within a blink shows no progress."""
        if not self._store.jobs.running:
            self._timer.stop()
            self.work.hide()
        elif not self._timer.isActive():
            self._timer.start()

    def _show_progress(self) -> None:
        for job in self._store.jobs.running[:1]:
            self._task.setText("Stopping" if job.cancelled else job.task)
            self._bar.setRange(0, 100 if job.fraction else 0)
            self._bar.setValue(round(100 * job.fraction))
            self.work.show()
