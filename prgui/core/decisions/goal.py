"""A goal: a rule with its numbers, and the operating point that it leads to."""

import math
from dataclasses import dataclass

from prgui.core.curves.counts import AS_IN_FILE, Assumptions
from prgui.core.curves.curve import Curve
from prgui.core.decisions.point import Point, Shortfall
from prgui.core.decisions.rules import RULES, Pick, Search
from prgui.core.errors import InputError, quoted
from prgui.core.memo import memo


@dataclass(frozen=True)
class Goal:
    rule: str = "f1"
    parameters: tuple[float, ...] = ()
    guarantee: float | None = None

    def __post_init__(self) -> None:
        rule = RULES.get(self.rule)
        if rule is None:
            known = ", ".join(rule.syntax for rule in RULES.values())
            raise InputError(f"There is no rule {quoted(self.rule)}. --pick takes: {known}.")
        if len(self.parameters) != len(rule.parameters):
            raise InputError(f"Write this rule as --pick {rule.syntax}.")
        for parameter, value in zip(rule.parameters, self.parameters, strict=True):
            if parameter.kind == "share" and not 0 <= value <= 1:
                raise InputError(
                    f"In {rule.syntax}, {parameter.symbol} is a share from 0 to 1, not {value:g}. "
                    "For 90%, give 0.9."
                )
            if not 0 <= value < 1e18:
                raise InputError(f"In {rule.syntax}, {parameter.symbol} is a number from 0 up.")
        if self.guarantee is not None:
            if rule.guarantee is None or not 1e-9 < self.parameters[0] < 1:
                raise InputError(
                    "A guarantee needs a recall or precision floor above 0 and below 100%, "
                    "such as --pick recall=0.9."
                )
            if not 0 < self.guarantee < 1:
                raise InputError("--guarantee is a confidence between 0 and 1, such as 0.95.")

    @classmethod
    def parse(cls, text: str, guarantee: float | None = None) -> "Goal":
        """Read a rule as `--pick` spells it: "f1", "recall=0.9", "cost=1:20"."""
        key, _, numbers = text.partition("=")
        parameters = tuple(number(part, "--pick") for part in numbers.split(":")) if numbers else ()
        return cls(key.strip().lower(), parameters, guarantee)

    def __str__(self) -> str:
        numbers = ":".join(repr(float(value)).removesuffix(".0") for value in self.parameters)
        return f"{self.rule}={numbers}" if numbers else self.rule

    def point(self, curve: Curve, assumptions: Assumptions = AS_IN_FILE) -> Point:
        pick = _pick(curve, self, assumptions)
        if isinstance(pick, Shortfall):
            return Point(curve, None, assumptions, pick)
        return Point(curve, pick, assumptions)


BEST_F1 = Goal()


def number(given: object, option: str) -> float:
    """`given` as a float, which may be infinite but not NaN. "90%" is 0.9."""
    text = str(given).strip()
    try:
        if hasattr(given, "__float__"):
            value = float(given)
        else:
            value = float(f"{text[:-1].strip()}e-2" if text.endswith("%") else text)
    except (TypeError, ValueError):
        value = math.nan
    if math.isnan(value):
        raise InputError(f"{option} needs a number, not {quoted(text)}.")
    return value


@memo
def _pick(curve: Curve, goal: Goal, assumptions: Assumptions) -> Pick:
    rule = RULES[goal.rule]
    if not curve.positives.total:
        return None
    if goal.guarantee is not None and rule.guarantee is not None:
        obstacle = obstacle_to_guarantee(curve, goal, assumptions)
        if obstacle is None:
            return rule.guarantee(curve, goal.parameters[0], goal.guarantee)
        plain = _pick(curve, Goal(goal.rule, goal.parameters), assumptions)
        return Shortfall(obstacle, plain.nearest if isinstance(plain, Shortfall) else plain)
    if assumptions.prevalence is not None and not curve.has_both_classes:
        return Shortfall("Another prevalence cannot be assumed without negatives.", None)
    return rule.pick(Search(curve, assumptions), *goal.parameters)


def obstacle_to_guarantee(curve: Curve, goal: Goal, assumptions: Assumptions) -> str | None:
    """A guarantee assumes independent rows like the future ones. Says what breaks that."""
    if curve.weighted:
        return "A guarantee cannot be given on weighted rows. Drop the weights, or the guarantee."
    if goal.rule == "precision" and assumptions.prevalence is not None:
        return (
            "Precision cannot be guaranteed at another prevalence. "
            "Drop the assumption, or the guarantee."
        )
    return None
