"""Labels and scores in file order: what loading produces and everything else starts from."""

import hashlib
from dataclasses import dataclass, replace

import numpy as np

from prgui.core.arrays import Bools, Floats, Ids, Ints
from prgui.core.curves.curve import Curve
from prgui.core.data.reading import Score, Source
from prgui.core.memo import memo

EVERY_ROW = slice(None)


@dataclass(frozen=True, eq=False)
class Groups:
    """Row i belongs to `names[codes[i]]`."""

    codes: Ints
    names: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Rows:
    """What the models of one file share. `numbers` are the rows' places in that file.

    In a `counted` table, a weight is the number of real rows that a row stands for.
    """

    numbers: range | Ints
    weights: Floats | None = None
    counted: bool = False
    ids: Ids | None = None
    groups: Groups | None = None

    def numbers_of(self, index: Ints) -> Ints:
        if isinstance(self.numbers, range):
            return index + self.numbers.start
        return self.numbers[index]

    def subset(self, index: Ints) -> "Rows":
        return Rows(
            self.numbers_of(index),
            None if self.weights is None else self.weights[index],
            self.counted,
            None if self.ids is None else self.ids[index],
            self.groups and Groups(self.groups.codes[index], self.groups.names),
        )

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


@dataclass(frozen=True, eq=False)
class Predictions:
    """One model's scores for one class. `name` tells it from the other models of its file."""

    name: str
    labels: Bools
    scores: Floats
    rows: Rows
    score: Score
    negative: str
    source: Source

    @property
    def positive(self) -> str:
        return self.score.positive

    @memo
    def curve(self) -> Curve:
        rows = self.rows
        return Curve.of(
            self.labels, self.scores, rows.weights, low=self.score.low, counted=rows.counted
        )

    @memo
    def holds_probabilities(self) -> bool:
        """As the curve would say, but without sorting. Predicted classes are none."""
        turned_or_hard = self.score.low or self.score.hard
        return not turned_or_hard and bool(self.scores.min() >= 0 and self.scores.max() <= 1)

    def flipped(self) -> "Predictions":
        """The same scores, read in the other direction."""
        return replace(self, score=replace(self.score, low=not self.score.low))

    def flagged(self, threshold: float | None, rows: slice | Ints = EVERY_ROW) -> Bools:
        scores = self.scores[rows]
        if threshold is None:
            return np.zeros(len(scores), bool)
        return scores <= threshold if self.score.low else scores >= threshold

    @memo
    def fingerprint(self, by_id: bool) -> bytes | None:
        """Equal for predictions on the same rows: in the same order, or in any order `by_id`."""
        parts: list[Ids | None] = [self.labels, self.rows.weights]
        if by_id:
            order = self.rows.id_order()
            if order is None:
                return None
            parts = [None if part is None else part[order] for part in (*parts, self.rows.ids)]
        digest = hashlib.sha256()
        for part in parts:
            if part is not None:
                digest.update(np.ascontiguousarray(part).view(np.uint8).data)
        return digest.digest()
