"""The tables that compare models."""

import math
from collections.abc import Sequence

from prgui.content import assuming, detection, numbers, verdict, wording
from prgui.content.clustering import allowance
from prgui.content.glossary import METRIC_TERMS
from prgui.content.language import _, pgettext, sentences
from prgui.content.palette import model_colour
from prgui.content.tables.table import Cell, Heading, Row, TextTable
from prgui.core.analysis import Analysis, Entry
from prgui.core.curves import areas
from prgui.core.curves.curve import Curve
from prgui.core.decisions.point import Point
from prgui.core.uncertainty.comparison import Comparison, Comparisons, Difference
from prgui.core.uncertainty.intervals import ap_interval, roc_auc_interval
from prgui.core.uncertainty.stats import Interval

AT_THRESHOLD = ("precision", "recall", "f1", "specificity")
RANKING = (
    "rank",
    "model",
    "macro_ap",
    "ap",
    "ap_ci",
    "standing",
    "roc_auc",
    "partial_roc_auc",
    "n",
    "positives",
)
POINTS = (
    "model",
    "threshold",
    "precision",
    "recall",
    "f1",
    "tp",
    "fp",
    "fn",
    "tn",
    detection.ALARMS,
)


def _decimal(value: float) -> Cell:
    return Cell(numbers.decimal(value), value)


def _count(value: float) -> Cell:
    return Cell(numbers.count(value), value)


def _name(entry: Entry) -> Cell:
    return Cell(entry.title, swatch=model_colour(entry.colour))


def _sizes(curve: Curve) -> tuple[Cell, Cell]:
    rows, positives = curve.size
    return _count(rows), _count(positives)


def _metric_column(key: str, analysis: Analysis) -> Heading:
    label = assuming.metric_label(key, analysis.assumptions)
    return Heading(key, label, hint=_(METRIC_TERMS[key].meaning))


def _withheld(analysis: Analysis) -> frozenset[str]:
    return detection.withheld(entry.curve for entry in analysis.shown())


def _forest(values: Sequence[float], intervals: Sequence[Interval]) -> list[Cell]:
    """Intervals as whiskers on one scale."""
    ends = [end for interval in intervals for end in interval if not math.isnan(end)]
    low, high = min(ends, default=0), max(ends, default=1)

    def place(value: float) -> float:
        return (value - low) / (high - low) if high > low else 0.5

    return [
        Cell("")
        if math.isnan(left)
        else Cell(
            numbers.interval((left, right)), left, whisker=(place(left), place(value), place(right))
        )
        for value, (left, right) in zip(values, intervals, strict=True)
    ]


