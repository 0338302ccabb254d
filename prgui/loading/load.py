"""One file's way from disk to `Predictions`."""

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event

from prgui.core.arrays import Ints
from prgui.core.data.predictions import Predictions, Rows
from prgui.core.data.reading import Form, Options, Origin, Reading, Remark, Source
from prgui.core.errors import Doubt, InputError, blaming, decoding
from prgui.core.progress import Advance, Cancelled, Progress, awaited, result_of, silent
from prgui.loading import formats, meaning
from prgui.loading.assemble import Assembly
from prgui.loading.frame import Frame, Needs, match_rows, read_frame, refuse_duplicates
from prgui.loading.guess import Guess
from prgui.loading.guess_labels import to_paste
from prgui.loading.table import Table


def open_guess(path: str, options: Options, progress: Progress) -> Guess:
    """Open the file, and any file of labels. Of several sheets, take the one that can be read."""
    labels: Table | None = None
    if options.labels:
        with blaming(options.labels):
            sheets = formats.open_tables(options.labels, Form(), progress)
            if len(sheets) != 1:
                raise InputError("a workbook of labels must have exactly one sheet with rows.")
            labels = sheets[0]
    with blaming(path):
        tables = formats.open_tables(path, Form(options.sheet), progress)
        guesses = [Guess.of(table, labels, options) for table in tables]
        if len(guesses) > 1:
            merits = [_merit(guess) for guess in guesses]
            guesses = [g for g, merit in zip(guesses, merits, strict=True) if merit == max(merits)]
        if len(guesses) > 1:
            names = [str(guess.columns[0].table.form.sheet) for guess in guesses]
            raise Doubt(
                "it has several sheets.", f"Say which: {to_paste('--sheet', names)}.", "sheet"
            )
    return guesses[0]


def _merit(guess: Guess) -> int:
    """2 for a sheet that reads without doubt, 1 for one that at least has labels."""
    try:
        guess.reading()
    except InputError:
        return int(bool(guess.labels))
    return 2


def load(
    path: str, options: Options, progress: Progress = silent, origin: Origin = "file"
) -> list[Predictions]:
    """The models in one file. Raises `InputError`, naming the file."""
    checking = partial(progress, f"Checking {Path(path).name}")
    with _digests(path, options.labels) as digests:
        assembly, source = _read_rows(path, options, progress)
        with blaming(path), decoding():
            own, of_labels = (result_of(d, checking) if d else None for d in digests)
    with blaming(path):
        return assembly.predictions(
            replace(source, origin=origin, path=path, digest=own, labels_digest=of_labels)
        )


@contextmanager
def _digests(*paths: str | None) -> Iterator[list[Future[str] | None]]:
    """Hash files on another thread, which stops when the block is left."""
    left = Event()

    def until_left(task: object, fraction: float) -> None:
        if left.is_set():
            raise Cancelled

    with ThreadPoolExecutor(1) as pool:
        try:
            yield [
                pool.submit(formats.digest, path, until_left) if path else None for path in paths
            ]
        finally:
            left.set()


def _read_rows(path: str, options: Options, progress: Progress) -> tuple[Assembly, Source]:
    """Guess how to read the file, then read and check all of it."""
    name = Path(path).name or path
    both_counts = len(options.counts) == 2 and all(options.counts)
    if options.counts and (not both_counts or options.labels or options.weight or options.label):
        raise Doubt(
            "A counts table has a column for each class, and no label or weight.",
            "Give --counts POS NEG without --label, --labels or --weight.",
            "counts",
        )
    guess = open_guess(path, options, progress)
    with blaming(path):
        return _assemble(name, guess, guess.reading(), partial(progress, f"Matching {name}"))


def _assemble(
    name: str, guess: Guess, reading: Reading, matching: Advance
) -> tuple[Assembly, Source]:
    options, table = guess.options, guess.columns[0].table
    frame = read_frame(name, guess.columns, _share(reading, guess, of_labels=False))
    models = meaning.model_rows(frame, reading)
    if reading.id and (options.id or reading.labels_id):
        for rows in models.values() or [None]:
            awaited(partial(refuse_duplicates, frame, reading.id, rows), matching)
    remarks: list[Remark] = []
    if reading.counts:
        assembly = Assembly.of_counts(frame, reading, _rows(frame, reading))
    elif options.labels:
        assembly, remarks = _joined(frame, models, guess, reading, matching)
    else:
        truths, remarks = meaning.truths(frame, reading, options)
        assembly = Assembly.of(frame, _rows(frame, reading), truths, models)
    if reading.weight and assembly.rows.weights is not None:
        assembly.leave_out(assembly.rows.weights == 0, "of weight 0")
    assembly.leave_out_missing(options.drop_missing)
    commas = any(column.mark == "," and column.name in frame.numbers for column in guess.columns)
    source = Source(
        name, reading, 0, options=options, unit=table.unit,
        notes=tuple(note.code for note in table.notes) + ("decimal commas",) * commas,
        remarks=(*guess.remarks(reading), *remarks),
    )  # fmt: skip
    return assembly, source


def _share(reading: Reading, guess: Guess, of_labels: bool) -> Needs:
    """The columns to read from the file of scores, or from the file of labels."""
    own = {column.name for column in guess.columns}
    weight, group = (
        [name] if name and (name in own) != of_labels else []
        for name in (reading.weight, reading.group)
    )
    if of_labels:
        return Needs(weight, reading.labels, (), group, reading.labels_id)
    numbers = [name for s in reading.scores if not s.hard for name in (s.column, s.minus) if name]
    return Needs(
        [*numbers, *reading.counts, *weight],
        () if guess.options.labels else reading.labels,
        [name for s in reading.scores for name in (s.hard and s.column, s.predicted) if name],
        [*reading.model, *group],
        reading.id,
    )


def _rows(frame: Frame, reading: Reading) -> Rows:
    return Rows(
        frame.rows.numbers,
        weights=meaning.weights_of(frame, reading.weight)
        if reading.weight in frame.numbers
        else None,
        ids=frame.ids,
        groups=meaning.groups_of(frame.categories[reading.group])
        if reading.group in frame.categories
        else None,
    )


def _joined(
    frame: Frame, models: dict[str, Ints], guess: Guess, reading: Reading, matching: Advance
) -> tuple[Assembly, list[Remark]]:
    """Bring in the labels, and any weights and groups beside them, from their own file."""
    options, path = guess.options, str(guess.options.labels)
    with blaming(path):
        needs = _share(reading, guess, of_labels=True)
        labels = read_frame(Path(path).name, guess.labelled, needs)
        if reading.labels_id:
            awaited(partial(refuse_duplicates, labels, reading.labels_id), matching)
        truths, remarks = meaning.truths(labels, reading, options)
        described = _rows(labels, reading)
    match = awaited(partial(match_rows, frame, labels, options.drop_missing), matching)
    own, theirs = _rows(frame, reading), described.subset(match.index)
    weights = theirs.weights if own.weights is None else own.weights
    moved = {id(truth): truth.at(match) for truth in truths.values()}
    frame.labels = labels.labels
    assembly = Assembly.of(
        frame,
        replace(own, weights=weights, groups=own.groups or theirs.groups),
        {score: moved[id(truth)] for score, truth in truths.items()},
        models,
    )
    assembly.leave_out_unmatched(match, labels, truths[reading.scores[0]])
    return assembly, remarks
