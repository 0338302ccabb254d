"""What is said about the number of positives that a study needs."""

from prgui.content.language import _, ngettext, sentences
from prgui.content.numbers import count, exact_percent, percent, unit_count
from prgui.core.decisions.point import Point
from prgui.core.uncertainty.planning import USUAL_MARGIN, positives_needed, recall_to_plan_for


def plan(recall: float, margin: float, point: Point) -> str:
    """The positives needed, and how many rows like the point's would hold them."""
    needed, curve = positives_needed(recall, margin), point.curve
    text = ngettext(
        "A recall of {recall} ± {margin} takes {n} positive.",
        "A recall of {recall} ± {margin} takes {n} positives.",
        needed,
    ).format(recall=exact_percent(recall), margin=exact_percent(margin), n=count(needed))
    share, rows = point.assumptions.prevalence or curve.prevalence, ""
    if share > 0:
        rows = _("If {share} are positive, that is about {rows}.").format(
            share=percent(share), rows=unit_count(float(f"{needed / share:.2g}"), curve.merged)
        )
    return sentences(text, rows, _caveat(point))


def advice(point: Point) -> str:
    """Empty unless there are too few positives to know the recall to the usual margin."""
    if not point.value("recall") > 0:
        return ""
    recall = recall_to_plan_for(point.value("recall"))
    needed, present = positives_needed(recall, USUAL_MARGIN), point.curve.size[1]
    if needed <= present:
        return ""
    text = _(
        "To know a recall of {recall} to within ±{margin} would take {needed} positives; "
        "this sample has {present}."
    ).format(
        recall=exact_percent(recall),
        margin=exact_percent(USUAL_MARGIN),
        needed=count(needed),
        present=count(present),
    )
    return sentences(text, _caveat(point))


def _caveat(point: Point) -> str:
    if point.sampling.clustered or point.sampling.weighted:
        return _("That is for independent rows of equal weight: clusters and weights need more.")
    return ""
