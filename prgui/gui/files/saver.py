"""Saving the analysis, and asking before unsaved changes or a newer file are lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from prgui import saved
from prgui.atomic import Stamp, stamp_of
from prgui.content.language import _
from prgui.core.analysis import Analysis
from prgui.core.progress import Progress
from prgui.gui.files import choosers
from prgui.gui.state import preferences
from prgui.gui.state.announcement import Announcement
from prgui.gui.state.history import History
from prgui.gui.state.store import Store

Answer = QMessageBox.StandardButton
SAVES = "saves"
"""What every save writes, whatever its path, so that they reach the disk in the order asked."""
LAST_CHANCE_SECONDS = 5


def _ask(
    parent: QWidget, title: str, question: str, stakes: str, save: str, discard: str
) -> Answer:
    box = QMessageBox(
        QMessageBox.Icon.NoIcon, title, "", Answer.Save | Answer.Discard | Answer.Cancel, parent
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    box.setInformativeText(stakes)
    box.button(Answer.Save).setText(save)
    box.button(Answer.Discard).setText(discard)
    box.setDefaultButton(Answer.Save)
    answer = Answer(box.exec())
    box.deleteLater()
    return answer


def ask_about_changes(parent: QWidget) -> Answer:
    return _ask(
        parent,
        _("Unsaved changes"),
        _("Save this analysis first?"),
        _("Its goal, thresholds and names are lost otherwise."),
        _("Save"),
        _("Don't save"),
    )


def ask_about_newer(parent: QWidget, path: Path) -> Answer:
    """`Save` keeps both versions, and `Discard` gives up the one on disk."""
    return _ask(
        parent,
        _("A newer file"),
        _("{file} has changed on disk since this window opened or saved it.").format(
            file=path.name
        ),
        _("Replacing it loses what the other window or program wrote."),
        _("Save under another name…"),
        _("Replace it"),
    )


def _save(analysis: Analysis, path: Path, progress: Progress) -> Stamp | None:
    from prgui import export

    export.write(analysis, [path], export.Style(), None, progress)
    return stamp_of(path)


class Saver(QObject):
    """Each request waits for a save that is under way, which decides what is left to do."""

    def __init__(self, window: QWidget, store: Store) -> None:
        super().__init__(window)
        self._window, self._store = window, store

    def save(self, then: Callable[[], object] | None = None) -> None:
        self._store.jobs.once_written(SAVES, partial(self._save, self._store.history, then))

    def save_as(self, then: Callable[[], object] | None = None) -> None:
        self._save_as(self._store.history, then)

    def once_safe(self, then: Callable[[], object]) -> None:
        """Call `then` when nothing would be lost by it; never, if the user backs out."""
        self._store.jobs.once_written(SAVES, partial(self._settle_changes, then))

    def finish(self) -> None:
        """The process is about to end: give a save that is under way some time."""
        self._store.jobs.wait_for(SAVES, LAST_CHANCE_SECONDS)

    def _settle_changes(self, then: Callable[[], object]) -> None:
        answer = ask_about_changes(self._window) if self._store.history.modified else Answer.Discard
        if answer == Answer.Discard:
            then()
        elif answer == Answer.Save:
            self.save(partial(self.once_safe, then))

    def _save(self, history: History, then: Callable[[], object] | None) -> None:
        if history.path is None:
            self._save_as(history, then)
            return
        path = Path(history.path)
        newer = stamp_of(path) not in (history.stamp, None)
        answer = ask_about_newer(self._window, path) if newer else Answer.Discard
        if answer == Answer.Discard:
            self._write(history, path, then)
        elif answer == Answer.Save:
            self._save_as(history, then)

    def _save_as(self, history: History, then: Callable[[], object] | None) -> None:
        name = Path(history.path or "analysis").stem
        if path := choosers.file_to_write(self._window, name, {saved.SUFFIX: _("Saved analysis")}):
            self._write(history, path, then)

    def _write(self, history: History, path: Path, then: Callable[[], object] | None) -> None:
        written = partial(self._written, history, history.present, path, then)
        self._store.write(_("Saving"), SAVES, partial(_save, history.present, path), written)

    def _written(
        self,
        history: History,
        analysis: Analysis,
        path: Path,
        then: Callable[[], object] | None,
        stamp: Stamp | None,
    ) -> None:
        history.stamp = stamp
        self._store.note_saved(history, analysis, str(path))
        preferences.remember(str(path))
        self._store.told.emit(Announcement(_("Saved {path}.").format(path=path), "done"))
        if then:
            then()
