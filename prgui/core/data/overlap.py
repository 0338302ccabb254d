"""The rows that two models share, where each was allowed to keep rows that the other lacks."""

from dataclasses import replace

import numpy as np

from prgui.core.arrays import Ids, Ints
from prgui.core.data import ids
from prgui.core.data.pairing import Pairing, are_of_one_table, pairing
from prgui.core.data.predictions import Predictions
from prgui.core.memo import memo


def overlapping(a: Predictions, b: Predictions) -> Pairing | None:
    """How their shared rows are matched, if they are on the same cases but for some."""
    allowed = a.source.reading.keep_partial and b.source.reading.keep_partial
    if not allowed or pairing(a, b):
        return None
    if are_of_one_table(a, b):
        alike = (a.score.label, a.positive) == (b.score.label, b.positive)
        return ("position" if a.rows.ids is None else "id") if alike else None
    return "id" if _share_ids(a, b) else None


def on_shared_rows(a: Predictions, b: Predictions) -> tuple[Predictions, Predictions] | None:
    """Two models that are `overlapping`, cut to their shared rows in one order; None if none."""
    ours, theirs = _by_place(a, b) if are_of_one_table(a, b) else _by_id(a, b)
    return (_only(a, ours), _only(b, theirs)) if len(ours) else None


@memo
def _share_ids(a: Predictions, b: Predictions) -> bool:
    """Ids that only count the rows, or that match too seldom, are of other cases."""
    if a.rows.id_order() is None or b.rows.id_order() is None:
        return False
    ours, theirs = _by_id(a, b)
    telling = a.rows.has_telling_ids() or b.rows.has_telling_ids()
    most = 2 * len(ours) > min(len(a.labels), len(b.labels))
    if not len(ours) or not (a.source == b.source or (telling and most)):
        return False
    own, other = _only(a, ours), _only(b, theirs)
    return own.fingerprint(False) == other.fingerprint(False)


def _by_id(a: Predictions, b: Predictions) -> tuple[Ints, Ints]:
    assert a.rows.ids is not None and b.rows.ids is not None
    return _partners(a.rows.ids, b.rows.ids)


def _by_place(a: Predictions, b: Predictions) -> tuple[Ints, Ints]:
    """A line of a table of counts gives two rows, which their labels tell apart."""
    own, other = (2 * p.rows.numbers_of(np.arange(len(p.labels))) + p.labels for p in (a, b))
    return _partners(own, other)


def _partners(own: Ids, other: Ids) -> tuple[Ints, Ints]:
    match = ids.match(own, other)
    return np.flatnonzero(match.found), match.index[match.found]


def _only(model: Predictions, index: Ints) -> Predictions:
    labels, scores, rows = model.labels[index], model.scores[index], model.rows.subset(index)
    return replace(model, labels=labels, scores=scores, rows=rows, tuning=None)
