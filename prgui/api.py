"""The public functions, and the three types that they return.

The types are thin on purpose: what they offer is promised for good, and what they wrap is not.
Their constructors are internal.
"""

import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from numpy.typing import ArrayLike

from prgui import export, opening
from prgui.content import money
from prgui.content.language import speaking
from prgui.content.locales import language_named
from prgui.content.messages import Audience, say
from prgui.content.quoting import listed, quoted
from prgui.content.report.record import point_fields, record
from prgui.content.tables.sheets import every_threshold
from prgui.core import analysis as state
from prgui.core import edits, findings
from prgui.core.arrays import Floats
from prgui.core.curves import areas
from prgui.core.curves import curve as counting
from prgui.core.curves.counts import AS_IN_FILE, Assumptions
from prgui.core.data.inputs import from_arrays
from prgui.core.data.options import Options, texts
from prgui.core.data.predictions import Predictions
from prgui.core.decisions import point
from prgui.core.decisions.goal import BEST_F1, Goal, number
from prgui.core.errors import InputError, Refusal
from prgui.core.uncertainty.intervals import ap_interval, roc_auc_interval
from prgui.core.uncertainty.sampling import Sampling
from prgui.export import notebook
from prgui.settings import Settings

FilePath = str | os.PathLike[str]
FileOrTable = FilePath | Any
"""A table is one of pandas, polars or Arrow."""
Thresholds = float | Mapping[str, float] | None
Names = str | Sequence[str] | None


@contextmanager
def in_words() -> Iterator[None]:
    """Turn a `Refusal` into the public error. Its cures are keywords."""
    try:
        yield
    except Refusal as refusal:
        raise InputError(say(refusal, Audience.PROGRAM)) from None


class Point:
    """An operating point. Its attributes are the JSON's keys: `tp`, `precision`, `recall_ci`…

    An undefined figure is NaN. `threshold` is None when nothing is flagged by choice, and when the
    goal cannot be met; then `shortfall` says why, and every figure is NaN.
    """

    threshold: float | None
    shortfall: str | None
    tp: float
    fp: float
    fn: float
    tn: float
    precision: float
    recall: float
    f1: float

    def __init__(self, found: point.Point, goal: Goal) -> None:
        vars(self).update(
            point_fields(found) | money.fields(found, goal, "file"),
            shortfall=found.shortfall and say(found.shortfall.message, Audience.PROGRAM),
        )

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"A Point has no {name!r}. It has: {', '.join(vars(self))}.")

    def __repr__(self) -> str:
        shown = ("threshold", "tp", "fp", "fn", "tn", "precision", "recall")
        return f"Point({', '.join(f'{key}={getattr(self, key)}' for key in shown)})"


class Curve:
    """One model's curve. Made by `evaluate`, or taken from an `Analysis` by name."""

    def __init__(
        self,
        curve: counting.Curve,
        assumptions: Assumptions = AS_IN_FILE,
        goal: Goal = BEST_F1,
        rows: Predictions | None = None,
    ) -> None:
        self._curve, self._assumptions, self._goal, self._rows = curve, assumptions, goal, rows
        self._sampling = Sampling.of(curve, assumptions)

    @property
    def ap(self) -> float:
        """Average precision, as in scikit-learn. NaN with no positives."""
        return areas.average_precision(self._curve, self._assumptions.prevalence)

    @property
    def ap_ci(self) -> tuple[float, float]:
        return ap_interval(self._curve, self._sampling)

    @property
    def roc_auc(self) -> float:
        """NaN with one class."""
        return areas.roc_auc(self._curve)

    @property
    def roc_auc_ci(self) -> tuple[float, float]:
        return roc_auc_interval(self._curve, self._sampling)

    @property
    def trapezoid_area(self) -> float:
        """What some tools call PR AUC. Use it to match their output, and `ap` to judge."""
        return areas.trapezoid_area(self._curve, self._assumptions.prevalence)

    @in_words()
    def at(self, threshold: float) -> Point:
        """The point where every score at or beyond `threshold` is flagged."""
        found = point.Point(self._curve, number(threshold, "threshold"), self._assumptions)
        return Point(found, self._goal)

    @in_words()
    def pick(self, rule: str = "f1", guarantee: float | None = None) -> Point:
        """The point that a rule picks, such as "mcc", "recall=0.9" or "cost=1:20"."""
        goal = Goal.parse(rule, guarantee)
        goal = goal.on(self._rows) if self._rows else goal
        return Point(
            goal.point(self._curve, self._assumptions), goal if goal.prices else self._goal
        )

    def table(self) -> dict[str, Floats]:
        """Every threshold, strictest first: threshold, tp, fp, fn, tn, precision, recall, fpr."""
        return every_threshold(self._curve, self._assumptions)

    def __repr__(self) -> str:
        return f"Curve(ap={self.ap:.4f}, roc_auc={self.roc_auc:.4f})"


