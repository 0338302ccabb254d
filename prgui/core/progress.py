"""How slow work reports progress and learns that it was cancelled."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

from prgui.core.messages import Message

Item = TypeVar("Item")
Result = TypeVar("Result")

Progress = Callable[[Message, float], None]
"""Takes what is being done and the fraction that is finished, or 0 if that is not known.

It may raise `Cancelled`.
"""
Advance = Callable[[float], None]
"""A `Progress` whose task has been named."""

STRIDE = 1 << 13
"""So many items take a Python loop some milliseconds."""
POLL_SECONDS = 0.05


class Cancelled(BaseException):
    """The user stopped the work. Like Ctrl+C, it must pass through `except Exception`."""


def silent(task: Message, fraction: float) -> None:
    """The `Progress` of a caller that does not watch."""


def unwatched(fraction: float) -> None:
    """The `Advance` of work that is too short to report."""


def stages(advance: Advance, count: int) -> list[Advance]:
    """One task as `count` equal parts, each of which reports from 0 to 1."""

    def stage(before: int) -> Advance:
        return lambda fraction: advance((before + fraction) / count)

    return [stage(before) for before in range(count)]


def in_runs(items: Sequence[Item], advance: Advance) -> Iterator[Sequence[Item]]:
    """`items` in short runs, with a report before each."""
    for start in range(0, len(items), STRIDE):
        advance(start / len(items))
        yield items[start : start + STRIDE]


def paced(items: Sequence[Item], advance: Advance) -> Iterator[Item]:
    for run in in_runs(items, advance):
        yield from run


def awaited(work: Callable[[], Result], advance: Advance) -> Result:
    """The result of `work` that cannot report. If cancelled, it is left to run out unheeded."""
    pool = ThreadPoolExecutor(1)
    future = pool.submit(work)
    try:
        return result_of(future, advance)
    finally:
        pool.shutdown(wait=future.done())


def result_of(future: Future[Result], advance: Advance) -> Result:
    while not wait([future], POLL_SECONDS).done:
        advance(0)
    return future.result()
