"""A model's predictions, split by the values of a column."""

from collections.abc import Iterator

import numpy as np

from prgui.core import parallel
from prgui.core.curves.curve import Curve
from prgui.core.data.predictions import Predictions
from prgui.core.data.rows import RowColumn
from prgui.core.frozen import frozen
from prgui.core.messages import Message
from prgui.core.progress import Progress, silent

FEW_POSITIVES = 10


@frozen(eq=False)
class Slice:
    """The rows at which `column` holds `code`: a group, or a period."""

    column: RowColumn
    code: int
    curve: Curve

    @property
    def name(self) -> str:
        return self.column.names[self.code]

    @property
    def is_period(self) -> bool:
        return self.column.role == "time"

    @property
    def caveat(self) -> str | None:
        """Why its figures say little. The values are public, in the JSON."""
        if not self.curve.has_both_classes:
            return "one_class"
        return "small" if self.curve.size[1] < FEW_POSITIVES else None


def split(
    predictions: Predictions, column: RowColumn, progress: Progress = silent
) -> Iterator[Slice]:
    """A slice for each of the column's names that has rows, in their order."""
    codes = column.values.astype(np.uint16, copy=False)  # numpy sorts these in linear time.
    order, ends = codes.argsort(kind="stable"), np.bincount(codes).cumsum()
    parts = [(code, index) for code, index in enumerate(np.split(order, ends[:-1])) if len(index)]

    for (code, _), curve in parallel.ahead(lambda part: predictions.curve_of(part[1]), parts):
        progress(Message("splitting_by_group"), ends[code] / len(order))
        yield Slice(column, code, curve)
