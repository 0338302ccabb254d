"""The rows that count, and the tally of those that are left out."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

import numpy as np

from prgui.core.arrays import Bools, Floats, Ints
from prgui.core.data import ids
from prgui.core.data.reading import Reading
from prgui.core.data.roles import impossible_weights
from prgui.core.data.source import Omission
from prgui.core.errors import Question, Refusal
from prgui.core.frozen import frozen
from prgui.core.messages import Cure, Message
from prgui.loading.build.collectors import Coded
from prgui.loading.build.frame import Frame
from prgui.loading.build.truth import truth_of

DROP = Cure("drop_missing")


@frozen()
class Kept:
    """`scores` and `labels` are one frame, or two whose rows go together.

    In a table of counts, `sizes` has the number of real rows that each stands for.
    """

    reading: Reading
    scores: Frame
    labels: Frame
    sizes: Floats | None = None
    omissions: tuple[Omission, ...] = ()
    notes: tuple[Message, ...] = ()

    def holding(self, column: str) -> Frame:
        own = self.scores
        return own if column in {*own.numbers, *own.names, *own.times, *own.keys} else self.labels

    def without(self, rows: Bools, reason: Message | None) -> "Kept":
        """With no `reason`, these stand for no real row: the empty cells of a counts table."""
        if not rows.any():
            return self
        if rows.all():
            raise Question("no_row_left", reason=reason or Message("left_out_weightless"))
        noted = self.noting(self.labels, rows, reason) if reason else self
        return noted.only(np.flatnonzero(~rows))

    def only(self, index: Ints) -> "Kept":
        scores = self.scores[index]
        return replace(
            self,
            scores=scores,
            labels=scores if self.labels is self.scores else self.labels[index],
            sizes=None if self.sizes is None else self.sizes[index],
        )

    def noting(self, labels: Frame | None, rows: Bools, reason: Message) -> "Kept":
        """With these rows in the tally. Without `labels`, none of them is known to be positive."""
        if not rows.any():
            return self
        positive = (
            labels is not None and truth_of(labels, self.reading.scores[0], self.reading).positive
        )
        sizes = rows if self.sizes is None else self.sizes
        count, positives = (int(sizes[part].sum()) for part in (rows, rows & positive))
        return replace(self, omissions=(*self.omissions, Omission(reason, count, positives)))

    def filtered(self) -> "Kept":
        masks = [frame.wanted for frame in (self.scores, self.labels) if frame.wanted is not None]
        if not masks:
            return self
        wanted = np.logical_and.reduce(masks)
        if not wanted.any():
            raise Question("nothing_matches", conditions=self.reading.where)
        return self.without(~wanted, Message("left_out_filtered", conditions=self.reading.where))


def of_counts(frame: Frame, reading: Reading) -> Kept:
    """Each line of a counts table becomes two rows: its positives, and its negatives."""
    for name in reading.counts:
        counts = frame.numbers[name]
        bad = impossible_weights(counts) | (counts != counts.round()) | (counts > 2**53)
        if (bad := bad if frame.wanted is None else bad & frame.wanted).any():
            raise frame.fault(bad, name, Message("impossible_count"), Refusal)
    sizes = np.nan_to_num(np.concatenate([frame.numbers[name] for name in reading.counts]))
    label = Coded(np.repeat(np.arange(2), len(frame)), ["positive", "negative"])
    twice = frame[np.tile(np.arange(len(frame)), 2)]
    twice = replace(twice, classes={reading.counts[0]: label}, ids=None)
    return Kept(reading, twice, twice, sizes).without(sizes == 0, None)


def joined(scores: Frame, labels: Frame, reading: Reading) -> Kept:
    """Join on the ids if both files have them, else by position."""
    kept, names = Kept(reading, scores, labels), [PurePath(f.file).name for f in (scores, labels)]
    if scores.ids is None or labels.ids is None:
        if len(scores) != len(labels):
            raise Refusal("lengths_differ", n=len(scores), labels=names[1], theirs=len(labels))
        return kept
    assert reading.label_file
    wanted = [np.ones(len(f), bool) if f.wanted is None else f.wanted for f in (scores, labels)]
    for frame, rows, id in zip(
        (scores, labels), wanted, (reading.id, reading.label_file.id), strict=True
    ):
        if (blank := _blank(frame) & rows).any() and not reading.drop_missing:
            raise frame.fault(blank, id[0], Message("id_missing", DROP))
    refuse_repeated_ids(labels, reading.label_file.id, np.flatnonzero(wanted[1]))
    # Of two rows of labels with one id, the wanted one is found first.
    order = np.argsort(~wanted[1], kind="stable")
    match = ids.match(scores.ids, labels.ids[order])
    index, found = order[match.index], match.found & ~_blank(scores)
    unscored = wanted[1].copy()
    unscored[index[found]] = False
    for frame, lone, (own, other) in (
        (scores, ~found & wanted[0], names),
        (labels, unscored, names[::-1]),
    ):
        if lone.any() and not (reading.drop_missing and found.any()):
            assert frame.ids is not None
            # One id typed for another shows as both.
            if not reading.model:
                refuse_repeated_ids(scores, reading.id, np.flatnonzero(wanted[0]))
            raise Question(
                *(("ids_unmatched", DROP) if found.any() else ("ids_all_unmatched",)),
                n=int(lone.sum()), own=own, other=other, place=frame.place(int(lone.argmax())),
                ids=tuple(map(ids.shown, frame.ids[lone][:3])),
            )  # fmt: skip
    kept = kept.noting(None, ~found, Message("left_out_unlabelled", file=names[1]))
    kept = kept.noting(labels, unscored, Message("left_out_unscored", file=names[1]))
    return replace(
        kept,
        scores=scores if found.all() else scores[np.flatnonzero(found)],
        labels=labels[index[found]],
        notes=(Message("note_loose_ids"),) * match.loose,
    )


def _blank(frame: Frame) -> Bools:
    assert frame.ids is not None
    return frame.ids == b"" if frame.ids.dtype.kind == "S" else np.zeros(len(frame), bool)


def refuse_repeated_ids(frame: Frame, columns: Sequence[str], rows: Ints) -> None:
    assert frame.ids is not None
    rows = rows[~_blank(frame)[rows]]
    if twice := ids.repeated(frame.ids[rows]):
        first, second = (int(rows[place]) for place in twice)
        fault = Message("id_twice", id=ids.shown(frame.ids[first]), place=frame.place(first))
        raise frame.fault(np.arange(len(frame)) == second, ", ".join(columns), fault)
