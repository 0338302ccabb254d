"""A file's bytes, whether they are plain, compressed, or alone in a zip archive."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from xopen import xopen

from prgui.core import limits
from prgui.core.progress import Advance, unwatched

ZIP = b"PK\x03\x04"


@contextmanager
def unpacked(path: Path) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    """The file's content, and the file itself, whose position shows the progress."""
    # xopen trusts a name before the content, so it is given a file that has none.
    with path.open("rb") as named, open(named.fileno(), "rb", closefd=False) as raw:
        if raw.peek().startswith(ZIP):
            archive = zipfile.ZipFile(raw)
            inside = [
                n for n in archive.namelist() if not n.startswith("__MACOSX") and n[-1] != "/"
            ]
            raw.seek(0)
            # numpy names its array after the member.
            alone = len(inside) == 1 and path.suffix != ".npz"
            yield archive.open(inside[0]) if alone else raw, raw
        else:
            yield xopen(raw, "rb", threads=0), raw


def pieces(path: Path, size: int, limit: int, advance: Advance) -> Iterator[bytes]:
    """The content, `size` bytes at a time. It is refused if it looks set to pass the `limit`."""
    length, seen = path.stat().st_size, 0
    with unpacked(path) as (content, raw):
        while piece := content.read(_to_a_line_end(raw, size) if content is raw else size):
            seen, done = seen + len(piece), raw.tell() / max(length, raw.tell())
            limits.check_size(seen / done, limit)
            advance(done)
            yield piece


def _to_a_line_end(file: IO[bytes], size: int) -> int:
    """`size` or a little more, so that a read ends with a line and need not be copied in two."""
    start = file.tell()
    file.seek(start + size)
    more = len(file.readline(min(size, 1 << 12)))
    file.seek(start)
    return size + more


def whole(path: Path, size: int, growth: int, advance: Advance) -> list[bytes]:
    """All the pieces of a document, which will take `growth` times its size once it is parsed."""
    found: list[bytes] = []

    def watch(done: float) -> None:
        limits.check_memory(growth * len(found) * size / done)
        advance(0)

    found.extend(pieces(path, size, limits.DOCUMENT_BYTES, watch))
    return found


def seekable(path: Path) -> Path | io.BytesIO:
    """The content, for a reader that jumps about in it."""
    with unpacked(path) as (content, raw):
        return path if content is raw else io.BytesIO(b"".join(whole(path, 1 << 20, 3, unwatched)))
