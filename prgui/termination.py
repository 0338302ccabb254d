"""Tidying up when a signal ends the process.

An exception raised by a signal's handler may be swallowed by a finaliser, or be turned into an
`ImportError`, and it never reaches another thread. So nothing is unwound: the handler tidies up
and ends the process. This module loads before all others, and must stay quick to import.
"""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

FATAL = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]

_chores: dict[object, Callable[[], object]] = {}


@contextmanager
def if_terminated(chore: Callable[[], object]) -> Iterator[None]:
    """Do `chore` should the process be told to end during the block; the oldest chore is first.

    A signal that the program ignores or handles itself is left to it. Only the main thread can
    catch one, so a worker's chore is done only while the main thread is in such a block too.
    """
    in_main = threading.current_thread() is threading.main_thread()
    taken = [number for number in FATAL if in_main and signal.getsignal(number) == signal.SIG_DFL]
    _chores[key := object()] = chore
    for number in taken:
        signal.signal(number, _end)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
        _chores.pop(key, None)


def end_on_interrupt() -> None:
    """From now on Ctrl+C ends the process in the same way, with 130. Not for a library."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _end)


def _end(number: int, frame: object) -> None:
    while _chores:
        with suppress(Exception):
            _chores.pop(next(iter(_chores)))()
    if number != signal.SIGINT:
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
    os._exit(128 + number)
