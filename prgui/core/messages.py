"""What there is to say, before it has words. `content.messages` words it for whoever listens."""

from dataclasses import dataclass
from typing import TypeAlias

Argument: TypeAlias = "str | int | float | Message | tuple[str, ...]"


@dataclass(frozen=True, init=False)
class Cure:
    """An option that would settle the matter, by its keyword: `Cure("label", "churn")`."""

    option: str
    values: tuple[str, ...]

    def __init__(self, option: str, *values: str) -> None:
        object.__setattr__(self, "option", option)
        object.__setattr__(self, "values", values)


@dataclass(frozen=True, init=False)
class Message:
    """A code, the values that its wording shows, and the `cures` to choose from."""

    code: str
    cures: tuple[Cure, ...]
    args: tuple[tuple[str, Argument], ...]

    def __init__(self, code: str, /, *cures: Cure, **args: Argument) -> None:
        object.__setattr__(self, "code", code)
        object.__setattr__(self, "cures", cures)
        object.__setattr__(self, "args", tuple(sorted(args.items())))
