"""The words for an assumed prevalence and volume, and the mark on figures that rest on them."""

import math

from prgui.content.glossary import METRIC_TERMS
from prgui.content.language import N_, _, ngettext, pgettext, sentences
from prgui.content.numbers import (
    ASSUMED,
    exact_percent,
    expected,
    rounded,
    unit_count,
)
from prgui.core.curves.counts import USUAL_VOLUME, Assumptions
from prgui.core.curves.metrics import METRICS
from prgui.core.decisions.point import Point


def volume_count(assumptions: Assumptions, clusters: bool) -> str:
    return unit_count(rounded(assumptions.volume or USUAL_VOLUME), clusters)


def period_name(assumptions: Assumptions) -> str:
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
    return text.format(period=period_name(assumptions), rows=volume_count(assumptions, clusters))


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
        period=period_name(assumptions),
        rows=volume_count(assumptions, point.curve.merged),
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
