"""Whether two models were scored on the same rows, and which row goes with which."""

from typing import Literal

import numpy as np

from prgui.core.arrays import Ints
from prgui.core.data.predictions import Predictions

Pairing = Literal["id", "position", "picture"]


def pairing(a: Predictions, b: Predictions) -> Pairing | None:
    """How the rows of `a` and `b` are matched; None when they are not known to be the same."""
    return None if is_uncertain(a, b) else _apparent(a, b)


def is_uncertain(a: Predictions, b: Predictions) -> bool:
    """Whether their labels run alike only because each was sorted, and no ids tell more."""
    if a.rows is b.rows or not (a.is_sorted_by_label() and b.is_sorted_by_label()):
        return False
    if a.rows.ids is None or b.rows.ids is None:
        return bool(_apparent(a, b))
    # Ids that only count the rows may have been given after the sorting.
    renumbered = (not p.rows.has_telling_ids() and p.is_sorted_by_score() for p in (a, b))
    return any(renumbered) and bool(_apparent(a, b))


def share_a_truth(a: Predictions, b: Predictions) -> bool:
    """Whether they are detectors on the same pictures. Their rows differ, so only those pair."""
    detectors = a.source.detection and b.source.detection
    return bool(detectors) and a.source.labels_digest == b.source.labels_digest


def are_of_one_table(a: Predictions, b: Predictions) -> bool:
    """Whether they are columns of one file, so that a row's number tells which case it is."""
    reading = a.source.reading
    return a.source == b.source and not (reading.model or reading.per_cluster)


def _apparent(a: Predictions, b: Predictions) -> Pairing | None:
    if a.rows is b.rows and a.labels is b.labels:
        return "position" if a.rows.ids is None else "id"
    if a.source.detection or b.source.detection:
        return None
    if len(a.labels) != len(b.labels) or (
        a.rows is not b.rows and (a.rows.counted or b.rows.counted)
    ):
        return None
    # Each may lack other rows, and their labels still run alike.
    partial = a.source.reading.keep_partial and a.source == b.source
    if partial and are_of_one_table(a, b) and not np.array_equal(a.rows.numbers, b.rows.numbers):
        return None
    if a.rows.ids is not None and b.rows.ids is not None:
        if a.fingerprint(True) is not None and a.fingerprint(True) == b.fingerprint(True):
            return "id"
        if (partial and not are_of_one_table(a, b)) or (
            a.rows.has_telling_ids() and b.rows.has_telling_ids()
        ):
            return None
    return "position" if a.fingerprint(False) == b.fingerprint(False) else None


def alignment(a: Predictions, b: Predictions) -> Ints | None:
    """For each row of `a`, the index of its partner in `b`; None when that is the same index."""
    if a.rows is b.rows or pairing(a, b) != "id":
        return None
    order_a, order_b = a.rows.id_order(), b.rows.id_order()
    assert order_a is not None and order_b is not None
    partner = np.empty_like(order_b)
    partner[order_a] = order_b
    return partner
