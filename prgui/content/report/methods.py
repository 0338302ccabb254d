"""The Methods section of a report: those that were used, and no others."""

from collections.abc import Iterator

from prgui.content.language import _, sentences
from prgui.core.analysis import Analysis


def methods(analysis: Analysis) -> Iterator[str]:
    clustered = {entry.curve.clustered for entry in analysis.shown()}
    yield _(
        "A row is flagged when its score is at or beyond the threshold. Equal scores are never "
        "split. Average precision (AP) is the area under the steps of the precision-recall curve, "
        "as in scikit-learn; the trapezoid area, which some tools call PR AUC, is given only for "
        "matching their output."
    )
    yield sentences(*_intervals(analysis, clustered))
    if any(entry.curve.amounts for entry in analysis.shown()):
        yield _(
            "The share of the amount that is caught has Wilson's interval, on the number of equal "
            "amounts that the positives are worth."
        )
    if analysis.goal.prices and False in clustered:
        yield _(
            "The total cost has a gamma interval (Fay and Feuer), for the cost to expect of as "
            "many rows like these. Its upper end allows for one more row of the highest cost."
        )
    if True in clustered:
        yield _(
            "With clusters, the influences are summed within each cluster first. Clusters never "
            "narrow an interval, and few of them widen it by Student's t. Resamples draw whole "
            "clusters, and a guarantee counts clusters rather than rows."
        )
    yield _(
        "A threshold flatters itself on the rows that it was tuned on. The figures to expect on "
        "new data come from seeded resamples: the threshold is picked again on each, and scored "
        "on the rows that were left out."
    )
    yield _(
        "A guarantee is a one-sided promise from exact binomial tests: on new rows like these, "
        "the floor holds with the stated confidence. It leaves a margin for chance, so these rows "
        "show more than the floor."
    )


def _intervals(analysis: Analysis, clustered: set[bool]) -> Iterator[str]:
    yield _(
        "Intervals are Wilson's, at 95%. For AP and ROC AUC, the number of trials is an effective "
        "one, from each row's influence on the figure."
    )
    if analysis.assumptions.prevalence is not None:
        yield _(
            "At the assumed prevalence, precision and AP have logit intervals instead, and the "
            "other figures that depend on it combine those of recall and FPR."
        )
    yield _(
        "Differences are tested through the influences (DeLong's for ROC AUC), with Holm's "
        "adjustment at 5%."
    )
    if clustered == {False}:
        yield _("All this assumes independent rows.")
    elif False in clustered:
        yield _("Rows without clusters are taken to be independent.")
    else:
        yield _("All this assumes that the clusters are independent of each other.")
