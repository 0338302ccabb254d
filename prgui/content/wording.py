"""The sentences that say what an operating point means."""

import math

from prgui.content import detection, numbers
from prgui.content.glossary import METRIC_TERMS, RULE_TERMS
from prgui.content.language import N_, _, ngettext, pgettext, sentences
from prgui.content.messages import Audience, say
from prgui.content.numbers import (
    ASSUMED,
    count,
    decimal,
    exact_percent,
    expected,
    percent,
    rounded,
    unit_count,
)
from prgui.content.quoting import listed
from prgui.core.analysis import Analysis, Entry
from prgui.core.curves.counts import USUAL_VOLUME, Assumptions
from prgui.core.curves.metrics import METRICS
from prgui.core.decisions.goal import Goal
from prgui.core.decisions.point import Point
from prgui.core.decisions.resampling import Outlook
from prgui.core.decisions.rules import RULES
from prgui.core.review import is_on

RARE = 0.06


def comparator(entry: Entry) -> str:
    return "≤" if entry.curve.low else "≥"


def threshold_text(analysis: Analysis, entry: Entry) -> str:
    """The entry's threshold, spelled alike for it and for the rows that it was tuned on."""
    tuning = analysis.tuning(entry)
    curves = [entry.curve] if tuning is None else [entry.curve, tuning.curve()]
    return numbers.threshold(analysis.point(entry).threshold, *curves)


def bound(analysis: Analysis, entry: Entry) -> str:
    """The rule as a cell of a table: "≥ 0.6969"."""
    point = analysis.point(entry)
    if point.threshold is None:
        return _("goal not met") if point.shortfall else _("flag nothing")
    return f"{comparator(entry)} {threshold_text(analysis, entry)}"


def condition(analysis: Analysis, entry: Entry) -> str:
    """The rule in a few words: "score ≥ 0.6969"."""
    if analysis.point(entry).threshold is None:
        return bound(analysis, entry)
    return _("score {bound}").format(bound=bound(analysis, entry))


def _volume(assumptions: Assumptions, clusters: bool) -> str:
    return unit_count(rounded(assumptions.volume or USUAL_VOLUME), clusters)


def _period(assumptions: Assumptions) -> str:
    """It is the user's own word, so only the usual ones are translated."""
    usual = {
        "second": pgettext("per", "second"),
        "minute": pgettext("per", "minute"),
        "hour": pgettext("per", "hour"),
        "day": pgettext("per", "day"),
        "week": pgettext("per", "week"),
        "month": pgettext("per", "month"),
        "year": pgettext("per", "year"),
    }
    return usual.get(assumptions.per, assumptions.per)


def volume_text(assumptions: Assumptions, clusters: bool) -> str:
    """The caption of an expected count: "in every 2,000 rows", or "per day, of 2,000 rows"."""
    text = _("per {period}, of {rows}") if assumptions.per else _("in every {rows}")
    return text.format(period=_period(assumptions), rows=_volume(assumptions, clusters))


def total_text(point: Point) -> str:
    """What the point's counts add up to: "2,000 rows"."""
    if point.curve.pictures:
        return detection.picture_count(point.curve.pictures)
    total, clusters = point.counts().total, point.curve.merged
    if not point.sampling.weighted:
        return unit_count(total, clusters)
    if clusters:
        return ngettext("{n} weighted cluster", "{n} weighted clusters", total).format(
            n=count(total)
        )
    return ngettext("{n} weighted row", "{n} weighted rows", total).format(n=count(total))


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
    text = text.format(period=_period(assumptions), rows=_volume(assumptions, clusters), **values)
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


def full_stop(caption: str) -> str:
    """A caption as a sentence."""
    return _("{caption}.").format(caption=caption)


def sentence(point: Point) -> str:
    """What the point does to the file's own rows."""
    if point.shortfall:
        return sentences(
            _("The goal cannot be met."), say(point.shortfall.message, Audience.REPORT)
        )
    if point.curve.pictures:
        return detection.sentence(point)
    counts = point.counts()
    rows = total_text(point)
    if not counts.flagged:
        return _("Flags none of the {rows}, so it catches nothing.").format(rows=rows)
    if not counts.positives:
        text = (
            _("In this file it flags {flagged} of {rows}.")
            if point.assumptions
            else _("Flags {flagged} of {rows}.")
        )
        return sentences(
            text.format(flagged=count(counts.flagged), rows=rows),
            _("There are no positives, so every flag is a false alarm."),
        )
    if point.assumptions:
        text = _(
            "In this file it flags {flagged} of {rows}: catches {recall} of the positives, and "
            "{precision} of the flags are right."
        )
    else:
        text = _(
            "Flags {flagged} of {rows}: catches {recall} of the positives, and {precision} of the "
            "flags are right."
        )
    return text.format(
        flagged=count(counts.flagged),
        rows=rows,
        recall=percent(counts.tp / counts.positives),
        precision=percent(counts.tp / counts.flagged),
    )


