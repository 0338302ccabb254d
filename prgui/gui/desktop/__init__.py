"""prgui's place in the desktop's menu, from where it also opens .prgui files. For one user only."""

import sys
from importlib import metadata
from pathlib import Path
from typing import Protocol

from prgui.content.language import _
from prgui.core.errors import InputError


class Desktop(Protocol):
    def has_entry(self) -> bool: ...

    def add(self, program: Path) -> list[str]:
        """Returns the packages that must still be installed for it to take full effect."""

    def remove(self) -> None: ...


def current() -> Desktop | None:
    """None where prgui does not know how to join the menu."""
    found: Desktop | None = None
    if sys.platform == "linux":
        from prgui.gui.desktop import linux

        found = linux
    elif sys.platform == "win32":
        from prgui.gui.desktop import windows

        found = windows
    return found


def launcher() -> Path:
    """The installer's own `prgui-window`. It needs no PATH, and outlives an upgrade."""
    for distribution in metadata.distributions(name="prgui"):
        for file in distribution.files or ():
            if file.stem == "prgui-window":
                return Path(str(file.locate())).resolve()
    raise InputError(
        _(
            "The menu can start only an installed prgui. Install it as the README says, and open "
            "that."
        )
    )
