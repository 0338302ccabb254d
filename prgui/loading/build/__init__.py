"""From a `Table` and a `Reading` to `Predictions`. Nothing is guessed here.

Every row is checked, and each one that is left out is counted.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from prgui.core.arrays import Bools, Floats, Ints
from prgui.core.data.conditions import Condition
from prgui.core.data.per_cluster import per_cluster
from prgui.core.data.predictions import Predictions
from prgui.core.data.reading import Reading, Score
from prgui.core.data.roles import ROLES, having
from prgui.core.data.source import Remark, Source
from prgui.core.errors import Question, Refusal, blaming
from prgui.core.messages import Cure, Message
from prgui.core.progress import Advance, awaited
from prgui.loading.build import splitting, truth
from prgui.loading.build.dealing import Share, deal, model_rows, share_of
from prgui.loading.build.flags import with_flags
from prgui.loading.build.frame import Needs, read_frame
from prgui.loading.build.kept import DROP, Kept, joined, of_counts, refuse_repeated_ids
from prgui.loading.build.scores import Scorer, columns_for
from prgui.loading.build.spellings import remarks_on_groups, remarks_on_limits, spellings
from prgui.loading.table import Table
from prgui.loading.table.columns import decimal_marks, find, require

__all__ = ["build", "needs_of"]

NO_CLUSTER = (b"", b"NA", b"N/A", b"#N/A", b"<NA>", b"nan", b"NaN", b"null", b"NULL", b"None")


def needs_of(reading: Reading, table: Table) -> tuple[Needs, Needs]:
    """The columns to read from `table`, and those from the file of labels."""
    numbers, predicted = columns_for(reading)
    compared = {score.label for score in reading.scores if truth.is_numeric(score)}
    labels = [label for label in reading.labels if label not in compared]

    def roles(kept_as: str, here: bool) -> list[str]:
        named = (
            name
            for role, name in reading.roles
            if role != "id" and reading.kept_as(role, name) == kept_as
        )
        return [n for n in named if (not reading.label_file or bool(find(table.sample, n))) == here]

    own = Needs(
        [*numbers, *reading.counts, *roles("numbers", True)], predicted,
        [*reading.model, *roles("names", True)], reading.id,
        roles("times", True), roles("ids", True),
    )  # fmt: skip
    if reading.label_file is None:
        return replace(
            own, numbers=[*own.numbers, *compared], classes=[*labels, *predicted]
        ), Needs()
    numbers = [*compared, *roles("numbers", False)]
    return own, Needs(
        numbers,
        labels,
        roles("names", False),
        reading.label_file.id,
        roles("times", False),
        roles("ids", False),
    )


def build(
    source: Source, table: Table, labels: Table | None, matching: Advance
) -> list[Predictions]:
    """The models that the source's reading finds in its table, and in any table of `labels`."""
    way = source.reading.per_cluster
    if way and (source.reading.counts or not having(source.reading.roles, "cluster")):
        raise Question("no_clusters_to_judge", Cure("per_cluster"))
    kept = _read(source, table, labels, matching).filtered()
    reading = kept.reading
    if reading.id and (source.options["id"] or (reading.label_file and reading.label_file.id)):
        for rows in model_rows(kept).values() or [np.arange(len(kept.scores))]:
            if kept.scores.ids is not None:
                awaited(partial(refuse_repeated_ids, kept.scores, reading.id, rows), matching)
    kept = _checked(kept)
    for name in having(reading.roles, "weight"):
        kept = kept.without(kept.holding(name).numbers[name] == 0, Message("left_out_weightless"))
    kept, scores, lacking = _complete(with_flags(_placed(kept)))
    commas = any(decimal_marks(table).get(name) == "," for name in kept.scores.numbers)
    partly = (Remark("rows_dropped", _lack(share, rows)) for share, rows in lacking.items())
    source = replace(
        source,
        unit=table.unit,
        spellings=spellings(kept, table),
        notes=table.notes + (Message("note_decimal_commas"),) * commas + kept.notes,
        remarks=(
            *truth.remarks_on_classes(kept.labels, reading),
            *partly,
            *remarks_on_limits(kept.scores),
            *remarks_on_groups(kept),
        ),
    )

    def judged(models: list[Predictions]) -> list[Predictions]:
        return awaited(partial(per_cluster, models, way), matching) if way else models

    if not reading.tune_where:
        return judged(deal(kept, scores, lacking, source))

    def side(rows: Ints) -> list[Predictions]:
        own = {score: values[rows] for score, values in scores.items()}
        return judged(
            deal(kept.only(rows), own, {k: gone[rows] for k, gone in lacking.items()}, source)
        )

    return splitting.split(kept, splitting.tuning_rows(kept, table, labels), side)


