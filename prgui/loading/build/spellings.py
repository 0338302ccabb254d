"""Noting how the file writes what the reading has tidied."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np
import pyarrow as pa

from prgui.core.data.roles import having
from prgui.core.data.source import Remark
from prgui.core.data.spelling import Holding, Spelling
from prgui.core.messages import Message
from prgui.loading.build.collectors import Coded
from prgui.loading.build.dealing import model_rows
from prgui.loading.build.frame import Frame
from prgui.loading.build.kept import Kept
from prgui.loading.build.scores import columns_for, predicting
from prgui.loading.table import Table, cells, filters
from prgui.loading.table.bounds import Bound
from prgui.loading.table.columns import glance, require


def spellings(kept: Kept, table: Table) -> tuple[Spelling, ...]:
    """Those of the columns that give a score, or that say which rows it is for."""
    reading, frame = kept.reading, kept.scores
    meant: dict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)
    for score in reading.scores:
        if column := score.predicted:
            coded = frame.classes[column]
            own = predicting(score, coded, reading.exact_classes)
            meant[column][score.positive] = _texts(coded, own)
    models = model_rows(kept)
    for column in reading.model:
        coded, texts = frame.names[column], defaultdict[str, tuple[str, ...]](tuple)
        for text, name in coded.written.items():
            texts[name] += (text,)
        meant[column] |= {m: texts[coded.names[coded.codes[rows[0]]]] for m, rows in models.items()}
    for text in reading.where:
        for condition in filters.conditions_for(table, [text]):
            meant[condition.column][text] = filters.spelt(table, condition)

    def spelling(name: str) -> Spelling:
        own = require(table.sample, name)
        coded = frame.classes.get(name) or frame.names.get(name)
        seen = coded.written if coded else cells.as_text(glance(table.sample[own])).to_pylist()
        holds = _holding(chain(seen, *meant[name].values()))
        address, meanings = table.addresses.get(own, (own,)), tuple(meant[name].items())
        if name not in frame.bounded:
            return Spelling(name, address, holds, meanings)
        below, above = (_innermost(_bounds(frame, name), side) for side in (-1, 1))
        return Spelling(name, address, "text", meanings, below, above)

    return tuple(map(spelling, dict.fromkeys([*columns_for(reading)[0], *meant])))


def remarks_on_limits(frame: Frame) -> Iterator[Remark]:
    for name, bounded in frame.bounded.items():
        if n := int(bounded.rows.sum()):
            example = _bounds(frame, name)[0].written
            yield Remark("beyond_limit", Message("beyond_limit", n=n, column=name, example=example))


def remarks_on_groups(kept: Kept) -> Iterator[Remark]:
    """Letter case may tell two groups apart, or be a slip, so neither is assumed in silence."""
    for column in having(kept.reading.roles, "group"):
        coded, alike = kept.holding(column).names.get(column), defaultdict(list)
        for name in coded.names if coded else ():
            alike[unicodedata.normalize("NFKC", name).casefold()].append(name)
        if twins := next((names for names in alike.values() if len(names) > 1), None):
            yield Remark("groups_alike", Message("groups_alike", column=column, names=tuple(twins)))


def _bounds(frame: Frame, name: str) -> list[Bound]:
    """Those of the rows that count."""
    bounded = frame.bounded[name]
    held = set(np.unique(frame.numbers[name][bounded.rows]).tolist())
    return [bound for bound in bounded.bounds if bound.stand_in in held]


def _innermost(bounds: Iterable[Bound], side: int) -> tuple[str, float] | None:
    found = ((bound.written, bound.stand_in) for bound in bounds if bound.side == side)
    return min(found, key=lambda pair: side * pair[1], default=None)


def _texts(coded: Coded, names: Iterable[str]) -> tuple[str, ...]:
    wanted = set(names)
    return tuple(text for text, name in coded.written.items() if name in wanted)


def _holding(written: Iterable[str]) -> Holding:
    texts = {text.strip().lower() for text in written} - set(cells.MISSING)
    if texts and texts <= {"true", "false"}:
        return "truths"
    try:
        pa.array(list(texts), pa.string()).cast(pa.float64())
    except pa.ArrowInvalid:
        return "text"
    return "numbers"
