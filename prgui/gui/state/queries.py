"""The slow results that views ask for. Each is pending until its worker has finished."""

from dataclasses import replace
from functools import partial
from itertools import chain

from prgui.content.figures.views import STRIP
from prgui.content.language import _
from prgui.core import multiclass, study
from prgui.core.analysis import Entry
from prgui.core.curves.areas import average_precision
from prgui.core.data.grouping import Slice
from prgui.core.decisions.point import Point
from prgui.core.decisions.resampling import Outlook, outlook
from prgui.core.decisions.selection import Decisions, disagreement
from prgui.core.duels import Duel, Pair, at_thresholds, fight, pairs
from prgui.core.findings import contestants
from prgui.core.progress import Progress
from prgui.core.slices import Breakdown, Slicing, breakdown, slicing
from prgui.core.uncertainty.comparison import NO_COMPARISONS, Comparisons, compare
from prgui.gui.state.jobs import Outcome
from prgui.gui.state.store import Store


def comparisons(store: Store) -> Outcome[Comparisons]:
    contest = contestants(store.analysis)
    if len(contest) < 2:
        return Outcome(NO_COMPARISONS)
    return store.results.get(
        "comparisons", _("Comparing the models"), contest, partial(compare, contest)
    )


def confusion_of(store: Store, entry: Entry) -> Outcome[multiclass.Confusion | None]:
    classes = multiclass.classes_of(multiclass.siblings(store.analysis, entry))
    if not multiclass.can_confuse(classes):
        return Outcome(None)
    return store.results.get(
        "confusion", _("Counting"), classes, lambda progress: multiclass.confusion(classes)
    )


def overall_of(store: Store, entry: Entry) -> Outcome[multiclass.Overall]:
    classes = multiclass.classes_of(multiclass.siblings(store.analysis, entry))
    inputs = classes, store.analysis.assumptions.prevalence
    return store.results.get(
        "overall", _("Counting"), inputs, lambda progress: multiclass.overall(*inputs)
    )


def outlook_of(store: Store, entry: Entry) -> Outcome[Outlook | None]:
    inputs = (
        entry.curve,
        store.analysis.goal_of(entry).on(entry.predictions),
        store.analysis.assumptions,
    )
    return store.results.get("outlook", _("Resampling"), inputs, partial(outlook, *inputs))


def slicing_of(store: Store, entry: Entry) -> Outcome[Slicing]:
    inputs = entry.predictions, store.analysis.every

    def work(progress: Progress) -> Slicing:
        sliced = slicing(*inputs, progress)
        for part in chain.from_iterable(sliced.columns):  # What a first frame would wait for.
            average_precision(part.curve, None)
            Point(part.curve, None).interval("recall")
        return sliced

    return store.results.get("slicing", _("Splitting by group"), inputs, work, keep=4)


def groups_of(store: Store, entry: Entry) -> tuple[tuple[Slice, ...], ...]:
    """The groups of each column. Empty, too, while they are being worked out."""
    sliced = entry.predictions.rows.column("group") and slicing_of(store, entry).value
    return sliced.group_columns if sliced else ()


def breakdown_of(store: Store, sliced: Slicing, pooled: Point) -> Outcome[Breakdown]:
    key = sliced, pooled.threshold, pooled.assumptions
    work = partial(breakdown, sliced, pooled)
    return store.results.get("breakdown", _("Testing the slices"), key, work, keep=2)


def strip_prepared(store: Store) -> Outcome[object]:
    """What the second plot would otherwise keep the window waiting for."""
    analysis, entry = store.analysis, store.entry
    prepare = STRIP[store.strip].prepare if store.strip else None
    if prepare is None:
        return Outcome(None)
    key = store.strip, entry.curve, analysis.assumptions
    return store.results.get("strip", _("Drawing"), key, lambda progress: prepare(analysis, entry))


def flags(store: Store, entry: Entry) -> Decisions:
    return Decisions(entry.predictions, store.analysis.point(entry).threshold)


def disagreement_of(store: Store, a: Entry, b: Entry) -> Outcome[tuple[float, float]]:
    pair = flags(store, a), flags(store, b)
    return store.results.get(
        "disagreement", _("Comparing the rows"), pair, lambda progress: disagreement(*pair)
    )


def duels_of(store: Store) -> dict[Pair, Duel]:
    """Empty while they are being worked out."""
    if not (every := pairs(store.analysis)):
        return {}
    sides = tuple(at_thresholds(store.analysis, pair) for pair in every)
    found = store.results.get(
        "duels", _("Comparing the rows"), sides, partial(fight, sides), keep=4
    )
    return dict(zip(every, found.value or (), strict=False))


def results_of(store: Store) -> Outcome[tuple[study.Result, ...]]:
    """The rows of the table for a paper. Showing other figures of them costs nothing."""
    analysis, chosen = store.analysis, study.choices(store.analysis)
    key = replace(analysis, table=None), chosen.reference, chosen.slices, "p" in chosen.columns
    work = partial(study.results, analysis)
    return store.results.get("results", _("Comparing the models"), key, work, keep=2)
