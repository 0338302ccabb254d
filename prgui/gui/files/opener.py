"""The ways in which data enters the window. Whatever fails, what was open stays open."""

import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from prgui import opening
from prgui.atomic import Stamp
from prgui.bundled import SAMPLES, Sample
from prgui.content.language import N_, _
from prgui.content.messages import Audience, say
from prgui.core import edits
from prgui.core.analysis import Analysis, Entry
from prgui.core.data.options import Options
from prgui.core.data.sharing import File
from prgui.core.data.source import Source
from prgui.core.errors import InputError, Question, Refusal
from prgui.core.progress import Progress
from prgui.gui.files import choosers
from prgui.gui.files.follower import Follower
from prgui.gui.files.import_dialog import ImportDialog
from prgui.gui.files.saver import Saver
from prgui.gui.files.truth import TruthAsker, at_open_overlap
from prgui.gui.files.watcher import Watcher
from prgui.gui.state import preferences
from prgui.gui.state.announcement import Announcement
from prgui.gui.state.store import Store
from prgui.opening import Delivery, Request
from prgui.settings import Settings

SAMPLE_PATHS = {sample.path for sample in SAMPLES}
CHANGED = "changed on disk"


def whole(path: str, progress: Progress) -> Analysis:
    """One file as an analysis of its own."""
    return opening.warm(opening.open_files(Request((path,)), progress), progress)


def _read(request: Request, before: Analysis, progress: Progress) -> Delivery:
    request = at_open_overlap(request, before)
    return _warm(opening.read(request, progress, go_on=True), before, progress)


def _read_like(request: Request, progress: Progress) -> Delivery | Refusal:
    """A refusal is handed back, so that its cure can be offered."""
    try:
        return _read(request, Analysis(), progress)
    except Refusal as refusal:
        return refusal


def _warm(delivery: Delivery, before: Analysis, progress: Progress) -> Delivery:
    # A setting that does not fit is refused when the delivery arrives.
    with suppress(Refusal):
        opening.warm(delivery.into(delivery.base or before), progress)
    return delivery


