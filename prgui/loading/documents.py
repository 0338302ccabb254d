"""JSON and JSON Lines, in the shapes that programs write."""

import json
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from prgui.core import limits
from prgui.core.errors import InputError, listed, quoted
from prgui.loading import streams
from prgui.loading.records import Record, flat_record, too_deep, unbatched
from prgui.loading.table import Cells, Chunk, Table, column_names, in_memory, no_rows, of_text


def open_json(path: Path) -> Table:
    text = streams.whole_text(path)
    try:
        document = _parse(text)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            return open_json_lines(path)
        raise _not_json(error.lineno, error) from error
    return _table(document, 0)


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
    sample = _columns(head)
    keys = dict(zip(column_names(sample), sample, strict=True))

    def read(names: Sequence[str], as_text: Collection[str]) -> Iterator[Chunk]:
        for records, numbers, done in pieces():
            columns = {name: _cells([r.get(keys[name]) for r in records]) for name in names}
            yield Chunk(columns, np.array(numbers), done)

    return Table({name: sample[key] for name, key in keys.items()}, done == 1, read, "line")


def _parse(text: str) -> Any:
    try:
        return _DECODER.decode(text)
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


def _not_json(line: int, error: json.JSONDecodeError) -> InputError:
    return InputError(f"line {line} is not valid JSON at character {error.colno}: {error.msg}.")


def _record_on(line: str, number: int) -> Record:
    try:
        return flat_record(_parse(line))
    except json.JSONDecodeError as error:
        raise _not_json(number, error) from error


def _cells(values: list[Any]) -> Cells:
    kinds = set(map(type, values)) - {type(None)}
    if kinds <= {int, float} or kinds == {bool}:
        try:
            return pa.array(values, None if kinds else pa.float64())
        except (pa.ArrowInvalid, OverflowError):
            pass
    # Half a surrogate pair is valid in JSON but not in UTF-8.
    text = (
        None if v is None else str(v).encode(errors="backslashreplace").decode() for v in values
    )
    return of_text(list(text))


def _columns(records: list[Record]) -> dict[str, Cells]:
    keys = list(dict.fromkeys(key for record in records for key in record))
    column_names(keys)
    limits.check_memory(16 * len(keys) * len(records))
    return {key: _cells([record.get(key) for record in records]) for key in keys}


def _of_records(rows: list[Any], ids: list[str] | None = None) -> Table:
    columns = _columns([flat_record(row) for row in rows])
    if ids is not None:
        columns = {"key" if "id" in columns else "id": _cells(ids), **columns}
    return in_memory(columns, unit="record", has_header=any(isinstance(r, dict) for r in rows[:1]))


def _table(document: Any, depth: int) -> Table:
    """Find the rows in a document: records, columns, a map from ids, or one of those wrapped."""
    if depth > limits.NESTING:
        raise too_deep()
    if isinstance(document, list):
        return _of_records(unbatched(document))
    if not isinstance(document, dict) or not document:
        raise no_rows()
    if isinstance(document.get("columns"), list) and isinstance(document.get("data"), list):
        names = [str(name) for name in document["columns"]]
        return _of_records([dict(zip(names, row, strict=True)) for row in document["data"]])
    nested: Record = {
        key: value for key, value in document.items() if isinstance(value, list | dict)
    }
    if not nested:
        return _of_records([{"value": value} for value in document.values()], list(document))
    longest = max(map(len, nested.values()))
    big = {key: value for key, value in nested.items() if len(value) == longest}
    if len(nested) == len(document) > longest and not _holds_lists(nested):
        return _of_records(list(document.values()), list(document))
    if len(big) == 1 and not _is_column(*big.values()):
        return _table(next(iter(big.values())), depth + 1)
    if all(isinstance(value, dict) for value in nested.values()) and not _holds_lists(nested):
        ids = list(dict.fromkeys(id for column in nested.values() for id in column))
        return _of_records([{k: c.get(id) for k, c in nested.items()} for id in ids], ids)
    return _of_lists({k: v for k, v in flat_record(document).items() if isinstance(v, list)}, depth)


def _is_column(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(item, dict | list) for item in value[:1])


def _holds_lists(nested: Record) -> bool:
    """Whether these objects hold whole columns, rather than cells."""
    inner = (v for value in nested.values() if isinstance(value, dict) for v in value.values())
    return any(isinstance(value, list) and len(value) > max(len(nested), 10) for value in inner)


def _of_lists(lists: dict[str, list[Any]], depth: int) -> Table:
    longest = max(map(len, lists.values()), default=0)
    columns = {key: values for key, values in lists.items() if len(values) == longest}
    others = [key for key in lists if key not in columns]
    if len(columns) == 1 and not _is_column(*columns.values()):
        return _table(next(iter(columns.values())), depth + 1)
    if len(columns) == 1 and others:
        raise InputError(
            f"{quoted(*columns)} has {longest:,} values, but {listed(others)} not as many. "
            "Save lists of one length."
        )
    notes = (f"passed over {listed(others)}, of another length",) if others else ()
    return in_memory({k: _cells(v) for k, v in columns.items()}, unit="record", notes=notes)
