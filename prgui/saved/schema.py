"""The manifest of a saved analysis, and its checked reading from JSON.

The dataclasses here, and those of `core` that they hold, are the file format. A new field needs a
default, so that older files still open; any other change needs a new version and a migration.
"""

import math
import types
from collections.abc import Callable
from dataclasses import MISSING, dataclass, fields, is_dataclass, replace
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from prgui.core.curves.counts import Assumptions
from prgui.core.data.reading import Score, Source
from prgui.core.decisions.goal import Goal

FORMAT = "prgui analysis"
VERSION = 1
MANIFEST = "analysis.json"


@dataclass(frozen=True)
class SavedRows:
    """Arrays are named by their member of the zip. Without `numbers`, rows count from `first`."""

    length: int
    first: int
    numbers: str | None
    weights: str | None
    counted: bool
    ids: str | None
    groups: str | None
    group_names: tuple[str, ...]


@dataclass(frozen=True)
class SavedEntry:
    """`source` and `rows` are indexes into the manifest's lists."""

    id: int
    model: int
    name: str
    colour: int | None
    visible: bool
    override: float | None
    tuned_on: int | None
    pin: float | None
    name_in_file: str
    score: Score
    negative: str
    source: int
    rows: int
    labels: str
    scores: str


@dataclass(frozen=True)
class Manifest:
    format: str
    version: int
    written_by: str
    title: str
    notes: str
    goal: Goal
    assumptions: Assumptions
    chosen: int | None
    sources: tuple[Source, ...]
    rows: tuple[SavedRows, ...]
    entries: tuple[SavedEntry, ...]


def to_json(value: Any) -> Any:
    if is_dataclass(value):
        return {field.name: to_json(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, tuple):
        return [to_json(item) for item in value]
    return str(value) if isinstance(value, float) and math.isinf(value) else value


def from_json(kind: Any, value: Any) -> Any:
    """`value` as an instance of `kind`. Raises `ValueError` if it is not one."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (types.UnionType, Union):
        return None if value is None else from_json(arguments[0], value)
    if origin is tuple and isinstance(value, list):
        return tuple(from_json(arguments[0], item) for item in value)
    if origin is Literal and value in arguments:
        return value
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(value, dict):
        hints = get_type_hints(kind)
        names = (f.name for f in fields(kind) if f.name in value or f.default is MISSING)
        return kind(**{name: from_json(hints[name], value[name]) for name in names})
    if kind is float and (type(value) in (int, float) or value in ("inf", "-inf")):
        if not math.isnan(float(value)):
            return float(value)
    elif type(value) is kind and not (kind is int and abs(value) > 2**62):
        return value
    raise ValueError(f"{value!r:.40} stands where {getattr(kind, '__name__', kind)} belongs")


def with_paths(source: Source, change: Callable[[str], str]) -> Source:
    """`source` with the paths of its files changed."""
    labels = source.options.labels
    options = replace(source.options, labels=labels and change(labels))
    return replace(source, path=source.path and change(source.path), options=options)
