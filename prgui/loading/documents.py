"""Parsing JSON and JSON Lines."""

import json
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from prgui.core.errors import InputError, quoted
from prgui.core.progress import STRIDE, Advance, stages, unwatched
from prgui.loading import streams
from prgui.loading.records import Record, flat_record, too_deep
from prgui.loading.shapes import cells_of, columns_of, table_in
from prgui.loading.table import Chunk, Table, column_names, no_rows


def open_json(path: Path, advance: Advance) -> Table:
    parsing, arranging = stages(advance, 2)
    text = streams.whole_text(path, advance)
    try:
        document = _parse(text, _reporting(parsing, text.count(",") + 1))
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            return open_json_lines(path)
        raise _not_json(error.lineno, error) from error
    return table_in(document, arranging)


def open_json_lines(path: Path) -> Table:
    def pieces() -> Iterator[tuple[list[Record], list[int], float]]:
        blocks, first = streams.Blocks(path), 1
        for block in blocks:
            lines = block.decode().split("\n")[:-1]
            numbers = [first + index for index, line in enumerate(lines) if line.strip()]
            records = [_record_on(lines[number - first], number) for number in numbers]
            first += len(lines)
            if records:
                yield records, numbers, blocks.done

    head, _, done = next(pieces(), ([], [], 1.0))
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

    return Table({name: sample[key] for name, key in keys.items()}, done == 1, read, "line")


def _parse(text: str, decoder: json.JSONDecoder) -> Any:
    try:
        return decoder.decode(text)
    except RecursionError as error:
        raise too_deep() from error


def _object(pairs: list[tuple[str, Any]]) -> Record:
    """`json` would keep the last of two equal keys, and so drop a row in silence."""
    record = dict(pairs)
    if len(record) < len(pairs):
        twice = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise InputError(f"the key {quoted(twice)} stands twice in one object. Remove one.")
    return record


_DECODER = json.JSONDecoder(object_pairs_hook=_object)


def _reporting(advance: Advance, values: int) -> json.JSONDecoder:
    """A decoder that counts its numbers. Calling back into Python also lets other threads run."""
    seen = count(1)

    def counted(convert: Callable[[str], float]) -> Callable[[str], float]:
        def number(text: str) -> float:
            if not (done := next(seen)) % STRIDE:
                advance(done / values)
            return convert(text)

        return number

    return json.JSONDecoder(
        object_pairs_hook=_object, parse_float=counted(float), parse_int=counted(int)
    )


def _not_json(line: int, error: json.JSONDecodeError) -> InputError:
    return InputError(f"line {line} is not valid JSON at character {error.colno}: {error.msg}.")


def _record_on(line: str, number: int) -> Record:
    try:
        return flat_record(_parse(line, _DECODER))
    except json.JSONDecodeError as error:
        raise _not_json(number, error) from error
