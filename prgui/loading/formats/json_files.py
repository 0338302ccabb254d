"""Parsing JSON and JSON Lines."""

import json
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from prgui.core import limits
from prgui.core.data.reading import Form
from prgui.core.errors import Refusal
from prgui.core.progress import STRIDE, Advance, awaited, stages, unwatched
from prgui.loading.formats import packing, text
from prgui.loading.formats.json_records import JsonObject, address_in, flat_record
from prgui.loading.formats.json_shapes import cells_of, columns_of, tables_in
from prgui.loading.table import Chunk, Table, column_names, no_rows


def open_json(path: Path, form: Form, advance: Advance) -> list[Table]:
    parsing, arranging = stages(advance, 2)
    pieces = packing.whole(path, text.HEAD_BYTES, 8, advance)
    encoding = text.encoding_of(pieces, form.encoding)
    source = b"".join(text.in_utf8(pieces, encoding)).decode()
    pieces.clear()
    try:
        document = _parse(source, _reporting(parsing, source.count(",") + 1))
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise _not_json(error.lineno, error) from error
        tables = [awaited(lambda: open_json_lines(path, encoding, form), advance)]
    else:
        limits.check_nesting(_depth(source.encode()))
        tables = list(tables_in(document, form.sheet, arranging))
    return [text.in_encoding(table, encoding) for table in tables]


def open_json_lines(path: Path, encoding: str, form: Form) -> Table:
    def pieces() -> Iterator[tuple[list[Any], list[int], float]]:
        for block in text.blocks(path, encoding):
            lines = enumerate(block.data.decode().split("\n"), block.line)
            if records := {n: _record_on(line, n) for n, line in lines if line.strip()}:
                limits.check_nesting(_depth(block.data))
                yield list(records.values()), list(records), block.done

    later = pieces()
    head, _, done = next(later, ([], [], 1.0))
    if not head:
        raise no_rows()
    sample = columns_of([*map(flat_record, head)], unwatched)
    keys = dict(zip(column_names(sample), sample, strict=True))

    def read(names: Sequence[str], as_text: Collection[str]) -> Iterator[Chunk]:
        for records, numbers, done in pieces():
            flat = [*map(flat_record, records)]
            columns = {
                name: cells_of([r.get(keys[name]) for r in flat], unwatched) for name in names
            }
            yield Chunk(columns, np.array(numbers), done)

    named = {name: sample[key] for name, key in keys.items()}
    whole = done == 1 and next(later, None) is None
    addresses = {name: address_in(head[0], key) for name, key in keys.items()}
    return Table(named, whole, read, "line", addresses=addresses)


def _parse(source: str, decoder: json.JSONDecoder) -> Any:
    try:
        return decoder.decode(source)
    except RecursionError as error:
        raise Refusal("too_deep", limit=limits.NESTING) from error


def _depth(valid: bytes) -> int:
    """How deep lists and objects are nested."""
    unescaped = valid.replace(b"\\\\", b"").replace(b'\\"', b"")
    others = bytes(set(range(256)) - set(b'"[]{}'))
    marks = unescaped.translate(bytes.maketrans(b'"[]{}', b"\0\1\xff\1\xff"), others)
    steps = np.frombuffer(marks, np.int8)
    return int(steps[~np.logical_xor.accumulate(steps == 0)].cumsum(dtype=np.int32).max(initial=0))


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


def _record_on(line: str, number: int) -> Any:
    try:
        return _parse(line, _DECODER)
    except json.JSONDecodeError as error:
        raise _not_json(number, error) from error
