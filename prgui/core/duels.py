"""A model at its threshold against a decision: a reader, or the rule in use.

A decision is an `Entry` of no model, whose threshold is fixed. A model whose scores are only yes
and no is one point too, so it stands among the decisions that the others are set against.
"""

from typing import Literal

from prgui.core.analysis import Analysis, Entry
from prgui.core.data.decided import YES, are_one, decided
from prgui.core.data.pairing import alignment, pairing
from prgui.core.data.predictions import Predictions
from prgui.core.data.rows import Rows
from prgui.core.decisions.point import Point
from prgui.core.decisions.selection import Decisions, right_as_aligned
from prgui.core.frozen import frozen
from prgui.core.memo import memo
from prgui.core.messages import Message
from prgui.core.progress import Progress, silent
from prgui.core.uncertainty.discordance import Gain, gain

Result = Literal["better", "worse", "trade", "cannot_tell_apart", "not_tested"]
"""The values are public, in the JSON."""
Pair = tuple[Entry, Entry]


@frozen()
class Duel:
    """A model's figures less a decision's, on the same rows."""

    recall: Gain
    specificity: Gain

    @property
    def result(self) -> Result:
        """Better is clearly ahead on one figure, and not behind at all on the other."""
        gains = self.recall, self.specificity
        if not all(found.p >= 0 for found in gains):
            return "not_tested"
        if not any(found.sign for found in gains):
            return "cannot_tell_apart"
        if all(found.value >= 0 for found in gains):
            return "better"
        return "worse" if all(found.value <= 0 for found in gains) else "trade"

    @property
    def only_right(self) -> tuple[float, float]:
        """How many rows only the model gets right, and how many only the decision does."""
        a, b = self.recall, self.specificity
        known = [found for found in (a, b) if found.only_first >= 0]
        return sum(g.only_first for g in known), sum(g.only_second for g in known)


@memo
def decisions(analysis: Analysis) -> tuple[Entry, ...]:
    """Those on the shown models' rows, with ids below 0. One that files share stands once.

    Where a file's models lack different rows, it stands on the rows of each, and is named for it.
    """
    shown = {entry.predictions.rows for entry in analysis.entries if entry.visible}
    lenders: dict[Rows, Entry] = {}
    for entry in (entry for entry in analysis.entries if entry.predictions.rows in shown):
        lenders.setdefault(entry.predictions.rows, entry)
    found: dict[Predictions, str] = {}
    for lender in lenders.values():
        for own in decided(lender.predictions):
            if not any(other.name == own.name and are_one(own, other) for other in found):
                found[own] = lender.name

    def name(own: Predictions) -> str:
        namesakes = [other for other in found if other.name == own.name]
        partial = sum(other.source is own.source for other in namesakes) > 1
        return own.name if own is namesakes[0] and not partial else f"{own.name} ({found[own]})"

    return tuple(
        Entry(-n, own, override=YES, model=-n, name=name(own), visible=True)
        for n, own in enumerate(found, 1)
    )


@memo
def _of_yes_and_no(analysis: Analysis) -> list[Entry]:
    return [e for e in analysis.shown() if e.class_name is None and e.is_one_point]


def rivals(analysis: Analysis, entry: Entry) -> list[Entry]:
    """The decisions on its rows. Models of yes and no meet each other only once: at the first."""
    if entry.class_name is not None or entry.id < 0:
        return []
    points = _of_yes_and_no(analysis)
    if entry in points:
        points = points[1:] if entry == points[0] else []
    return [e for e in (*decisions(analysis), *points) if pairing(entry.predictions, e.predictions)]


@memo
def pairs(analysis: Analysis) -> tuple[Pair, ...]:
    return tuple((entry, rival) for entry in analysis.shown() for rival in rivals(analysis, entry))


def at_thresholds(analysis: Analysis, pair: Pair) -> tuple[Decisions, Decisions] | None:
    """All that a duel depends on. None if the goal gives the model no threshold."""
    if any(analysis.point(entry).shortfall for entry in pair):
        return None
    a, b = (Decisions(entry.predictions, analysis.point(entry).threshold) for entry in pair)
    return a, b


def duel(a: Decisions, b: Decisions) -> Duel:
    """The rows must be paired. The clusters of either count, since the rows are the same."""
    own, right = a.predictions, (a.right(), right_as_aligned(a, b))
    weights, clusters = own.rows.weights, own.rows.clusters()
    if clusters is None and (clusters := b.predictions.rows.clusters()) is not None:
        partner = alignment(own, b.predictions)
        clusters = clusters if partner is None else clusters[partner]
    first, second = (Point(side.predictions.curve(), side.threshold) for side in (a, b))
    return Duel(*(
        gain(
            (right[0][rows], right[1][rows]),
            (first.interval(key), second.interval(key)),
            None if weights is None else weights[rows],
            own.rows.counted,
            None if clusters is None else clusters[rows],
        )
        for key, rows in (("recall", own.labels), ("specificity", ~own.labels))
    ))  # fmt: skip


def fight(
    sides: tuple[tuple[Decisions, Decisions] | None, ...], progress: Progress = silent
) -> tuple[Duel, ...]:
    """A duel for each pair that is `at_thresholds`."""
    found = []
    for done, pair in enumerate(sides):
        progress(Message("comparing_models"), done / len(sides))
        found.append(duel(*pair) if pair else Duel(Gain(), Gain()))
    return tuple(found)


def duels(analysis: Analysis, progress: Progress = silent) -> dict[Pair, Duel]:
    sides = tuple(at_thresholds(analysis, pair) for pair in pairs(analysis))
    return dict(zip(pairs(analysis), fight(sides, progress), strict=True))
