"""A text file as blocks of whole lines in UTF-8, whatever its packing, encoding and line ends."""

import codecs
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, filterfalse
from pathlib import Path
from typing import NamedTuple

import numpy as np

from prgui.core import limits
from prgui.core.errors import Refusal
from prgui.core.messages import Cure, Message
from prgui.core.progress import Advance
from prgui.loading.formats.packing import pieces
from prgui.loading.table import Table

BLOCK_BYTES = 3 << 20
HEAD_BYTES = 1 << 17
WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


class TextBlock(NamedTuple):
    """Whole lines, the number of the first, how many, and the share of the file that is read."""

    data: bytes
    line: int
    lines: int
    done: float


def encoding_of(content: Iterable[bytes], stated: str | None) -> str:
    """The codec's usual name. Unless it is `stated`, the first bytes that are not ASCII decide."""
    content = iter(content)
    start = next(content, b"")
    try:
        encoding = codecs.lookup(stated or _detected(start, content)).name.removesuffix("-sig")
        text = start[:2000].decode(encoding, "replace")
    except (LookupError, ValueError) as error:
        if stated is None:
            raise
        raise Refusal("unknown_encoding", Cure("encoding"), encoding=stated) from error
    if len(_CONTROL.findall(text)) > len(text) / 50:
        raise Refusal("binary_file", Cure("encoding"))
    return encoding


def _detected(start: bytes, rest: Iterator[bytes]) -> str:
    if start[:2] in (codecs.BOM_LE, codecs.BOM_BE) or start[:400].count(0) > len(start[:400]) / 4:
        # Cut where no character is cut in two.
        [sample, *_] = re.findall(rb"(?s)\A(?:(?:....)*...[\0-/])?", start[:4096])
        choices = WIDE_ENCODINGS
    else:
        data = next(filterfalse(_is_ascii, chain([start], rest)), b"") + next(rest, b"")
        with suppress(UnicodeError):
            codecs.utf_8_decode(data, "strict", len(data) < HEAD_BYTES)
            return "utf-8"
        # Among numbers a few words would go unheeded, so they are shown alone, and many times.
        words = re.findall(rb"[^\0-/]+", data)[: -1 if len(data) > HEAD_BYTES else None]
        sample = b" ".join(([word for word in words if not word.isascii()][:1000] * 50)[:1000])
        # °C and ção are Chinese as well, but Chinese has letters that end in no Latin one.
        choices = ["gb18030"] * bool(re.search(rb"[\x80-\xff]{2}(?![a-z])", sample)) + ["cp1252"]
    from charset_normalizer import from_bytes

    best = from_bytes(sample, threshold=np.inf, cp_isolation=choices).best()
    return best.encoding if best else "utf-8"


def _shown(encoding: str) -> str:
    return re.sub(r"^CP(?=125\d)", "Windows-", encoding.upper())


def in_encoding(table: Table, encoding: str) -> Table:
    """The table, with the encoding in its form, and in its notes unless it is UTF-8."""
    notes = (Message("note_encoding", encoding=_shown(encoding)),) * (encoding != "utf-8")
    return replace(table, form=replace(table.form, encoding=encoding), notes=notes + table.notes)


def file_encoding(path: Path, stated: str | None, advance: Advance) -> str:
    """A file that starts in ASCII is searched to its end, if need be."""
    return encoding_of(pieces(path, HEAD_BYTES, limits.TEXT_BYTES, advance), stated)


def in_utf8(content: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    """The same text in UTF-8, without a byte order mark, and with a newline for each line end."""
    decoder, line, after_return = codecs.getincrementaldecoder(encoding)(), 1, False
    for index, data in enumerate(chain(content, [b""])):
        if encoding != "utf-8" or decoder.getstate()[0] or not _is_ascii(data):
            try:
                data = decoder.decode(data, final=not data).encode()
            except UnicodeError as error:
                if isinstance(error, UnicodeDecodeError):
                    line += error.object[: error.start].decode(encoding, "replace").count("\n")
                name = _shown(encoding)
                raise Refusal(
                    "wrong_encoding", Cure("encoding"), line=line, encoding=name
                ) from None
        data = data.removeprefix(b"\n" if after_return else b"" if index else codecs.BOM_UTF8)
        after_return = data.endswith(b"\r")
        data = with_newlines(data)
        line += count_lines(data)
        yield data


def blocks(path: Path, encoding: str, size: int | None = None) -> Iterator[TextBlock]:
    done, line, rest = deque([0.0], 1), 1, b""
    for data in in_utf8(
        pieces(path, size or BLOCK_BYTES, limits.TEXT_BYTES, done.append), encoding
    ):
        if end := data.rfind(b"\n") + 1:
            whole, rest = rest + data[:end], b""
            yield (block := TextBlock(whole, line, count_lines(whole), done[-1]))
            line += block.lines
        rest += data[end:]
        limits.check_row(len(rest), line)
    if rest:
        yield TextBlock(rest + b"\n", line, 1, 1.0)


def from_line(block: TextBlock, line: int) -> TextBlock:
    """The part of a block from `line` on."""
    above = min(max(line - block.line, 0), block.lines)
    data = block.data.split(b"\n", above)[-1] if above < block.lines else b""
    return TextBlock(data, block.line + above, block.lines - above, block.done)


def with_newlines(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data


def count_lines(data: bytes) -> int:
    """Several times as fast as `bytes.count`, and without the GIL."""
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))


def _is_ascii(data: bytes) -> bool:
    """Faster than `bytes.isascii`, and without the GIL."""
    return bool(np.frombuffer(data, np.uint8).max(initial=0) < 128)
