"""The confusion counts, and the assumptions under which they may be read."""

import math
from typing import Generic, TypeVar

from prgui.core.arrays import Floats
from prgui.core.errors import Refusal
from prgui.core.frozen import frozen

Amount = TypeVar("Amount", float, Floats)


@frozen()
class Counts(Generic[Amount]):
    """Weighted counts at one threshold, or at many as arrays."""

    tp: Amount
    fp: Amount
    fn: Amount
    tn: Amount

    @property
    def positives(self) -> Amount:
        return self.tp + self.fn

    @property
    def negatives(self) -> Amount:
        return self.fp + self.tn

    @property
    def flagged(self) -> Amount:
        return self.tp + self.fp

    @property
    def total(self) -> Amount:
        return self.positives + self.negatives

    def scaled(self, positive: float, negative: float) -> "Counts[Amount]":
        """The counts when every row of each class weighs so many times as much."""
        return Counts(
            self.tp * positive, self.fp * negative, self.fn * positive, self.tn * negative
        )


CELLS = ("tp", "fn", "fp", "tn")
"""The cells of the confusion matrix, row by row."""

USUAL_VOLUME = 100_000

UNKNOWN = Counts(math.nan, math.nan, math.nan, math.nan)
WITHOUT_TN = Counts(1.0, 1.0, 1.0, math.nan)
"""Counts like a detector's: whatever makes NaN of them needs true negatives."""


@frozen()
class Assumptions:
    """What real use is like, where it differs from the file.

    `per` names the period in which the volume arrives, such as "day". It changes only words.
    """

    prevalence: float | None = None
    volume: float | None = None
    per: str = ""

    def __post_init__(self) -> None:
        if self.prevalence is not None and not 1e-12 <= self.prevalence < 1:
            raise Refusal("prevalence_out_of_range", given=self.prevalence)
        if self.volume is not None and not 0 < self.volume < 1e18:
            raise Refusal("volume_out_of_range", given=self.volume)

    def __bool__(self) -> bool:
        return self.prevalence is not None or self.volume is not None

    def factors(self, positives: float, negatives: float) -> tuple[float, float]:
        """What to multiply each class by. NaN for a class that is needed but absent."""
        total = positives + negatives
        volume = self.volume or total
        if self.prevalence is None:
            return volume / total, volume / total
        return (
            self.prevalence * volume / (positives or math.nan),
            (1 - self.prevalence) * volume / (negatives or math.nan),
        )


AS_IN_FILE = Assumptions()
