"""The sizes past which input is refused. `docs/input.md` lists them for users."""

from functools import cache
from pathlib import Path

from prgui.core.errors import Refusal, too_big
from prgui.core.messages import Message

TEXT_BYTES = 200 * 10**9
"""Delimited text and JSON Lines, decompressed. They are read in pieces."""
DOCUMENT_BYTES = 4 * 10**9
"""Workbooks, JSON, and any other file that must be unpacked whole."""
LINE_BYTES = 16 * 10**6
ID_BYTES = 256
COLUMNS = 20_000
NESTING = 32
CATEGORIES = 2_000
"""Distinct classes, groups, or models of a long table."""
SURELY_FITS = 10**6
"""Asking the system takes longer than reading so few bytes."""


@cache
def memory() -> float:
    """The bytes of memory that this process may use at most: the machine's, or its container's."""
    import psutil

    container = [
        file.read_text("ascii").strip() for file in Path("/sys/fs/cgroup").glob("memory.max")
    ]
    return min([psutil.virtual_memory().total, *map(int, filter(str.isdigit, container))])


def check_memory(needed: float) -> None:
    if needed > SURELY_FITS and needed > memory():
        raise too_big(Message("needs_memory", needed=needed / 1e9, memory=memory() / 1e9))


def check_size(size: float, limit: int) -> None:
    if size > limit:
        raise too_big(Message("unpacks_past_limit", limit=limit / 1e9))


def check_row(size: int, line: int) -> None:
    if size > LINE_BYTES:
        raise Refusal("row_too_long", line=line, limit=LINE_BYTES / 1e6)


def check_columns(count: int) -> None:
    if count > COLUMNS:
        raise Refusal("too_many_columns", limit=COLUMNS)


def check_nesting(depth: int) -> None:
    if depth > NESTING:
        raise Refusal("too_deep", limit=NESTING)
