"""What a model did in a saved analysis, kept without its rows, for new rows to be set against."""

import math
from dataclasses import field

from prgui.core.curves.areas import average_precision, roc_auc
from prgui.core.curves.counts import Assumptions, Counts
from prgui.core.curves.curve import Curve
from prgui.core.curves.metrics import METRICS
from prgui.core.data.options import Options
from prgui.core.decisions.money import bill, haul
from prgui.core.decisions.point import Point, Shortfall
from prgui.core.decisions.prices import Prices
from prgui.core.frozen import frozen
from prgui.core.messages import Message
from prgui.core.uncertainty.intervals import ap_interval, roc_auc_interval
from prgui.core.uncertainty.proportions import effective_trials
from prgui.core.uncertainty.stats import Interval

TESTED = ("prevalence", "flagged_share", "recall", "fpr")
NO_THRESHOLD = Shortfall(Message("no_saved_threshold"), None)


@frozen()
class Estimate:
    value: float
    interval: Interval


@frozen()
class Share:
    """A proportion of the rows as they are, and how many independent rows it is worth."""

    value: float
    trials: float


@frozen(eq=False)
class Baseline:
    """One class at its threshold, on the rows of `file`. `size` counts those, and the positives.

    It is `unmet` if the goal gave it no threshold. It is `bound` to the goal's floor unless its
    threshold was set by hand, and missed that floor already. `prevalence` is the one that its
    `figures` assume, and `review` its review line. `money` is the file's own, at the `prices`.
    """

    file: str
    threshold: float | None
    unmet: bool
    bound: bool
    prevalence: float | None
    size: tuple[int, int]
    counts: Counts[float]
    figures: dict[str, Estimate]
    shares: dict[str, Share]
    review: float | None = None
    prices: Prices | None = None
    money: dict[str, float] = field(default_factory=dict)

    @classmethod
    def of(cls, point: Point, file: str, bound: bool = True) -> "Baseline":
        return cls(
            file, point.threshold, point.shortfall is not None, bound, point.assumptions.prevalence,
            point.curve.size, point.counts(), figures(point), shares(point),
        )  # fmt: skip

    def point(self, curve: Curve, assumptions: Assumptions) -> Point:
        """The same threshold on other rows."""
        return Point(curve, self.threshold, assumptions, NO_THRESHOLD if self.unmet else None)


@frozen()
class Precedent:
    """How an analysis was opened like the saved one at `path`, so that a command can say it.

    `options` were given beside it. `goal` was its own, and `settings` names all that was set in it.
    `seal` is a digest of the readings and models that came of it.
    """

    path: str
    options: Options
    goal: str
    settings: tuple[str, ...]
    seal: str


def figures(point: Point) -> dict[str, Estimate]:
    curve, sampling = point.curve, point.sampling
    return {
        "prevalence": Estimate(curve.prevalence, _flagging_all(curve).interval("precision")),
        "ap": Estimate(average_precision(curve, sampling.prevalence), ap_interval(curve, sampling)),
        "roc_auc": Estimate(roc_auc(curve), roc_auc_interval(curve, sampling)),
        **{key: Estimate(point.value(key), point.interval(key)) for key in METRICS},
    }


def sums(point: Point, prices: Prices | None) -> dict[str, float]:
    """The money of the file's own rows, under its public keys."""
    found: dict[str, float] = {}
    if amounts := haul(point, "file"):
        found |= {"amount_caught": amounts.caught, "amount_missed": amounts.missed}
        found["amount_recall"] = amounts.share
    if paid := bill(point, prices, "file"):
        found |= {"cost": paid.cost, "cost_flagging_nothing": paid.flagging_nothing}
    return found


def shares(point: Point) -> dict[str, Share]:
    """The `TESTED` figures, whatever prevalence is assumed."""

    def share(at: Point, key: str) -> Share:
        value = float(METRICS[key].compute(at.counts()))
        return Share(value, effective_trials(at.curve, at.threshold, key))

    return {
        key: share(point, key) if key in METRICS else share(_flagging_all(point.curve), "precision")
        for key in TESTED
    }


def _flagging_all(curve: Curve) -> Point:
    """Its precision is the prevalence."""
    return Point(curve, curve.turn(-math.inf))
