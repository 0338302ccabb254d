"""What every version of the manifest is made of."""

import math
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

FORMAT: Final = "prgui analysis"
MANIFEST = "analysis.json"

Count = Annotated[int, Meta(ge=0, le=2**62)]
Unbounded = float | Literal["inf", "-inf"] | None
"""JSON has no number for infinity."""
Threshold = Unbounded


class VersionKeys(Struct, frozen=True):
    """The keys that say which version the rest is in."""

    format: Literal["prgui analysis"]
    version: Annotated[int, Meta(ge=1)]


def packed_threshold(value: float | None) -> Threshold:
    if value is None:
        return None
    return "inf" if value == math.inf else "-inf" if value == -math.inf else float(value)
