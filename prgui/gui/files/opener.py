"""The ways in which data enters the window. Whatever fails, what was open stays open."""

import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from prgui import opening
from prgui.bundled import SAMPLES, Sample
from prgui.content.language import _
from prgui.content.messages import Audience, say
from prgui.core import edits
from prgui.core.analysis import Analysis, Entry
from prgui.core.data.predictions import Predictions
from prgui.core.data.reading import Options, Source
from prgui.core.errors import Doubt, InputError, Question
from prgui.core.progress import Progress
from prgui.gui.files import choosers
from prgui.gui.files.import_dialog import ImportDialog
from prgui.gui.files.saver import Saver
from prgui.gui.state import preferences
from prgui.gui.state.announcement import Announcement
from prgui.gui.state.store import Store
from prgui.opening import Settings

NO_OPTIONS, NO_SETTINGS = Options(), Settings()
SAMPLE_PATHS = {sample.path for sample in SAMPLES}


@dataclass
class Batch:
    """What came of reading some files: their models, the paths in doubt, and the refusals."""

    loaded: list[list[Predictions]] = field(default_factory=list)
    doubtful: list[str] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    validation: list[Predictions] = field(default_factory=list)


def _read(
    paths: Sequence[str], options: Options, settings: Settings, before: Analysis, progress: Progress
) -> Batch:
    batch = Batch()
    for path in paths:
        try:
            batch.loaded.append(opening.read_file(path, options, progress))
        except (Doubt, Question):
            batch.doubtful.append(path)
        except InputError as error:
            batch.refusals.append(say(error, Audience.WINDOW))
    batch.validation = settings.read_validation(options, progress)
    opening.warm(edits.add(before, [*batch.loaded, batch.validation]), progress)
    return batch


def whole(path: str, progress: Progress) -> Analysis:
    """One file as an analysis of its own."""
    return opening.warm(opening.open_files([path], NO_OPTIONS, NO_SETTINGS, progress), progress)


def _only_samples(analysis: Analysis) -> bool:
    """A sample that was only looked at makes way for the user's own files."""
    return {entry.predictions.source.path for entry in analysis.entries} <= SAMPLE_PATHS


