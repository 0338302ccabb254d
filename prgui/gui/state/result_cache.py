"""Slow results, worked out once and kept."""

from collections.abc import Hashable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from prgui.core.errors import InputError
from prgui.core.progress import Cancelled
from prgui.gui.state.jobs import BackgroundJob, Jobs, Outcome, Value, Work


class ResultCache(QObject):
    """A bounded cache of slow results, keyed by their own inputs alone.

    Each `topic` runs one job at a time: asking for another key cancels the one under way.
    """

    arrived = Signal()
    failed = Signal(object)

    def __init__(self, jobs: Jobs) -> None:
        super().__init__(jobs)
        self._jobs = jobs
        self._known: dict[str, dict[Hashable, Outcome[Any]]] = {}
        self._under_way: dict[str, tuple[Hashable, BackgroundJob]] = {}
        self._outdated: set[str] = set()

    def get(
        self, topic: str, task: str, key: Hashable, work: Work[Value], keep: int = 8
    ) -> Outcome[Value]:
        """The outcome, which is pending until `arrived` says to ask again. `task` is shown."""
        if key in self._known.setdefault(topic, {}):
            return self._known[topic][key]
        if topic not in self._under_way:
            job = self._jobs.start(task, work, partial(self._store, topic, keep))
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
