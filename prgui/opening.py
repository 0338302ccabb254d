"""From files and options to an `Analysis`. The command line, the API and the window share this."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from prgui import saved
from prgui.bundled import DEMO, SAMPLES
from prgui.content.notices import notices
from prgui.core import edits, parallel
from prgui.core.analysis import Analysis
from prgui.core.curves.counts import Assumptions
from prgui.core.data.predictions import Predictions
from prgui.core.data.reading import Options, Origin, Source
from prgui.core.decisions.goal import Goal, number
from prgui.core.errors import Doubt, InputError
from prgui.core.progress import Progress, awaited, silent
from prgui.core.uncertainty.intervals import ap_interval, roc_auc_interval
from prgui.core.uncertainty.sampling import Sampling

PASTED = "prgui-pasted-"
"""Starts the name of the temporary folder in which the window keeps pasted tables."""


@dataclass(frozen=True)
class Settings:
    """What the user asked of the analysis. Whatever is None stays as it was.

    `thresholds` pairs a model's name, or None for all models, with its threshold.
    """

    pick: str | None = None
    guarantee: float | None = None
    thresholds: tuple[tuple[str | None, float], ...] = ()
    tune_on: str | None = None
    prevalence: float | None = None
    volume: float | None = None
    per: str = ""
    title: str | None = None
    notes: str | None = None

    def __post_init__(self) -> None:
        """Fail now, not after a long read."""
        if self.pick is not None:
            Goal.parse(self.pick, self.guarantee)
        Assumptions(self.prevalence, self.volume)
        for_all = any(name is None for name, _ in self.thresholds)
        if for_all and (self.pick or self.tune_on or self.guarantee):
            raise InputError(
                "--threshold sets every model's threshold, which leaves nothing for --pick, "
                "--guarantee or --tune-on. Leave one out, or give --threshold NAME=T."
            )

    def read_validation(self, options: Options, progress: Progress) -> list[Predictions]:
        """Its own labels come first. Those of --labels are the test rows', unless ids say not."""
        if not self.tune_on:
            return []
        try:
            return read_file(self.tune_on, replace(options, labels=None), progress)
        except Doubt:
            if not options.labels:
                raise
        validation = read_file(self.tune_on, options, progress)
        if validation[0].source.reading.labels_id is None:
            raise InputError(
                f"{self.tune_on}: it has no labels of its own, and no ids to find them by in "
                f"{options.labels}. Give it a label column."
            )
        return validation

    def apply(self, analysis: Analysis, validation: Sequence[Predictions] = ()) -> Analysis:
        if validation:
            analysis = edits.add_validation(analysis, validation)
        if self.pick is not None or self.guarantee is not None:
            goal = Goal.parse(
                str(analysis.goal) if self.pick is None else self.pick, self.guarantee
            )
            analysis = edits.set_goal(analysis, goal)
        for name, threshold in sorted(self.thresholds, key=lambda pair: pair[0] is not None):
            analysis = edits.set_thresholds(analysis, name, threshold)
        before = analysis.assumptions
        assumptions = Assumptions(
            self.prevalence or before.prevalence,
            self.volume or before.volume,
            self.per if self.volume else before.per,
        )
        return replace(
            edits.assume(analysis, assumptions),
            title=analysis.title if self.title is None else self.title,
            notes=analysis.notes if self.notes is None else self.notes,
        )


def volume_of(given: float | str | None) -> tuple[float | None, str]:
    """A volume such as 2000 or "2000/day", as its rows and its period."""
    rows, _, per = given.partition("/") if isinstance(given, str) else (given, "", "")
    return None if rows is None else number(rows, "--volume"), per.strip()


def read_file(path: str, options: Options, progress: Progress = silent) -> list[Predictions]:
    """The models in a file of predictions. The samples know their own positive class."""
    from prgui.loading.load import load

    sample = next((sample for sample in SAMPLES if sample.path == path), None)
    if sample and options.positive is None and not options.label:
        options = replace(options, positive=sample.positive)
    origin: Origin = "demo" if sample is DEMO else "pasted" if PASTED in path else "file"
    models = load(path, options, progress, origin)
    # Several models are about to be ranked. A lone one is sorted when a number is first asked for.
    for start in range(0, len(models), parallel.THREADS) if len(models) > 1 else ():
        progress(f"Sorting {models[0].source.name}", start / len(models))
        parallel.side_by_side(Predictions.curve, models[start : start + parallel.THREADS])
    return models


def read_warm(
    path: str, options: Options, beside: Analysis, progress: Progress
) -> list[Predictions]:
    """The same, ready to be shown at once `beside` the models of an analysis."""
    models = read_file(path, options, progress)
    warm(edits.add(beside, [models]), progress)
    return models


def reload(analysis: Analysis, source: Source, progress: Progress) -> list[Predictions]:
    """A file's models as they are on disk now, each pointing the way that it did."""
    fresh = edits.as_turned(analysis, source, read_file(str(source.path), source.options, progress))
    warm(edits.reread(analysis, source, fresh), progress)
    return fresh


def saved_among(paths: Sequence[str]) -> str | None:
    """The saved analysis that the other files are to be added to, if there is one."""
    found = [path for path in paths if saved.is_saved(path)]
    if len(found) > 1:
        raise InputError(f"{found[1]}: only one saved analysis can be open at a time.")
    return found[0] if found else None


def unchanged_saved(paths: Sequence[str], settings: Settings) -> str | None:
    """The saved analysis that opening `paths` gives exactly, if it is no more than that."""
    return saved_among(paths) if len(paths) == 1 and settings == Settings() else None


def open_files(
    paths: Sequence[str], options: Options, settings: Settings, progress: Progress = silent
) -> Analysis:
    if not paths:
        raise InputError("Name a file of predictions, or try --demo.")
    base = saved_among(paths)
    others = [path for path in paths if path != base]
    if not others and not settings.tune_on and options != Options():
        raise InputError(
            f"{base}: a saved analysis has been read already, so options such as --label and "
            "--score do not apply. Leave them out."
        )
    analysis = saved.read(base, progress) if base else Analysis()
    analysis = edits.add(analysis, [read_file(path, options, progress) for path in others])
    return settings.apply(analysis, settings.read_validation(options, progress))


def warm(analysis: Analysis, progress: Progress) -> Analysis:
    """Work out now, away from the window's thread, what showing `analysis` will need."""

    def work() -> None:
        for entry in analysis.entries:
            sampling = Sampling.of(entry.curve, analysis.assumptions)
            ap_interval(entry.curve, sampling)
            roc_auc_interval(entry.curve, sampling)
            analysis.point(entry)
        notices(analysis)

    awaited(work, partial(progress, "Sorting"))
    progress("Sorting", 1)
    return analysis
