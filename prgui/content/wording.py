"""The sentences that say what an operating point means."""

import math

from prgui.content import numbers
from prgui.content.messages import Audience, say
from prgui.content.numbers import ASSUMED, count, decimal, exact_percent, expected, percent, plural
from prgui.core.analysis import Analysis, Entry
from prgui.core.curves.counts import USUAL_VOLUME, Assumptions
from prgui.core.curves.metrics import METRICS
from prgui.core.decisions.goal import Goal
from prgui.core.decisions.point import Point
from prgui.core.decisions.resampling import Outlook
from prgui.core.decisions.rules import RULES

RARE = 0.06


def comparator(entry: Entry) -> str:
    return "≤" if entry.curve.low else "≥"


def threshold_text(analysis: Analysis, entry: Entry) -> str:
    """The entry's threshold, spelled alike for it and for the entry that it was tuned on."""
    teacher = entry.tuned_on if entry.override is None else None
    curves = [entry.curve] if teacher is None else [entry.curve, analysis.entry(teacher).curve]
    return numbers.threshold(analysis.point(entry).threshold, *curves)


def condition(analysis: Analysis, entry: Entry) -> str:
    """The rule in a few words: "score ≥ 0.6969"."""
    point = analysis.point(entry)
    if point.threshold is None:
        return "goal not met" if point.shortfall else "flag nothing"
    return f"score {comparator(entry)} {threshold_text(analysis, entry)}"


def volume_text(assumptions: Assumptions) -> str:
    """What follows an expected count: "in every 2,000 rows", or "per day, of 2,000 rows"."""
    rows = f"{expected(assumptions.volume or USUAL_VOLUME)} rows"
    return f"per {assumptions.per}, of {rows}" if assumptions.per else f"in every {rows}"


def goal_text(goal: Goal, assumptions: Assumptions) -> str:
    rule = RULES[goal.rule]
    values = (
        exact_percent(value) if parameter.kind == "share" else f"{value:,.10g}"
        for parameter, value in zip(rule.parameters, goal.parameters, strict=True)
    )
    text = rule.wording.format(*values)
    if goal.rule == "top":
        text += f" {volume_text(assumptions)}" if assumptions.volume else " of this file's rows"
    if goal.guarantee is not None:
        text += f", guaranteed with {exact_percent(goal.guarantee)} confidence"
    return text


def origin(analysis: Analysis, entry: Entry) -> str:
    """Where the entry's threshold comes from."""
    if entry.override is not None:
        return "Threshold set by hand"
    if entry.tuned_on is not None:
        teacher = analysis.entry(entry.tuned_on)
        return f"Tuned on {teacher.title} and judged here. {origin(analysis, teacher)}"
    return f"Goal: {goal_text(analysis.goal, analysis.assumptions)}"


def sentence(point: Point) -> str:
    """What the point does to the file's own rows."""
    if point.shortfall:
        return f"The goal cannot be met. {say(point.shortfall.message, Audience.REPORT)}"
    counts, rows = point.counts(), "weighted rows" if point.curve.weighted else "rows"
    if not counts.flagged:
        return f"Flags none of the {count(counts.total)} {rows}, so it catches nothing."
    verb = "In this file it flags" if point.assumptions else "Flags"
    start = f"{verb} {count(counts.flagged)} of {count(counts.total)} {rows}"
    if not counts.positives:
        return f"{start}. There are no positives, so every flag is a false alarm."
    return (
        f"{start}: catches {percent(counts.tp / counts.positives)} of the positives, and "
        f"{percent(counts.tp / counts.flagged)} of the flags are right."
    )


def assumed_sentence(point: Point) -> str:
    """What the point would do in real use; empty when nothing is assumed."""
    assumptions, counts = point.assumptions, point.in_use()
    if not assumptions or math.isnan(counts.total):
        return ""
    share = assumptions.prevalence
    period = f"an average {assumptions.per} of " if assumptions.per else ""
    return (
        f"{ASSUMED} In {period}{expected(assumptions.volume or USUAL_VOLUME)} rows"
        f"{f' where {exact_percent(share)} are positive' if share else ''}, expect "
        f"{expected(counts.flagged)} alerts: {expected(counts.tp)} right and "
        f"{expected(counts.fp)} false alarms. Positives missed: {expected(counts.fn)}."
    )


def assumption_note(assumptions: Assumptions) -> str:
    if assumptions.prevalence is None:
        return ""
    return f"{ASSUMED} As if {exact_percent(assumptions.prevalence)} of rows were positive."


def mark(assumptions: Assumptions) -> str:
    """What follows a figure that depends on the prevalence."""
    return "" if assumptions.prevalence is None else ASSUMED


def size(entry: Entry) -> str:
    curve = entry.curve
    rows, positives = curve.size
    share = f"{percent(curve.prevalence, 1)}{' by weight' * curve.weighted}"
    return f"{plural(rows, 'row')}, {count(positives)} positive ({share})"


def accuracy_trap(point: Point) -> str:
    """A caution for rare positives; else empty."""
    share = point.assumptions.prevalence or point.curve.prevalence
    if not 0 < share <= RARE:
        return ""
    return f"Positives are rare: flagging nothing is {percent(1 - share, 1)} accurate."


def guarantee_note(analysis: Analysis, entry: Entry) -> str:
    """Why a guaranteed point overshoots its floor while its interval may dip below it."""
    goal = analysis.goal
    picked = analysis.is_tuned(entry) and analysis.point(entry).threshold is not None
    if goal.guarantee is None or not picked:
        return ""
    plain = Goal(goal.rule, goal.parameters).point(entry.curve, analysis.assumptions)
    if goal.rule == "recall" and plain.value("recall") > analysis.point(entry).value("recall"):
        return (
            "This is the strictest threshold that carries the guarantee. Any looser one does too, "
            f"such as {numbers.threshold(plain.threshold, entry.curve)}, which on these rows "
            "catches more at no loss of precision."
        )
    return (
        f"To be {exact_percent(goal.guarantee)} sure of {exact_percent(goal.parameters[0])} on new "
        "data, these rows must show more. That promise is one-sided; the two-sided interval may "
        "reach a little lower."
    )


def outlook_sentence(point: Point, outlook: Outlook | None) -> str:
    if outlook is None:
        return "There are too few rows to say how this threshold will do on new data."
    counts = outlook.rates.scaled(point.expected().positives, point.expected().negatives)
    precision, recall = (float(METRICS[key].compute(counts)) for key in ("precision", "recall"))
    low, high = (f"{end:.4g}" for end in outlook.spread)
    return (
        f"On new data, expect precision {decimal(precision)}{mark(point.assumptions)} and recall "
        f"{decimal(recall)}. Tuned again on other rows, the threshold would mostly fall between "
        f"{low} and {high}."
    )


def pin_sentence(point: Point, pinned: Point) -> str:
    """How the current point differs from the pinned one."""
    now, then = point.counts(), pinned.counts()
    if math.isnan(now.total):
        return ""

    def change(amount: float) -> str:
        return f"{count(abs(amount))} {'fewer' if amount < 0 else 'more'}"

    return (
        f"Against {numbers.threshold(pinned.threshold, pinned.curve)}, the hollow dot: "
        f"{change(now.tp - then.tp)} caught, {change(now.fp - then.fp)} false alarms; accuracy "
        f"{decimal(pinned.value('accuracy'))} → {decimal(point.value('accuracy'))}"
        f"{mark(point.assumptions)}."
    )
