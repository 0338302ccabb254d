"""What the models of one file share: the rows' places in it, and their columns that have roles."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from prgui.core.arrays import Floats, Ids, Ints
from prgui.core.data.boxes import Boxes
from prgui.core.data.ids import numbered
from prgui.core.frozen import frozen
from prgui.core.memo import memo


@frozen(eq=False)
class RowColumn:
    """A value for each row. Where the role keeps names, row i holds `names[values[i]]`.

    Times are seconds since 1970 on the rows' own clock. Bands have the role "group".
    """

    role: str
    title: str
    values: NDArray[Any]
    names: tuple[str, ...] = ()


@frozen(eq=False)
class Rows:
    """In a `counted` table, a weight is the number of real rows that a row stands for."""

    numbers: range | Ints
    columns: tuple[RowColumn, ...] = ()
    counted: bool = False
    boxes: Boxes | None = None

    def column(self, role: str) -> RowColumn | None:
        return next((column for column in self.columns if column.role == role), None)

    @property
    def weights(self) -> Floats | None:
        return None if (column := self.column("weight")) is None else column.values

    @property
    def ids(self) -> Ids | None:
        return None if (column := self.column("id")) is None else column.values

    @memo
    def clusters(self) -> Ints | None:
        """Each row's cluster, numbered from 0 with no gap; None if the rows are independent."""
        column = self.column("cluster")
        return None if column is None else numbered(column.values)

    def numbers_of(self, index: Ints) -> Ints:
        if isinstance(self.numbers, range):
            return index + self.numbers.start
        return self.numbers[index]

    def subset(self, index: Ints) -> "Rows":
        columns = (replace(column, values=column.values[index]) for column in self.columns)
        boxes = self.boxes and self.boxes.subset(index)
        return Rows(self.numbers_of(index), tuple(columns), self.counted, boxes)

    @memo
    def id_order(self) -> Ints | None:
        """The order that sorts the ids; None unless every row has one of its own."""
        if self.ids is None:
            return None
        order = self.ids.argsort(kind="stable")
        ranked = self.ids[order]
        return None if (ranked[1:] == ranked[:-1]).any() else order

    @memo
    def has_telling_ids(self) -> bool:
        """Whether the ids say more than the row's position does."""
        if self.ids is None or self.id_order() is None:
            return False
        counts_up = self.ids.dtype.kind == "i" and (np.diff(self.ids) == 1).all()
        return not (counts_up and self.ids[0] in (0, 1))
