"""The table of one model's plots: the strip under the curve."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from prgui.content import assuming, made_up
from prgui.content.figures import (
    benefit,
    cost,
    curves,
    reliability,
)
from prgui.content.figures.cursor import score_marks
from prgui.content.figures.figure import Axis, Figure, Line, Marks
from prgui.content.language import N_, _
from prgui.content.palette import Colour
from prgui.core.analysis import Analysis, Entry
from prgui.core.curves import distribution
from prgui.core.curves.metrics import METRICS
from prgui.core.decisions.prices import costs
from prgui.core.findings import calibration_of
from prgui.core.frozen import frozen


def _scores(analysis: Analysis, entry: Entry) -> Figure:
    edges, *shares = distribution.histograms(entry.curve)
    names = entry.predictions.positive, made_up.negative(entry.predictions)
    colours: tuple[Colour, Colour] = curves.own_colour(entry), "muted"
    # On a plain scale, one tall bar of easy negatives would flatten all that matters.
    heights = [np.sqrt(np.append(share[:1], share)) for share in shares]
    lines = tuple(
        Line(edges, height, colour, name, steps=True, filled=True)
        for height, colour, name in zip(heights, colours, names, strict=True)
    )
    return Figure(
        _("Scores"),
        Axis(_("Score"), edges[0], edges[-1]),
        Axis(_("√ share"), 0, 1.05 * max(height.max() for height in heights) or 1),
        lines[::-1],
        marks=score_marks(analysis, entry),
        remark=_("Heights are shares of each class, on a square-root scale."),
    )


def _by_threshold(analysis: Analysis, entry: Entry) -> Figure:
    curve, goal, mark = entry.curve, analysis.goal_of(entry), assuming.mark(analysis.assumptions)
    levels = distribution.levels_to_draw(curve)[:: -1 if curve.low else 1]
    factors = curve.factors(analysis.assumptions)
    counts, x = curve.counts_along(levels).scaled(*factors), curve.turn(levels)

    def line(key: str, colour: Colour) -> Line:
        label = assuming.metric_label(key, analysis.assumptions)
        return Line(x, METRICS[key].compute(counts), colour, label)

    lines = [
        line("precision", curves.own_colour(entry)),
        replace(line("recall", "ink"), style="dashed"),
    ]
    if goal.prices and cost.can_draw(analysis, entry):
        paid = costs(curve, goal.prices, factors, levels)
        label = _("Cost{mark}, as a share of the worst").format(mark=mark)
        lines.append(Line(x, paid / (paid.max() or 1), "grey", label))
    else:
        lines.append(line("f1", "grey"))
    axis = Axis(_("Threshold"), *distribution.score_range(curve))
    return Figure(
        _("By threshold"), axis, Axis(_("Value")), tuple(lines), marks=score_marks(analysis, entry)
    )


@frozen()
class View:
    """A view with a cursor among its marks has the score on its x axis.

    A `folded` one is offered in a menu. The window calls `prepare` on a worker before it draws.
    """

    title: str
    figure: Callable[[Analysis, Entry], Figure]
    marks: Callable[[Analysis, Entry], Marks]
    applies: Callable[[Analysis, Entry], bool] = lambda analysis, entry: True
    folded: bool = False
    prepare: Callable[[Analysis, Entry], object] | None = None


def has_true_negatives(analysis: Analysis, entry: Entry) -> bool:
    return entry.curve.has_true_negatives


STRIP = {
    "scores": View(N_("Scores"), _scores, score_marks),
    "roc": View(N_("ROC"), curves.roc_figure, curves.roc_marks, has_true_negatives),
    "threshold": View(N_("By threshold"), _by_threshold, score_marks),
    "calibration": View(
        N_("Calibration"),
        reliability.figure,
        reliability.marks,
        has_true_negatives,
        folded=True,
        prepare=calibration_of,
    ),
    "decision": View(
        N_("Decision curve"),
        benefit.decision_figure,
        benefit.decision_marks,
        benefit.has_decision_curve,
        folded=True,
    ),
    "gains": View(
        N_("Gains"), benefit.gains_figure, benefit.gains_marks, has_true_negatives, folded=True
    ),
    "cost": View(N_("Cost"), cost.figure, cost.marks, cost.applies),
}
