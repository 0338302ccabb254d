"""Finding the rows in a parsed JSON document, in the shapes that programs write."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import pyarrow as pa

from prgui.core import limits
from prgui.core.data import words
from prgui.core.data.reading import Form
from prgui.core.messages import Message
from prgui.core.progress import Advance, in_runs, paced, stages
from prgui.loading.formats.json_records import JsonObject, address_in, flat_record, unbatched
from prgui.loading.table import (
    Cells,
    Table,
    column_names,
    in_memory,
    no_rows,
    of_text,
    passed_over,
    sheets_meant,
)

MOST_KEYS = 1000
"""An object with more is a map from ids, and is not searched for the rows."""


def tables_in(document: Any, sheet: str | None, advance: Advance) -> Iterator[Table]:
    """Several lists of predictions, such as `train` and `test`, are like a workbook's sheets."""
    found = dict(_telling_lists(document))
    longest = max(found.values(), key=len, default=[])
    # Many short lists are cells, and plain lists are columns.
    if len(found) >= len(longest) or not isinstance(longest[0], dict):
        found = {}
    found = {path: rows for path, rows in found.items() if isinstance(rows[0], dict)}
    if not found:
        yield _table_in(document, advance)
    paths = sheets_meant(list(found), sheet) if found else []
    for path, stage in zip(paths, stages(advance, len(paths)), strict=True):
        form, notes = Form(path if len(found) > 1 else None), (Message("note_under", key=path),)
        yield replace(_table_in(found[path], stage), form=form, notes=notes)


def _telling_lists(node: Any, above: str = "") -> Iterator[tuple[str, list[Any]]]:
    """By their paths: the columns named for a role, and the lists of records that name two."""
    for key, value in node.items() if isinstance(node, dict) and len(node) < MOST_KEYS else ():
        yield from _telling_lists(value, f"{above}{key}.")
        if isinstance(value, list) and value:
            names = (
                islice(flat_record(value[0]), MOST_KEYS)
                if isinstance(value[0], dict)
                else [key] * 2
            )
            if sum(bool(words.hints(name) & words.ROLES) for name in names) > 1:
                yield above + key, value


def _table_in(document: Any, advance: Advance) -> Table:
    """The rows as records, as columns, as a map from ids, or as one of those wrapped."""
    if isinstance(document, list):
        return _of_records(unbatched(document), advance)
    if not isinstance(document, dict) or not document:
        raise no_rows()
    if isinstance(document.get("columns"), list) and isinstance(document.get("data"), list):
        names = [str(name) for name in document["columns"]]
        naming, rest = stages(advance, 2)
        rows = [dict(zip(names, row, strict=True)) for row in paced(document["data"], naming)]
        return _of_records(rows, rest)
    nested: JsonObject = {
        key: value for key, value in document.items() if isinstance(value, list | dict)
    }
    if not nested:
        rows = [{"value": value} for value in document.values()]
        return _of_records(rows, advance, list(document))
    longest = max(map(len, nested.values()))
    big = {key: value for key, value in nested.items() if len(value) == longest}
    if len(nested) == len(document) > longest and not _holds_lists(nested):
        return _of_records(list(document.values()), advance, list(document))
    if len(big) == 1 and not _is_column(*big.values()):
        return _table_in(next(iter(big.values())), advance)
    if all(isinstance(value, dict) for value in nested.values()) and not _holds_lists(nested):
        return _of_maps(nested, advance)
    lists = {key: value for key, value in flat_record(document).items() if isinstance(value, list)}
    return _of_lists(lists, advance)


def columns_of(records: Sequence[JsonObject], advance: Advance) -> dict[str, Cells]:
    keys = list(dict.fromkeys(key for record in records for key in record))
    limits.check_columns(len(keys))
    limits.check_memory(16 * len(keys) * len(records))
    return {
        key: cells_of([record.get(key) for record in records], stage)
        for key, stage in zip(keys, stages(advance, len(keys)), strict=True)
    }


def cells_of(values: Sequence[Any], advance: Advance) -> Cells:
    """Numbers or booleans if they all are, else text."""
    studying, converting = stages(advance, 2)
    kinds = {kind for run in in_runs(values, studying) for kind in set(map(type, run))}
    kinds.discard(type(None))
    if kinds <= {int, float} or kinds == {bool}:
        kind = pa.bool_() if bool in kinds else pa.int64() if kinds == {int} else pa.float64()
        try:
            runs = [pa.array(run, kind) for run in in_runs(values, converting)]
            return pa.chunked_array(runs, kind).combine_chunks()
        except (pa.ArrowInvalid, OverflowError):
            pass
    return pa.concat_arrays([of_text([*map(_text, run)]) for run in in_runs(values, converting)])


def _text(value: Any) -> str | None:
    """Half a surrogate pair is valid in JSON but not in UTF-8."""
    return None if value is None else str(value).encode(errors="backslashreplace").decode()


def _of_records(rows: list[Any], advance: Advance, ids: list[str] | None = None) -> Table:
    flattening, gathering = stages(advance, 2)
    columns = columns_of([flat_record(row) for row in paced(rows, flattening)], gathering)
    if ids is not None:
        columns = {
            "key" if "id" in columns else "id": cells_of(ids, lambda _: advance(1)),
            **columns,
        }
    first, keys = next(iter(rows), None), zip(column_names(columns), columns, strict=True)
    addresses = {name: address_in(first, key) for name, key in keys}
    return in_memory(
        columns, unit="record", has_header=isinstance(first, dict), addresses=addresses
    )


def _of_maps(maps: dict[str, JsonObject], advance: Advance) -> Table:
    """Each column is a map from the ids."""
    joining, rest = stages(advance, 2)
    ids = list(dict.fromkeys(id for column in maps.values() for id in column))
    rows = [{name: column.get(id) for name, column in maps.items()} for id in paced(ids, joining)]
    return _of_records(rows, rest, ids)


def _of_lists(lists: dict[str, list[Any]], advance: Advance) -> Table:
    longest = max(map(len, lists.values()), default=0)
    columns = {key: values for key, values in lists.items() if len(values) == longest}
    others = [key for key in lists if key not in columns]
    if len(columns) == 1 and not _is_column(*columns.values()):
        return _table_in(next(iter(columns.values())), advance)
    limits.check_columns(len(columns))
    notes = passed_over(others, list(columns), longest)
    converted = map(cells_of, columns.values(), stages(advance, len(columns)))
    return in_memory(dict(zip(columns, converted, strict=True)), unit="record", notes=notes)


def _is_column(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(item, dict | list) for item in value[:1])


def _holds_lists(nested: JsonObject) -> bool:
    """Whether these objects hold whole columns, rather than cells."""
    inner = (v for value in nested.values() if isinstance(value, dict) for v in value.values())
    return any(isinstance(value, list) and len(value) > max(len(nested), 10) for value in inner)
