"""The one holder of the window's state. Widgets send it commands, and redraw when it signals."""

import traceback
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Concatenate, ParamSpec

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from prgui.atomic import Stamp
from prgui.content.figures.views import STRIP
from prgui.content.language import N_, _, speak
from prgui.content.messages import Audience, say
from prgui.content.palette import LIGHT, Palette
from prgui.core import edits, review
from prgui.core.analysis import Analysis, Entry
from prgui.core.data.conditions import Condition
from prgui.core.errors import InputError
from prgui.core.progress import Cancelled
from prgui.gui.state.announcement import Announcement
from prgui.gui.state.history import History, StepName
from prgui.gui.state.jobs import Jobs, Outcome, Value, Work
from prgui.gui.state.result_cache import ResultCache
from prgui.gui.state.tab import Tab
from prgui.version import __version__

Arguments = ParamSpec("Arguments")
MISTAKES = ("fn", "fp")


def _announcement(error: BaseException) -> Announcement:
    if isinstance(error, Cancelled):
        return Announcement(_("Cancelled. Nothing was changed."), "done")
    if isinstance(error, InputError):
        return Announcement(say(error, Audience.WINDOW))
    details = f"prgui {__version__}\n{''.join(traceback.format_exception(error))}"
    text = _("Something went wrong ({error}). You can still save your work.")
    copy = partial(QGuiApplication.clipboard().setText, details)
    return Announcement(text.format(error=type(error).__name__), "error", _("Copy details"), copy)


