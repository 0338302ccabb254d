"""The picture that a row is of, and what a threshold makes of the boxes on it."""

from collections.abc import Iterable

import numpy as np

from prgui.core.arrays import Ids, Ints
from prgui.core.curves.curve import UNFOUND
from prgui.core.data import ids
from prgui.core.data.predictions import Predictions
from prgui.core.data.rows import Rows
from prgui.core.decisions.selection import EVERY_CELL, Decisions
from prgui.core.frozen import frozen

SUFFIXES = (".jpg", ".jpeg", ".png", ".bmp", ".webp", ".tif", ".tiff", ".gif")
EXAMPLES = 20
OTHER_CLASS = "other"
Box = tuple[float, ...]


@frozen()
class BoxOutcome:
    """A box in its `cell` of the matrix, or an object of an `OTHER_CLASS`, which has a `name`.

    An object that was caught is drawn as it was detected, and `actual` is where it truly is.
    """

    cell: str
    box: Box
    score: float | None = None
    actual: Box | None = None
    selected: bool = False
    name: str = ""


def picture_names(rows: Rows) -> Ids | None:
    """Each row's picture: that of its box, or its id if that is the name of a picture's file."""
    for column in filter(None, map(rows.column, ("id", "cluster"))):
        if rows.boxes or ids.shown(column.values[0]).lower().endswith(SUFFIXES):
            return column.values
    return None


def example_names(rows: Rows) -> list[str]:
    """A few, by which their folder can be known."""
    names = picture_names(rows)
    return [] if names is None else [*map(ids.shown, names[:: len(names) // EXAMPLES + 1])]


def outcomes(decisions: Decisions, row: int) -> list[BoxOutcome]:
    """The boxes on the row's picture. Of false detections that are dropped, only the row's own."""
    own = decisions.predictions
    names, boxes = picture_names(own.rows), own.rows.boxes
    if names is None or boxes is None:
        return []
    index, found = np.flatnonzero(names == names[row]), []
    for place, number in zip(index.tolist(), decisions.cells(index).tolist(), strict=True):
        cell, score = EVERY_CELL[number], float(own.scores[place])
        detected, actual = (tuple(b[place].tolist()) for b in (boxes.detected, boxes.actual))
        if cell != "tn" or place == row:
            found.append(BoxOutcome(
                cell, actual if cell == "fn" else detected, None if score == UNFOUND else score,
                actual if cell in ("tp", "rp") else None, selected=place == row,
            ))  # fmt: skip
    return found


def other_objects(classes: Iterable[Predictions], picture: object) -> list[BoxOutcome]:
    """Those of other classes on the picture, which often explain a false alarm."""
    found = []
    for own in classes:
        if own.rows.boxes:
            index: Ints = np.flatnonzero(own.labels & (picture_names(own.rows) == picture))
            boxes = own.rows.boxes.actual[index].tolist()
            found += [BoxOutcome(OTHER_CLASS, tuple(box), name=own.positive) for box in boxes]
    return found


def overhang(found: Iterable[BoxOutcome], width: float, height: float) -> bool:
    """Whether an object's middle lies off a picture of this size, which is then not its own."""
    objects = (each.actual or each.box for each in found if each.cell not in ("fp", "tn", "rn"))
    return any(x + w / 2 > width or y + h / 2 > height for x, y, w, h in objects)
