"""Slow work on worker threads, with progress and Cancel.

Work is a function of a `Progress` that touches only immutable values, never a Qt object.
"""

from collections.abc import Callable
from threading import Thread
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from prgui.content.language import in_language, language, speaking, spoken
from prgui.content.messages import Audience, say
from prgui.core.errors import InputError
from prgui.core.frozen import frozen
from prgui.core.messages import Message
from prgui.core.progress import Cancelled, Progress

Value = TypeVar("Value")
Work = Callable[[Progress], Value]


@frozen()
class Outcome(Generic[Value]):
    """What came of some work: its value, or what it raised; or neither, while `pending`."""

    value: Value | None = None
    error: BaseException | None = None
    pending: bool = False


class BackgroundJob:
    def __init__(
        self, task: str, work: Work[Any], finished: Callable[[object], None], writes: object
    ) -> None:
        self.task, self.fraction, self.cancelled, self.writes = task, 0.0, False, writes
        self.outcome: Outcome[Any] = Outcome()
        self.thread = Thread(
            target=self._run,
            args=(in_language(language())(speaking(spoken())(work)), finished),
            name="prgui worker",
        )

    def cancel(self) -> None:
        self.cancelled = True

    def _progress(self, task: Message, fraction: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.task, self.fraction = say(task, Audience.WINDOW), fraction

    def _run(self, work: Work[Any], finished: Callable[[object], None]) -> None:
        try:
            self.outcome = Outcome(work(self._progress))
        except Cancelled:
            self.outcome = Outcome(error=Cancelled())
        except InputError as error:
            # Its traceback would keep a half-read file in memory.
            error.__cause__ = error.__context__ = None
            self.outcome = Outcome(error=error.with_traceback(None))
        except BaseException as error:
            self.outcome = Outcome(error=error)
        finished(self)


class Jobs(QObject):
    """Runs jobs, and calls back on the main thread.

    A job that writes a file names what it `writes`, so that others can wait their turn.
    """

    changed = Signal()
    cancelling = Signal()
    _finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running: dict[BackgroundJob, Callable[[Outcome[Any]], None]] = {}
        self._turns: list[tuple[object, Callable[[], object]]] = []
        self._closed = False
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def running(self) -> list[BackgroundJob]:
        return list(self._running)

    @property
    def writing(self) -> bool:
        return any(job.writes is not None for job in self._running)

    def once_written(self, what: object, then: Callable[[], object]) -> None:
        """Call `then` as soon as no job writes `what`; never, if the user cancels first."""
        if any(job.writes == what for job in self._running):
            self._turns.append((what, then))
        else:
            then()

    def wait_for(self, what: object, seconds: float) -> None:
        """Block while a job writes `what`, but no longer than this."""
        for job in self._running:
            if job.writes == what:
                job.thread.join(seconds)

    def start(
        self,
        task: str,
        work: Work[Value],
        then: Callable[[Outcome[Value]], None],
        writes: object = None,
    ) -> BackgroundJob:
        job = BackgroundJob(task, work, self._finished.emit, writes)
        if not self._closed:
            self._running[job] = then
            job.thread.start()
            self.changed.emit()
        return job

    def cancel(self) -> None:
        for job in self._running:
            job.cancel()
        self._turns.clear()
        self.cancelling.emit()

    def close(self) -> None:
        """Stop everything and wait for it, so that no temporary file is left behind."""
        self._closed = True
        self.cancel()
        for job in self._running:
            job.thread.join()
        self._running.clear()

    def _deliver(self, job: BackgroundJob) -> None:
        if then := self._running.pop(job, None):
            job.thread.join()
            outcome, job.outcome = job.outcome, Outcome()
            try:
                then(outcome)
            finally:
                turns, self._turns = self._turns, []
                for turn in turns:
                    self.once_written(*turn)
                self.changed.emit()
