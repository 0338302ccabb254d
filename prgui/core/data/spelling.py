"""How a file itself writes the columns that were read, for code that is to run on that file."""

from collections.abc import Iterator
from typing import Literal

from prgui.core.frozen import frozen

Address = tuple[str | int, ...]
"""A column's name or else its place from 0, and then any fields and list items inside it.

It is empty for a column that only prgui makes, such as an item of a list that is printed as text.
"""

Holding = Literal["numbers", "truths", "text"]
"""What other programs take a column's cells for. To them, 41% is text."""


@frozen()
class Spelling:
    """`cells` has the texts that stand for a positive class, a model, or a condition's values.

    Of the scores that are written as a limit, `below` is the highest such as <0.01 and `above` the
    lowest such as >100: each as it is written, and with the number that stands in for it.
    """

    name: str
    address: Address
    holds: Holding = "numbers"
    cells: tuple[tuple[str, tuple[str, ...]], ...] = ()
    below: tuple[str, float] | None = None
    above: tuple[str, float] | None = None

    def limits_around(self, threshold: float, low: bool) -> Iterator[tuple[str, float]]:
        """Those whose true values may lie on either side of the threshold."""
        for side, limit in ((-1, self.below), (1, self.above)):
            flags_outwards = (side < 0) == low
            beyond = side * (threshold - limit[1]) if limit else -1
            if limit and (beyond > 0 or (beyond == 0 and not flags_outwards)):
                yield limit
