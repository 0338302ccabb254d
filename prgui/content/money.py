"""What is said about money: at one operating point, and between models."""

import math
from typing import Any

from prgui.content import assuming, numbers, wording
from prgui.content.language import _, sentences
from prgui.content.numbers import money, percent
from prgui.core import review
from prgui.core.analysis import Analysis, Entry
from prgui.core.decisions.goal import Goal
from prgui.core.decisions.money import Scale, bill, haul
from prgui.core.decisions.point import Point
from prgui.core.decisions.rules import TIE
from prgui.core.uncertainty.stats import Interval


def fields(point: Point, goal: Goal, scale: Scale) -> dict[str, Any]:
    """The keys of the JSON, which are public. There are none where there is no money."""
    found: dict[str, Any] = {}
    if amounts := haul(point, scale):
        found |= {"amount_caught": amounts.caught, "amount_missed": amounts.missed}
        if scale == "file":
            found |= {"amount_recall": amounts.share, "amount_recall_ci": amounts.interval}
    if paid := bill(point, goal.prices, scale):
        found |= {"cost": paid.cost, "cost_ci": paid.interval}
        found["cost_flagging_nothing"] = paid.flagging_nothing
    return found


def marked(text: str, point: Point) -> str:
    """Under any assumption, a sum of money is one to expect, and not the file's own."""
    return text + numbers.ASSUMED * bool(point.assumptions)


def interval(ends: Interval) -> str:
    return "" if math.isnan(ends[0]) else f"{money(ends[0])}–{money(ends[1])}"


def scope(point: Point) -> str:
    """The rows that the sums are for, as a caption."""
    if point.assumptions:
        return assuming.volume_text(point.assumptions, point.curve.merged)
    return _("in {rows}").format(rows=wording.total_text(point))


def scope_note(point: Point) -> str:
    if not point.assumptions:
        return ""
    return _("{mark} Money to expect {volume}.").format(
        mark=numbers.ASSUMED, volume=assuming.volume_text(point.assumptions, point.curve.merged)
    )


def sentence(point: Point, goal: Goal) -> str:
    """Empty where there is no money, or no threshold."""
    amounts, paid, said = haul(point), bill(point, goal.prices), []

    def sum_of(value: float) -> str:
        return marked(money(value), point)

    if amounts and not math.isnan(amounts.caught + amounts.share):
        text = _("Of the positives' amount it catches {caught} ({share}) and misses {missed}.")
        said.append(
            text.format(
                caught=sum_of(amounts.caught),
                share=percent(amounts.share),
                missed=sum_of(amounts.missed),
            )
        )
    if paid and not math.isnan(paid.cost):
        text = _(
            "It costs {cost} (95% interval {low} to {high}); flagging nothing costs {nothing}."
        )
        if math.isnan(paid.interval[0]):
            text = _("It costs {cost}; flagging nothing costs {nothing}.")
        low, high = map(money, paid.interval)
        nothing = sum_of(paid.flagging_nothing)
        said.append(text.format(cost=sum_of(paid.cost), low=low, high=high, nothing=nothing))
    return sentences(*said, scope_note(point)) if said else ""


def _of_the_band(analysis: Analysis, entry: Entry) -> str:
    """What the money makes of the rows under review, where there are both."""
    if not ((entry.curve.amounts or analysis.goal_of(entry).prices) and review.is_on(analysis)):
        return ""
    return _("The money counts blocked rows as flagged, and those to review as passed.")


def limits(analysis: Analysis, entry: Entry) -> str:
    """What the intervals of money leave out, at any threshold."""
    goal, said = analysis.goal_of(entry), []
    if entry.curve.amounts:
        said.append(_("The intervals do not allow for amounts larger than any in the file."))
    if goal.prices and entry.curve.clustered:
        said.append(_("With clusters, the cost has no interval."))
    return sentences(*said)


def optimism(analysis: Analysis, entry: Entry) -> str:
    """Stands in for the outlook from resamples, which the least loss lacks."""
    picked = analysis.is_tuned(entry) and analysis.point(entry).threshold is not None
    if not (picked and analysis.goal_of(entry).needs_amounts):
        return ""
    return _("The threshold was tuned here: expect a higher cost on new rows.")


def caveats(analysis: Analysis, entry: Entry) -> str:
    if analysis.point(entry).shortfall:
        return ""
    said = _of_the_band(analysis, entry), limits(analysis, entry), optimism(analysis, entry)
    return sentences(*said)


def against(analysis: Analysis, entry: Entry, rival: Entry) -> str:
    """The costs of two on the same rows. Empty unless the goal puts a price on both."""
    point = analysis.point(entry)
    own, theirs = (bill(analysis.point(e), analysis.goal.prices) for e in (entry, rival))
    if not (own and theirs) or math.isnan(own.cost + theirs.cost):
        return ""
    text = _("It costs {own} against {theirs}; that difference is not tested.")
    if own.cost > theirs.cost:
        text = _("In money it does worse, at {own} against {theirs}; that is not tested.")
    return text.format(own=marked(money(own.cost), point), theirs=marked(money(theirs.cost), point))


def cheapest(analysis: Analysis) -> str:
    """Says so when the best AP does not alone cost the least; else empty. Models have one class."""
    entries = [standing.entries[0] for standing in analysis.ranking()]
    per_row = {entry.name: -analysis.goal.merit(analysis.point(entry)) for entry in entries}
    leader, others = entries[0], [e for e in entries[1:] if math.isfinite(per_row[e.name])]
    if not (others and math.isfinite(per_row[leader.name])):
        return ""
    winner = min(others, key=lambda entry: per_row[entry.name])
    if per_row[winner.name] > per_row[leader.name] + TIE:
        return ""
    if per_row[winner.name] >= per_row[leader.name] - TIE:
        text = _("At this goal, {leader} does no better than {others}.")
        return text.format(leader=leader.name, others=winner.name)
    point = analysis.point(winner)
    rows = point.in_use().total if point.assumptions else point.curve.total
    return _(
        "The cheapest model is not the best by AP: in {rows}, {winner} costs {least} where "
        "{leader} costs {more}."
    ).format(
        rows=numbers.unit_count(numbers.rounded(rows), point.curve.merged),
        winner=winner.name,
        least=marked(money(per_row[winner.name] * rows), point),
        leader=leader.name,
        more=marked(money(per_row[leader.name] * rows), point),
    )
