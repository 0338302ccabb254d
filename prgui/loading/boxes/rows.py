"""From matches to rows: one for each detection, and one for each object that none found."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from prgui.core.arrays import Floats, Ints
from prgui.core.curves.curve import UNFOUND
from prgui.core.data.boxes import PICTURE, SIZE, Boxes, size_bands
from prgui.core.data.rows import RowColumn, Rows
from prgui.loading.boxes.drawn import Drawn, Truth
from prgui.loading.boxes.overlaps import IGNORED


def rows_by_class(
    truth: Truth, found: Drawn, scores: Floats, matches: Ints, by_size: bool
) -> Iterator[tuple[str, Rows, Ints, Floats]]:
    """For each class that has objects: its name, its rows, and their objects and scores.

    A row's number is that of its detection in the file, and 0 for an object that was missed.
    """
    objects, wanted = truth.objects, ~(truth.crowds | truth.difficult)
    missed = np.setdiff1d(np.flatnonzero(wanted), matches)
    kept, absent = np.flatnonzero(matches != IGNORED), np.zeros((len(missed), 4))
    classes = np.append(found.classes[kept], objects.classes[missed])
    pictures = np.append(found.pictures[kept], objects.pictures[missed])
    taken = np.append(matches[kept], missed)
    levels = np.append(scores[kept], np.full(len(missed), UNFOUND))
    numbers = np.append(kept + 1, np.zeros(len(missed), int))
    boxes = Boxes(
        np.vstack([found.boxes[kept], absent]),
        np.where(taken[:, None] >= 0, objects.boxes[taken], 0),
    )
    names = np.array([name.encode() for name in truth.pictures])
    order, titles = classes.argsort(kind="stable"), _titles(truth)
    parts = np.split(order, np.bincount(classes).cumsum())
    for place in np.unique(objects.classes[wanted]):
        index = parts[place]
        own, columns = boxes.subset(index), [RowColumn("cluster", PICTURE, names[pictures[index]])]
        if by_size:
            bands = size_bands(own, taken[index] >= 0, truth.sizes is not None)
            columns.append(RowColumn("group", SIZE, *bands))
        rows = Rows(numbers[index], tuple(columns), boxes=own)
        yield titles[place], rows, taken[index], levels[index]


def _titles(truth: Truth) -> list[str]:
    """Two classes of one name are told apart by their ids."""
    uses = Counter(truth.classes.values())
    return [name if uses[name] == 1 else f"{name} ({id})" for id, name in truth.classes.items()]
