"""The one way to open files: a `Request` is read into a `Delivery`, which joins an `Analysis`.

The command line and the API stop at the first file that is refused. The window reads on, asks its
questions, and adds the answers to the delivery.
"""

from collections.abc import Callable, Sequence
from dataclasses import field, replace
from functools import partial

from prgui import following, saved
from prgui.atomic import Stamp, stamp_of
from prgui.bundled import DEMO, SAMPLES
from prgui.content.messages import Audience, say
from prgui.content.notices import notices
from prgui.content.report import requirable
from prgui.core import edits, parallel
from prgui.core.analysis import Analysis
from prgui.core.data import sharing
from prgui.core.data.options import Options
from prgui.core.data.predictions import Predictions
from prgui.core.data.sharing import File
from prgui.core.data.source import NONE_HELD, Held, Origin, Source
from prgui.core.decisions.prices import amount_sums
from prgui.core.duels import decisions
from prgui.core.errors import Question, Refusal, blaming, decoding
from prgui.core.frozen import frozen
from prgui.core.memo import memo
from prgui.core.messages import Cure, Message
from prgui.core.progress import Progress, awaited, silent
from prgui.core.uncertainty.intervals import ap_interval, roc_auc_interval
from prgui.core.uncertainty.proportions import metric_interval
from prgui.core.uncertainty.sampling import Sampling
from prgui.settings import Settings

PASTED = "prgui-pasted-"
"""Starts the name of the temporary folder in which the window keeps pasted tables."""
SORTING = Message("sorting")


@frozen()
class Request:
    """Files of predictions, and at most one saved analysis for them to be added to.

    Or they are opened `like` a saved one, which is not read again if it is given as `like_open`.
    """

    paths: tuple[str, ...] = ()
    options: Options = Options()
    settings: Settings = Settings()
    held: Held = field(default_factory=dict, compare=False, kw_only=True)
    like: str | None = None
    like_open: Analysis | None = None

    @property
    def follows(self) -> bool:
        return self.like is not None or self.like_open is not None

    @property
    def saved_path(self) -> str | None:
        return next(filter(saved.is_saved, self.paths), None)

    @property
    def unchanged_saved(self) -> str | None:
        """The saved analysis that this request gives exactly, if it is no more than that."""
        return self.saved_path if len(self.paths) == 1 and self.settings == Settings() else None


@frozen()
class Delivery:
    """What came of a request. `base` is its saved analysis; `refused` has the files that failed."""

    request: Request
    base: Analysis | None = None
    files: tuple[File, ...] = ()
    validation: Analysis | None = None
    refused: tuple[tuple[str, Refusal], ...] = ()
    stamp: Stamp | None = None
    """The version of the saved file that `base` came from."""

    def having(self, file: File) -> "Delivery":
        return replace(self, files=(*self.files, file))

    def into(self, analysis: Analysis) -> Analysis:
        return self.apply_settings(self.add_files(analysis))

    def add_files(self, analysis: Analysis) -> Analysis:
        return edits.add(analysis, self._in_step()) if self.files else analysis

    def apply_settings(self, analysis: Analysis) -> Analysis:
        settings = self.request.settings
        return analysis if settings == Settings() else settings.apply(analysis, self.validation)

    @memo
    def _in_step(self) -> list[File]:
        return sharing.in_step(self.files)


def read(request: Request, progress: Progress = silent, go_on: bool = False) -> Delivery:
    """With `go_on`, a file of predictions that is refused does not stop the others."""
    requirable.check(request.settings.requirements or ())
    request = _with_truth(request)
    if request.follows:
        return Delivery(request, _read_like(request, progress))
    if request.settings.tune_on and request.options.tune_where:
        raise Refusal("two_ways_to_tune")
    stamp = stamp_of(request.saved_path) if request.saved_path else None
    delivery = Delivery(request, _read_base(request, progress), stamp=stamp)
    for path in request.paths:
        try:
            if path != request.saved_path:
                delivery = delivery.having(read_file(path, request.options, progress, request.held))
        except Refusal as refusal:
            if not go_on:
                raise
            delivery = replace(delivery, refused=(*delivery.refused, (path, refusal)))
    return replace(delivery, validation=_read_validation(request, progress))


def open_files(request: Request, progress: Progress = silent) -> Analysis:
    """A request as an analysis of its own."""
    if not request.paths:
        raise Refusal("no_file_named")
    delivery = read(request, progress)
    return delivery.into(delivery.base or Analysis())


def read_file(
    path: str, options: Options, progress: Progress = silent, held: Held = NONE_HELD
) -> File:
    """The models in a file of predictions. The samples know their own positive class, or truth."""
    from prgui.loading.load import load

    sample = next((sample for sample in SAMPLES if sample.path == path), None)
    if sample and not (options.positive or options.label):
        own = sample.options
        options = replace(options, positive=own.positive, labels=options.labels or own.labels)
    origin: Origin = "demo" if sample is DEMO else "pasted" if PASTED in path else "file"
    return _sorted(load(path, options, progress, origin, held), progress)


def read_again(source: Source, progress: Progress = silent) -> File:
    """The source's models from its files as they are now. Nothing is guessed."""
    from prgui.loading.load import replay

    return _sorted(replay(source, progress), progress)


