"""A table of the manual: how often each event happened, in each world."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass


def tally(events):
    """From (name, happened), where None is no answer: by name, (times it happened, answers)."""
    found = defaultdict(list)
    for name, happened in events:
        found[name] += [] if happened is None else [bool(happened)]
    return {name: (sum(outcomes), len(outcomes)) for name, outcomes in found.items()}


@dataclass(frozen=True)
class Table:
    """`events(world, runs)` yields what `tally` counts. Each world has a `title`, and is a column.

    Where there `are_refusals`, a share is of all the runs. Else it is of those with an answer.
    """

    title: str
    events: Callable
    worlds: Sequence
    are_refusals: bool = False

    def lines(self, runs):
        results = [tally(self.events(world, runs)) for world in self.worlds]
        yield f"| {self.title} | {' | '.join(world.title for world in self.worlds)} |"
        yield "|---" * (1 + len(results)) + "|"
        for name in results[0]:
            yield f"| {name} | {' | '.join(self._cell(*found[name], runs) for found in results)} |"

    def _cell(self, happened, answers, runs):
        if not self.are_refusals:
            return f"{happened / answers:.1%}"
        refused = f" (refused: {1 - answers / runs:.1%})" if answers < runs else ""
        return f"{happened / runs:.1%}{refused}"
