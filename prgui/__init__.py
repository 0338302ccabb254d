"""Choose a classifier and its threshold, and defend the choice.

`__all__` is the whole public API; every submodule is internal. The names load on first use, so
importing the package is instant.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from prgui.version import __version__ as __version__

if TYPE_CHECKING:
    from prgui.api import Analysis, Curve, Point, compare, evaluate, load, report
    from prgui.core.errors import InputError
    from prgui.gui import show

__all__ = [
    "Analysis", "Curve", "InputError", "Point", "compare", "evaluate", "load", "report", "show",
]  # fmt: skip

_HOMES = {"InputError": "prgui.core.errors", "show": "prgui.gui"}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'prgui' has no attribute {name!r}")
    return getattr(import_module(_HOMES.get(name, "prgui.api")), name)


def __dir__() -> list[str]:
    return list(__all__)
