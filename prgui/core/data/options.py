"""What the user said about a file. The rest is guessed."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, replace
from typing import Any

from prgui.core.data.roles import ROLES, Assignment, having
from prgui.core.frozen import frozen
from prgui.core.messages import Cure


@frozen()
class Options:
    """Each field, and each role among `roles`, is an option of the command and a keyword."""

    label: tuple[str, ...] = ()
    positive: tuple[str, ...] = ()
    score: tuple[str, ...] = ()
    low_score: tuple[str, ...] = ()
    model: tuple[str, ...] = ()
    counts: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    where: tuple[str, ...] = ()
    tune_where: tuple[str, ...] = ()
    labels: str | None = None
    join: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    date_order: str | None = None
    per_cluster: str | None = None
    iou: str | None = None
    drop_missing: bool = False
    keep_partial: bool = False
    roles: Assignment = ()

    @classmethod
    def of(cls, **given: object) -> "Options":
        """From keywords, each with one value or several. None and False are not given."""
        options = cls()
        for key, value in given.items():
            if key not in KEYS:
                raise TypeError(f"unexpected keyword argument {key!r}")
            if _DEFAULTS.get(key) is False:
                options = options.having(key, ("",) * bool(value))
            elif value is not None:
                options = options.having(key, texts(value))
        return options

    def __getitem__(self, key: str) -> tuple[str, ...]:
        """An option's values. A switch that is on has one, which is empty."""
        if key in ROLES:
            return having(self.roles, key)
        value = getattr(self, key)
        if isinstance(value, bool):
            return ("",) * value
        return value if isinstance(value, tuple) else () if value is None else (value,)

    def having(self, key: str, values: tuple[str, ...]) -> "Options":
        """These options with one of them set anew. If it takes one value, the last counts."""
        values = values if is_repeatable(key) else values[-1:]
        if key in ROLES:
            roles = ((role, name) for role in ROLES for name in (self[role], values)[role == key])
            return replace(self, roles=tuple(roles))
        default = _DEFAULTS[key]
        lone = bool(values) if default is False else next(iter(values), None)
        change: dict[str, Any] = {key: values if default == () else lone}
        return replace(self, **change)

    def cured(self, cure: Cure) -> "Options":
        """These options with `cure` added. With no value, it turns a switch on, or unsets."""
        values = (
            (*self[cure.option], *cure.values)
            if cure.values
            else ("",) * (_DEFAULTS.get(cure.option) is False)
        )
        cured = self.having(cure.option, tuple(dict.fromkeys(values)))
        # A column that becomes a decision is a model no longer.
        for key in ("score", "low_score") if cure.option == "decision" else ():
            cured = cured.having(key, tuple(name for name in self[key] if name not in values))
        return cured

    def given(self) -> Iterator[Cure]:
        for key in KEYS:
            if values := self[key]:
                yield Cure(key) if _DEFAULTS.get(key) is False else Cure(key, *values)


_DEFAULTS: Mapping[str, object] = {f.name: f.default for f in fields(Options) if f.name != "roles"}
KEYS = (*_DEFAULTS, *ROLES)


def is_repeatable(key: str) -> bool:
    return ROLES[key].repeatable if key in ROLES else _DEFAULTS[key] == ()


def texts(value: object) -> tuple[str, ...]:
    """One value or several, as text."""
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return tuple(text for item in value for text in texts(item))
    return (str(os.fspath(value) if isinstance(value, os.PathLike) else value),)
