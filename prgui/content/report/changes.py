"""What a report, and its JSON, say of the changes since a saved analysis."""

import math
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from prgui.content import changes
from prgui.content.language import _
from prgui.content.report.blocks import Block, Paragraph
from prgui.content.tables.changes import before_and_now
from prgui.core import drift
from prgui.core.analysis import Analysis, Entry
from prgui.core.curves.metrics import METRICS


def section(analysis: Analysis) -> Iterator[Block]:
    if headline := changes.headline(analysis):
        table = before_and_now(analysis)
        yield Paragraph(headline)
        yield table.only("", *(column.key for column in table.columns))
        yield Paragraph(_(changes.METHOD), "quiet")


def fields(analysis: Analysis, entry: Entry) -> dict[str, Any]:
    """A model's `before` and `changes`, if it has them."""
    if (saved := entry.before) is None:
        return {}
    before: dict[str, Any] = {
        "file": saved.file, "n": saved.size[0], "positives": saved.size[1],
        "assumed_prevalence": saved.prevalence, "threshold": saved.threshold,
        **{key: int(n) if float(n).is_integer() else n for key, n in asdict(saved.counts).items()},
    }  # fmt: skip
    for key, figure in saved.figures.items():
        before[key] = figure.value
        if key not in METRICS or METRICS[key].trials:
            before[f"{key}_ci"] = figure.interval
    before |= saved.money
    shifts = [
        asdict(shift) | {"beyond_chance": None if math.isnan(shift.p) else shift.is_clear}
        for shift in drift.shifts(analysis)[entry.id]
    ]
    return {"before": before, "changes": shifts}
