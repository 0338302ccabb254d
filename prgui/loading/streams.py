"""A text file as blocks of whole lines in UTF-8, whatever its packing, encoding and line ends."""

import bz2
import codecs
import gzip
import lzma
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import numpy as np

from prgui.core import limits
from prgui.core.errors import InputError
from prgui.core.progress import Advance

BLOCK_BYTES = 3 << 20

_UNPACKERS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh9": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_BYTE_ORDER_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "UTF-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "UTF-16"),
    ((codecs.BOM_UTF8,), "UTF-8-SIG"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


@contextmanager
def unpacked(path: Path) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    """The file's content, and the file itself, whose position shows the progress."""
    with path.open("rb") as raw:
        start = raw.read(8)
        raw.seek(0)
        unpack = next((f for magic, f in _UNPACKERS.items() if start.startswith(magic)), None)
        yield unpack(raw) if unpack else raw, raw


def encoding_of(data: bytes) -> str | None:
    """The encoding that `data` is in; None while it is plain ASCII, which could be any."""
    for marks, name in _BYTE_ORDER_MARKS:
        if data.startswith(marks):
            return name
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) > max(len(data[:400]) / 4, 4 * min(even, odd)):
        return "UTF-16-BE" if even > odd else "UTF-16-LE"
    if data.isascii():
        return None
    if _decoded(data, "UTF-8") is not None:
        return "UTF-8"
    return "GB18030" if _reads_as_chinese(_decoded(data, "GB18030")) else "Windows-1252"


def _is_binary(start: bytes) -> bool:
    text = start.decode(encoding_of(start) or "ascii", "replace")
    return len(_CONTROL.findall(text)) > len(text) / 50


def _decoded(data: bytes, encoding: str) -> str | None:
    try:
        return codecs.getincrementaldecoder(encoding)().decode(data)
    except UnicodeError:
        return None


def _reads_as_chinese(text: str | None) -> bool:
    """Western text often decodes as GB18030 too, but into rare characters inside Latin words."""
    foreign = re.findall(r"[^\x00-\x7f]", (text or "")[:200_000])
    common = len("".join(foreign).encode("gb2312", "ignore")) / 2
    in_runs = sum(map(len, re.findall(r"[^\x00-\x7f]{2,}", (text or "")[:200_000])))
    inside_words = len(re.findall(r"[A-Za-z][^\x00-\x7f][a-z]", (text or "")[:200_000]))
    return max(common, in_runs) > 0.7 * len(foreign) and inside_words < len(foreign) / 2


class Blocks:
    """Iterates over blocks that end in a newline. `encoding` and `done` follow the reading."""

    def __init__(self, path: Path, size: int | None = None) -> None:
        self.path, self.size = path, size or BLOCK_BYTES
        self.encoding: str | None = None
        self.done = 0.0
        self._decoder: codecs.IncrementalDecoder | None = None

    def __iter__(self) -> Iterator[bytes]:
        length, seen, rest = self.path.stat().st_size, 0, b""
        with unpacked(self.path) as (content, raw):
            while data := content.read(
                _to_a_line_end(raw, self.size) if content is raw else self.size
            ):
                if not seen and _is_binary(data[:2000]):
                    raise InputError(
                        "it is a binary file of a kind that prgui cannot read. Save the labels "
                        "and scores as CSV, Parquet, JSON or an Excel workbook."
                    )
                text = self._in_utf8(data, first=not seen)
                seen, self.done = seen + len(data), raw.tell() / max(length, raw.tell())
                limits.check_size(seen / self.done, limits.TEXT_BYTES)
                # A carriage return at the very end may be half of a line end.
                end = text.rfind(b"\n") + 1 or text.rfind(b"\r", 0, -1) + 1
                block = rest + text[:end] if end else b""
                rest = text[end:] if end else rest + text
                if len(rest) > limits.LINE_BYTES:
                    raise too_long()
                if block:
                    yield _with_newlines(block)
        if self._decoder and self._decoder.getstate()[0]:
            raise InputError("it ends in the middle of a character. Was it cut short?")
        if rest:
            yield _with_newlines(rest + b"\n")

    def _in_utf8(self, data: bytes, first: bool) -> bytes:
        if self._decoder is None:
            # Faster than `bytes.isascii`, and without the GIL.
            if not first and np.frombuffer(data, np.uint8).max() < 128:
                return data
            self.encoding = encoding_of(data)
            if self.encoding is None:
                return data
            self._decoder = codecs.getincrementaldecoder(self.encoding)()
        try:
            return self._decoder.decode(data).encode()
        except UnicodeError as error:
            raise _mixed(self.encoding) from error


def _to_a_line_end(file: IO[bytes], size: int) -> int:
    """`size` or a little more, so that a read ends with a line and need not be copied in two."""
    start = file.tell()
    file.seek(start + size)
    more = len(file.readline(min(size, 1 << 12)))
    file.seek(start)
    return size + more


def _mixed(encoding: str | None) -> InputError:
    return InputError(f"it looks like {encoding} text, but not all of it is. Save it as UTF-8.")


def _with_newlines(block: bytes) -> bytes:
    return block.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in block else block


def too_long() -> InputError:
    return InputError(
        f"a row is longer than the limit of {limits.LINE_BYTES / 1e6:g} MB. Check that every "
        "quotation mark is closed, and that there is one row a case."
    )


def whole_text(path: Path, advance: Advance) -> str:
    """All of a file that must be parsed at once."""
    pieces, size = [], 0
    with unpacked(path) as (content, raw):
        while piece := content.read(BLOCK_BYTES):
            advance(0)
            pieces.append(piece)
            size += len(piece)
            expected = size * path.stat().st_size / raw.tell()
            limits.check_size(expected, limits.DOCUMENT_BYTES)
            limits.check_memory(8 * expected)
    data = b"".join(pieces)
    encoding = encoding_of(data) or "ascii"
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        raise _mixed(encoding) from error
