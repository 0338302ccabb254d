"""Labels and scores in file order: what loading produces and everything else starts from."""

import hashlib
from dataclasses import replace

import numpy as np

from prgui.core.arrays import Bools, Floats, Ids, Ints
from prgui.core.curves.amounts import Amounts
from prgui.core.curves.curve import Curve
from prgui.core.data.reading import Score
from prgui.core.data.rows import Rows
from prgui.core.data.source import Source
from prgui.core.errors import Refusal
from prgui.core.frozen import frozen
from prgui.core.memo import memo

EVERY_ROW = slice(None)
SHORTEST_BLOCK = 5
"""Fewer rows may stand together, or in order, by chance."""


@frozen(eq=False)
class Predictions:
    """One model's scores for one class. `name` tells it from the other models of its file.

    `tuning` is the same model on the rows that were set aside to pick its threshold.
    """

    name: str
    labels: Bools
    scores: Floats
    rows: Rows
    score: Score
    negative: str
    source: Source
    tuning: "Predictions | None" = None

    @property
    def positive(self) -> str:
        return self.score.positive

    @memo
    def curve(self) -> Curve:
        curve, rows = self.curve_of(EVERY_ROW), self.rows
        if (column := rows.column("amount")) is None:
            return curve
        amounts = Amounts(
            self.labels, self.scores, self.score.low, column.values, rows.weights, rows.counted,
            rows.clusters(),
        )  # fmt: skip
        return replace(curve, amounts=amounts)

    def curve_of(self, index: slice | Ints | Bools) -> Curve:
        """The curve of some rows, at least one, with their weights and clusters."""
        weights, clusters = self.rows.weights, self.rows.clusters()
        return Curve.of(
            self.labels[index],
            self.scores[index],
            None if weights is None else weights[index],
            low=self.score.low,
            counted=self.rows.counted,
            clusters=None if clusters is None else clusters[index],
            merged=self.source.reading.per_cluster is not None,
            pictures=detection.pictures if (detection := self.source.detection) else None,
        )

    @memo
    def holds_probabilities(self) -> bool:
        """As the curve would say, but without sorting. Predicted classes are none."""
        if self.source.detection:
            return self.curve().holds_probabilities
        turned_or_hard = self.score.low or self.score.derivation == "hard"
        return not turned_or_hard and bool(self.scores.min() >= 0 and self.scores.max() <= 1)

    @memo
    def is_sorted_by_label(self) -> bool:
        """Whether the rows stand class by class, so that their order could be anyone's."""
        changes = np.flatnonzero(self.labels[1:] != self.labels[:-1])
        block = len(changes) == 2 and changes[1] - changes[0] >= SHORTEST_BLOCK
        return len(changes) == 1 or bool(block)

    @memo
    def is_sorted_by_score(self) -> bool:
        """Whether the positives' scores only rise, or only fall."""
        scores = self.scores[self.labels]
        rises, falls = (scores[1:] > scores[:-1]).sum(), (scores[1:] < scores[:-1]).sum()
        return bool(min(rises, falls) == 0 and max(rises, falls) >= SHORTEST_BLOCK)

    def flipped(self) -> "Predictions":
        """The same scores, read in the other direction."""
        if self.source.detection:
            raise Refusal("detector_not_turned")
        score = replace(self.score, low=not self.score.low)
        return replace(self, score=score, tuning=self.tuning and self.tuning.flipped())

    def flagged(self, threshold: float | None, rows: slice | Ints = EVERY_ROW) -> Bools:
        scores = self.scores[rows]
        if threshold is None:
            return np.zeros(len(scores), bool)
        if self.source.detection:
            threshold = self.curve().level_at(threshold)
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
