"""A condition on a column, such as `amount>=20`. It is parsed, and never evaluated as code."""

import operator
import re
from collections.abc import Callable
from typing import Any

from prgui.core.errors import Refusal
from prgui.core.frozen import frozen

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
_SPELLINGS = str.maketrans({"≤": "<=", "≥": ">=", "≠": "!=", "＝": "=", "＜": "<", "＞": ">"})
_CONDITION = re.compile(r"""\s*("[^"]+"|.+?)\s*(==|!=|<>|<=|>=|=|<|>)\s*(.*?)\s*""", re.DOTALL)
_VALUE = re.compile(r"""(?:^|[,，])\s*(?:"([^"]*)"|'([^']*)'|([^,，]*?))\s*(?=[,，]|$)""")


@frozen()
class Condition:
    """After `=` and `!=` there may be several values. A name or a value may stand in quotes."""

    column: str
    sign: str
    values: tuple[str, ...]

    @classmethod
    def parse(cls, text: str) -> "Condition":
        found = _CONDITION.fullmatch(text.translate(_SPELLINGS))
        if not found or (found[2] in COMPARISONS and not found[3]):
            raise Refusal("bad_condition", text=text)
        column, sign = found[1].strip('"'), {"==": "=", "<>": "!="}.get(found[2], found[2])
        if sign in COMPARISONS:
            return cls(column, sign, (found[3].strip("\"'"),))
        return cls(column, sign, tuple(map("".join, _VALUE.findall(found[3]))))

    def __str__(self) -> str:
        column = f'"{self.column}"' if re.search("[=<>!]", self.column) else self.column
        values = (f'"{value}"' if re.search("[,，]", value) else value for value in self.values)
        return column + self.sign + ",".join(values)


def comparison(text: str) -> tuple[str, float] | None:
    """The sign and the number of `>=4`; None for any other text."""
    found = re.fullmatch(r"([<>]=?)\s*(-?[\d.]*\d(e-?\d+)?)", text.translate(_SPELLINGS).strip())
    return (found[1], float(found[2])) if found and found[2].count(".") < 2 else None
