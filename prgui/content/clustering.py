"""What is said about clusters: that they are allowed for, or why a figure has no interval."""

import math
from collections.abc import Iterable

from prgui.content.language import _, ngettext
from prgui.content.numbers import count
from prgui.core.analysis import Entry
from prgui.core.curves.clusters import cluster_count
from prgui.core.curves.metrics import METRICS
from prgui.core.decisions.point import Point
from prgui.core.uncertainty.sampling import Sampling


def allowance(entries: Iterable[Entry]) -> str:
    """Says which clusters the intervals and tests allow for; empty if there are none."""
    every = list(entries)
    allowed = [entry for entry in every if _is_allowed_for(entry)]
    found = {
        (column.title, cluster_count(entry.curve) or 0)
        for entry in allowed
        if (column := entry.predictions.rows.column("cluster"))
    }
    if not found:
        return ""
    if len(allowed) < len(every):
        text = _("Intervals and tests allow for clusters only for {models}.")
        return text.format(models=_(", ").join(dict.fromkeys(entry.name for entry in allowed)))
    if all(entry.curve.pictures for entry in every):
        return _("Intervals and tests allow for the boxes of one picture being alike.")
    if len(found) > 1:
        return _("Intervals and tests allow for each model's clusters.")
    [(title, clusters)] = found
    return ngettext(
        "Intervals and tests allow for {n} cluster of {column}.",
        "Intervals and tests allow for {n} clusters of {column}.",
        clusters,
    ).format(n=count(clusters), column=title)


def _is_allowed_for(entry: Entry) -> bool:
    return entry.curve.clustered and Sampling.of(entry.curve).has_method(within_class=True)


def instead_of_interval(point: Point, key: str) -> str:
    """A few words for a metric whose rows all lie in one cluster; else empty."""
    metric = METRICS[key]
    expected = metric.has_interval and point.sampling.has_method(metric.within_class)
    lacking = math.isnan(point.interval(key)[0]) and not math.isnan(point.value(key))
    return _("one cluster") if point.sampling.clustered and expected and lacking else ""
