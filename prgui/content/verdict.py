"""The comparison of models, in words."""

import math
from collections.abc import Sequence
from itertools import takewhile

from prgui.content import assuming, detection, misses, money
from prgui.content.language import N_, _, ngettext, sentences
from prgui.content.messages import Audience, say
from prgui.content.numbers import (
    decimal,
    p_value,
    percent,
    row_count,
    signed,
    signed_interval,
    unit_count,
)
from prgui.core.analysis import Analysis, Entry, Standing
from prgui.core.data.pairing import Pairing
from prgui.core.decisions.rules import RULES, TIE
from prgui.core.memo import memo
from prgui.core.uncertainty.comparison import NO_COMPARISONS, Comparison, Comparisons, Difference

BEST, WORSE, ALIKE = "best", "worse", "cannot_tell_apart"
UNTESTED, INCOMPARABLE = "not_tested", "not_comparable"
STANDINGS = {
    BEST: N_("best"),
    WORSE: N_("worse"),
    ALIKE: N_("cannot tell apart"),
    UNTESTED: N_("not tested"),
    INCOMPARABLE: N_("not comparable"),
}
"""The keys are public, in the JSON."""


@memo
def _curves(analysis: Analysis) -> list[Standing]:
    """The ranking without the models of yes and no, of which AP says nothing."""
    return [
        s for s in analysis.ranking() if not all(e.is_one_point for e in s.occurring or s.entries)
    ]


def _judged(analysis: Analysis) -> frozenset[int]:
    return frozenset(standing.model for standing in _curves(analysis))


def by_ap(analysis: Analysis, comparisons: Comparisons) -> Comparisons:
    """Those in which AP can judge both models."""
    return comparisons.among(_judged(analysis))


def against_the_best(analysis: Analysis, comparisons: Comparisons) -> Comparisons:
    """Those of `by_ap` in which one model has the best AP."""
    curves = _curves(analysis)
    return by_ap(analysis, comparisons.led_by(curves[0].model)) if curves else NO_COMPARISONS


def standings(analysis: Analysis, comparisons: Comparisons) -> dict[int, str]:
    """Each model's standing against the best, as a key of `STANDINGS`, by model id."""
    ranking = analysis.ranking()
    if not analysis.can_have_a_winner():
        return {standing.model: INCOMPARABLE for standing in ranking}
    judged = _judged(analysis)
    found = {s.model: UNTESTED if s.model in judged else INCOMPARABLE for s in ranking}
    for pair in against_the_best(analysis, comparisons):
        if not math.isnan(pair.ap.p):
            found |= {pair.a: BEST, pair.b: WORSE if pair.ap.is_clear else ALIKE}
    return dict.fromkeys(found, INCOMPARABLE) if _upsets(analysis, comparisons) else found


def _upsets(analysis: Analysis, comparisons: Comparisons) -> list[int]:
    """The models that clearly beat the leader on the rows that they share with it."""
    return [pair.b for pair in against_the_best(analysis, comparisons) if pair.is_upset]


def _some(names: Sequence[str]) -> str:
    if len(names) > 3:
        return _("{n} of the others").format(n=len(names))
    forms = {1: "{a}", 2: _("{a} and {b}"), 3: _("{a}, {b} and {c}")}
    return forms[len(names)].format(**dict(zip("abc", names, strict=False))) if names else ""


def _ap(analysis: Analysis, standing: Standing) -> str:
    text = _("macro AP{mark} {value}") if standing.has_classes else _("AP{mark} {value}")
    return text.format(mark=assuming.mark(analysis.assumptions), value=decimal(standing.ap))


def verdict(analysis: Analysis, comparisons: Comparisons) -> str:
    """The ranking in a sentence, after any miss of the goal and what follows from it."""
    if not analysis.ranking():
        return ""
    said = missed(analysis), recommendation(analysis), of_ranking(analysis, comparisons)
    return sentences(*said)


def missed(analysis: Analysis) -> str:
    """The miss that heads every output: of the featured model, else of one with a better AP."""
    shown, featured = analysis.shown(), analysis.featured()
    ahead = takewhile(lambda entry: entry.model != featured.model, shown)
    models = dict.fromkeys(entry.model for entry in (featured, *ahead))
    found = (misses.message(analysis, e) for model in models for e in analysis.missing(model))
    return next((say(message, Audience.REPORT) for message in found if message), "")


