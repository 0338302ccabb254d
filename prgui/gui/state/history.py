"""Undo and redo: a stack of earlier values, bounded in steps and in bytes."""

from collections.abc import Callable
from dataclasses import dataclass, field

from prgui.atomic import Stamp
from prgui.content.language import _
from prgui.core.analysis import Analysis
from prgui.core.decisions.goal import Goal

MOST_STEPS = 200
MOST_BYTES = 10**9
"""Of data that only the history keeps alive."""

StepName = str | Callable[[], str]
"""A text marked with `N_`, or what words one that has fields: the language may yet change."""


def worded(name: StepName) -> str:
    return _(name) if isinstance(name, str) else name()


@dataclass
class History:
    """Each step is the name of a change, and the analysis on its other side.

    `saved` is the analysis as it stands on disk, at `path`; or as it was opened, if it has none.
    `stamp` is that version of the file. `goals` holds each rule as it was last used.
    """

    present: Analysis = field(default_factory=Analysis)
    saved: Analysis = field(default_factory=Analysis)
    path: str | None = None
    stamp: Stamp | None = None
    goals: dict[str, Goal] = field(default_factory=dict)
    past: list[tuple[StepName, Analysis]] = field(default_factory=list)
    future: list[tuple[StepName, Analysis]] = field(default_factory=list)

    @property
    def modified(self) -> bool:
        return self.present != self.saved and bool(self.present.entries or self.path)

    def push(self, name: StepName, analysis: Analysis) -> None:
        self.past.append((name, self.present))
        self.present, self.future = analysis, []
        del self.past[:-MOST_STEPS]
        held = {entry.predictions for entry in analysis.entries}
        size = 0
        for depth, (_name, earlier) in enumerate(reversed(self.past)):
            only_here = {entry.predictions for entry in earlier.entries} - held
            held |= only_here
            size += sum(3 * predictions.scores.nbytes for predictions in only_here)
            # The last step can always be undone, however big.
            if size > MOST_BYTES and depth:
                del self.past[:-depth]
                break

    def undo(self) -> None:
        self._step(self.past, self.future)

    def redo(self) -> None:
        self._step(self.future, self.past)

    def _step(
        self, source: list[tuple[StepName, Analysis]], target: list[tuple[StepName, Analysis]]
    ) -> None:
        if source:
            name, analysis = source.pop()
            target.append((name, self.present))
            self.present = analysis
