"""A condition that a figure of the recommended model must meet, such as `recall_low>=0.9`."""

import math
import re
from decimal import Decimal

from prgui.core.data.conditions import COMPARISONS, Condition
from prgui.core.errors import Refusal
from prgui.core.frozen import frozen

_BOUND = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?)\s*(%?)")


@frozen()
class Requirement:
    """`text` is as it was typed. In `figure`, the keys that lead to it are joined by `_`."""

    text: str
    figure: str
    sign: str
    bound: float

    @classmethod
    def parse(cls, text: str) -> "Requirement":
        try:
            condition = Condition.parse(text)
        except Refusal:
            raise Refusal("bad_requirement", text=text) from None
        bound = _BOUND.fullmatch(condition.values[0]) if condition.sign in COMPARISONS else None
        if not bound:
            raise Refusal("bad_requirement", text=text)
        figure = condition.column.lower().replace(".", "_").replace("_ci_", "_")
        value = Decimal(bound[1]) / (100 if bound[2] else 1)
        return cls(text.strip(), figure, condition.sign, float(value))

    def is_met_by(self, value: float) -> bool:
        """Never by NaN. A value that differs from the bound only by rounding counts as equal."""
        if math.isclose(value, self.bound, rel_tol=1e-12):
            value = self.bound
        return bool(COMPARISONS[self.sign](value, self.bound))

    def margin(self, value: float) -> float:
        """How far the value lies on the right side of the bound; negative on the wrong one."""
        return value - self.bound if ">" in self.sign else self.bound - value