def recommendation(analysis: Analysis) -> str:
    """Why the recommended model is not the one with the best AP; empty if it is."""
    entry, ranking = analysis.recommended(), analysis.ranking()
    if entry is None:
        several = len(ranking) > 1 and not any(map(analysis.meets_goal, ranking))
        return _("No model meets the goal, so none is recommended.") if several else ""
    if entry.model == ranking[0].model:
        return ""
    if entry.id == analysis.chosen:
        text = _("{model} is recommended by choice.")
    elif RULES[analysis.goal.rule].ranks_models:
        text = _("{model} is recommended: it costs the least.")
    elif analysis.meets_goal(ranking[0]):
        text = _("{model} is recommended: it has the better AP on the rows that are shared.")
    else:
        text = _("{model} is recommended: it has the best AP of the models that meet the goal.")
        return sentences(text.format(model=entry.name), _by_luck(analysis, ranking[0]))
    return text.format(model=entry.name)


def _by_luck(analysis: Analysis, leader: Standing) -> str:
    """Says so when only chance may have kept the best AP from being recommended."""
    found = [analysis.miss(entry) for entry in analysis.missing(leader.model)]
    if not (found and all(miss and miss.within_chance for miss in found)):
        return ""
    return _(
        "That may be luck, as {leader} has a higher AP and missed only within chance: compare "
        "the two before you choose."
    ).format(leader=leader.name)


def of_ranking(analysis: Analysis, comparisons: Comparisons) -> str:
    """A sentence that sums up the ranking, and one on the models that AP cannot rank."""
    ranking, curves, judged = analysis.ranking(), _curves(analysis), _judged(analysis)
    points = [standing.name for standing in ranking if standing.model not in judged]
    if len(ranking) == 1 or not points or not analysis.can_have_a_winner():
        return _of_curves(analysis, ranking, comparisons)
    if not curves:
        return _("These models give only yes or no, so AP does not rank them.")
    text = ngettext(
        "{models} gives only yes or no, so AP does not rank it.",
        "{models} give only yes or no, so AP does not rank them.",
        len(points),
    )
    return sentences(_of_curves(analysis, curves, comparisons), text.format(models=_some(points)))


def _of_curves(analysis: Analysis, ranking: Sequence[Standing], comparisons: Comparisons) -> str:
    best, *others = ranking
    if not others:
        text = _("{model} has {ap}.")
        if detection.detectors(analysis):
            n = len(best.occurring)
            text = ngettext(
                "{model} has {ap} over {n} class.", "{model} has {ap} over {n} classes.", n
            )
        elif best.has_classes:
            text = ngettext(
                "{model} has {ap} over {n} class, against the rest.",
                "{model} has {ap} over {n} classes, each against the rest.",
                len(best.occurring),
            )
        return text.format(model=best.name, ap=_ap(analysis, best), n=len(best.occurring))
    if analysis.tasks_differ():
        if detection.detectors(analysis):
            return _("There is no overall winner: the models differ in their classes or overlap.")
        return _("There is no overall winner: the models do not predict the same classes.")
    if analysis.prevalences_differ():
        return _("There is no overall winner: AP rises with the share of positives, which differs.")
    if upsets := _upsets(analysis, comparisons):
        text = _(
            "{model} has {ap} on its own rows, but is clearly worse than {others} on the rows that "
            "they share."
        )
        names = [s.name for s in others if s.model in upsets]
        return text.format(model=best.name, ap=_ap(analysis, best), others=_some(names))
    found = standings(analysis, comparisons)
    worse, alike = ([s.name for s in others if found[s.model] == key] for key in (WORSE, ALIKE))
    if alike and worse:
        text = _(
            "{model} leads with {ap}, but these rows cannot tell it apart from {alike}; it is "
            "clearly better than {worse}."
        )
    elif alike:
        text = _("{model} leads with {ap}, but these rows cannot tell it apart from {alike}.")
    elif len(worse) == len(analysis.ranking()) - 1 > 1:
        text = _("{model} leads with {ap}, and is clearly better than every other model.")
    elif worse:
        text = _("{model} leads with {ap}, and is clearly better than {worse}.")
    else:
        text = _("{model} leads with {ap}.")
    summary = text.format(
        model=best.name, ap=_ap(analysis, best), alike=_some(alike), worse=_some(worse)
    )
    return sentences(summary, _on_shared_rows(len(comparisons), comparisons.most_shared_rows()))