def _reload(
    analysis: Analysis, sources: Sequence[Source], progress: Progress
) -> dict[Source, File]:
    fresh = opening.reload(analysis, sources, progress)
    opening.warm(edits.reload(analysis, fresh), progress)
    return fresh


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
        self._waiting: list[Delivery] = []
        self.dialog: ImportDialog | None = None
        self.follower = Follower(window, store, self.request)
        self._truth = TruthAsker(window, store, self.request)
        self._watcher = Watcher(self)
        self._watcher.changed.connect(self._offer_reload)
        store.changed.connect(self._watch)

    def choose(self) -> None:
        self.open(choosers.files_to_open(self._window))

    def choose_folder(self) -> None:
        self.open(list(filter(None, [choosers.folder_to_open(self._window)])))

    def open(self, paths: Sequence[str]) -> None:
        self.request(Request(tuple(paths)))

    def request(self, request: Request) -> None:
        """Add files to what is open. A saved analysis among them first takes its place."""
        if request.follows and not request.paths:
            self.follower.choose_files(request)
        elif request.follows:
            arrive = partial(self._arrive_like, request)
            self._store.run(_("Opening"), partial(_read_like, request), arrive, request.paths)
        elif request.paths:
            self._store.run(
                _("Opening"),
                partial(_read, request, self._store.analysis),
                self._arrive,
                request.paths,
            )
        elif request.settings != Settings():
            self._add(Delivery(request))

    def open_sample(self, sample: Sample) -> None:
        then = partial(self._replace, None, partial(self._focus, sample))
        self._store.run(_("Opening"), partial(whole, sample.path), then)

    def paste(self) -> None:
        """Open the table on the clipboard, through a temporary file; or the files copied there."""
        data = QGuiApplication.clipboard().mimeData()
        if data and data.hasUrls() and all(url.isLocalFile() for url in data.urls()):
            self.open([url.toLocalFile() for url in data.urls()])
        elif data and "\n" in data.text().strip():
            self._pasted = self._pasted or tempfile.TemporaryDirectory(
                prefix=opening.PASTED, ignore_cleanup_errors=True
            )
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
                source.path, source.options, source.spelt_out(), partial(self._reread, source)
            )

    def reload(self, path: str | None = None) -> None:
        """Read one file again, or all, keeping the goal, the names and the thresholds."""
        sources = dict.fromkeys(entry.predictions.source for entry in self._store.analysis.entries)
        for source in sources:
            if source.path and path in (None, *source.paths):
                work = partial(_reload, self._store.analysis, [source])
                self._store.run(_("Reloading"), work, self._reloaded, (source.path,))

    def close(self) -> None:
        self._watcher.watch(())  # Windows removes no folder that is being watched.
        if self._pasted:
            self._pasted.cleanup()

    def make_way(self, then: Callable[[], object]) -> None:
        """Call `then` once another analysis may take the place of what is open."""
        self.arriving.emit()
        self._saver.once_safe(then)

    def _replace(
        self,
        path: str | None,
        then: Callable[[], None],
        analysis: Analysis,
        stamp: Stamp | None = None,
    ) -> None:
        def start() -> None:
            self._store.start(analysis, path, stamp)
            if path:
                preferences.remember(path)
            then()

        self.make_way(start)

    def _focus(self, sample: Sample) -> None:
        ids = (entry.id for entry in self._store.analysis.entries if entry.name == sample.focus)
        self._store.look(next(ids, None), "threshold")

    def _arrive(self, delivery: Delivery) -> None:
        """Tell of the files that cannot be read, and ask about those that are in doubt."""
        delivery = self._truth.take_halves(delivery)
        doubtful = tuple(pair for pair in delivery.refused if isinstance(pair[1], Question))
        if faults := dict(pair for pair in delivery.refused if pair not in doubtful):
            text = "\n".join(say(fault, Audience.WINDOW) for fault in faults.values())
            curable = tuple(pair for pair in faults.items() if pair[1].message.cures)
            again = Delivery(Request(options=delivery.request.options), refused=curable)
            ask = partial(self._ask_about, again) if curable else None
            offer = _("Choose how to read it…")
            self._store.told.emit(Announcement(text, "error", offer, ask, tuple(faults)))
        if doubtful:
            self._ask_about(replace(delivery, refused=doubtful))
        else:
            self._deliver(delivery)

    def _arrive_like(self, request: Request, result: Delivery | Refusal) -> None:
        def show() -> None:
            self._add(Delivery(request))
            self._store.look(tab="changes")

        if isinstance(result, Refusal):
            self.follower.refused(request, result)
        elif result.base is not None:
            self._replace(None, show, result.base)

    def _ask_about(self, delivery: Delivery) -> None:
        self._waiting.append(delivery)
        self._ask_next()

    def _ask_next(self) -> None:
        while self._waiting and self.dialog is None:
            delivery = self._waiting[0]
            if delivery.refused:
                self._waiting[0] = replace(delivery, refused=delivery.refused[1:])
                self._ask(delivery.refused[0][0], delivery.request.options, None, self._answer)
            else:
                self._deliver(self._waiting.pop(0))

    def _answer(self, file: File) -> None:
        self._waiting[0] = self._waiting[0].having(file)

    def _deliver(self, delivery: Delivery) -> None:
        if delivery.base is not None:
            then = partial(self._add, delivery)
            self._replace(delivery.request.saved_path, then, delivery.base, delivery.stamp)
        elif delivery.files:
            self._add(delivery)

    def _add(self, delivery: Delivery) -> None:
        self.arriving.emit()
        store, sources = self._store, [file[0].source for file in delivery.files]
        fresh = bool(sources) and not store.history.modified and store.history.path is None
        if fresh and _only_samples(store.analysis):
            store.start(Analysis())
        known = {entry.id for entry in store.analysis.entries}
        # The files stay open even if a setting is refused.
        store.do(N_("Open"), delivery.add_files)
        store.do(N_("Apply the options"), delivery.apply_settings)
        # Files that were only opened can be opened again: there is nothing to lose yet.
        if fresh and all(source.origin != "pasted" for source in sources):
            store.note_saved(store.history, store.analysis, None)
        store.look(
            next((entry.id for entry in store.analysis.shown() if entry.id not in known), None)
        )
        for source in sources:
            if source.path and source.origin == "file" and source.path not in SAMPLE_PATHS:
                preferences.remember(source.path)

    def _reloaded(self, fresh: dict[Source, File]) -> None:
        for path in {path for source in fresh for path in source.paths}:
            self._store.settled.emit((CHANGED, path))
        self._store.do(N_("Reload"), edits.reload, fresh)

    def _reread(self, source: Source, fresh: File) -> None:
        self._store.do(N_("Change the reading"), edits.reload, {source: fresh})

    def _ask(
        self, path: str, options: Options, spelt_out: Options | None, then: Callable[[File], None]
    ) -> None:
        self.dialog = ImportDialog(self._window, self._store, path, options, spelt_out)
        self.dialog.read.connect(then)
        self.dialog.finished.connect(self._answered)
        self.dialog.open()

    def _answered(self) -> None:
        if self.dialog:
            self.dialog.deleteLater()
        self.dialog = None
        self._ask_next()

    def _watch(self) -> None:
        sources = {entry.predictions.source for entry in self._store.analysis.entries}
        self._watcher.watch({path for source in sources for path in source.paths})

    def _offer_reload(self, path: str) -> None:
        text = _("{file} has changed on disk.").format(file=Path(path).name)
        reload = partial(self.reload, path)
        self._store.told.emit(Announcement(text, "warning", _("Reload"), reload, (CHANGED, path)))
