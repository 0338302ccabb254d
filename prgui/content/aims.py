"""The words for a goal, and for where a threshold comes from."""

from prgui.content import numbers
from prgui.content.assuming import period_name, volume_count
from prgui.content.glossary import RULE_TERMS
from prgui.content.language import N_, _
from prgui.content.numbers import (
    count,
    exact_percent,
    unit_count,
)
from prgui.content.quoting import listed
from prgui.core.analysis import Analysis, Entry
from prgui.core.decisions.goal import Goal
from prgui.core.decisions.rules import RULES
from prgui.core.review import is_on

_CLUSTER_BUDGETS = {
    ("top", False): N_("Review at most {K} of this file's clusters"),
    ("top", True): N_("Block at most {K} of this file's clusters"),
    ("top_share", False): N_("Review at most {P} of the clusters"),
    ("top_share", True): N_("Block at most {P} of the clusters"),
}
"""By the rule, and whether it blocks."""
_BLOCK_BUDGETS = {
    "file": N_("Block at most {K} of this file's rows"),
    "period": N_("Block at most {K} per {period}, of {rows}"),
    "volume": N_("Block at most {K} in every {rows}"),
    "share": N_("Block at most {P} of the rows"),
}


def goal_text(goal: Goal, analysis: Analysis, blocks: bool = False) -> str:
    """A threshold `blocks` if a review band lies below it, so its budget is not of reviews."""
    assumptions, clusters = analysis.assumptions, analysis.judges_clusters()
    values = {
        parameter.symbol: exact_percent(value) if parameter.is_share else numbers.short(value)
        for parameter, value in zip(RULES[goal.rule].parameters, goal.parameters, strict=True)
    }
    if clusters and RULES[goal.rule].budget and not (goal.rule == "top" and assumptions.volume):
        text = _(_CLUSTER_BUDGETS[goal.rule, blocks])
    elif blocks and RULES[goal.rule].budget:
        span = "period" if assumptions.per else "volume" if assumptions.volume else "file"
        text = _(_BLOCK_BUDGETS[span if goal.rule == "top" else "share"])
    elif goal.rule == "loss" and not goal.parameters[1]:
        text = _("Least money lost, at {A} a review")
    elif goal.rule != "top" or not assumptions.volume:
        text = _(RULE_TERMS[goal.rule].wording)
    elif assumptions.per:
        text = _("Review at most {K} per {period}, of {rows}")
    else:
        text = _("Review at most {K} in every {rows}")
    values["NAME"] = goal.decision
    text = text.format(
        period=period_name(assumptions), rows=volume_count(assumptions, clusters), **values
    )
    if goal.guarantee is None:
        return text
    return _("{goal}, guaranteed with {confidence} confidence").format(
        goal=text, confidence=exact_percent(goal.guarantee)
    )


def origin(analysis: Analysis, entry: Entry) -> str:
    """Where the entry's threshold comes from, as a caption with no full stop."""
    if entry.override is not None:
        return _("Threshold set by hand")
    if entry.kept:
        goal = goal_text(analysis.goal_of(entry), analysis, is_on(analysis))
        return _("Threshold kept from the saved analysis. Goal: {goal}").format(goal=goal)
    if analysis.is_fixed(entry):
        return _("Only yes or no, so no goal moves it")
    if entry.tuned_on is not None:
        teacher = analysis.entry(entry.tuned_on)
        return _("Tuned on {model} and judged here. {origin}").format(
            model=teacher.title, origin=origin(analysis, teacher)
        )
    goal = goal_text(analysis.goal_of(entry), analysis, is_on(analysis))
    if tuning := entry.predictions.tuning:
        text = _("Tuned on {rows} where {conditions}, judged on the other {n}. Goal: {goal}")
        return text.format(
            rows=unit_count(tuning.curve().size[0], entry.curve.merged),
            conditions=listed(tuning.source.reading.tune_where),
            n=count(entry.curve.size[0]),
            goal=goal,
        )
    return _("Goal: {goal}").format(goal=goal)


def guarantee_note(analysis: Analysis, entry: Entry) -> str:
    """Why a guaranteed point overshoots its floor while its interval may dip below it."""
    goal = analysis.goal_of(entry)
    picked = analysis.is_tuned(entry) and analysis.point(entry).threshold is not None
    if goal.guarantee is None or not picked:
        return ""
    plain = Goal(goal.rule, goal.parameters).point(entry.curve, analysis.assumptions)
    if goal.rule == "recall" and plain.value("recall") > analysis.point(entry).value("recall"):
        return _(
            "This is the strictest threshold that carries the guarantee. Any looser one does too, "
            "such as {threshold}, which on these rows catches more at no loss of precision."
        ).format(threshold=numbers.threshold(plain.threshold, entry.curve))
    return _(
        "To be {confidence} sure of at least {floor} on new data, the threshold leaves a margin "
        "for chance, so the figure here is above {floor}. That promise is one-sided; the two-sided "
        "interval may reach a little lower."
    ).format(confidence=exact_percent(goal.guarantee), floor=exact_percent(goal.parameters[0]))
