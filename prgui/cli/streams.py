"""Standard output and error, either of which may be closed, full, or read by no one."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from prgui.core.errors import Refusal, cause_of


class Outlet(io.TextIOWrapper):
    """Stands in for a standard stream. It keeps its first `fault`, and then discards the rest."""

    fault: OSError | None = None

    def __init__(self, stream: TextIO | None) -> None:
        descriptor = stream.fileno() if stream else os.open(os.devnull, os.O_WRONLY)
        # Buffered even under `python -u`, whose streams lose the rest of a short write in silence.
        buffer = open(descriptor, "wb", closefd=False)  # noqa: SIM115
        encoding = stream.encoding if stream else "utf-8"
        super().__init__(buffer, encoding, errors="replace", line_buffering=True)

    def write(self, text: str) -> int:
        with self._watched():
            super().write(text)
        return len(text)

    def flush(self) -> None:
        with self._watched():
            super().flush()

    @contextmanager
    def _watched(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.fault = error
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())


@contextmanager
def delivered() -> Iterator[None]:
    """Refuse if what the block printed was lost. A reader may leave early, as `head` does."""
    try:
        yield
    finally:
        sys.stdout.flush()
        fault = sys.stdout.fault if isinstance(sys.stdout, Outlet) else None
        if fault and not isinstance(fault, BrokenPipeError):
            raise Refusal("stdout_not_written", cause=cause_of(fault))