_IN_USE = {
    (False, False): N_("{mark} In {rows}, expect {alerts}: {right} right and {wrong}."),
    (False, True): N_(
        "{mark} In {rows} where {share} are positive, expect {alerts}: {right} right and {wrong}."
    ),
    (True, False): N_(
        "{mark} In an average {period} of {rows}, expect {alerts}: {right} right and {wrong}."
    ),
    (True, True): N_(
        "{mark} In an average {period} of {rows} where {share} are positive, expect {alerts}: "
        "{right} right and {wrong}."
    ),
}
"""By whether a period is named, and whether a prevalence is assumed."""


def assumed_sentence(point: Point) -> str:
    """What the point would do in real use; empty when nothing is assumed."""
    assumptions, counts = point.assumptions, point.in_use()
    if not assumptions or math.isnan(counts.total):
        return ""
    alerts = ngettext("{n} alert", "{n} alerts", rounded(counts.flagged))
    wrong = ngettext("{n} false alarm", "{n} false alarms", rounded(counts.fp))
    flags = _(_IN_USE[bool(assumptions.per), bool(assumptions.prevalence)]).format(
        mark=ASSUMED,
        period=_period(assumptions),
        rows=_volume(assumptions, point.curve.merged),
        share=exact_percent(assumptions.prevalence or point.curve.prevalence),
        alerts=alerts.format(n=expected(counts.flagged)),
        right=expected(counts.tp),
        wrong=wrong.format(n=expected(counts.fp)),
    )
    return sentences(flags, _("Positives missed: {n}.").format(n=expected(counts.fn)))


def assumption_note(assumptions: Assumptions) -> str:
    if assumptions.prevalence is None:
        return ""
    return _("{mark} As if {share} were positive.").format(
        mark=ASSUMED, share=exact_percent(assumptions.prevalence)
    )


def mark(assumptions: Assumptions) -> str:
    """What follows a figure that depends on the prevalence."""
    return "" if assumptions.prevalence is None else ASSUMED


def metric_label(key: str, assumptions: Assumptions) -> str:
    label = _(METRIC_TERMS[key].label)
    return label if METRICS[key].within_class else label + mark(assumptions)


def ap_label(assumptions: Assumptions) -> str:
    return _("AP") + mark(assumptions)


def size(entry: Entry, joint: str | None = None) -> str:
    """The rows, and how many are positive."""
    curve = entry.curve
    if curve.pictures:
        return detection.size(entry)
    rows, positives = curve.size
    text = _("{n} positive ({share} by weight)") if curve.weighted else _("{n} positive ({share})")
    share = percent(curve.prevalence, 1)
    return (joint or pgettext("between two clauses", ", ")).join(
        [unit_count(rows, curve.merged), text.format(n=count(positives), share=share)]
    )


def accuracy_trap(point: Point) -> str:
    """A caution for rare positives; else empty."""
    share = point.assumptions.prevalence or point.curve.prevalence
    if not 0 < share <= RARE:
        return ""
    return _("Positives are rare: flagging nothing is {share} accurate.").format(
        share=percent(1 - share, 1)
    )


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
        "for "
        "chance, so the figure here is above {floor}. That promise is one-sided; the two-sided "
        "interval may reach a little lower."
    ).format(confidence=exact_percent(goal.guarantee), floor=exact_percent(goal.parameters[0]))


def outlook_sentence(point: Point, outlook: Outlook | None) -> str:
    if outlook is None:
        return _("There are too few rows to say how this threshold will do on new data.")
    curve = point.curve
    counts = outlook.rates.scaled(curve.positives.total, curve.negatives.total)
    counts = counts.scaled(*curve.factors(point.assumptions))
    precision, recall = (decimal(METRICS[key].compute(counts)) for key in ("precision", "recall"))
    low, high = numbers.apart(outlook.spread, lambda score, more: numbers.short(score, 4 + more))
    spread = _(
        "Tuned again on other rows, the threshold would mostly fall between {low} and {high}."
    )
    if low == high:
        spread = _("Tuned again on other rows, the threshold would mostly be {low}.")
    return sentences(
        _("On new data, expect precision {precision} and recall {recall}.").format(
            precision=precision + mark(point.assumptions), recall=recall
        ),
        spread.format(low=low, high=high),
    )


def pin_sentence(point: Point, pinned: Point) -> str:
    """How the current point differs from the pinned one."""
    now, then = point.counts(), pinned.counts()
    if math.isnan(now.flagged):
        return ""
    hits, alarms = abs(now.tp - then.tp), abs(now.fp - then.fp)
    caught = _("{n} fewer caught") if now.tp < then.tp else _("{n} more caught")
    if now.fp < then.fp:
        wrong = ngettext("{n} fewer false alarm", "{n} fewer false alarms", alarms)
    else:
        wrong = ngettext("{n} more false alarm", "{n} more false alarms", alarms)
    if not hits:
        caught = _("the same number caught")
    if not alarms:
        wrong = _("the same number of false alarms")
    text = _("Against {threshold}, the hollow dot: {caught}, {wrong}; accuracy {then} → {now}.")
    if not point.curve.has_true_negatives:
        text = _("Against {threshold}, the hollow dot: {caught}, {wrong}.")
    return text.format(
        threshold=numbers.threshold(pinned.threshold, pinned.curve),
        caught=caught.format(n=count(hits)),
        wrong=wrong.format(n=count(alarms)),
        then=decimal(pinned.value("accuracy")),
        now=decimal(point.value("accuracy")) + mark(point.assumptions),
    )
