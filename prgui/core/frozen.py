"""Immutable dataclasses that are quick to define.

`dataclass(frozen=True)` compiles six methods for each class, which would be a third of the time of
`prgui eval` on a small file. Here only `__init__` is compiled, and the others are shared.
"""

from collections.abc import Callable
from dataclasses import FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

Made = TypeVar("Made")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(*, eq: bool = True, kw_only: bool = False) -> Callable[[type[Made]], type[Made]]:
    """As `dataclass(frozen=True, ...)`. Without `eq`, a value equals only itself."""

    def make(cls: Any) -> Any:
        cls.__doc__ = cls.__doc__ or cls.__name__  # Else it is worked out from the signature.
        dataclass(cls, repr=False, eq=False, kw_only=kw_only)
        cls.__setattr__, cls.__delattr__, cls.__repr__ = _set_once, _refuse, _describe
        if eq:
            key = attrgetter("__class__", *(each.name for each in fields(cls) if each.compare))
            cls.__eq__ = lambda a, b: key(a) == key(b) if type(a) is type(b) else NotImplemented
            cls.__hash__ = vars(cls).get("__hash__", lambda value: hash(key(value)))
        return cls

    return make


def _set_once(value: object, name: str, content: object) -> None:
    if name in value.__dict__:
        _refuse(value, name)
    value.__dict__[name] = content


def _refuse(value: object, name: str) -> None:
    raise FrozenInstanceError(f"cannot change {name!r} of a {type(value).__name__}")


def _describe(value: Any) -> str:
    shown = (f"{each.name}={getattr(value, each.name)!r}" for each in fields(value))
    return f"{type(value).__qualname__}({', '.join(shown)})"
