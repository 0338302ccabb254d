"""An analysis's review lines: where they stand, and the edits that set them."""

from dataclasses import replace

from prgui.core import edits
from prgui.core.analysis import Analysis, Entry
from prgui.core.data.predictions import Predictions
from prgui.core.decisions import budget, floors
from prgui.core.decisions.band import Band, review_point
from prgui.core.decisions.goal import Goal, number
from prgui.core.decisions.point import Point
from prgui.core.errors import Refusal
from prgui.core.memo import memo
from prgui.core.messages import Message


def parse(text: str) -> Goal | float:
    """A rule or a threshold, as `--review` spells it."""
    try:
        return number(text, "--review")
    except Refusal:
        pass
    try:
        return Goal.parse(text)
    except Refusal as refusal:
        code = refusal.message.code
        if code in ("unknown_rule", "rule_misspelt", "setting_needs_number"):
            raise Refusal("review_misspelt", given=text) from None
        raise


@memo
def is_on(analysis: Analysis) -> bool:
    return analysis.review is not None or any(e.review is not None for e in analysis.entries)


def _teacher(analysis: Analysis, entry: Entry) -> Entry:
    return entry if entry.tuned_on is None else analysis.entry(entry.tuned_on)


def by_hand(analysis: Analysis, entry: Entry) -> float | None:
    """The review line that was set for the entry, or for the one whose thresholds it takes."""
    return _teacher(analysis, entry).review if entry.review is None else entry.review


def tuning(analysis: Analysis, entry: Entry) -> Predictions | None:
    """The other rows on which the goal picks the entry's review line, if it does."""
    if by_hand(analysis, entry) is not None:
        return None
    own = _teacher(analysis, entry).predictions
    return own.tuning or (None if entry.tuned_on is None else own)


@memo
def band_of(analysis: Analysis, entry: Entry) -> Band | None:
    if (line := by_hand(analysis, entry)) is not None:
        return Band.of(analysis.point(entry), Point(entry.curve, line, analysis.assumptions))
    if analysis.review is None:
        return None
    inner, others = analysis.point(entry), tuning(analysis, entry)
    if inner.shortfall:
        return Band(inner, inner)
    rows = others or entry.predictions
    picked = review_point(
        analysis.review.on(rows), replace(inner, curve=rows.curve()) if others else inner
    )
    return Band.of(inner, replace(picked, curve=entry.curve))


def known_band(analysis: Analysis, entry: Entry) -> Band | None:
    """The entry's band, if it has one and both of its goals can be met."""
    band = band_of(analysis, entry)
    return band if band and band.known else None


def miss(analysis: Analysis, entry: Entry) -> floors.Miss | None:
    """How a review line that was picked on other rows falls short of its floor here."""
    band = known_band(analysis, entry)
    kept = entry.review is not None and entry.keeps_saved_review
    if band is None or analysis.review is None or not (kept or tuning(analysis, entry)):
        return None
    return floors.miss(analysis.review.on(entry.predictions), band.outer)


def unused(analysis: Analysis, entry: Entry) -> budget.Unused | None:
    """What a tie leaves of a review budget that was spent on the entry's own rows."""
    band = known_band(analysis, entry)
    picked_here = by_hand(analysis, entry) is None and tuning(analysis, entry) is None
    if band is None or analysis.review is None or not picked_here:
        return None
    return budget.unused(analysis.review, band.outer, band.inner.expected().flagged)


def set_goal(analysis: Analysis, goal: Goal | None) -> Analysis:
    """Choose the review lines' goal, or with None remove them. Those set by hand are cleared."""
    if goal:
        edits.check_goal(analysis, goal)
    everyone = {entry.id for entry in analysis.entries}
    return replace(edits.set_review_lines(analysis, everyone, None), review=goal)


def set_all(analysis: Analysis, wanted: Goal | float) -> Analysis:
    if isinstance(wanted, Goal):
        return set_goal(analysis, wanted)
    shown = {entry.id for entry in analysis.shown()}
    return edits.set_review_lines(set_goal(analysis, None), shown, wanted)


def move(analysis: Analysis, id: int, line: float) -> Analysis:
    """Set one entry's review line by hand. It stops at the threshold."""
    inner = analysis.point(analysis.entry(id))
    stopped = Band.of(inner, Point(inner.curve, line)).overtaken is not None
    return edits.set_review_lines(analysis, {id}, inner.threshold if stopped else line)


def enter(analysis: Analysis, id: int, line: float) -> Analysis:
    """As `move`, but a number that was typed is refused rather than changed."""
    after = edits.set_review_lines(analysis, {id}, line)
    if fault := crossing(after, after.entry(id)):
        raise _refusal(fault)
    return after


def crossing(analysis: Analysis, entry: Entry) -> Message | None:
    """Says so if the entry's review line would be stricter than its threshold."""
    band = band_of(analysis, entry)
    if band is None or band.overtaken is None or band.inner.threshold is None:
        return None
    code = "review_goal_stricter" if by_hand(analysis, entry) is None else "review_stricter"
    return Message(
        code, model=entry.title, line=band.overtaken, threshold=band.inner.threshold,
        sign="≥" if entry.curve.low else "≤",
    )  # fmt: skip


def check(analysis: Analysis) -> None:
    """Refuse lines that cross. A goal may do so for some models, if it gives others a band."""
    shown = analysis.shown() if is_on(analysis) else []
    faults = [fault for entry in shown if (fault := crossing(analysis, entry))]
    for fault in faults:
        if fault.code == "review_stricter" or len(faults) == len(shown):
            raise _refusal(fault)


def _refusal(fault: Message) -> Refusal:
    return Refusal(fault.code, **dict(fault.args))
