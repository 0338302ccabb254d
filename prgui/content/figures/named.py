"""The table of the pictures that `--figure` and the Export dialog name."""

from collections.abc import Callable
from functools import partial

from prgui.content.figures import class_matrix, confusion, cost, curves, slices
from prgui.content.figures.figure import Figure
from prgui.content.figures.views import STRIP, has_true_negatives
from prgui.content.language import N_
from prgui.core import multiclass
from prgui.core.analysis import Analysis, Entry
from prgui.core.errors import Refusal
from prgui.core.findings import slices_of
from prgui.core.frozen import frozen
from prgui.core.slices import Breakdown


@frozen()
class NamedFigure:
    """It is refused where it does not apply. `role` is that of the column that it slices by."""

    title: str
    draw: Callable[[Analysis, Entry], Figure]
    applies: Callable[[Analysis, Entry], bool] = lambda analysis, entry: True
    refusal: Callable[[], Refusal] = lambda: Refusal("figure_needs_true_negatives")
    of_several: bool = False
    role: str | None = None


def _of_the_strip(title: str, key: str) -> NamedFigure:
    return NamedFigure(title, STRIP[key].figure, has_true_negatives)


def _sliced(title: str, role: str, draw: Callable[[Breakdown], Figure]) -> NamedFigure:
    return NamedFigure(
        title,
        lambda analysis, entry: draw(slices_of(analysis, entry)),
        lambda analysis, entry: entry.predictions.rows.column(role) is not None,
        partial(Refusal, "figure_needs_column", role=role),
        role=role,
    )


def _precision_recall(analysis: Analysis, entry: Entry) -> Figure:
    alone = len(analysis.shown()) == 1
    return curves.pr_figure(analysis, entry) if alone else curves.overlay(analysis, roc=False)


def _confusion(analysis: Analysis, entry: Entry) -> Figure:
    """Class by class, unless one class is shown alone or rows have several."""
    drawn = [own for own in analysis.shown() if own.model == entry.model]
    whole = sum(own.model == entry.model for own in analysis.entries) == len(drawn)
    found = multiclass.confusion(multiclass.classes_of(drawn)) if whole else None
    return class_matrix.figure(found) if found else confusion.figure(analysis, entry)


PICTURES = {
    "pr": NamedFigure(
        N_("Precision-recall curves of all models"), _precision_recall, of_several=True
    ),
    "roc": NamedFigure(
        N_("ROC curves of all models"),
        lambda analysis, entry: curves.overlay(analysis, roc=True),
        has_true_negatives,
        of_several=True,
    ),
    "model": NamedFigure(
        N_("One model's precision-recall curve, with its threshold"), curves.pr_figure
    ),
    "scores": NamedFigure(N_("Score histograms"), STRIP["scores"].figure),
    "threshold": NamedFigure(N_("Metrics by threshold"), STRIP["threshold"].figure),
    "calibration": _of_the_strip(N_("Calibration"), "calibration"),
    "decision": _of_the_strip(N_("Decision curve: net benefit by risk"), "decision"),
    "gains": _of_the_strip(N_("Gains: recall by the share of rows flagged"), "gains"),
    "confusion": NamedFigure(N_("Confusion matrix"), _confusion),
    "cost": NamedFigure(
        N_("Cost by threshold"), cost.figure, cost.can_draw, partial(Refusal, "figure_needs_prices")
    ),
    "groups": _sliced(N_("Recall by group"), "group", slices.forest),
    "time": _sliced(N_("Recall, precision and prevalence over time"), "time", slices.over_time),
}


def picture(key: str, analysis: Analysis) -> Figure:
    """One that shows one model shows the recommended one."""
    named, entry = PICTURES[key], analysis.featured()
    if not named.applies(analysis, entry):
        raise named.refusal()
    return named.draw(analysis, entry)
