"""An operating point: a curve at one threshold, with every metric and its interval."""

import math

from prgui.core.curves.counts import AS_IN_FILE, UNKNOWN, USUAL_VOLUME, Assumptions, Counts
from prgui.core.curves.curve import Curve
from prgui.core.curves.metrics import METRICS
from prgui.core.frozen import frozen
from prgui.core.memo import memo
from prgui.core.messages import Message
from prgui.core.uncertainty.proportions import metric_interval
from prgui.core.uncertainty.sampling import Sampling
from prgui.core.uncertainty.stats import NO_INTERVAL, Interval


@frozen()
class Shortfall:
    """Why a goal cannot be met, and the threshold that comes nearest."""

    message: Message
    nearest: float | None


@frozen(eq=False)
class Point:
    """With no `threshold`, nothing is flagged; or, given a `shortfall`, nothing is known."""

    curve: Curve
    threshold: float | None
    assumptions: Assumptions = AS_IN_FILE
    shortfall: Shortfall | None = None

    @property
    def sampling(self) -> Sampling:
        return Sampling.of(self.curve, self.assumptions)

    @memo
    def counts(self) -> Counts[float]:
        """The file's own counts, whatever is assumed."""
        return UNKNOWN if self.shortfall else self.curve.counts_at(self.threshold)

    @memo
    def expected(self) -> Counts[float]:
        """The counts at the assumed prevalence and volume."""
        return self.counts().scaled(*self.curve.factors(self.assumptions))

    def in_use(self) -> Counts[float]:
        """The same, but for `USUAL_VOLUME` rows when no volume is assumed."""
        factor = 1 if self.assumptions.volume else USUAL_VOLUME / self.curve.total
        return self.expected().scaled(factor, factor)

    @property
    def alarms_a_picture(self) -> float:
        """A detector's false alarms for each picture; NaN for any other model."""
        return self.counts().fp / (self.curve.pictures or math.nan)

    def is_assumed(self, key: str) -> bool:
        """Whether the metric rests on an assumed prevalence."""
        return self.assumptions.prevalence is not None and not METRICS[key].within_class

    def value(self, key: str) -> float:
        counts = self.expected() if self.is_assumed(key) else self.counts()
        return float(METRICS[key].compute(counts))

    @memo
    def interval(self, key: str) -> Interval:
        if self.shortfall:
            return NO_INTERVAL
        return metric_interval(self.curve, self.threshold, key, self.sampling)
