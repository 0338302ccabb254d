"""Reading a new file as a saved analysis read another: the same columns, in whatever form."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from prgui.core.carrying import UNLIKE
from prgui.core.data.bands import parse_bands
from prgui.core.data.conditions import Condition
from prgui.core.data.options import Options
from prgui.core.data.predictions import Predictions
from prgui.core.data.reading import Form, LabelFile, Reading, Score
from prgui.core.data.source import Held, Remark, Source
from prgui.core.errors import Refusal, blaming
from prgui.core.messages import Argument, Cure, Message
from prgui.core.progress import Progress
from prgui.loading import detect
from prgui.loading.build.scores import columns_for
from prgui.loading.detect.splits import names_parts
from prgui.loading.formats import open_tables
from prgui.loading.load import Opened, built, load
from prgui.loading.table import Table
from prgui.loading.table.columns import find


def load_alike(
    path: str, models: Sequence[Predictions], given: Options, progress: Progress, held: Held
) -> list[Predictions]:
    """The scores of `models`, which are of one source, from another file. No column is guessed."""
    detect.check(given)
    old = models[0].source
    if old.detection:
        return _detections(path, models, given, progress)
    new = _successor(old, path, [model.score for model in models], given)

    def attempt(source: Source) -> list[Predictions]:
        return built(path, given.labels, lambda: _open(source, old, progress, held), progress, held)

    try:
        return attempt(new)
    except Refusal as refusal:
        if refusal.message.code == "nothing_matches" and new.reading.where:
            cure = Cure("ignore", *dict.fromkeys(map(_column, new.reading.where)))
            with blaming(path):
                raise Refusal("saved_filter_empty", cure, conditions=new.reading.where) from refusal
        if refusal.message.code != "no_row_tunes":
            raise
    return attempt(_with(new, replace(new.reading, tune_where=())))


def _detections(
    path: str, models: Sequence[Predictions], given: Options, progress: Progress
) -> list[Predictions]:
    """At the same overlap. The truth is the one that is given now."""
    old = models[0].source
    options = replace(given, iou=old.options.iou, roles=old.options.roles)
    found = load(path, options, progress)
    before, now = ({own.positive for own in some} for some in (models, found))
    if before.isdisjoint(now):
        with blaming(path):
            raise Refusal("no_saved_class", classes=tuple(sorted(before)))
    if before == now:
        return found
    remark = Remark(UNLIKE, Message("classes_not_shared", classes=tuple(sorted(before ^ now))))
    source = replace(found[0].source, doubts=(remark,))
    return [replace(own, source=source) for own in found]


def _successor(old: Source, path: str, scores: Sequence[Score], given: Options) -> Source:
    """The old source at a new path, without the models that were removed, and as `given`."""
    used = {replace(score, low=False) for score in scores}
    reading = replace(
        old.reading,
        scores=tuple(score for score in old.reading.scores if replace(score, low=False) in used),
        where=given.where or old.reading.where,
        drop_missing=given.drop_missing or old.reading.drop_missing,
    )
    options = replace(old.options, labels=None, sheet=None)
    for option in given.given():
        options = options.having(option.option, given[option.option])
    new = Source(Path(path).name or path, reading, origin="file", path=path, options=options)
    ignored = tuple(name for name in _columns(reading) if find(given.ignore, name))
    if needed := tuple(name for name in ignored if name in _columns(_without(reading, ignored))):
        raise Refusal("saved_column_needed", columns=needed)
    remarks = [Message("saved_columns_ignored", columns=ignored)] * bool(ignored)
    return _with(new, _without(reading, ignored), *remarks)


def _with(source: Source, reading: Reading, *remarks: Message) -> Source:
    """With this reading, and with options that ask for nothing that it has lost."""
    held = {name for _, name in reading.roles}
    roles = (
        (role, text)
        for role, text in source.options.roles
        if find(held, parse_bands(text)[0] if role == "bands" else text)
    )
    options = replace(
        source.options, roles=tuple(roles), where=reading.where, tune_where=reading.tune_where
    )
    doubts = (*source.doubts, *(Remark(UNLIKE, remark) for remark in remarks))
    return replace(source, reading=reading, options=options, doubts=doubts)


def _column(condition: str) -> str:
    return Condition.parse(condition).column


def _columns(reading: Reading) -> list[str]:
    numbers, predicted = columns_for(reading)
    return list(dict.fromkeys([
        *reading.labels, *numbers, *predicted, *reading.counts, *reading.model,
        *(name for _, name in reading.roles), *map(_column, (*reading.where, *reading.tune_where)),
    ]))  # fmt: skip


def _without(reading: Reading, columns: Collection[str]) -> Reading:
    """Without the models, roles and conditions that use these columns; but never without all."""
    gone = {score.model for score in reading.scores if {score.column, score.other} & {*columns}}
    scores = tuple(score for score in reading.scores if score.model not in gone) or reading.scores
    return replace(
        reading,
        scores=scores,
        logits=tuple(own for own in reading.logits if any(s.column in own for s in scores)),
        roles=tuple(
            (role, name)
            for role, name in reading.roles
            if name not in columns or (role == "cluster" and reading.per_cluster)
        ),
        cuts=tuple(pair for pair in reading.cuts if pair[0] not in columns),
        where=tuple(text for text in reading.where if _column(text) not in columns),
        tune_where=tuple(text for text in reading.tune_where if _column(text) not in columns),
    )


def _open(source: Source, old: Source, progress: Progress, held: Held) -> Opened:
    reading, options, was = source.reading, source.options, old.reading.label_file
    order, wanted = options.date_order or reading.form.date_order, _columns(reading)
    table = _table(str(source.path), reading.form, options, wanted, progress, held).dated(order)
    labels, label_file = None, None
    if path := options.labels:
        form = was.form if was else Form()
        with blaming(path):
            labels = _table(
                path, form, replace(options, sheet=None), reading.labels, progress, held
            )
            labels = labels.dated(options.date_order or form.date_order or order)
            label_file = LabelFile(path, labels.form, _join(source, was, labels))
    source = replace(source, reading=replace(reading, form=table.form, label_file=label_file))
    present = tuple({**table.sample, **(labels.sample if labels else {})})
    source = _unsplit(source, present)
    _require(source.reading, old, present)
    return source, table, labels


def _table(
    path: str, saved: Form, options: Options, wanted: Sequence[str], progress: Progress, held: Held
) -> Table:
    """The sheet, or the form, that has the most of the wanted columns."""

    def fit(table: Table) -> int:
        return sum(bool(find(table.sample, name)) for name in wanted)

    tables = open_tables(path, Form(options.sheet, options.encoding), progress, held)
    if max(map(fit, tables)) == 0:
        with suppress(Refusal):
            again = replace(saved, sheet=options.sheet, encoding=options.encoding)
            tables = list(filter(fit, open_tables(path, again, progress, held))) or tables
    best = [table for table in tables if fit(table) == max(map(fit, tables))]
    # A workbook that gains a sheet a month still has the saved one, so that settles nothing.
    if len(best) > 1:
        raise Refusal("which_sheet", *(Cure("sheet", str(table.form.sheet)) for table in best))
    return best[0]


def _join(source: Source, was: LabelFile | None, labels: Table) -> tuple[str, ...]:
    """The columns that match the labels to the scores; none to match them by position."""
    way, own = source.options.join, source.reading.id
    if way == "position" or (was and not was.id and way != "id"):
        return ()
    for ids in (was.id if was else (), own):
        if ids and len(ids) == len(own) and all(find(labels.sample, name) for name in ids):
            return ids
    raise Refusal("labels_not_joined", Cure("join", "position"))


def _unsplit(source: Source, columns: Collection[str]) -> Source:
    """New rows need not say whether they are for training, validation or test."""
    reading = source.reading
    splits = [text for text in reading.where if names_parts(Condition.parse(text).values)]
    named = dict.fromkeys(map(_column, (*splits, *reading.tune_where)))
    if not (absent := tuple(name for name in named if not find(columns, name))):
        return source
    less = _without(reading, absent)
    # What is left of a split would set other rows aside.
    tuning = less.tune_where if less.tune_where == reading.tune_where else ()
    reading = replace(reading, where=less.where, tune_where=tuning)
    return _with(source, reading, Message("saved_split_absent", columns=absent))


def _require(reading: Reading, old: Source, present: tuple[str, ...]) -> None:
    lacking = tuple(name for name in _columns(reading) if not find(present, name))
    if not lacking:
        return
    was = old.reading.label_file
    if was and not reading.label_file and set(lacking) & set(reading.labels):
        raise Refusal("needs_new_labels", Cure("labels"), labels=Path(was.path).name)
    facts: dict[str, Argument] = {"lacking": lacking, "source": old.name, "columns": present}
    if set(lacking) & set(_columns(_without(reading, lacking))):
        raise Refusal("lacks_needed_column", n=len(lacking), **facts)
    raise Refusal("lacks_saved_column", Cure("ignore", *lacking), n=len(lacking), **facts)
