"""What is remembered between runs."""

from hashlib import sha256
from os import fsencode
from pathlib import Path

from PySide6.QtCore import QSettings

from prgui.content.snippets import DIALECTS, Language

RECENT_FILES = 8


def memory() -> QSettings:
    return QSettings(QSettings.defaultFormat(), QSettings.Scope.UserScope, "prgui", "prgui")


def recovery_folder() -> Path:
    """Beside the settings, or where they would lie if they were not in Windows' registry."""
    settings = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "prgui", "prgui")
    return Path(settings.fileName()).with_name("recovery")


def dialect() -> Language:
    """The SQL that a threshold is copied in."""
    return DIALECTS.get(str(memory().value("dialect")), next(iter(DIALECTS.values())))


def picture_folder(file: str) -> str:
    """The folder that was chosen for the pictures that this file names, if any."""
    return str(memory().value(_pictures_key(file), ""))


def remember_picture_folder(file: str, folder: str) -> None:
    memory().setValue(_pictures_key(file), folder)


def _pictures_key(file: str) -> str:
    return f"pictures/{sha256(fsencode(Path(file).absolute())).hexdigest()[:16]}"


def recent_files() -> list[str]:
    found = memory().value("recent", [], list)
    return [str(path) for path in found] if isinstance(found, list) else []


def remember(path: str) -> None:
    whole = Path(path).absolute()
    memory().setValue("recent", list(dict.fromkeys([str(whole), *recent_files()]))[:RECENT_FILES])
    memory().setValue("folder", str(whole.parent))
