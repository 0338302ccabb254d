"""Asking for files to open or to write."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QWidget

from prgui.content.language import _, sentences
from prgui.gui.state.announcement import Announcement
from prgui.gui.state.preferences import memory
from prgui.gui.state.store import Store

Mode = QFileDialog.FileMode
READABLE = (
    "*.csv *.tsv *.txt *.gz *.xlsx *.xls *.xlsm *.xlsb *.ods *.parquet *.feather *.arrow *.json "
    "*.jsonl *.ndjson *.npy *.npz *.arff *.bz2 *.xz *.zst *.prgui"
)


def _folder() -> Path:
    return Path(str(memory().value("folder", "")))


def _dialog(parent: QWidget, title: str, start: Path, filters: str) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(start), filters)
    # Qt's own translations lack these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("&Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("Files of &type:"))
    return dialog


def _existing(parent: QWidget, mode: Mode, title: str, start: Path, filters: str = "") -> list[str]:
    dialog = _dialog(parent, title, start, filters)
    dialog.setFileMode(mode)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly, mode == Mode.Directory)
    paths = dialog.selectedFiles() if dialog.exec() else []
    dialog.deleteLater()
    return paths


def files_to_open(parent: QWidget, title: str = "") -> list[str]:
    kinds = {_("Predictions and analyses"): READABLE, _("All files"): "*"}
    filters = ";;".join(f"{kind} ({patterns})" for kind, patterns in kinds.items())
    return _existing(parent, Mode.ExistingFiles, title or _("Open"), _folder(), filters)


def analysis_to_follow(parent: QWidget) -> str:
    title, kind = _("Choose the saved analysis to follow"), _("Saved analyses")
    return "".join(_existing(parent, Mode.ExistingFile, title, _folder(), f"{kind} (*.prgui)"))


def folder_to_open(parent: QWidget) -> str:
    title = _("Open a folder of parts or of boxes")
    return "".join(_existing(parent, Mode.Directory, title, _folder()))


def folder_of_pictures(parent: QWidget, near: Path) -> str:
    return "".join(_existing(parent, Mode.Directory, _("Choose the folder of pictures"), near))


def truth_to_open(parent: QWidget, near: str) -> str:
    """No dialog takes both files and folders, so a picture's own file stands for its folder."""
    title = _("Choose the truth: COCO JSON, or any file in a folder of YOLO text or VOC XML")
    kinds = _("True boxes") + " (*.json *.gz *.txt *.xml)"
    path = "".join(_existing(parent, Mode.ExistingFile, title, Path(near).parent, kinds))
    return str(Path(path).parent) if Path(path).suffix.lower() in (".txt", ".xml") else path


def file_to_write(parent: QWidget, name: str, kinds: Mapping[str, str]) -> Path | None:
    """`kinds` names each suffix on offer. The dialog adds it, and asks before replacing."""
    filters = {f"{title} (*{suffix})": suffix for suffix, title in kinds.items()}
    first, name = next(iter(kinds)), re.sub(r'[\\/:*?"<>|\n]+', "-", name)[:80]
    dialog = _dialog(parent, _("Save as"), _folder() / f"{name}{first}", ";;".join(filters))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(first)
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path is None:
        return None
    memory().setValue("folder", str(path.parent))
    if path.suffix.lower() not in kinds:  # "model v1.2" has a suffix, but not one of ours.
        path = path.with_name(f"{path.name}.{dialog.defaultSuffix()}")
        if path.exists():  # Ask again, with the whole name, so that the dialog warns of it.
            return file_to_write(parent, path.stem, kinds)
    return path


def announce(store: Store, path: Path, cautions: Sequence[str] | None) -> None:
    """Say that a file was written, and offer to open it."""
    show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(str(path.absolute())))
    text = sentences(_("Wrote {path}.").format(path=path), *(cautions or ()))
    store.told.emit(Announcement(text, "warning" if cautions else "done", _("Open it"), show))
