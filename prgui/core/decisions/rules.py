"""The table of rules that pick a threshold. The Goal control and `--pick` both read it.

Their words are in `content.glossary`, under the same keys.
"""

import math
from collections.abc import Callable
from decimal import Decimal
from typing import Any, Literal

import numpy as np

from prgui.core.arrays import Floats
from prgui.core.curves import metrics
from prgui.core.curves.counts import WITHOUT_TN, Assumptions
from prgui.core.curves.curve import Curve
from prgui.core.decisions.guarantees import guaranteed_precision, guaranteed_recall
from prgui.core.decisions.point import Shortfall
from prgui.core.decisions.prices import Price, Prices, costs
from prgui.core.frozen import frozen
from prgui.core.messages import Message

Pick = float | None | Shortfall
"""A threshold, "flag nothing", or why there is neither."""

TIE = 1e-12
"""Objectives this close count as equal, so that rounding never decides."""


class Search:
    """The thresholds that can win, strictest first, with their counts under the assumptions.

    At a given recall fewer false alarms are always better, so these are the corners; and the top
    score, which is the least bad where every corner is worse than chance.
    """

    def __init__(self, curve: Curve, assumptions: Assumptions) -> None:
        corners, top = curve.corners(), np.array(curve.extremes()[1:])
        first = curve.counts_along(top)
        self.curve = curve
        self.factors = curve.factors(assumptions)
        self.levels = np.concatenate([top, corners.levels])
        self.counts = curve.completed(
            np.concatenate([first.tp, corners.tp]), np.concatenate([first.fp, corners.fp])
        ).scaled(*self.factors)

    def best(self, objective: Floats, loosest: bool = False) -> float:
        """The strictest threshold at which `objective` is highest. NaN rules a threshold out."""
        highest = float(np.nanmax(objective))
        tied = np.flatnonzero(objective >= highest - TIE * max(1, abs(highest)))
        return self.curve.turn(float(self.levels[tied[-1 if loosest else 0]]))


@frozen()
class Parameter:
    """A number that a rule takes. A "percent" is a share that is always spelt with its sign.

    One that is `optional` comes last, and has its default where it is left out.
    """

    symbol: str
    default: float
    kind: Literal["share", "percent", "amount"]
    optional: bool = False

    @property
    def is_share(self) -> bool:
        return self.kind in ("share", "percent")

    def spell(self, value: float) -> str:
        """The value as `--pick` takes it, with no digit lost."""
        if self.kind == "percent":
            return f"{Decimal(repr(float(value))).scaleb(2):f}%"
        return repr(float(value)).removesuffix(".0")


@frozen()
class Rule:
    """A way to pick a threshold.

    `merit` takes counts and the parameters, and says how well they serve the goal. The rule picks
    its maximum, unless it has a `search` of its own. One with `prices` picks the least cost
    instead, which also decides the model to recommend. It may need a column in some `role`.
    `budget` gives the rows that it may flag, from all rows and the
    parameters. `spelt` is its name in `--pick`, where it shares that with another rule.
    """

    key: str
    merit: Callable[..., Any] | None
    parameters: tuple[Parameter, ...] = ()
    search: Callable[..., Pick] | None = None
    guarantee: Callable[[Curve, float, float], Pick] | None = None
    prices: Callable[..., Prices] | None = None
    role: str = ""
    budget: Callable[..., float] | None = None
    spelt: str = ""

    @property
    def names_decision(self) -> bool:
        """Whether it takes the name of a decision in place of numbers."""
        return self.role == "decision"

    @property
    def name(self) -> str:
        return self.spelt or self.key

    @property
    def ranks_models(self) -> bool:
        return self.prices is not None

    @property
    def floor(self) -> str | None:
        """The metric that must reach the parameter, in a rule that is named for it."""
        return self.key if self.parameters and self.key in metrics.METRICS else None

    @property
    def needs_true_negatives(self) -> bool:
        defaults = [parameter.default for parameter in self.parameters]
        figures = (
            self.merit and self.merit(WITHOUT_TN, *defaults),
            self.budget and self.budget(WITHOUT_TN.total, *defaults),
            self.floor and metrics.METRICS[self.floor].compute(WITHOUT_TN),
        )
        return any(math.isnan(figure or 0) for figure in figures)

    @property
    def syntax(self) -> str:
        if self.names_decision:
            return f"{self.name}=NAME"
        needed = (p for p in self.parameters if not p.optional)
        symbols = ":".join(p.symbol + "%" * (p.kind == "percent") for p in needed)
        symbols += "".join(f"[:{p.symbol}]" for p in self.parameters if p.optional)
        return f"{self.name}={symbols}" if symbols else self.name

    def pick(self, search: Search, *parameters: float) -> Pick:
        if self.prices:
            return _least_cost(search, self.prices(*parameters))
        if self.budget:
            rows = self.budget(float(search.counts.total[0]), *parameters)
            return search.curve.loosest_within(rows * (1 + TIE), search.factors)
        if self.search:
            return self.search(search, *parameters)
        assert self.merit
        merits = self.merit(search.counts, *parameters)
        if np.isnan(merits).all():
            return Shortfall(Message("goal_undefined"), search.best(search.counts.tp))
        return search.best(merits)


