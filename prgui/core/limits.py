"""The sizes past which input is refused. `docs/input.md` lists them for users."""

import os
from functools import cache
from pathlib import Path

from prgui.core.errors import too_big

TEXT_BYTES = 200 * 10**9
"""Delimited text and JSON Lines, decompressed. They are read in pieces."""
DOCUMENT_BYTES = 4 * 10**9
"""Workbooks and JSON, decompressed. They are parsed whole."""
LINE_BYTES = 16 * 10**6
CELL_CHARACTERS = 10**6
ID_BYTES = 256
COLUMNS = 20_000
NESTING = 32
CATEGORIES = 2_000
"""Distinct classes, groups, or models of a long table."""


@cache
def memory() -> float:
    """The bytes of memory that this process may use at most, as far as the system tells."""
    try:
        physical = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    except (AttributeError, OSError, ValueError):
        return float("inf")
    try:
        return min(physical, int(Path("/sys/fs/cgroup/memory.max").read_text("ascii")))
    except (OSError, ValueError):
        return physical


def check_memory(needed: float) -> None:
    if needed > memory():
        raise too_big(
            f"it needs about {needed / 1e9:,.1f} GB of memory, and there are {memory() / 1e9:,.1f}"
        )


def check_size(size: float, limit: int) -> None:
    if size > limit:
        raise too_big(f"it unpacks to more than the limit of {limit / 1e9:g} GB")