def reload(analysis: Analysis, sources: Sequence[Source], progress: Progress) -> dict[Source, File]:
    """The same models from the files as they are now, each pointing the way that it did.

    Files that were cut down to the rows that they share are read again together.
    """
    narrowed = list(filter(sharing.was_narrowed, analysis.sources()))
    peers = [s for s in analysis.sources() if s.reading.drop_missing and s.path] if narrowed else []
    fresh = {
        source: edits.as_turned(analysis, source, read_again(source, progress))
        for source in dict.fromkeys([*peers, *sources])
    }
    return {**fresh, **dict(zip(peers, sharing.in_step([fresh[s] for s in peers]), strict=True))}


def amend(
    analysis: Analysis, change: Callable[[Options], Options], progress: Progress
) -> dict[Source, File]:
    """The files read as before, but for a `change` to the options that spell out each reading.

    A file that lacks a column which the change names stays as it is, unless they all do.
    """
    fresh, lacking = {}, []
    for source in analysis.sources():
        try:
            if source.path is None:
                raise Refusal("no_file_behind", name=source.name)
            models = read_file(source.path, change(source.spelt_out()), progress)
            fresh[source] = edits.as_turned(analysis, source, models)
        except Refusal as refusal:
            if refusal.message.code not in ("no_such_column", "no_file_behind"):
                raise
            lacking.append(refusal)
    if lacking and not fresh:
        raise lacking[0]
    return dict(zip(fresh, sharing.in_step(list(fresh.values())), strict=True))


def warm(analysis: Analysis, progress: Progress) -> Analysis:
    """Work out now, away from the window's thread, what showing `analysis` will need."""

    def work() -> None:
        for entry in analysis.entries:
            sampling = Sampling.of(entry.curve, analysis.assumptions)
            ap_interval(entry.curve, sampling)
            roc_auc_interval(entry.curve, sampling)
            analysis.point(entry)
            # The first interval on clustered rows prepares those at every threshold.
            metric_interval(entry.curve, None, "recall", sampling)
            for positive in (True, False) if entry.curve.amounts else ():
                amount_sums(entry.curve, positive)
        notices(analysis)
        for decision in decisions(analysis):
            metric_interval(decision.curve, None, "recall", Sampling.of(decision.curve))

    awaited(work, partial(progress, SORTING))
    progress(SORTING, 1)
    return analysis


def _with_truth(request: Request) -> Request:
    """Where detections and their truth are given side by side, the truth is the labels."""
    if len(request.paths) < 2 or request.options.labels:
        return request
    from prgui.loading.boxes.kinds import truth_among

    truth = truth_among([path for path in request.paths if path not in request.held])
    paths = tuple(path for path in request.paths if path != truth)
    return replace(request, paths=paths, options=replace(request.options, labels=truth))


def _read_base(request: Request, progress: Progress) -> Analysis | None:
    paths = list(filter(saved.is_saved, request.paths))
    if not paths:
        return None
    with blaming(paths[-1]):
        if len(paths) > 1:
            raise Refusal("two_saved")
        if (
            len(request.paths) == 1
            and not request.settings.tune_on
            and request.options != Options()
        ):
            raise Refusal("saved_is_read")
    return _read_saved(paths[0], progress)


def _read_like(request: Request, progress: Progress) -> Analysis:
    following.check(request.options)
    if request.settings.tune_on:
        raise Refusal("like_is_read", Cure("tune_on", request.settings.tune_on))
    if request.saved_path:
        with blaming(request.saved_path):
            raise Refusal("like_needs_predictions")
    pattern = request.like_open
    if pattern is None:
        with blaming(path := str(request.like)):
            if not saved.is_saved(path):
                raise Refusal("like_needs_saved")
            pattern = _read_saved(path, progress)
    return following.follow(
        pattern, request.like, request.paths, request.options, progress, request.held
    )


def _read_saved(path: str, progress: Progress) -> Analysis:
    from prgui.saved import reader

    with blaming(path), decoding():
        analysis = reader.read(path, progress)
        # A message that has no words is damage, and should show now.
        for source in {entry.predictions.source for entry in analysis.entries}:
            for message in source.messages():
                say(message, Audience.TERMINAL)
    return analysis


def _read_validation(request: Request, progress: Progress) -> Analysis | None:
    path = request.settings.tune_on
    if not path:
        return None
    if saved.is_saved(path):
        return _read_saved(path, progress)
    return edits.add(Analysis(), [_read_tuning_file(path, request.options, progress, request.held)])


def _read_tuning_file(path: str, options: Options, progress: Progress, held: Held) -> File:
    """Its own labels come first. A file of labels is the test rows', unless its ids say not."""
    try:
        return read_file(path, replace(options, labels=None), progress, held)
    except Question:
        if not options.labels:
            raise
    validation = read_file(path, options, progress, held)
    if (labels := validation[0].source.reading.label_file) and not labels.id:
        with blaming(path):
            raise Refusal("tuning_lacks_labels", labels=labels.path)
    return validation


def _sorted(models: File, progress: Progress) -> File:
    """Several models are about to be ranked. A lone one is sorted when a number is first wanted."""
    for start in range(0, len(models), parallel.THREADS) if len(models) > 1 else ():
        progress(SORTING, start / len(models))
        some = models[start : start + parallel.THREADS]
        parallel.side_by_side(Predictions.curve, some, sum(len(own.labels) for own in some))
    return models
