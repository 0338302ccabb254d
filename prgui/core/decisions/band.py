"""The review band: the rows between the threshold and a second, looser line."""

from dataclasses import replace

from prgui.core.curves.counts import Counts
from prgui.core.decisions.goal import Goal
from prgui.core.decisions.point import Point
from prgui.core.decisions.rules import RULES, TIE
from prgui.core.frozen import frozen


@frozen()
class Reviewed:
    """The weighted rows that go to a person."""

    positives: float
    negatives: float

    @classmethod
    def between(cls, inner: Counts[float], outer: Counts[float]) -> "Reviewed":
        return cls(outer.tp - inner.tp, outer.fp - inner.fp)

    @property
    def rows(self) -> float:
        return self.positives + self.negatives


@frozen(eq=False)
class Band:
    """`inner` flags the rows to block, and `outer` those to block or review. The rest pass.

    `overtaken` is where the review line would be, had the threshold not pushed it along.
    """

    inner: Point
    outer: Point
    overtaken: float | None = None

    @classmethod
    def of(cls, inner: Point, wanted: Point) -> "Band":
        """The lines never cross, and without a threshold nothing is known of the band."""
        curve = inner.curve
        if inner.shortfall:
            return cls(inner, inner)
        if wanted.shortfall or inner.threshold is None:
            return cls(inner, wanted)
        if wanted.threshold is None or curve.turn(wanted.threshold) > curve.turn(inner.threshold):
            return cls(inner, inner, wanted.threshold)
        return cls(inner, wanted)

    @property
    def known(self) -> bool:
        return self.outer.shortfall is None

    def counts(self) -> Reviewed:
        return Reviewed.between(self.inner.counts(), self.outer.counts())

    def in_use(self) -> Reviewed:
        return Reviewed.between(self.inner.in_use(), self.outer.in_use())


def review_point(goal: Goal, inner: Point) -> Point:
    """Where `goal` puts the review line on the rows of `inner`.

    A budget counts the rows between the lines. Any other rule judges all that does not pass.
    """
    curve, assumptions, budget = inner.curve, inner.assumptions, RULES[goal.rule].budget
    if budget is None or (assumptions.prevalence and not curve.has_both_classes):
        return goal.point(curve, assumptions)
    blocked = inner.expected()
    room = (blocked.flagged + budget(blocked.total, *goal.parameters)) * (1 + TIE)
    found = replace(inner, threshold=curve.loosest_within(room, curve.factors(assumptions)))
    return found if found.counts().flagged > inner.counts().flagged else inner