def models(analysis: Analysis, comparisons: Comparisons | None) -> TextTable:
    """A row for each entry, in rank order. Until there are `comparisons`, standings are blank."""
    mark = assuming.mark(analysis.assumptions)
    ranking, shown, limit = analysis.ranking(), analysis.shown(), analysis.max_fpr or 1
    forest = _forest(
        [analysis.ap(e) for e in shown],
        [ap_interval(e.curve, analysis.point(e).sampling) for e in shown],
    )
    standings = {} if comparisons is None else verdict.standings(analysis, comparisons)
    columns = (
        Heading("rank", "#"),
        Heading("model", _("Model"), False),
        Heading("macro_ap", _("Macro AP") + mark, hint=_("The plain mean of the classes' APs.")),
        Heading(
            "ap",
            assuming.ap_label(analysis.assumptions),
            hint=_("Average precision: the area under the steps of the curve."),
        ),
        Heading(
            "ap_ci",
            _("95% interval"),
            False,
            _("Overlap proves nothing; the next column is the test."),
        ),
        Heading(
            "standing",
            _("Against the best"),
            False,
            _("A test of the difference in AP, with Holm's adjustment."),
        ),
        Heading(
            "roc_auc", _("ROC AUC"), hint=_("The chance that a positive outscores a negative.")
        ),
        Heading("roc_auc_ci", _("95% interval")),
        Heading(
            "partial_roc_auc",
            _("AUC to FPR {limit}").format(limit=numbers.exact_percent(limit)),
            hint=_("The partial ROC area, scaled so that chance has 0.5 and a perfect model 1."),
        ),
        Heading("n", _("Clusters") if analysis.judges_clusters() else pgettext("how many", "Rows")),
        Heading("positives", _("Positives")),
        Heading("threshold", _("Threshold")),
        *(_metric_column(key, analysis) for key in AT_THRESHOLD),
        *(Heading(key, key.upper()) for key in ("tp", "fp", "fn", "tn")),
        Heading(detection.ALARMS, _("FP a picture"), hint=_(detection.ALARMS_MEANING)),
    )
    rows: list[Row] = []
    for standing in ranking:
        for entry in standing.entries:
            point = analysis.point(entry)
            counts = point.counts()
            cells = (
                _count(standing.rank),
                _name(entry),
                _decimal(standing.ap),
                _decimal(analysis.ap(entry)),
                forest[len(rows)],
                Cell(_(verdict.STANDINGS[standings[standing.model]]) if standings else "…"),
                _decimal(areas.roc_auc(entry.curve)),
                Cell(numbers.interval(roc_auc_interval(entry.curve, point.sampling))),
                _decimal(
                    areas.partial_roc_auc(entry.curve, limit) if analysis.max_fpr else math.nan
                ),
                *_sizes(entry.curve),
                Cell(wording.bound(analysis, entry), point.threshold),
                *(_decimal(point.value(key)) for key in AT_THRESHOLD),
                *map(_count, (counts.tp, counts.fp, counts.fn, counts.tn)),
                _decimal(point.alarms_a_picture),
            )
            rows.append(Row(cells, entry.id))
    needless = {"macro_ap": not any(s.has_classes for s in ranking), "standing": len(ranking) < 2}
    needless["partial_roc_auc"] = analysis.max_fpr is None
    note = sentences(assuming.assumption_note(analysis.assumptions), allowance(shown))
    table = TextTable("", columns, tuple(rows), note).without(_withheld(analysis))
    return table.only(
        _("Models"), *(column.key for column in columns if not needless.get(column.key))
    )


def pairs(analysis: Analysis, comparisons: Comparisons) -> TextTable:
    names = {standing.model: standing.name for standing in analysis.ranking()}
    partial = comparisons.most_shared_rows() > 0
    columns = (
        Heading("a", _("Model"), False),
        Heading("b", _("Compared with"), False),
        Heading("ap_diff", assuming.ap_label(analysis.assumptions)),
        Heading("ap_ci", _("95% interval")),
        Heading("ap_p", _("p")),
        Heading("roc_auc_diff", _("ROC AUC")),
        Heading("roc_auc_ci", _("95% interval")),
        Heading("roc_auc_p", _("p")),
        *[Heading("shared_rows", _("Shared rows"))] * partial,
    )

    def shared(pair: Comparison) -> list[Cell]:
        whole = Cell(_("all") if pair.pairing else "")
        return [_count(pair.shared_rows) if pair.shared_rows else whole] * partial

    def cells(found: Difference) -> tuple[Cell, ...]:
        return (
            Cell(numbers.signed(found.value), found.value),
            Cell(numbers.signed_interval(found.interval)),
            Cell(numbers.p_value(found.p_holm), found.p_holm),
        )

    rows = (
        Row((Cell(names[c.a]), Cell(names[c.b]), *cells(c.ap), *cells(c.roc_auc), *shared(c)))
        for c in comparisons
    )
    note = sentences(
        verdict.how_paired(comparisons),
        _("The p-values carry Holm's adjustment; the intervals do not."),
    )
    return TextTable(_("Differences"), columns, tuple(rows), note).without(_withheld(analysis))


def at_recall(analysis: Analysis, recall: float) -> TextTable:
    """Each entry at the strictest threshold that reaches `recall`."""
    columns = (
        Heading("model", _("Model"), False),
        _metric_column("precision", analysis),
        Heading("threshold", _("Threshold")),
    )
    rows = tuple(row_at_recall(analysis, recall, entry.id) for entry in analysis.shown())
    return TextTable(recall_title(recall), columns, rows)


def recall_title(recall: float) -> str:
    return _("At {recall} recall").format(recall=numbers.percent(recall, 1))


def row_at_recall(analysis: Analysis, recall: float, id: int) -> Row:
    entry = analysis.entry(id)
    point = Point(entry.curve, entry.curve.reaching(recall), analysis.assumptions)
    threshold = Cell(numbers.threshold(point.threshold, entry.curve), point.threshold)
    return Row((_name(entry), _decimal(point.value("precision")), threshold), id)