def _read(source: Source, table: Table, labels: Table | None, matching: Advance) -> Kept:
    reading = source.reading
    for text in reading.where:
        require({**table.sample, **(labels.sample if labels else {})}, Condition.parse(text).column)
    needs = needs_of(reading, table)
    frame = read_frame(str(source.path), table, needs[0], reading)
    if reading.counts:
        return of_counts(frame, reading)
    if labels is None or reading.label_file is None:
        return Kept(reading, frame, frame)
    with blaming(reading.label_file.path):
        theirs = read_frame(reading.label_file.path, labels, needs[1], reading)
    return awaited(partial(joined, frame, theirs, reading), matching)


def _filled(kept: Kept, blank: Bools, column: str, fault: str, reason: str) -> Kept:
    """Without the rows in which `column` is `blank`, if they may be left out."""
    if blank.any() and not kept.reading.drop_missing:
        raise kept.holding(column).fault(blank, column, Message(fault, DROP))
    return kept.without(blank, Message(reason))


def _checked(kept: Kept) -> Kept:
    """The rows that have their amount. No number may be one that its role cannot take."""
    for name in having(kept.reading.roles, "amount"):
        blank = np.isnan(kept.holding(name).numbers[name])
        kept = _filled(kept, blank, name, "amount_missing", "left_out_without_amount")
    for role, name in kept.reading.roles:
        check, frame = ROLES[role].check, kept.holding(name)
        if check and (bad := check.fails(frame.numbers[name])).any():
            if not check.keeping:
                raise frame.fault(bad, name, check.rule, Refusal)
            cure = Cure("where", name + check.keeping)
            raise frame.fault(bad, name, Message("mend_or_leave_out", cure, rule=check.rule))
    return kept


def _placed(kept: Kept) -> Kept:
    """The rows that have their date and their cluster."""
    for name in having(kept.reading.roles, "time"):
        blank = np.isnan(kept.holding(name).times[name])
        kept = _filled(kept, blank, name, "time_missing", "left_out_undated")
    for name in having(kept.reading.roles, "cluster"):
        if (keys := kept.holding(name).keys[name]).dtype.kind == "S":
            kept = _filled(
                kept, np.isin(keys, NO_CLUSTER), name, "cluster_missing", "left_out_unclustered"
            )
    return kept


def _lack(share: Share, rows: Bools) -> Message:
    label, model = share
    if model:
        return Message("left_out_for_a_model", n=int(rows.sum()), model=model)
    return Message("left_out_for_a_label", n=int(rows.sum()), column=label)


def _complete(kept: Kept) -> tuple[Kept, dict[Score, Floats], dict[Share, Bools]]:
    """The rows that have a label and a score; the scores; and what lacks for some of them only.

    A row that one model lacks goes for all of them, unless partial rows are to be kept.
    """
    reading = kept.reading
    scorer = Scorer(kept.scores, kept.labels, reading)
    scores = {score: scorer.values(score) for score in reading.scores}
    lacking: dict[Share, Bools] = {}
    shares = dict.fromkeys(share_of(score, reading) for score in scores)

    def note(share: Share, rows: Bools, of_scores: bool, column: str, fault: Message) -> None:
        if not reading.drop_missing:
            raise (kept.scores if of_scores else kept.labels).fault(rows, column, fault)
        lacking[share] = lacking.get(share, rows) | rows

    for label in reading.labels:
        if (rows := truth.unlabelled(kept.labels, label)).any():
            for share in (share for share in shares if share[0] == label):
                note(share, rows, False, label, Message("label_missing", DROP))
    for score, values in scores.items():
        # The minimum is NaN if any value is, and is quicker to find than a mask.
        if np.isnan(values.min()):
            fault = Message("score_missing", DROP)
            note(share_of(score, reading), np.isnan(values), True, score.column, fault)
    if len(lacking) < len(shares):
        return kept, scores, lacking
    everywhere = np.logical_and.reduce(list(lacking.values()))
    if not everywhere.any():
        return kept, scores, lacking
    also = _twins(kept, everywhere) & ~everywhere
    kept = kept.without(everywhere, Message("left_out_incomplete"))
    return _complete(kept.without(also[~everywhere], Message("left_out_by_another_model")))


def _twins(kept: Kept, rows: Bools) -> Bools:
    """In a long table, the rows that the other models have for the same cases.

    Without ids they must go even if partial rows are kept, since only their places pair them.
    """
    parts, found = list(model_rows(kept).values()), np.zeros(len(rows), bool)
    if len(parts) > 1 and kept.scores.ids is not None:
        return (
            found if kept.reading.keep_partial else np.isin(kept.scores.ids, kept.scores.ids[rows])
        )
    if len(parts) > 1 and len(set(map(len, parts))) == 1 and kept.sizes is None:
        stacked = np.stack(parts)
        found[stacked[:, rows[stacked].any(axis=0)]] = True
    return found
