"""The results that take time, gathered for those who wait for all of them: terminal and reports."""

from collections.abc import Iterable
from dataclasses import field

from prgui.core import study
from prgui.core.analysis import Analysis, Entry
from prgui.core.calibration.summary import Calibration, calibration, has_calibration
from prgui.core.decisions.resampling import Outlook, has_outlook, outlook
from prgui.core.duels import Duel, Pair, duels
from prgui.core.frozen import frozen
from prgui.core.pages import paged
from prgui.core.progress import Progress, silent
from prgui.core.slices import Breakdown, breakdown, can_slice, slicing
from prgui.core.uncertainty.comparison import Comparisons, Contestant, compare
from prgui.core.uncertainty.sampling import Sampling


@frozen()
class Findings:
    """`slices` and `outlooks` are by entry id, for the entries that have them.

    `calibrated` are the ids of those that have a `calibration_of`, which is left until it is shown.
    `pages` names what was asked for in `core.pages`. Only entries with a page have outlooks.
    """

    comparisons: Comparisons
    slices: dict[int, Breakdown]
    outlooks: dict[int, Outlook | None]
    duels: dict[Pair, Duel] = field(default_factory=dict)
    calibrated: tuple[int, ...] = ()
    results: tuple[study.Result, ...] = ()
    pages: tuple[str, ...] = ()


def contestants(analysis: Analysis) -> tuple[Contestant, ...]:
    """The shown models that can be tested, best first."""
    found = []
    for standing in analysis.ranking():
        entries = sorted(standing.occurring, key=lambda entry: entry.class_name or "")
        if entries and all(entry.curve.has_both_classes for entry in entries):
            classes = tuple(entry.predictions for entry in entries)
            sampling = Sampling.of(entries[0].curve, analysis.assumptions)
            found.append(Contestant(standing.model, classes, sampling))
    return tuple(found)


def slices_of(analysis: Analysis, entry: Entry, progress: Progress = silent) -> Breakdown:
    sliced = slicing(entry.predictions, analysis.every, progress)
    return breakdown(sliced, analysis.point(entry), progress)


def calibration_of(analysis: Analysis, entry: Entry) -> Calibration | None:
    return calibration(entry.curve, Sampling.of(entry.curve, analysis.assumptions))


def calibrated(analysis: Analysis, entries: Iterable[Entry]) -> tuple[int, ...]:
    return tuple(
        entry.id
        for entry in entries
        if has_calibration(entry.curve, Sampling.of(entry.curve, analysis.assumptions))
    )


def find(
    analysis: Analysis, resample: bool, progress: Progress = silent, pages: tuple[str, ...] = ()
) -> Findings:
    """`resample` is for a document, which alone shows outlooks and the table for a paper."""
    tabled = resample and study.choices(analysis).reported
    shown = analysis.shown()
    tuned = filter(analysis.is_tuned, paged(analysis, pages) if resample else ())
    return Findings(
        compare(contestants(analysis), progress),
        {e.id: slices_of(analysis, e, progress) for e in shown if can_slice(e.predictions.rows)},
        {
            entry.id: outlook(
                entry.curve,
                analysis.goal_of(entry).on(entry.predictions),
                analysis.assumptions,
                progress,
            )
            for entry in tuned
            if has_outlook(analysis.goal_of(entry)) and not analysis.point(entry).shortfall
        },
        duels(analysis, progress),
        calibrated(analysis, shown),
        results=study.results(analysis, progress) if tabled else (),
        pages=pages,
    )
