"""The rows behind a number: those in a cell of the matrix, or where two models disagree."""

import numpy as np

from prgui.core.arrays import Bools, Floats, Ints
from prgui.core.curves.counts import CELLS
from prgui.core.data.pairing import alignment
from prgui.core.data.predictions import EVERY_ROW, Predictions
from prgui.core.frozen import frozen

REVIEWED = ("rp", "rn")
"""The positives and the negatives in a review band. They are taken out of "fn" and "tn"."""
EVERY_CELL = (*CELLS, *REVIEWED)


@frozen()
class Decisions:
    """A model at a threshold: a yes or no for every row. `review` is a second, looser line."""

    predictions: Predictions
    threshold: float | None
    review: float | None = None

    def right(self) -> Bools:
        right: Bools = self.predictions.flagged(self.threshold) == self.predictions.labels
        return right

    def cells(self, rows: slice | Ints = EVERY_ROW) -> Ints:
        """Each row's cell of the matrix, as an index into `EVERY_CELL`."""
        negative, unflagged = (
            ~self.predictions.labels[rows],
            ~self.predictions.flagged(self.threshold, rows),
        )
        cells = 2 * negative.view(np.int8) + unflagged.view(np.int8)
        if self.review is not None:
            reviewed = unflagged & self.predictions.flagged(self.review, rows)
            cells[reviewed] = len(CELLS) + negative[reviewed]
        return cells

    def actions(self, rows: Ints) -> Ints:
        """0 for each row to block, 1 to review, and 2 to pass."""
        return np.array([0, 2, 0, 2, 1, 1])[self.cells(rows)]

    def weight_of(self, rows: Bools) -> float:
        weights = self.predictions.rows.weights
        return float(np.count_nonzero(rows) if weights is None else weights[rows].sum())


def right_as_aligned(own: Decisions, rival: Decisions) -> Bools:
    """Whether `rival` is right on each row of `own`. Their rows must be paired."""
    partner = alignment(own.predictions, rival.predictions)
    return rival.right() if partner is None else rival.right()[partner]


def disagreement(a: Decisions, b: Decisions) -> tuple[float, float]:
    """How many rows only `a` gets right, and how many only `b` does."""
    right_a, right_b = a.right(), right_as_aligned(a, b)
    return a.weight_of(right_a & ~right_b), a.weight_of(right_b & ~right_a)


@frozen()
class Selection:
    """The rows of some cells of the matrix; given a `rival`, those that it decides otherwise.

    `CELLS` stands for every row, those in review too.
    """

    decisions: Decisions
    cells: tuple[str, ...]
    rival: Decisions | None = None

    def rows(self, among: Bools | None = None) -> Ints:
        """Indexes into the predictions, the most confident decisions first."""
        own = self.decisions
        cells = EVERY_CELL if self.cells == CELLS else self.cells
        if own.predictions.source.detection:  # A false detection that is dropped is no outcome.
            cells = tuple(cell for cell in cells if cell != "tn")
        wanted = np.array([cell in cells for cell in EVERY_CELL])[own.cells()]
        if self.rival is not None:
            wanted &= own.right() != right_as_aligned(own, self.rival)
        index = np.flatnonzero(wanted if among is None else wanted & among)
        return index[np.argsort(-self._confidence(index))]

    def _confidence(self, index: Ints) -> Floats:
        """How far each score lies from the threshold. Within one cell, the score itself."""
        predictions, threshold = self.decisions.predictions, self.decisions.threshold
        levels = predictions.curve().turn(predictions.scores[index])
        if set(self.cells) <= set(REVIEWED):
            return levels
        if threshold is None or {"tp", "fp"}.isdisjoint(self.cells):
            return -levels
        if {"fn", "tn"}.isdisjoint(self.cells):
            return levels
        with np.errstate(invalid="ignore", over="ignore"):
            return np.abs(predictions.scores[index] - threshold)
