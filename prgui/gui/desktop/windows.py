"""A shortcut in the Start menu, and the type of .prgui files under HKEY_CURRENT_USER."""

import ctypes
import sys
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QFile, QStandardPaths

from prgui.bundled import resource

assert sys.platform == "win32"

import winreg  # noqa: E402

CLASSES = r"Software\Classes"
SUFFIX, TYPE = ".prgui", "prgui.analysis"
ASSOCIATIONS_CHANGED = 0x08000000


def has_entry() -> bool:
    return _shortcut().exists()


def add(program: Path) -> list[str]:
    for key, value in {
        TYPE: "prgui analysis",
        rf"{TYPE}\DefaultIcon": str(resource("desktop/prgui.ico")),
        rf"{TYPE}\shell\open\command": f'"{program}" "%1"',
        SUFFIX: TYPE,
    }.items():
        winreg.SetValue(winreg.HKEY_CURRENT_USER, rf"{CLASSES}\{key}", winreg.REG_SZ, value)
    _shortcut().parent.mkdir(parents=True, exist_ok=True)
    _shortcut().unlink(missing_ok=True)
    target = QFile(str(program))
    if not target.link(str(_shortcut())):
        raise OSError(target.errorString())
    _tell_explorer()
    return []


def remove() -> None:
    """The suffix is left alone if another program has taken it since."""
    with suppress(FileNotFoundError):
        if winreg.QueryValue(winreg.HKEY_CURRENT_USER, rf"{CLASSES}\{SUFFIX}") == TYPE:
            _delete(rf"{CLASSES}\{SUFFIX}")
    with suppress(FileNotFoundError):
        _delete(rf"{CLASSES}\{TYPE}")
    _shortcut().unlink(missing_ok=True)
    _tell_explorer()


def _shortcut() -> Path:
    programs = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.ApplicationsLocation)
    return Path(programs) / "prgui.lnk"


def _delete(path: str) -> None:
    """A key, with all that is under it."""
    with winreg.OpenKey(winreg.HKEY_CURRENT_USER, path) as key:
        children = [winreg.EnumKey(key, place) for place in range(winreg.QueryInfoKey(key)[0])]
    for child in children:
        _delete(rf"{path}\{child}")
    winreg.DeleteKey(winreg.HKEY_CURRENT_USER, path)


def _tell_explorer() -> None:
    ctypes.windll.shell32.SHChangeNotify(ASSOCIATIONS_CHANGED, 0, None, None)