class Analysis(Mapping[str, Curve]):
    """The models' curves by name, best first. One of several classes is "model: class"."""

    def __init__(self, analysis: state.Analysis, saved_as: str | None = None) -> None:
        self._analysis, self._saved_as = analysis, saved_as
        self._entries = {entry.title: entry for entry in analysis.shown()}

    def _entry(self, name: str) -> state.Entry:
        if name not in self._entries:
            raise KeyError(f"There is no model {quoted(name)}. There is {listed(self._entries)}.")
        return self._entries[name]

    def __getitem__(self, name: str) -> Curve:
        analysis, entry = self._analysis, self._entry(name)
        return Curve(entry.curve, analysis.assumptions, analysis.goal_of(entry), entry.predictions)

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def point(self, name: str) -> Point:
        """A model's operating point: where the goal, or the threshold that was given, puts it."""
        entry = self._entry(name)
        return Point(self._analysis.point(entry), self._analysis.goal_of(entry))

    def to_dict(self) -> dict[str, Any]:
        """What `prgui eval --json` prints."""
        return record(self._analysis, findings.find(self._analysis, resample=False))

    def __repr__(self) -> str:
        return f"Analysis({dict(self)!r})"

    def _repr_html_(self) -> str:
        with speaking(self._analysis.vocabulary):
            return notebook.as_html(self._analysis)


@in_words()
def evaluate(
    y_true: ArrayLike,
    y_score: ArrayLike,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    *,
    cluster: ArrayLike | None = None,
) -> Curve:
    """One model's curve. `pos_label` is needed unless the labels are 0/1, yes/no or the like."""
    [predictions] = from_arrays(y_true, {"y_score": y_score}, pos_label, sample_weight, cluster)
    return Curve(predictions.curve())


@in_words()
def compare(
    y_true: ArrayLike,
    y_scores: Mapping[str, ArrayLike],
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    *,
    cluster: ArrayLike | None = None,
    threshold: Thresholds = None,
    pick: str | None = None,
    guarantee: float | None = None,
    prevalence: float | None = None,
    volume: float | str | None = None,
    review: float | str | None = None,
) -> Analysis:
    """Several models' scores, by name, for the same rows. A DataFrame serves as the mapping."""
    named = (
        {str(name): scores for name, scores in y_scores.items()}
        if hasattr(y_scores, "items")
        else {}
    )
    if not named:
        raise Refusal("scores_need_names", name="compare")
    models = from_arrays(y_true, named, pos_label, sample_weight, cluster)
    # The analysis outlives this call, and the caller may go on to change the arrays.
    rows = models[0].rows
    rows = replace(rows, columns=tuple(replace(c, values=c.values.copy()) for c in rows.columns))
    owned = [replace(model, scores=model.scores.copy(), rows=rows) for model in models]
    settings = _settings(
        threshold,
        None,
        pick=pick,
        guarantee=guarantee,
        prevalence=prevalence,
        volume=volume,
        review=review,
    )
    return Analysis(settings.apply(edits.add(state.Analysis(), [owned])))


