"""How the rows stand for real use: all that an interval or a test needs besides the scores."""

from dataclasses import dataclass
from typing import Literal

from prgui.core.curves.counts import AS_IN_FILE, Assumptions
from prgui.core.curves.curve import Curve


@dataclass(frozen=True)
class Sampling:
    """A weighted row is one observation, however heavy. A counted row stands for many.

    At an assumed `prevalence`, the sizes of the two classes are no evidence. Results are
    remembered by this value, so it must stay hashable and cheap to make.
    """

    rows: Literal["plain", "weighted", "counted"]
    prevalence: float | None

    @classmethod
    def of(cls, curve: Curve, assumptions: Assumptions = AS_IN_FILE) -> "Sampling":
        """The sampling behind any curve: a model's, a group's or that of bare arrays."""
        if curve.positives.weights is None:
            return cls("plain", assumptions.prevalence)
        return cls("weighted" if curve.weighted else "counted", assumptions.prevalence)

    @property
    def weighted(self) -> bool:
        return self.rows == "weighted"
