"""A desktop entry, an icon and a MIME type under XDG_DATA_HOME, as freedesktop.org has them."""

import re
import shutil
import subprocess
from pathlib import Path
from string import Template

from PySide6.QtCore import QStandardPaths

from prgui.atomic import replacing
from prgui.bundled import resource

ENTRY = "applications/prgui.desktop"
COPIES = {
    "icons/hicolor/scalable/apps/prgui.svg": "window/icon.svg",
    "mime/packages/prgui.xml": "desktop/prgui.xml",
}
INDEXERS = (
    ("update-mime-database", "mime", "shared-mime-info"),
    ("update-desktop-database", "applications", "desktop-file-utils"),
)
"""Each program, the folder that it indexes, and its package."""


def has_entry() -> bool:
    return (_data_home() / ENTRY).exists()


def add(program: Path) -> list[str]:
    entry = Template(resource("desktop/prgui.desktop").read_text("utf-8")).substitute(
        command=_value(_command(str(program))), program=_value(str(program))
    )
    contents = {name: resource(source).read_bytes() for name, source in COPIES.items()}
    for name, content in (contents | {ENTRY: entry.encode()}).items():
        path = _data_home() / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(content)
    return _index()


def remove() -> None:
    for name in (*COPIES, ENTRY):
        (_data_home() / name).unlink(missing_ok=True)
    _index()


def _data_home() -> Path:
    return Path(
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    )


def _command(text: str) -> str:
    """A path for an Exec line, quoted only if need be: xdg-open cannot read quotes."""
    if not re.fullmatch(r"[\w/.+@%-]+", text):
        text = '"{}"'.format(re.sub(r'["`$\\]', r"\\\g<0>", text))
    # GLib looks for the program before it reads %% as %, so it is given one that it can find.
    return "env " + text.replace("%", "%%") if "%" in text else text


def _value(text: str) -> str:
    return text.replace("\\", r"\\").replace("\n", r"\n")


def _index() -> list[str]:
    """Returns the packages of the indexers that are missing."""
    missing = []
    for indexer, folder, package in INDEXERS:
        if shutil.which(indexer):
            subprocess.run([indexer, _data_home() / folder], capture_output=True, check=False)
        else:
            missing.append(package)
    return missing
