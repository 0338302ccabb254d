"""Bringing files that are opened together onto the same ids, so that their models can be paired."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from prgui.core.arrays import Bools, Ids
from prgui.core.data import ids
from prgui.core.data.pairing import pairing
from prgui.core.data.predictions import Predictions
from prgui.core.data.rows import Rows
from prgui.core.data.source import Omission, Source
from prgui.core.messages import Message

File = Sequence[Predictions]
NOT_SHARED = Message("left_out_by_another_file")


def in_step(files: Sequence[File]) -> list[File]:
    """The files with their ids spelt as the first spells them, where they match one for one.

    Those that drop partial rows keep just the ids that they all have. A file that shares no more
    than half its ids with the first is of other cases, and stays as it is.
    """
    result = list(files)
    places = [n for n, file in enumerate(files) if len(files) > 1 and _has_own_ids(file)]
    if all(pairing(files[places[0]][0], files[n][0]) == "id" for n in places[1:]):
        return result
    first = _ids(files[places[0]])
    matches = {n: ids.match(_ids(files[n]), first) for n in places}
    matches = {
        n: m for n, m in matches.items() if 2 * m.found.sum() > min(len(m.found), len(first))
    }
    readings = (files[n][0].source.reading for n in matches)
    may_drop = all(r.drop_missing and not r.keep_partial for r in readings)
    if not may_drop:
        matches = {n: m for n, m in matches.items() if m.found.sum() == len(m.found) == len(first)}
    holders = sum(np.bincount(m.index[m.found], minlength=len(first)) for m in matches.values())
    everywhere = np.equal(holders, len(matches))
    for n, match in matches.items() if everywhere.any() else ():
        kept = match.found & everywhere[match.index]
        if match.loose or not kept.all() or _ids(files[n]).dtype.kind != first.dtype.kind:
            result[n] = _narrowed(files[n], kept, first[match.index[kept]], match.loose)
    return result


def was_narrowed(source: Source) -> bool:
    return any(omission.reason == NOT_SHARED for omission in source.omissions)


def _has_own_ids(file: File) -> bool:
    return len({predictions.rows for predictions in file}) == 1 and file[0].rows.has_telling_ids()


def _ids(file: File) -> Ids:
    assert file[0].rows.ids is not None
    return file[0].rows.ids


def _narrowed(file: File, kept: Bools, spelt: Ids, loose: bool) -> File:
    index, source = np.flatnonzero(kept), file[0].source
    rows = file[0].rows.subset(index)
    rows = Rows(
        rows.numbers, tuple(replace(c, values=spelt) if c.role == "id" else c for c in rows.columns)
    )
    gone = Omission(NOT_SHARED, len(kept) - len(index), int(file[0].labels[~kept].sum()))
    source = replace(
        source,
        rows=len(index) + source.tuning_rows,
        omissions=source.omissions + (gone,) * bool(gone.rows),
        notes=source.notes + (Message("note_loose_ids"),) * loose,
    )
    labels = {id(own.labels): own.labels[index] for own in file}
    return [
        replace(
            own, labels=labels[id(own.labels)], scores=own.scores[index], rows=rows, source=source
        )
        for own in file
    ]
