"""One file's way from disk to `Predictions`: by a guess, or by a reading that is known."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event

from prgui.core.data.options import Options
from prgui.core.data.predictions import Predictions
from prgui.core.data.reading import Form, Reading
from prgui.core.data.source import NONE_HELD, Held, Origin, Source
from prgui.core.errors import Question, Refusal, blaming, decoding
from prgui.core.messages import Cure, Message
from prgui.core.progress import Advance, Cancelled, Progress, awaited, result_of, silent
from prgui.loading import detect
from prgui.loading.boxes.kinds import kind_of
from prgui.loading.build import build, needs_of
from prgui.loading.formats import digest, open_tables
from prgui.loading.table import Table
from prgui.loading.table.columns import find

Opened = tuple[Source, Table, Table | None]


def load(
    path: str,
    options: Options,
    progress: Progress = silent,
    origin: Origin = "file",
    held: Held = NONE_HELD,
) -> list[Predictions]:
    """The models in a file, as the guess finds them. A `Refusal` names the file."""
    if options.iou or any(kind_of(p) for p in (path, options.labels) if p and p not in held):
        name = Path(path).absolute().name
        return _boxes(Source(name, Reading(), origin=origin, path=path, options=options), progress)

    def guess() -> Opened:
        profile, table, labels = open_profile(path, options, progress, held)
        reading, doubts = awaited(partial(detect.propose, profile), guessing(path, progress))
        source = Source(Path(path).name or path, reading, origin=origin, path=path, options=options)
        return replace(source, doubts=doubts), table, labels

    return built(path, options.labels, guess, progress, held)


def replay(source: Source, progress: Progress = silent) -> list[Predictions]:
    """The same models from the source's files as they are now, whatever their numbers."""
    if source.detection:
        return _boxes(source, progress)
    reading, path, encoding = source.reading, str(source.path), source.options.encoding

    def reopen() -> Opened:
        table = _reopen(
            path, reading.form, encoding, lambda t: needs_of(reading, t)[0].all(), progress
        )
        table = table.dated(reading.form.date_order)
        now, labels = replace(reading, form=table.form), None
        if file := reading.label_file:
            with blaming(file.path):
                needed = needs_of(reading, table)[1].all()
                labels = _reopen(file.path, file.form, encoding, lambda _: needed, progress)
            labels = labels.dated(file.form.date_order)
            now = replace(now, label_file=replace(file, form=labels.form))
        return replace(source, reading=now), table, labels

    return built(path, source.options.labels, reopen, progress)


def _boxes(source: Source, progress: Progress) -> list[Predictions]:
    from prgui.loading.boxes.detectors import read

    matching = partial(progress, Message("task_matching_boxes", file=source.name))
    make = partial(awaited, partial(read, source), matching)
    return _hashed(str(source.path), source.options.labels, make, progress)


def open_profile(
    path: str, options: Options, progress: Progress, held: Held = NONE_HELD
) -> tuple[detect.Profile, Table, Table | None]:
    """Open the file, and any file of labels. Of several sheets, take the one that can be read."""
    if path not in held and kind_of(path):
        raise Refusal("boxes_are_no_table")
    detect.check(options)
    labels = None
    if options.labels:
        with blaming(options.labels):
            labels, *more = open_tables(
                options.labels, Form(encoding=options.encoding), progress, held
            )
            if more:
                raise Refusal("labels_in_several_sheets")
        labels = labels.dated(options.date_order)
    tables = open_tables(path, Form(options.sheet, options.encoding), progress, held)
    tables = [table.dated(options.date_order) for table in tables]
    if len(tables) > 1:
        merits = [detect.merit(table, labels, options) for table in tables]
        tables = [
            table for table, merit in zip(tables, merits, strict=True) if merit == max(merits)
        ]
    if len(tables) > 1:
        raise Question("which_sheet", *(Cure("sheet", str(table.form.sheet)) for table in tables))
    return detect.profile_of(tables[0], labels, options), tables[0], labels


def guessing(path: str, progress: Progress) -> Advance:
    return partial(progress, Message("task_guessing", file=Path(path).name))


def _reopen(
    path: str,
    form: Form,
    encoding: str | None,
    needed: Callable[[Table], list[str]],
    progress: Progress,
) -> Table:
    """The table in its known form; or, once a spreadsheet has saved it anew, in its present one."""
    with suppress(Refusal):
        table = open_tables(path, replace(form, encoding=encoding), progress)[0]
        if all(find(table.sample, name) for name in needed(table)):
            return table
    tables = open_tables(path, Form(encoding=encoding), progress)
    if len(tables) > 1 or (form.sheet and tables[0].form.sheet):
        tables = open_tables(path, Form(form.sheet, encoding), progress)
    return tables[0]


def built(
    path: str,
    labels_path: str | None,
    open: Callable[[], Opened],
    progress: Progress,
    held: Held = NONE_HELD,
) -> list[Predictions]:
    """The models in the tables that `open` gives."""

    def make() -> list[Predictions]:
        source, table, labels = open()
        source = replace(source, origin="table") if path in held else source
        matching = partial(progress, Message("task_matching", file=Path(path).name))
        return build(source, table, labels, matching)

    return _hashed(path, labels_path, make, progress, held)


def _hashed(
    path: str,
    labels_path: str | None,
    make: Callable[[], list[Predictions]],
    progress: Progress,
    held: Held = NONE_HELD,
) -> list[Predictions]:
    """The files are hashed on another thread meanwhile, and must not change until that is done.

    What comes of a `held` table, be it only the labels, cannot be read again: it keeps no path.
    """
    paths = [each for each in (path, labels_path) if each and each not in held]
    name, over = Path(path).name, Event()

    def until_over(task: object, fraction: float) -> None:
        if over.is_set():
            raise Cancelled

    before = list(map(_stamp, paths))
    with blaming(path), ThreadPoolExecutor(1) as pool:
        try:
            hashing = {each: pool.submit(digest, each, until_over) for each in paths}
            models = make()
            with decoding():
                checking = partial(progress, Message("task_checking", file=name))
                digests = {each: result_of(future, checking) for each, future in hashing.items()}
        except Refusal:
            _refuse_if_changed(paths, before)
            raise
        finally:
            over.set()
    _refuse_if_changed(paths, before)
    source = replace(
        models[0].source, digest=digests.get(path), labels_digest=digests.get(labels_path or "")
    )
    if path in held or labels_path in held:
        source = replace(source, origin="table", path=None)
    return [replace(model, source=source) for model in models]


def _stamp(path: str) -> object:
    with suppress(OSError, ValueError):
        files = sorted(Path(path).rglob("*")) if Path(path).is_dir() else [Path(path)]
        return [(s.st_ino, s.st_size, s.st_mtime_ns) for s in map(Path.stat, files)]
    return None


def _refuse_if_changed(paths: list[str], before: list[object]) -> None:
    for path, stamp in zip(paths, before, strict=True):
        if _stamp(path) != stamp:
            with blaming(path):
                raise Refusal("changed_while_read")