def at_the_goal(analysis: Analysis) -> str:
    """Says so when the best AP is not alone the best at the goal; else empty."""
    ranking, goal = analysis.ranking(), analysis.goal
    if len(ranking) < 2 or any(s.has_classes for s in ranking) or analysis.prevalences_differ():
        return ""
    if goal.prices:
        return money.cheapest(analysis)
    points = {
        s.name: analysis.point(s.entries[0]) for s in ranking if analysis.is_tuned(s.entries[0])
    }
    merits = {name: goal.merit(point) for name, point in points.items()}
    able = {name: merit for name, merit in merits.items() if not math.isnan(merit)}
    leader, winner = ranking[0].name, max(able, key=able.__getitem__, default=None)
    if winner is None or leader not in points:
        return ""
    if able[winner] <= able.get(leader, -math.inf) + TIE:
        equals = [name for name in able if name != leader and able[name] >= able[leader] - TIE]
        text = _("At this goal, {leader} does no better than {others}.")
        return text.format(leader=leader, others=_some(equals)) if equals else ""
    if points[leader].shortfall:
        text = _(
            "The best AP is not the best at this goal: on these rows {winner} catches {recall} at "
            "{precision} precision, while {leader} cannot meet it."
        )
    else:
        text = _(
            "The best AP is not the best at this goal: on these rows {winner} catches {recall} at "
            "{precision} precision, while {leader} catches {leader_recall} at {leader_precision} "
            "precision."
        )
    mark = assuming.mark(analysis.assumptions)
    return text.format(
        winner=winner,
        recall=percent(points[winner].value("recall"), 1),
        precision=percent(points[winner].value("precision"), 1) + mark,
        leader=leader,
        leader_recall=percent(points[leader].value("recall"), 1),
        leader_precision=percent(points[leader].value("precision"), 1) + mark,
    )


def pair_in_full(analysis: Analysis, pair: Comparison) -> list[str]:
    """A headline, then a line for each test."""
    names = {standing.model: standing.name for standing in analysis.ranking()}
    if not {pair.a, pair.b} <= _judged(analysis):
        return [_("AP cannot rank a model that gives only yes or no.")]
    if analysis.prevalences_differ():
        headline = _("{a} and {b} may not be comparable: the prevalences differ.")
    elif math.isnan(pair.ap.p):
        headline = _("By AP, {a} and {b} cannot be tested.")
    elif pair.is_upset:
        headline = _("By AP, {b} is clearly better than {a} on the rows that they share.")
    elif pair.ap.is_clear:
        headline = _("By AP, {a} is clearly better than {b}.")
    else:
        headline = _("By AP, these rows cannot tell {a} and {b} apart.")

    def test(name: str, found: Difference) -> str:
        difference = _("{figure} {value} ({interval})").format(
            figure=name, value=signed(found.value), interval=signed_interval(found.interval)
        )
        p = _("p {p}; adjusted for all pairs, {adjusted}") if len(names) > 2 else _("p {p}")
        return f"{difference}\n    {p.format(p=p_value(found.p), adjusted=p_value(found.p_holm))}"

    return [
        headline.format(a=names[pair.a], b=names[pair.b]),
        test(assuming.ap_label(analysis.assumptions), pair.ap),
        *[test(_("ROC AUC"), pair.roc_auc)] * (not detection.detectors(analysis)),
        _how(frozenset([pair.pairing]), 1, pair.shared_rows)
        if pair.pairing
        else _("Unpaired: the rows differ."),
    ]


_PAIRINGS: dict[frozenset[Pairing | None], str] = {
    frozenset({"id"}): N_("Rows are paired by id."),
    frozenset({"position"}): N_("Rows are paired by position."),
    frozenset({None}): N_("Rows are unpaired."),
    frozenset({"id", "position"}): N_("Rows are paired by id or paired by position."),
    frozenset({"id", None}): N_("Rows are paired by id or unpaired."),
    frozenset({"position", None}): N_("Rows are paired by position or unpaired."),
    frozenset({"id", "position", None}): N_(
        "Rows are paired by id or paired by position or unpaired."
    ),
}


def how_paired(comparisons: Comparisons) -> str:
    return _how(comparisons.pairings(), len(comparisons), comparisons.most_shared_rows())


def _how(ways: frozenset[Pairing | None], pairs: int, shared_rows: int | None) -> str:
    return sentences(
        _("Detectors on one truth are paired by picture.") if "picture" in ways else "",
        _(_PAIRINGS[rest]) if (rest := ways - {"picture"}) else "",
        _on_shared_rows(pairs, shared_rows),
    )


def _on_shared_rows(pairs: int, rows: int | None) -> str:
    if rows and pairs == 1:
        return _("The two are compared on the {rows} that both have.").format(rows=row_count(rows))
    return _("Each pair is compared on the rows that both have.") if rows else ""


def only_right(entry: Entry, rows: float) -> str:
    return _("Only {model} is right: {rows}").format(
        model=entry.title, rows=unit_count(rows, entry.curve.merged)
    )
