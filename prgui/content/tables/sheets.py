"""Tables of raw values, for CSV files and workbooks."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from prgui.content import assuming
from prgui.core.analysis import Entry
from prgui.core.arrays import Floats
from prgui.core.curves.counts import Assumptions
from prgui.core.curves.curve import Curve
from prgui.core.curves.metrics import METRICS
from prgui.core.frozen import frozen

Fields = dict[str, Any]
Value = str | float | bool | None
ROWS_AT_A_TIME = 2000
SWEPT = ("precision", "recall", "f1", "specificity", "mcc", "accuracy")


@frozen()
class Sheet:
    """`rows` can be run through once, and is `length` long."""

    header: Sequence[str]
    rows: Iterator[Sequence[Value]]
    length: int


def of_records(records: Sequence[Fields]) -> Sheet:
    """JSON records as a flat table: an interval becomes two columns."""
    flat = [_flat(record) for record in records]
    header = list(dict.fromkeys(key for record in flat for key in record))
    return Sheet(header, ([record.get(key) for key in header] for record in flat), len(flat))


def _flat(record: Fields) -> Fields:
    flat: Fields = {}
    for key, value in record.items():
        if key.endswith("_ci"):
            flat[f"{key}_low"], flat[f"{key}_high"] = value or (None, None)
        elif isinstance(value, dict):
            flat |= _flat({f"{key}_{inner}": item for inner, item in value.items()})
        elif not isinstance(value, list):
            flat[key] = value
    return flat


def of_slices(models: Sequence[Fields], *kinds: str) -> Sheet:
    """The models' "groups" or "periods", or both."""
    return of_records([
        {key: model[key] for key in ("name", "class") if key in model}
        | part
        | {"differs": " ".join(part["differs"] or ())}
        for model in models
        for kind in kinds
        for part in model.get(kind, ())
    ])  # fmt: skip


def every_threshold(curve: Curve, assumptions: Assumptions) -> dict[str, Floats]:
    """Strictest first. As in a point, the counts are real and precision is at any assumed share."""
    levels = curve.all_levels()
    counts = curve.counts_along(levels)
    scaled = counts.scaled(*curve.factors(assumptions)) if assumptions.prevalence else counts
    columns = {
        "threshold": curve.turn(levels),
        **{key: getattr(counts, key) for key in ("tp", "fp", "fn", "tn")},
        "precision": METRICS["precision"].compute(scaled),
        **{key: METRICS[key].compute(counts) for key in ("recall", "fpr")},
    }
    return {key: np.ascontiguousarray(column, float) for key, column in columns.items()}


def of_changes(models: Sequence[Fields]) -> Sheet:
    return of_records([
        {key: model[key] for key in ("name", "class") if key in model} | change
        for model in models
        for change in model.get("changes", ())
    ])  # fmt: skip


def of_thresholds(entry: Entry, assumptions: Assumptions, levels: Floats) -> Sheet:
    """The counts and the main metrics at each of `levels`."""
    curve, mark = entry.curve, assuming.mark(assumptions)
    factors = curve.factors(assumptions)
    assumed = {key: bool(mark) and not METRICS[key].within_class for key in SWEPT}

    def rows() -> Iterator[Sequence[Value]]:
        for start in range(0, len(levels), ROWS_AT_A_TIME):
            part = levels[start : start + ROWS_AT_A_TIME]
            counts = curve.counts_along(part)
            scaled = counts.scaled(*factors)
            metrics = [METRICS[key].compute(scaled if assumed[key] else counts) for key in SWEPT]
            columns = [curve.turn(part), counts.tp, counts.fp, counts.fn, counts.tn, *metrics]
            yield from np.column_stack(columns).tolist()

    names = [f"assumed_{key}" if assumed[key] else key for key in SWEPT]
    return Sheet(["threshold", "tp", "fp", "fn", "tn", *names], rows(), len(levels))
