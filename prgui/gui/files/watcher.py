"""Noticing that the file, or the folder of parts, behind a model has changed."""

import os
from collections.abc import Collection
from pathlib import Path

from PySide6.QtCore import QFileInfo, QFileSystemWatcher, QObject, QTimer, Signal

from prgui.atomic import Stamp, stamp_of

SETTLE_MS = 200
"""One write is many events. They are looked into together."""

Version = dict[str, Stamp | None]


def _version(path: str) -> Version:
    """Each file at or under `path`. Empty while there is none."""
    parts = [str(Path(folder, name)) for folder, _, names in os.walk(path) for name in names]
    return {file: stamp_of(file) for file in ([path] if QFileInfo(path).isFile() else parts)}


def _folders(path: str) -> list[str]:
    """Those in which a file of `path` could appear, be it after its own folder has returned."""
    above = next((folder for folder in Path(path).absolute().parents if stamp_of(folder)), None)
    return [*(folder for folder, _, _ in os.walk(path)), *([str(above)] if above else [])]


class Watcher(QObject):
    """Qt forgets a file that is deleted or replaced, so the folders around it are watched too."""

    changed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._versions: dict[str, Version] = {}
        self._system = QFileSystemWatcher(self)
        self._timer = QTimer(self, singleShot=True, interval=SETTLE_MS)
        self._timer.timeout.connect(self._compare)
        self._system.fileChanged.connect(self._compare_soon)
        self._system.directoryChanged.connect(self._compare_soon)

    def watch(self, paths: Collection[str]) -> None:
        if set(paths) != self._versions.keys():
            self._versions = {path: self._versions.get(path) or _version(path) for path in paths}
            self._subscribe()

    def _subscribe(self) -> None:
        if watched := self._system.files() + self._system.directories():
            self._system.removePaths(watched)
        if wanted := {each for p in self._versions for each in (*_version(p), *_folders(p))}:
            self._system.addPaths(list(wanted))

    def _compare_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _compare(self) -> None:
        self._subscribe()
        for path, before in list(self._versions.items()):
            if (now := _version(path)) and now != before:
                self._versions[path] = now
                self.changed.emit(path)
