"""Parsing JSON and JSON Lines."""

import json
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from prgui.core import limits
from prgui.core.data.reading import Form
from prgui.core.errors import Refusal
from prgui.core.progress import STRIDE, Advance, awaited, stages, unwatched
from prgui.loading.formats import text
from prgui.loading.formats.json_records import JsonObject, flat_record
from prgui.loading.formats.json_shapes import cells_of, columns_of, table_in
from prgui.loading.table import Chunk, Table, column_names, no_rows


def open_json(path: Path, form: Form, advance: Advance) -> list[Table]:
    parsing, arranging = stages(advance, 2)
    pieces: list[bytes] = []

    def watch(done: float) -> None:
        limits.check_memory(8 * len(pieces) * text.HEAD_BYTES / done)
        advance(0)

    for piece in text.pieces(path, text.HEAD_BYTES, limits.DOCUMENT_BYTES, watch):
        pieces.append(piece)
    encoding = text.encoding_of(pieces, form.encoding)
    source = b"".join(text.in_utf8(pieces, encoding)).decode()
    pieces.clear()
    try:
        document = _parse(source, _reporting(parsing, source.count(",") + 1))
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            return open_json_lines(path, Form(encoding=encoding), advance)
        raise _not_json(error.lineno, error) from error
    return [replace(table_in(document, arranging), form=Form(encoding=encoding))]


def open_json_lines(path: Path, form: Form, advance: Advance) -> list[Table]:
    encoding = text.file_encoding(path, form.encoding, advance)
    return [awaited(lambda: _of_lines(path, encoding), advance)]


def _of_lines(path: Path, encoding: str) -> Table:
    def pieces() -> Iterator[tuple[list[JsonObject], list[int], float]]:
        for block in text.blocks(path, encoding):
            lines = enumerate(block.data.decode().split("\n"), block.line)
            if records := {n: _record_on(line, n) for n, line in lines if line.strip()}:
                yield list(records.values()), list(records), block.done

    later = pieces()
    head, _, done = next(later, ([], [], 1.0))
    if not head:
        raise no_rows()
    sample = columns_of(head, unwatched)
    keys = dict(zip(column_names(sample), sample, strict=True))

    def read(names: Sequence[str], as_text: Collection[str]) -> Iterator[Chunk]:
        for records, numbers, done in pieces():
            columns = {
                name: cells_of([r.get(keys[name]) for r in records], unwatched) for name in names
            }
            yield Chunk(columns, np.array(numbers), done)

    named = {name: sample[key] for name, key in keys.items()}
    whole = done == 1 and next(later, None) is None
    return Table(named, whole, read, "line", form=Form(encoding=encoding))


def _parse(source: str, decoder: json.JSONDecoder) -> Any:
    try:
        return decoder.decode(source)
    except RecursionError as error:
        raise Refusal("too_deep", limit=limits.NESTING) from error


def _object(pairs: list[tuple[str, Any]]) -> JsonObject:
    """`json` would keep the last of two equal keys, and so drop a row in silence."""
    record = dict(pairs)
    if len(record) < len(pairs):
        twice = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise Refusal("key_twice", key=twice)
    return record


_DECODER = json.JSONDecoder(object_pairs_hook=_object)


def _reporting(advance: Advance, values: int) -> json.JSONDecoder:
    """A decoder that counts its numbers. Calling back into Python also lets other threads run."""
    seen = count(1)

    def counted(convert: Callable[[str], float]) -> Callable[[str], float]:
        def number(digits: str) -> float:
            if not (done := next(seen)) % STRIDE:
                advance(done / values)
            return convert(digits)

        return number

    return json.JSONDecoder(
        object_pairs_hook=_object, parse_float=counted(float), parse_int=counted(int)
    )


def _not_json(line: int, error: json.JSONDecodeError) -> Refusal:
    return Refusal("not_json", line=line, character=error.colno, cause=error.msg)


def _record_on(line: str, number: int) -> JsonObject:
    try:
        return flat_record(_parse(line, _DECODER))
    except json.JSONDecodeError as error:
        raise _not_json(number, error) from error
