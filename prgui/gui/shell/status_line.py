"""The line at the foot of the window."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from prgui.content import provenance
from prgui.content.language import _
from prgui.gui.shell.message_bar import MessageBar
from prgui.gui.state.store import Store
from prgui.gui.widgets.controls import button
from prgui.gui.widgets.layout import frame, row
from prgui.gui.widgets.text import ElidedLabel

PATIENCE_MS = 150


class StatusLine(QWidget):
    """How the selected model's file was read; and while there is work, its progress."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.reading, self._task = ElidedLabel("quiet", 0.9), ElidedLabel("quiet", 0.9)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedWidth(160)
        self._bar.setAccessibleName(_("Progress"))
        self.cancel = button(_("Cancel"), store.jobs.cancel, "flat")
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
        self._on_jobs()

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
            self._task.setText(_("Stopping") if job.cancelled else job.task)
            self._bar.setRange(0, 100 if job.fraction else 0)
            self._bar.setValue(round(100 * job.fraction))
            self.work.show()
