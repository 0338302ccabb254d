"""How the rows stand for real use: all that an interval or a test needs besides the scores."""

from typing import Literal

from prgui.core.curves.counts import AS_IN_FILE, Assumptions
from prgui.core.curves.curve import Curve
from prgui.core.frozen import frozen


@frozen()
class Sampling:
    """A weighted row is one observation, however heavy. A counted row stands for many.

    At an assumed `prevalence`, the sizes of the two classes are no evidence. Results are
    remembered by this value, so it must stay hashable and cheap to make.
    """

    rows: Literal["plain", "weighted", "counted"]
    clustered: bool
    prevalence: float | None

    @classmethod
    def of(cls, curve: Curve, assumptions: Assumptions = AS_IN_FILE) -> "Sampling":
        """The sampling behind any curve: a model's, a group's or that of bare arrays."""
        if curve.positives.weights is None:
            return cls("plain", curve.clustered, assumptions.prevalence)
        return cls(
            "weighted" if curve.weighted else "counted", curve.clustered, assumptions.prevalence
        )

    @property
    def weighted(self) -> bool:
        return self.rows == "weighted"

    def factors(self, curve: Curve) -> tuple[float, float]:
        """What to multiply each class by, to give the assumed prevalence in as many rows."""
        return curve.factors(Assumptions(self.prevalence))

    def has_method(self, within_class: bool) -> bool:
        """Whether a figure has an interval and a test that allow for all of this.

        With clusters, none is known for weights or counts; nor at an assumed prevalence, unless
        the figure looks `within_class`, so that no prevalence changes it.
        """
        unassumed = within_class or self.prevalence is None
        return not self.clustered or (self.rows == "plain" and unassumed)
