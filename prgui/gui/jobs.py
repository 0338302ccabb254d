"""Slow work on worker threads, with progress and Cancel.

Work is a function of a `Progress` that touches only immutable values, never a Qt object.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from threading import Thread
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from prgui.content.messages import Audience, say
from prgui.core.errors import InputError
from prgui.core.messages import Message
from prgui.core.progress import Cancelled, Progress

Value = TypeVar("Value")
Work = Callable[[Progress], Value]


@dataclass(frozen=True)
class Outcome(Generic[Value]):
    """What came of some work: its value, or what it raised; or neither, while `pending`."""

    value: Value | None = None
    error: BaseException | None = None
    pending: bool = False


class Job:
    def __init__(self, task: str, work: Work[Any], finished: Callable[[object], None]) -> None:
        self.task, self.fraction, self.cancelled = task, 0.0, False
        self.outcome: Outcome[Any] = Outcome()
        self.thread = Thread(target=self._run, args=(work, finished), name="prgui worker")

    def cancel(self) -> None:
        self.cancelled = True

    def _progress(self, task: str | Message, fraction: float) -> None:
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
    """Runs jobs, and calls back on the main thread."""

    changed = Signal()
    _finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running: dict[Job, Callable[[Outcome[Any]], None]] = {}
        self._closed = False
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def running(self) -> list[Job]:
        return list(self._running)

    def start(self, task: str, work: Work[Value], then: Callable[[Outcome[Value]], None]) -> Job:
        job = Job(task, work, self._finished.emit)
        if not self._closed:
            self._running[job] = then
            job.thread.start()
            self.changed.emit()
        return job

    def cancel(self) -> None:
        for job in self._running:
            job.cancel()

    def close(self) -> None:
        """Stop everything and wait for it, so that no temporary file is left behind."""
        self._closed = True
        self.cancel()
        for job in self._running:
            job.thread.join()
        self._running.clear()

    def _deliver(self, job: Job) -> None:
        if then := self._running.pop(job, None):
            job.thread.join()
            outcome, job.outcome = job.outcome, Outcome()
            try:
                then(outcome)
            finally:
                self.changed.emit()


class Results(QObject):
    """A bounded cache of slow results, keyed by their own inputs alone.

    Each `topic` runs one job at a time: asking for another key cancels the one under way.
    """

    arrived = Signal()
    failed = Signal(object)

    def __init__(self, jobs: Jobs) -> None:
        super().__init__(jobs)
        self._jobs = jobs
        self._known: dict[str, dict[Hashable, Outcome[Any]]] = {}
        self._under_way: dict[str, tuple[Hashable, Job]] = {}
        self._outdated: set[str] = set()

    def get(self, topic: str, key: Hashable, work: Work[Value], keep: int = 8) -> Outcome[Value]:
        """The outcome, which is pending until `arrived` says to ask again."""
        if key in self._known.setdefault(topic, {}):
            return self._known[topic][key]
        if topic not in self._under_way:
            job = self._jobs.start(topic, work, partial(self._store, topic, keep))
            self._under_way[topic] = key, job
        elif self._under_way[topic][0] != key:
            self._outdate(topic)
        return Outcome(pending=True)

    def forget(self, everything: bool) -> None:
        """Drop what was cancelled, so that it is tried again; or `everything`, to free its data."""
        for topic, known in self._known.items():
            self._known[topic] = {
                key: outcome
                for key, outcome in known.items()
                if not (everything or isinstance(outcome.error, Cancelled))
            }
        for topic in self._under_way if everything else ():
            self._outdate(topic)

    def _outdate(self, topic: str) -> None:
        self._outdated.add(topic)
        self._under_way[topic][1].cancel()

    def _store(self, topic: str, keep: int, outcome: Outcome[Any]) -> None:
        key, _ = self._under_way.pop(topic)
        if topic not in self._outdated:
            self._known[topic] = dict([*self._known[topic].items(), (key, outcome)][-keep:])
            if not isinstance(outcome.error, InputError | Cancelled | None):
                self.failed.emit(outcome.error)
        self._outdated.discard(topic)
        self.arrived.emit()
