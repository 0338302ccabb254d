"""The comparison of models, in words."""

import math
from collections.abc import Sequence

from prgui.content import wording
from prgui.content.numbers import decimal, p_value, percent, plural, signed, signed_interval
from prgui.core.analysis import Analysis, Standing
from prgui.core.decisions.rules import RULES, TIE
from prgui.core.uncertainty.comparison import Comparison, Difference

BEST, WORSE, ALIKE = "best", "worse", "cannot tell apart"
UNTESTED, INCOMPARABLE = "not tested", "not comparable"


def between(comparisons: Sequence[Comparison], a: int, b: int) -> Comparison | None:
    return next((c for c in comparisons if {c.a, c.b} == {a, b}), None)


def standings(analysis: Analysis, comparisons: Sequence[Comparison]) -> dict[int, str]:
    """Each model's standing against the best, by model id."""
    ranking = analysis.ranking()
    if not analysis.can_have_a_winner():
        return {standing.model: INCOMPARABLE for standing in ranking}
    found = {standing.model: UNTESTED for standing in ranking}
    for pair in comparisons:
        if pair.a == ranking[0].model and not math.isnan(pair.ap.p):
            found |= {pair.a: BEST, pair.b: WORSE if pair.ap.is_clear else ALIKE}
    return found


def _some(names: Sequence[str]) -> str:
    if len(names) > 3:
        return f"{len(names)} of the others"
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _ap(analysis: Analysis, standing: Standing) -> str:
    name = "macro AP" if standing.has_classes else "AP"
    return f"{name}{wording.mark(analysis.assumptions)} {decimal(standing.ap)}"


def verdict(analysis: Analysis, comparisons: Sequence[Comparison]) -> str:
    """One sentence that sums up the ranking."""
    if not analysis.ranking():
        return ""
    best, *others = analysis.ranking()
    if not others:
        classes = f" over {len(best.entries)} classes, each against the rest" * best.has_classes
        return f"{best.name} has {_ap(analysis, best)}{classes}."
    if analysis.tasks_differ():
        return "There is no overall winner: the models do not predict the same classes."
    if analysis.prevalences_differ():
        return "There is no overall winner: AP rises with the share of positives, which differs."
    found = standings(analysis, comparisons)
    worse, alike = ([s.name for s in others if found[s.model] == word] for word in (WORSE, ALIKE))
    lead = f"{best.name} leads with {_ap(analysis, best)}"
    if alike:
        rest = f"; it is clearly better than {_some(worse)}" if worse else ""
        return f"{lead}, but these rows cannot tell it apart from {_some(alike)}{rest}."
    if len(worse) == len(others) > 1:
        return f"{lead}, and is clearly better than every other model."
    return f"{lead}, and is clearly better than {_some(worse)}." if worse else f"{lead}."


def at_the_goal(analysis: Analysis) -> str:
    """Says so when the best AP is not alone the best at the goal; else empty."""
    ranking, goal = analysis.ranking(), analysis.goal
    if len(ranking) < 2 or any(s.has_classes for s in ranking) or analysis.prevalences_differ():
        return ""
    points = {
        s.name: analysis.point(s.entries[0]) for s in ranking if analysis.is_tuned(s.entries[0])
    }
    merits = {
        n: float(RULES[goal.rule].merit(p.expected(), *goal.parameters)) for n, p in points.items()
    }
    able = {name: merit for name, merit in merits.items() if not math.isnan(merit)}
    leader, winner = ranking[0].name, max(able, key=able.__getitem__, default=None)
    if winner is None or leader not in points:
        return ""
    if able[winner] <= able.get(leader, -math.inf) + TIE:
        equals = [name for name in able if name != leader and able[name] >= able[leader] - TIE]
        return f"At this goal, {leader} does no better than {_some(equals)}." if equals else ""

    def does(name: str) -> str:
        point = points[name]
        if point.shortfall:
            return "cannot meet it"
        precision = percent(point.value("precision"), 1) + wording.mark(analysis.assumptions)
        return f"catches {percent(point.value('recall'), 1)} at {precision} precision"

    return (
        f"The best AP is not the best at this goal: on these rows {winner} {does(winner)}, "
        f"while {leader} {does(leader)}."
    )


def pair_in_full(analysis: Analysis, pair: Comparison) -> list[str]:
    """A headline, then a line for each test."""
    names = {standing.model: standing.name for standing in analysis.ranking()}
    a, b = names[pair.a], names[pair.b]
    if analysis.prevalences_differ():
        headline = f"{a} and {b} may not be comparable: the prevalences differ."
    elif pair.ap.is_clear:
        headline = f"By AP, {a} is clearly better than {b}."
    else:
        headline = f"By AP, these rows cannot tell {a} and {b} apart."

    def test(name: str, found: Difference) -> str:
        adjusted = f"; adjusted for all pairs, {p_value(found.p_holm)}" if len(names) > 2 else ""
        difference = f"{name} {signed(found.value)} ({signed_interval(found.interval)})"
        return f"{difference}\n    p {p_value(found.p)}{adjusted}"

    how = f"Rows are paired by {pair.pairing}." if pair.pairing else "Unpaired: the rows differ."
    ap = f"AP{wording.mark(analysis.assumptions)}"
    return [headline, test(ap, pair.ap), test("ROC AUC", pair.roc_auc), how]


def only_right(name: str, rows: float) -> str:
    return f"Only {name} is right: {plural(rows, 'row')}"
