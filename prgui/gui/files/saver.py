"""Saving the analysis, and asking before unsaved changes are lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from prgui import export, saved
from prgui.content.language import _
from prgui.core.analysis import Analysis
from prgui.gui.files import choosers
from prgui.gui.state import preferences
from prgui.gui.state.announcement import Announcement
from prgui.gui.state.history import History
from prgui.gui.state.store import Store

Answer = QMessageBox.StandardButton


def ask_about_changes(parent: QWidget) -> Answer:
    box = QMessageBox(
        QMessageBox.Icon.NoIcon,
        _("Unsaved changes"),
        "",
        Answer.Save | Answer.Discard | Answer.Cancel,
        parent,
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(_("Save this analysis first?"))
    box.setInformativeText(_("Its goal, thresholds and names are lost otherwise."))
    box.button(Answer.Discard).setText(_("Don't save"))
    box.setDefaultButton(Answer.Save)
    answer = Answer(box.exec())
    box.deleteLater()
    return answer


class Saver(QObject):
    def __init__(self, window: QWidget, store: Store) -> None:
        super().__init__(window)
        self._window, self._store = window, store

    def save(self, then: Callable[[], object] | None = None) -> None:
        path = self._store.history.path
        if path is None:
            self.save_as(then)
        else:
            self._write(Path(path), then)

    def save_as(self, then: Callable[[], object] | None = None) -> None:
        name = Path(self._store.history.path or "analysis").stem
        if path := choosers.file_to_write(self._window, name, {saved.SUFFIX: _("Saved analysis")}):
            self._write(path, then)

    def once_safe(self, then: Callable[[], object]) -> None:
        """Call `then` when nothing would be lost by it; never, if the user backs out."""
        answer = ask_about_changes(self._window) if self._store.history.modified else Answer.Discard
        if answer == Answer.Discard:
            then()
        elif answer == Answer.Save:
            self.save(partial(self.once_safe, then))

    def _write(self, path: Path, then: Callable[[], object] | None) -> None:
        history = self._store.history
        work = partial(export.write, history.present, [path], export.Style(), None)
        self._store.run(
            _("Saving"), work, partial(self._written, history, history.present, path, then)
        )

    def _written(
        self,
        history: History,
        analysis: Analysis,
        path: Path,
        then: Callable[[], object] | None,
        _cautions: object,
    ) -> None:
        self._store.note_saved(history, analysis, str(path))
        preferences.remember(str(path))
        self._store.told.emit(Announcement(_("Saved {path}.").format(path=path), "done"))
        if then:
            then()
