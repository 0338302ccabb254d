"""The sentences that say what an operating point means."""

import math

from prgui.content import detection, numbers
from prgui.content.assuming import mark
from prgui.content.language import _, ngettext, pgettext, sentences
from prgui.content.messages import Audience, say
from prgui.content.numbers import (
    count,
    decimal,
    percent,
    unit_count,
)
from prgui.core.analysis import Analysis, Entry
from prgui.core.curves.metrics import METRICS
from prgui.core.decisions.point import Point
from prgui.core.decisions.resampling import Outlook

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
