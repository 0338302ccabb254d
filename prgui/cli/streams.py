"""Standard output and error, either of which may be closed, full, or read by no one."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from prgui.core.errors import Refusal, cause_of

# Windows calls a pipe without a reader an invalid argument.
READER_LEFT = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE, errno.ESHUTDOWN)


def _encoding(stream: TextIO | None) -> str:
    """For a file or a pipe Windows would choose its ANSI code page, which has few characters."""
    chosen = os.environ.get("PYTHONIOENCODING", "").partition(":")[0]
    if stream and (os.name != "nt" or chosen or stream.isatty()):
        return stream.encoding
    return "utf-8"


class Outlet(io.TextIOWrapper):
    """Stands in for a standard stream. It keeps its first `fault`, and then discards the rest."""

    fault: OSError | None = None

    def __init__(self, stream: TextIO | None) -> None:
        descriptor = stream.fileno() if stream else os.open(os.devnull, os.O_WRONLY)
        # Buffered even under `python -u`, whose streams lose the rest of a short write in silence.
        buffer = open(descriptor, "wb", closefd=False)  # noqa: SIM115
        super().__init__(buffer, _encoding(stream), errors="replace", line_buffering=True)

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
        if fault and fault.errno not in READER_LEFT:
            raise Refusal("stdout_not_written", cause=cause_of(fault))
