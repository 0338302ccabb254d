"""A goal: a rule with its numbers, and the operating point that it leads to."""

import math

from prgui.core.curves.counts import AS_IN_FILE, Assumptions
from prgui.core.curves.curve import Curve
from prgui.core.data.decided import specificity_of
from prgui.core.data.predictions import Predictions
from prgui.core.decisions.money import bill
from prgui.core.decisions.point import Point, Shortfall
from prgui.core.decisions.prices import Prices
from prgui.core.decisions.rules import RULES, Parameter, Pick, Search
from prgui.core.errors import Refusal
from prgui.core.frozen import frozen
from prgui.core.memo import memo
from prgui.core.messages import Message
from prgui.core.uncertainty.sampling import Sampling


@frozen()
class Goal:
    rule: str = "f1"
    parameters: tuple[float, ...] = ()
    guarantee: float | None = None
    decision: str = ""

    def __post_init__(self) -> None:
        rule = RULES.get(self.rule)
        if rule is None:
            known = tuple(rule.syntax for rule in RULES.values())
            raise Refusal("unknown_rule", given=self.rule, known=known)
        if len(self.parameters) != len(rule.parameters) or rule.names_decision != bool(
            self.decision
        ):
            raise Refusal("rule_misspelt", syntax=rule.syntax)
        for parameter, value in zip(rule.parameters, self.parameters, strict=True):
            syntax, symbol = rule.syntax, parameter.symbol
            if parameter.kind == "percent" and not 0 <= value <= 1:
                raise Refusal("goal_needs_percent", given=parameter.spell(value))
            if parameter.kind == "share" and not 0 <= value <= 1:
                raise Refusal("goal_needs_share", syntax=syntax, symbol=symbol, given=value)
            if not 0 <= value < 1e18:
                raise Refusal("goal_needs_amount", syntax=syntax, symbol=symbol, given=value)
        if self.guarantee is not None:
            if rule.guarantee is None or not 1e-9 < self.parameters[0] < 1:
                raise Refusal("guarantee_needs_floor")
            if not 0 < self.guarantee < 1:
                raise Refusal("confidence_out_of_range")

    @classmethod
    def parse(cls, text: str, guarantee: float | None = None) -> "Goal":
        """Read a rule as `--pick` spells it: "f1", "recall=0.9", "top=10%", "cost=1:20"."""
        name, _, numbers = text.partition("=")
        key = name.strip().lower()
        if key in RULES and RULES[key].names_decision:
            return cls(key, (), guarantee, numbers.strip())
        if key == "top" and numbers.rstrip().endswith("%"):
            key = "top_share"
        parameters = tuple(number(part, "--pick") for part in numbers.split(":")) if numbers else ()
        omitted = RULES[key].parameters[len(parameters) :] if key in RULES else ()
        return cls(key, parameters + tuple(p.default for p in omitted if p.optional), guarantee)

    def __str__(self) -> str:
        rule = RULES[self.rule]
        numbers = self.decision or ":".join(map(Parameter.spell, rule.parameters, self.parameters))
        return f"{rule.name}={numbers}" if numbers else rule.name

    def on(self, predictions: Predictions) -> "Goal":
        """The goal for these rows: to match a decision is to keep its specificity on them."""
        floor = specificity_of(predictions, self.decision) if self.decision else None
        return self if floor is None else Goal("specificity", (floor,))

    def point(self, curve: Curve, assumptions: Assumptions = AS_IN_FILE) -> Point:
        pick = _pick(curve, self, assumptions)
        if isinstance(pick, Shortfall):
            return Point(curve, None, assumptions, pick)
        return Point(curve, pick, assumptions)

    def obstacle(self, curve: Curve, assumptions: Assumptions) -> Message | None:
        """Why the goal has no meaning on this curve, if it lacks the true negatives for it."""
        if curve.has_true_negatives:
            return None
        if RULES[self.rule].needs_true_negatives:
            return Message("goal_needs_true_negatives")
        return Message("setting_needs_true_negatives") if assumptions else None

    @property
    def prices(self) -> Prices | None:
        prices = RULES[self.rule].prices
        return prices(*self.parameters) if prices else None

    @property
    def needs_amounts(self) -> bool:
        return RULES[self.rule].role == "amount"

    def merit(self, point: Point) -> float:
        """How well the point serves the goal: more is better. A cost is of one row or picture."""
        if merit := RULES[self.rule].merit:
            return float(merit(point.expected(), *self.parameters))
        found = bill(point, self.prices)
        rows = point.in_use().total if point.assumptions else point.curve.total
        rows = point.curve.pictures or rows
        return -found.cost / rows if found else -math.inf


BEST_F1 = Goal()


def number(given: object, name: str) -> float:
    """`given` as a float, which may be infinite but not NaN. "90%" is 0.9.

    `name` is what the user knows the value by: an option, a keyword or a field.
    """
    text = str(given).strip()
    try:
        if hasattr(given, "__float__"):
            value = float(given)
        else:
            value = float(f"{text[:-1].strip()}e-2" if text.endswith("%") else text)
    except (TypeError, ValueError):
        value = math.nan
    if math.isnan(value):
        raise Refusal("setting_needs_number", name=name, given=text)
    return value


@memo
def _pick(curve: Curve, goal: Goal, assumptions: Assumptions) -> Pick:
    rule = RULES[goal.rule]
    if goal.needs_amounts and curve.amounts is None:
        return Shortfall(Message("loss_needs_amounts"), None)
    if rule.names_decision:
        return Shortfall(Message("decision_not_here", name=goal.decision), None)
    if obstacle := goal.obstacle(curve, assumptions):
        return Shortfall(obstacle, None)
    if not curve.positives.total:
        return None
    if curve.unfound == curve.positives.total:
        return Shortfall(Message("nothing_found"), None) if rule.floor else None
    if goal.guarantee is not None and rule.guarantee is not None:
        obstacle = _obstacle_to_guarantee(goal, Sampling.of(curve, assumptions))
        if obstacle is None:
            return rule.guarantee(curve, goal.parameters[0], goal.guarantee)
        plain = _pick(curve, Goal(goal.rule, goal.parameters), assumptions)
        return Shortfall(obstacle, plain.nearest if isinstance(plain, Shortfall) else plain)
    if assumptions.prevalence is not None and not curve.has_both_classes:
        return Shortfall(Message("prevalence_needs_negatives"), None)
    return rule.pick(Search(curve, assumptions), *goal.parameters)


def _obstacle_to_guarantee(goal: Goal, sampling: Sampling) -> Message | None:
    """A guarantee needs trials that it can count, like the future ones. Says what breaks that."""
    if sampling.weighted:
        return Message("guarantee_with_weights")
    if not sampling.has_method(within_class=True):
        return Message("guarantee_with_counted_clusters")
    if goal.rule == "precision" and sampling.clustered:
        return Message("guarantee_with_clusters")
    if goal.rule == "precision" and sampling.prevalence is not None:
        return Message("guarantee_at_prevalence")
    return None
