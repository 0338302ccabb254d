"""One row of JSON, however it is nested, as a flat record."""

from itertools import permutations
from typing import Any

from prgui.core import limits

JsonObject = dict[str, Any]
CLASS_LISTS = ("classes", "class_names", "displaynames")


def flat_record(value: Any, depth: int = 0) -> JsonObject:
    """One row, flat: `{"a": {"b": 1}}` has the column `a.b`, and a list's are numbered from 1."""
    inner, levels = value, depth
    while isinstance(inner, list) and inner and levels <= limits.NESTING:
        inner, levels = inner[0], levels + 1
    limits.check_nesting(levels)
    if not isinstance(value, dict):
        return {str(n): v for n, v in enumerate(value if isinstance(value, list) else [value], 1)}
    flat: JsonObject = {}
    for key, inner in _by_class(value).items():
        inner = _pairs_by_class(inner)
        if isinstance(inner, dict):
            flat |= {f"{key}.{name}": cell for name, cell in flat_record(inner, depth + 1).items()}
        else:
            flat[key] = inner
    return flat


def _by_class(record: JsonObject) -> JsonObject:
    """`{"classes": ["a", "b"], "scores": [0.9, 0.1]}` as `{"scores": {"a": 0.9, "b": 0.1}}`."""
    lists = {key: value for key, value in record.items() if isinstance(value, list) and value}
    named = [
        k
        for k, v in lists.items()
        if k.lower() in CLASS_LISTS and len(set(map(str, v))) == len(v) > 1
    ]
    if len(named) != 1:
        return record
    names = [str(name) for name in lists.pop(named[0])]
    scores = {k: v for k, v in lists.items() if len(v) == len(names) and isinstance(v[0], float)}
    keyed = {key: dict(zip(names, values, strict=True)) for key, values in scores.items()}
    return {k: v for k, v in record.items() if k != named[0]} | keyed if keyed else record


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