class Opener(QObject):
    """`arriving` is signalled just before the user's data reaches the store."""

    arriving = Signal()

    def __init__(self, window: QWidget, store: Store, saver: Saver) -> None:
        super().__init__(window)
        self._window, self._store, self._saver = window, store, saver
        self._pasted: tempfile.TemporaryDirectory[str] | None = None
        self._questions: list[tuple[str, Options, Settings, list[Predictions]]] = []
        self.dialog: ImportDialog | None = None
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self._offer_reload)
        store.changed.connect(self._watch)

    def choose(self) -> None:
        self.open(choosers.files_to_open(self._window))

    def choose_folder(self) -> None:
        self.open(list(filter(None, [choosers.folder_to_open(self._window)])))

    def open(
        self, paths: Sequence[str], options: Options = NO_OPTIONS, settings: Settings = NO_SETTINGS
    ) -> None:
        """Add files to what is open. A saved analysis among them first takes its place."""
        try:
            base = opening.saved_among(paths)
        except InputError as error:
            self._store.fail(error)
            return
        if base:
            then = partial(self.open, [path for path in paths if path != base], options, settings)
            self._store.run(_("Opening"), partial(whole, base), partial(self._replace, base, then))
        elif paths or settings != NO_SETTINGS:
            work = partial(_read, paths, options, settings, self._store.analysis)
            self._store.run(_("Opening"), work, partial(self._arrive, options, settings))

    def open_sample(self, sample: Sample) -> None:
        then = partial(self._replace, None, partial(self._focus, sample))
        self._store.run(_("Opening"), partial(whole, sample.path), then)

    def paste(self) -> None:
        """Open the table on the clipboard, through a temporary file; or the files copied there."""
        data = QGuiApplication.clipboard().mimeData()
        if data and data.hasUrls() and all(url.isLocalFile() for url in data.urls()):
            self.open([url.toLocalFile() for url in data.urls()])
        elif data and "\n" in data.text().strip():
            self._pasted = self._pasted or tempfile.TemporaryDirectory(prefix=opening.PASTED)
            path = Path(tempfile.mkdtemp(dir=self._pasted.name)) / _("Pasted table")
            path.write_bytes(data.text().encode(errors="replace"))
            self.open([str(path)])
        else:
            self._store.fail(
                InputError(_("There is no table on the clipboard. Copy its cells, then paste."))
            )

    def change_reading(self, entry: Entry | None = None) -> None:
        source = (entry or self._store.entry).predictions.source
        if source.path is None:
            text = _("There is no file behind {name} to read again.").format(name=source.name)
            self._store.fail(InputError(text))
        elif self.dialog is None:
            self._ask(
                source.path, source.options, partial(self._reread, _("Change the reading"), source)
            )

    def reload(self, path: str | None = None) -> None:
        """Read one file again, or all, keeping the goal, the names and the thresholds."""
        for source in dict.fromkeys(
            entry.predictions.source for entry in self._store.analysis.entries
        ):
            if source.path and path in (None, source.path, source.options.labels):
                work = partial(opening.reload, self._store.analysis, source)
                self._store.run(_("Reloading"), work, partial(self._reread, _("Reload"), source))

    def close(self) -> None:
        if self._pasted:
            self._pasted.cleanup()

    def _replace(self, path: str | None, then: Callable[[], None], analysis: Analysis) -> None:
        def start() -> None:
            self._store.start(analysis, path)
            if path:
                preferences.remember(path)
            then()

        self.arriving.emit()
        self._saver.once_safe(start)

    def _focus(self, sample: Sample) -> None:
        ids = (entry.id for entry in self._store.analysis.entries if entry.name == sample.focus)
        self._store.look(next(ids, None), "threshold")

    def _arrive(self, options: Options, settings: Settings, batch: Batch) -> None:
        self._store.told.emit(Announcement("\n".join(batch.refusals)) if batch.refusals else None)
        if batch.loaded or not (batch.doubtful or batch.refusals):
            self._add(settings, batch.validation, *batch.loaded)
        self._questions += [(path, options, settings, batch.validation) for path in batch.doubtful]
        self._ask_next()

    def _add(
        self, settings: Settings, validation: list[Predictions], *loaded: list[Predictions]
    ) -> None:
        self.arriving.emit()
        store, untouched = self._store, not self._store.history.modified
        if loaded and untouched and store.history.path is None and _only_samples(store.analysis):
            store.start(Analysis())
        known = {entry.id for entry in store.analysis.entries}
        store.do(_("Open"), edits.add, loaded)
        if settings != NO_SETTINGS:
            store.do(_("Apply the options"), settings.apply, validation)
        # Files that were only opened can be opened again: there is nothing to lose yet.
        lasting = bool(loaded) and all(models[0].source.origin != "pasted" for models in loaded)
        if untouched and lasting and store.history.path is None:
            store.note_saved(store.history, store.analysis, None)
        store.look(
            next((entry.id for entry in store.analysis.shown() if entry.id not in known), None)
        )
        for source in (models[0].source for models in loaded):
            if source.path and source.origin == "file" and source.path not in SAMPLE_PATHS:
                preferences.remember(source.path)

    def _reread(self, name: str, source: Source, fresh: list[Predictions]) -> None:
        if any(entry.predictions.source == source for entry in self._store.analysis.entries):
            self._store.do(name, edits.reread, source, fresh)

    def _ask_next(self) -> None:
        if self._questions and self.dialog is None:
            path, options, settings, validation = self._questions.pop(0)
            self._ask(path, options, partial(self._add, settings, validation))

    def _ask(self, path: str, options: Options, then: Callable[[list[Predictions]], None]) -> None:
        self.dialog = ImportDialog(self._window, self._store, path, options)
        self.dialog.read.connect(then)
        self.dialog.finished.connect(self._answered)
        self.dialog.open()

    def _answered(self) -> None:
        if self.dialog:
            self.dialog.deleteLater()
        self.dialog = None
        self._ask_next()

    def _watch(self) -> None:
        sources = (entry.predictions.source for entry in self._store.analysis.entries)
        wanted = {
            path for source in sources for path in (source.path, source.options.labels) if path
        }
        watched = set(self._watcher.files())
        for path in watched - wanted:
            self._watcher.removePath(path)
        for path in wanted - watched:
            if Path(path).is_file():
                self._watcher.addPath(path)

    def _offer_reload(self, path: str) -> None:
        self._watch()  # A file that was replaced, not rewritten, is no longer watched.
        if Path(path).is_file():
            text = _("{file} has changed on disk.").format(file=Path(path).name)
            self._store.told.emit(
                Announcement(text, "warning", _("Reload"), partial(self.reload, path))
            )
