"""One row of JSON, however it is nested, as a flat record."""

from itertools import permutations
from typing import Any

from prgui.core import limits
from prgui.core.data.spelling import Address

JsonObject = dict[str, Any]


def flat_record(value: Any) -> JsonObject:
    """One row, flat: `{"a": {"b": 1}}` has the column `a.b`, and a list's are numbered from 1."""
    limits.check_columns(len(value) if isinstance(value, dict | list) else 1)
    if not isinstance(value, dict):
        return {str(n): v for n, v in enumerate(value if isinstance(value, list) else [value], 1)}
    flat: JsonObject = {}
    for key, inner in value.items():
        inner = _pairs_by_class(inner)
        if isinstance(inner, dict):
            flat |= {f"{key}.{name}": cell for name, cell in flat_record(inner).items()}
        else:
            flat[key] = inner
    return flat


def address_in(record: Any, column: str) -> Address:
    """Where one of the flat columns is in a record as the file has it."""
    if not isinstance(record, dict):
        return (int(column) - 1,) if column.isdecimal() else ()
    if column in record or "." not in column:
        return (column,)
    for key, inner in record.items():
        if isinstance(inner, dict) and column.startswith(f"{key}."):
            rest = address_in(inner, column.removeprefix(f"{key}."))
            return rest and (key, *rest)
    return ()


def _pairs_by_class(value: Any) -> Any:
    """`[{"label": "a", "score": 0.9}, …]` as `{"score": {"a": 0.9, …}}`."""
    if not (
        isinstance(value, list)
        and value
        and all(isinstance(v, dict) and len(v) == 2 for v in value)
    ):
        return value
    for name, score in permutations(value[0]):
        if name.lower() in ("label", "class") and all(v.keys() == value[0].keys() for v in value):
            keyed = {str(item[name]): item[score] for item in value}
            return {score: keyed} if len(keyed) == len(value) else value
    return value


def unbatched(rows: list[Any]) -> list[Any]:
    """Records that each hold a batch of rows as lists, such as one for each fold, as rows."""
    unrolled = []
    for row in rows:
        lists = (
            {k: v for k, v in row.items() if isinstance(v, list)} if isinstance(row, dict) else {}
        )
        if (
            len(lists) < 2
            or len({len(v) for v in lists.values()}) > 1
            or len(next(iter(lists.values()))) <= len(rows)
        ):
            return rows
        unrolled += [
            row | dict(zip(lists, cells, strict=True))
            for cells in zip(*lists.values(), strict=True)
        ]
    return unrolled
