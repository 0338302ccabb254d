"""An operating point: a curve at one threshold, with every metric and its interval."""

import math
from dataclasses import dataclass

from prgui.core.curves.counts import AS_IN_FILE, UNKNOWN, USUAL_VOLUME, Assumptions, Counts
from prgui.core.curves.curve import Curve
from prgui.core.curves.metrics import METRICS, Formula, Metric, ratio
from prgui.core.memo import memo
from prgui.core.uncertainty.stats import NO_INTERVAL, Interval, logit_interval, wilson


@dataclass(frozen=True)
class Shortfall:
    """Why a goal cannot be met, and the threshold that comes nearest."""

    message: str
    nearest: float | None


@dataclass(frozen=True, eq=False)
class Point:
    """With no `threshold`, nothing is flagged; or, given a `shortfall`, nothing is known."""

    curve: Curve
    threshold: float | None
    assumptions: Assumptions = AS_IN_FILE
    shortfall: Shortfall | None = None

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

    def is_assumed(self, key: str) -> bool:
        """Whether the metric rests on an assumed prevalence."""
        return self.assumptions.prevalence is not None and not METRICS[key].within_class

    def value(self, key: str) -> float:
        counts = self.expected() if self.is_assumed(key) else self.counts()
        return float(METRICS[key].compute(counts))

    def interval(self, key: str) -> Interval:
        metric, value = METRICS[key], self.value(key)
        if metric.trials is None or math.isnan(value):
            return NO_INTERVAL
        if self.is_assumed(key):
            return self._assumed_precision() if key == "precision" else self._assumed(metric)
        if key == "f1":
            # F1 is no proportion, but rises with one: J = TP / (TP + FP + FN).
            low, high = wilson(value / (2 - value), self._size(metric.trials))
            return 2 * low / (1 + low), 2 * high / (1 + high)
        return wilson(value, self._size(metric.trials))

    @memo
    def _squares(self) -> Counts[float]:
        return self.curve.counts_at(self.threshold, True) if self.curve.weighted else self.counts()

    def _size(self, trials: Formula) -> float:
        """The effective number of rows among `trials`: (Σw)² / Σw²."""
        return float(ratio(trials(self.counts()) ** 2, trials(self._squares())))

    def _at_rates(self, metric: Metric, tpr: float, fpr: float) -> float:
        rates = Counts(tpr, fpr, 1 - tpr, 1 - fpr)
        return float(metric.compute(rates.scaled(*self.assumptions.factors(1.0, 1.0))))

    def _assumed_precision(self) -> Interval:
        """A logit interval from the real counts. An empty cell counts as half a row."""
        tpr, fpr = self.value("recall"), self.value("fpr")
        positives, negatives = (side.effective_size for side in self.curve.sides)
        tp, fp = tpr * positives or 0.5, fpr * negatives or 0.5
        centre = self._at_rates(METRICS["precision"], tp / positives, fp / negatives)
        error = math.sqrt((1 - tp / positives) / tp + (1 - fp / negatives) / fp)
        low, high = logit_interval(centre, error)
        return low if tpr else 0.0, high if fpr else 1.0

    def _assumed(self, metric: Metric) -> Interval:
        """Move recall and FPR to the ends of their own intervals, and add the effects squared."""
        tpr, fpr = self.value("recall"), self.value("fpr")
        centre = self.value(metric.key)
        effects = [
            [self._at_rates(metric, end, fpr) - centre for end in self.interval("recall")],
            [self._at_rates(metric, tpr, end) - centre for end in self.interval("fpr")],
        ]
        down = math.hypot(*(min(0.0, *effect) for effect in effects))
        up = math.hypot(*(max(0.0, *effect) for effect in effects))
        return max(centre - down, 0.0), min(centre + up, 1.0)
