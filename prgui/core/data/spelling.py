"""How a file itself writes the columns that were read, for code that is to run on that file."""

from dataclasses import dataclass
from typing import Literal

Address = tuple[str | int, ...]
"""A column's name or else its place from 0, and then any fields and list items inside it.

It is empty for a column that only prgui makes, such as an item of a list that is printed as text.
"""

Holding = Literal["numbers", "truths", "text"]
"""What other programs take a column's cells for. To them, 41% is text."""


@dataclass(frozen=True)
class Spelling:
    """`cells` has the texts that stand for a positive class, a model, or a condition's values."""

    name: str
    address: Address
    holds: Holding = "numbers"
    cells: tuple[tuple[str, tuple[str, ...]], ...] = ()