class Store(QObject):
    """`moved` means that only thresholds have changed; `changed`, that anything may have;
    `swapped`, that this is another analysis altogether; `move_began`, that a move is a new step to
    undo. `told` carries an `Announcement`, and `settled` a topic whose announcements no longer
    hold.

    Besides the analysis it holds what is being looked at, which is neither saved nor undone.
    """

    changed = Signal()
    moved = Signal()
    move_began = Signal()
    swapped = Signal()
    told = Signal(object)
    settled = Signal(object)

    def __init__(self, parent: QObject, tabs: Sequence[Tab]) -> None:
        super().__init__(parent)
        self.tabs = {tab.key: tab for tab in tabs}
        self.history = History()
        self.jobs = Jobs(self)
        self.results = ResultCache(self.jobs)
        self.results.failed.connect(self.fail)
        self.palette: Palette = LIGHT
        self.tab = tabs[0].key
        self._strip: str | None = None
        self.roc = False
        self.cells: tuple[str, ...] = MISTAKES
        self.rival: int | None = None
        self.confused: tuple[int, int] | None = None
        self.where: tuple[Condition, ...] = ()
        self._selected: int | None = None
        self._dragging = False

    @property
    def analysis(self) -> Analysis:
        return self.history.present

    @property
    def entry(self) -> Entry:
        """The entry that is being looked at. There must be one."""
        selected = None if self._selected is None else self.analysis.by_id().get(self._selected)
        return selected or (self.analysis.shown() or self.analysis.entries)[0]

    @property
    def offered_views(self) -> list[str]:
        views = STRIP.items() if self.analysis.entries else ()
        return [key for key, view in views if view.applies(self.analysis, self.entry)]

    @property
    def strip(self) -> str | None:
        """The view under the curve. It stays closed while it has no meaning."""
        key, analysis = self._strip, self.analysis
        return (
            key if key and analysis.entries and STRIP[key].applies(analysis, self.entry) else None
        )

    @property
    def offered_tabs(self) -> list[str]:
        return [key for key, tab in self.tabs.items() if tab.applies(self.analysis)]

    def start(
        self, analysis: Analysis, path: str | None = None, stamp: Stamp | None = None
    ) -> None:
        """Begin afresh, with nothing to undo. `stamp` is the file's from before it was read."""
        self.swap(History(analysis, analysis, path, stamp))

    def swap(self, history: History) -> History:
        before, self.history, self._selected, self.rival = self.history, history, None, None
        self.where, self.confused = (), None
        if not history.present.entries:
            self.tab = next(iter(self.tabs))
        self.swapped.emit()
        self._signal_change(before.present)
        return before

    def note_saved(self, history: History, analysis: Analysis, path: str | None) -> None:
        history.saved, history.path = analysis, path
        self.look()

    def set_palette(self, palette: Palette) -> None:
        self.palette = palette
        self.look()

    def reword(self) -> None:
        """The language has changed, and a slow result may hold words."""
        self.results.forget(everything=True)
        self.look()

    def do(
        self,
        name: StepName,
        edit: Callable[Concatenate[Analysis, Arguments], Analysis],
        /,
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        """Make one change that can be undone. If it is refused, say why."""
        before = self.analysis
        try:
            after = edit(before, *args, **kwargs)
        except InputError as error:
            self.fail(error)
        else:
            if after != before:
                self.history.push(name, after)
        self._signal_change(before)

    def move(self, threshold: float | None, dragging: bool = False) -> None:
        """Set the entry's threshold by hand. All the moves of one drag are one step to undo."""
        if threshold is not None and threshold != self.entry.override:
            after = edits.set_threshold(self.analysis, self.entry.id, threshold)
            self._slide(N_("Move the threshold"), after, dragging)
        self.moved.emit()

    def move_review(self, line: float | None, dragging: bool = False) -> None:
        """The same for the review line, which stops at the threshold."""
        if line is not None:
            after = review.move(self.analysis, self.entry.id, line)
            if after.entry(self.entry.id).review != self.entry.review:
                self._slide(N_("Move the review line"), after, dragging)
        self.moved.emit()

    def _slide(self, name: StepName, after: Analysis, dragging: bool) -> None:
        if self._dragging and dragging:
            self.history.present = after
        else:
            self.history.push(name, after)
            self.move_began.emit()
        self._dragging = dragging

    def release(self) -> None:
        self._dragging = False

    def step(self, steps: int) -> None:
        """Move through the distinct scores: looser, or stricter if `steps` is negative."""
        point = self.analysis.point(self.entry)
        start = point.shortfall.nearest if point.shortfall else point.threshold
        self.move(self.entry.curve.stepped(start, steps))

    def step_review(self, steps: int) -> None:
        if band := review.known_band(self.analysis, self.entry):
            self.move_review(self.entry.curve.stepped(band.outer.threshold, steps))

    def undo(self) -> None:
        before = self.analysis
        self.history.undo()
        self._signal_change(before)

    def redo(self) -> None:
        before = self.analysis
        self.history.redo()
        self._signal_change(before)

    def look(self, entry: int | None = None, tab: str | None = None) -> None:
        if entry is not None and entry != self._selected:
            self._selected, self.rival, self.confused = entry, None, None
        self.tab = tab or self.tab
        self._signal_change(self.analysis)

    def show_strip(self, key: str | None) -> None:
        self._strip = key
        self.look(tab="threshold")

    def show_roc(self, on: bool) -> None:
        self.roc = on
        self.look()

    def show_rows(
        self,
        cells: tuple[str, ...],
        entry: int | None = None,
        rival: int | None = None,
        where: tuple[Condition, ...] = (),
        confused: tuple[int, int] | None = None,
    ) -> None:
        """List the rows of these cells that meet `where`: a slice is `column=name`.

        `confused` keeps to one cell of the class by class matrix.
        """
        self._selected = self._selected if entry is None else entry
        self.cells, self.rival, self.where, self.confused = cells, rival, where, confused
        self.look(tab="rows")

    def run(
        self, task: str, work: Work[Value], then: Callable[[Value], object], topic: object = None
    ) -> None:
        """Do slow work on a worker. A failure is told, until work on the same `topic` succeeds."""
        self.jobs.start(task, work, partial(self._finish, topic, then))

    def write(
        self, task: str, what: object, work: Work[Value], then: Callable[[Value], object]
    ) -> None:
        """Run work that writes `what`, after any other that does. The window waits for it."""
        finish = partial(self._finish, what, then)
        self.jobs.once_written(what, partial(self.jobs.start, task, work, finish, what))

    def _finish(
        self, topic: object, then: Callable[[Value], object], outcome: Outcome[Value]
    ) -> None:
        if outcome.error:
            self.told.emit(replace(_announcement(outcome.error), topic=topic))
            return
        if topic is not None:
            self.settled.emit(topic)
        then(outcome.value)  # type: ignore[arg-type]

    def fail(self, error: BaseException) -> None:
        """Tell of an error. A refusal of what the user just did is seen at once, so it passes."""
        self.told.emit(replace(_announcement(error), passing=isinstance(error, InputError)))

    def _signal_change(self, before: Analysis) -> None:
        self._dragging = False
        speak(self.analysis.vocabulary)
        if self.analysis.entries:
            self._selected = self.entry.id
        if self.tab not in self.offered_tabs:
            self.tab = self.offered_tabs[0]
        kept = {entry.predictions for entry in self.analysis.entries}
        gone = any(entry.predictions not in kept for entry in before.entries)
        self.confused = None if gone else self.confused
        self.results.forget(everything=gone)
        self.changed.emit()
