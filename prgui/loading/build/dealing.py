"""Dealing the rows that count out to the file's models."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from prgui.core.arrays import Bools, Floats, Ints
from prgui.core.data.bands import EMPTY, banded
from prgui.core.data.predictions import Predictions
from prgui.core.data.reading import Reading, Score
from prgui.core.data.roles import ROLES
from prgui.core.data.rows import RowColumn, Rows
from prgui.core.data.source import Source
from prgui.core.errors import Question, Refusal
from prgui.core.messages import Message
from prgui.loading.build.collectors import Coded
from prgui.loading.build.kept import Kept
from prgui.loading.build.truth import truth_of

Share = tuple[str, str]
"""A label, and a model if each keeps its own rows: the scores that count on the same rows."""


def share_of(score: Score, reading: Reading) -> Share:
    return score.label, score.model if reading.keep_partial else ""


def model_rows(kept: Kept) -> dict[str, Ints]:
    """The rows of each model of a long table, by the model's name."""
    columns = [kept.scores.names[name] for name in kept.reading.model]
    if not columns:
        return {}
    for name, coded in zip(kept.reading.model, columns, strict=True):
        if "" in coded.names:
            raise kept.scores.fault(coded.holds([""]), name, Message("model_missing"), Refusal)
    order = np.lexsort([coded.codes for coded in columns[::-1]])
    changes = np.logical_or.reduce([c.codes[order[1:]] != c.codes[order[:-1]] for c in columns])
    parts = np.split(order, np.flatnonzero(changes) + 1)
    return {" / ".join(c.names[c.codes[rows[0]]] for c in columns): rows for rows in parts}


def deal(
    kept: Kept, scores: dict[Score, Floats], lacking: dict[Share, Bools], source: Source
) -> list[Predictions]:
    """`lacking` has, for a label or a model among several, the rows that do not count for it."""
    reading, rows = kept.reading, _rows(kept)
    parts: dict[str, Ints | None] = {**model_rows(kept)} or {"": None}
    several = len({score.model for score in scores}) > 1

    def title(part: str, score: Score) -> str:
        lone = score.model if source.origin == "table" else source.stem
        return " / ".join(filter(None, [part, score.model if several else ""])) or lone

    source = replace(
        source,
        rows=len(kept.scores) if kept.sizes is None else int(kept.sizes.sum()),
        models=tuple(dict.fromkeys(title(part, score) for part in parts for score in scores)),
        omissions=kept.omissions,
    )
    firsts = {(score.label, score.positive): score for score in scores}
    truths = {task: truth_of(kept.labels, score, reading) for task, score in firsts.items()}
    made = []
    for part, index in parts.items():
        # Models that share their rows and labels share the arrays, which marks them as paired.
        indexes = {None: index} | {
            share: _less(index, gone, share) for share, gone in lacking.items()
        }
        subsets = {key: rows if own is None else rows.subset(own) for key, own in indexes.items()}
        labels: dict[tuple[object, ...], Bools] = {}
        for score, values in scores.items():
            task, share = (score.label, score.positive), share_of(score, reading)
            key = share if share in lacking else None
            own = slice(None) if indexes[key] is None else indexes[key]
            if (task, key) not in labels:
                labels[task, key] = truths[task].positive[own]
            made.append(Predictions(
                title(part, score), labels[task, key], values[own], subsets[key], score,
                truths[task].negative, source,
            ))  # fmt: skip
    return made


def _less(index: Ints | None, gone: Bools, share: Share) -> Ints:
    left = np.flatnonzero(~gone) if index is None else index[~gone[index]]
    if not len(left):
        label, model = share
        if model:
            raise Question("model_without_scores", model=model)
        raise Question("label_empty", column=label)
    return left


def _rows(kept: Kept) -> Rows:
    return Rows(kept.scores.rows.numbers, tuple(_columns(kept)), counted=kept.sizes is not None)


def _columns(kept: Kept) -> Iterator[RowColumn]:
    if kept.scores.ids is not None:
        yield RowColumn("id", ", ".join(kept.reading.id), kept.scores.ids)
    if kept.sizes is not None:
        yield RowColumn("weight", "", kept.sizes)
    cuts = dict(kept.reading.cuts)
    for role, name in kept.reading.roles:
        frame, kept_as = kept.holding(name), ROLES[role].kept_as
        if role in ("group", "bands") and name in cuts:
            yield RowColumn("group", name, *banded(frame.numbers[name], cuts[name]))
        elif kept_as == "numbers":
            yield RowColumn(role, name, frame.numbers[name])
        elif kept_as == "names":
            yield RowColumn(role, name, *_in_natural_order(frame.names[name]))
        elif kept_as == "times":
            yield RowColumn(role, name, frame.times[name].astype(np.int64))
        elif kept_as == "flags":
            yield RowColumn(role, name, kept.scores.flags[name])
        elif role != "id":
            yield RowColumn(role, name, frame.keys[name])


def _in_natural_order(coded: Coded) -> tuple[Ints, tuple[str, ...]]:
    """So that fold 10 follows fold 9."""

    def natural(code: int) -> list[str | int]:
        parts = re.split(r"([0-9]{1,18})", coded.names[code])
        return [int(part) if place % 2 else part for place, part in enumerate(parts)]

    order = sorted(range(len(coded.names)), key=natural)
    codes = np.argsort(order).astype(coded.codes.dtype)[coded.codes]
    return codes, tuple(coded.names[code] or EMPTY for code in order)