def _recall_floor(search: Search, floor: float) -> Pick:
    allowed = (metrics.recall(search.counts) >= floor - TIE) & (search.counts.tp > 0)
    if not allowed.any():
        reason = _out_of_reach("recall_never_found", floor, metrics.recall(search.counts))
        return Shortfall(reason, search.curve.nearest_recall(1))
    return search.best(np.where(allowed, metrics.precision(search.counts), np.nan), loosest=True)


def _precision_floor(search: Search, floor: float) -> Pick:
    return _most_recall(search, metrics.precision(search.counts), floor, "precision_out_of_reach")


def _specificity_floor(search: Search, floor: float) -> Pick:
    if not search.curve.has_both_classes:
        return Shortfall(Message("goal_undefined"), search.best(search.counts.tp))
    return _most_recall(search, 1 - metrics.fpr(search.counts), floor, "specificity_out_of_reach")


def _most_recall(search: Search, shares: Floats, floor: float, code: str) -> Pick:
    """Among the thresholds whose share reaches the floor."""
    allowed = shares >= floor - TIE
    if allowed.any():
        return search.best(np.where(allowed, metrics.recall(search.counts), np.nan))
    return Shortfall(_out_of_reach(code, floor, shares), search.best(shares, loosest=True))


def _out_of_reach(code: str, floor: float, shares: Floats) -> Message:
    """The best is rounded down, so that asking for it succeeds."""
    return Message(code, floor=floor, best=math.floor((shares.max() + TIE) * 1000) / 1000)


def _least_cost(search: Search, prices: Prices) -> Pick:
    """No price is negative, so a score that only negatives have is no cheaper than the next up."""
    found = costs(search.curve, prices, search.factors, np.append(math.nan, search.levels))
    least = found[1:].min()
    return None if found[0] <= least + TIE * max(1, least) else search.best(-found[1:])


_TABLE = (
    Rule("f1", lambda c: metrics.fbeta(c, 1)),
    Rule(
        "recall",
        lambda c, floor: metrics.precision(c),
        (Parameter("R", 0.9, "share"),),
        _recall_floor,
        guaranteed_recall,
    ),
    Rule(
        "precision",
        lambda c, floor: metrics.recall(c),
        (Parameter("Q", 0.9, "share"),),
        _precision_floor,
        guaranteed_precision,
    ),
    Rule(
        "specificity",
        lambda c, floor: metrics.recall(c),
        (Parameter("S", 0.95, "share"),),
        _specificity_floor,
    ),
    Rule(
        "top",
        lambda c, rows: metrics.recall(c),
        (Parameter("K", 200, "amount"),),
        budget=lambda total, rows: rows,
    ),
    Rule(
        "top_share",
        lambda c, share: metrics.recall(c),
        (Parameter("P", 0.1, "percent"),),
        budget=lambda total, share: share * total,
        spelt="top",
    ),
    Rule(
        "cost",
        None,
        (Parameter("A", 1, "amount"), Parameter("B", 10, "amount")),
        prices=lambda false_alarm, miss: Prices(Price(), Price(false_alarm), Price(miss)),
    ),
    Rule(
        "loss",
        None,
        (Parameter("A", 5, "amount"), Parameter("R", 0, "share", optional=True)),
        prices=lambda review, share: Prices(Price(review), Price(review, share), Price(share=1)),
        role="amount",
    ),
    Rule("fbeta", metrics.fbeta, (Parameter("B", 2, "amount"),)),
    Rule("mcc", metrics.mcc),
    Rule("youden", lambda c: metrics.recall(c) - metrics.fpr(c)),
    Rule("sum", lambda c: metrics.precision(c) + metrics.recall(c)),
    Rule("corner", lambda c: -np.hypot(1 - metrics.precision(c), 1 - metrics.recall(c))),
    Rule("match", metrics.recall, role="decision"),
)

RULES = {rule.key: rule for rule in _TABLE}