@in_words()
def load(
    *files: FileOrTable,
    label: Names = None,
    positive: object = None,
    score: Names = None,
    low_score: Names = None,
    weight: str | None = None,
    id: Names = None,
    group: Names = None,
    model: Names = None,
    labels: FileOrTable | None = None,
    counts: Sequence[str] | None = None,
    sheet: str | None = None,
    ignore: Names = None,
    drop_missing: bool = False,
    keep_partial: bool = False,
    where: Names = None,
    join: str | None = None,
    encoding: str | None = None,
    date_order: str | None = None,
    per_cluster: str | None = None,
    threshold: Thresholds = None,
    pick: str | None = None,
    tune_on: FileOrTable | None = None,
    tune_where: Names = None,
    like: FilePath | None = None,
    guarantee: float | None = None,
    prevalence: float | None = None,
    volume: float | str | None = None,
    every: str | None = None,
    require: Names = None,
    review: float | str | None = None,
    max_fpr: float | None = None,
    vocabulary: str | None = None,
    table: str | None = None,
    pick_for: Mapping[object, str] | None = None,
    iou: float | None = None,
    **roles: Names,
) -> Analysis:
    """Open files or tables of predictions, or a saved analysis, with the command's options."""
    if not files:
        raise Refusal("nothing_to_load")
    held: dict[str, object] = {}

    def named(given: FileOrTable, name: str) -> str:
        if isinstance(given, str | os.PathLike):
            return os.fspath(given)
        held[f"<{name}>"] = given
        return f"<{name}>"

    paths = tuple(named(f, f"table {n}" if files[1:] else "table") for n, f in enumerate(files, 1))
    labels = None if labels is None else named(labels, "labels")
    options = Options.of(
        label=label, positive=positive, score=score, low_score=low_score, weight=weight, id=id,
        group=group, model=model, labels=labels, counts=counts, sheet=sheet, ignore=ignore,
        drop_missing=drop_missing, keep_partial=keep_partial,
        where=where, tune_where=tune_where, join=join,
        encoding=encoding,
        date_order=date_order, per_cluster=per_cluster, iou=iou, **roles,
    )  # fmt: skip
    tuning = None if tune_on is None else named(tune_on, "tune_on")
    settings = _settings(
        threshold, pick_for, pick=pick, guarantee=guarantee, prevalence=prevalence, volume=volume,
        review=review, tune_on=tuning, every=every, require=require, max_fpr=max_fpr,
        vocabulary=vocabulary, table=table,
    )  # fmt: skip
    saved = None if like is None else os.fspath(like)
    request = opening.Request(paths, options, settings, saved, held=held)
    return Analysis(opening.open_files(request), request.unchanged_saved)


@in_words()
def report(
    analysis: Analysis,
    path: FilePath,
    *,
    title: str | None = None,
    notes: str | None = None,
    paper: str = "A4",
    figure: str = "pr",
    figure_size: tuple[float, float] | None = None,
    figure_model: Names = None,
    figure_style: str | None = None,
    page_for: Names = None,
    only_thresholds: bool = False,
    lang: str | None = None,
) -> None:
    """Write the analysis in the format that the path's suffix names. Sizes are in millimetres.

    `lang` is "en" or "zh", by default the system's.
    Anything that the reader should know, such as a missing font, is raised as a `UserWarning`.
    """
    titled = Settings(title=title, notes=notes).apply(unwrap(analysis))
    style = export.Style(
        paper, figure, figure_size or export.Style.size, texts(figure_model or ()),
        pages=texts(page_for or ()), only_thresholds=only_thresholds,
        language=None if lang is None else language_named(lang),
    ).restyled(figure_style)  # fmt: skip
    saved_as = analysis._saved_as if title is None and notes is None else None
    for caution in export.write(titled, [Path(path)], style, saved_as):
        warnings.warn(caution, stacklevel=2)


@in_words()
def unwrap(analysis: Analysis) -> state.Analysis:
    if not isinstance(analysis, Analysis):
        raise Refusal("not_an_analysis")
    return analysis._analysis


def _settings(threshold: Thresholds, pick_for: object, **others: object) -> Settings:
    if not isinstance(pick_for, Mapping | None):
        raise Refusal("pick_for_needs_mapping")
    given = threshold if isinstance(threshold, Mapping) else {None: threshold}
    thresholds = [(name, value) for name, value in given.items() if value is not None]
    return Settings.of(thresholds=thresholds, pick_for=(pick_for or {}).items(), **others)
