"""Noticing that the file behind a model has changed."""

from collections.abc import Collection
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, Signal


class Watcher(QObject):
    """Qt forgets a file that is deleted or replaced, so its folder is watched for its return."""

    changed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._paths: Collection[str] = ()
        self._system = QFileSystemWatcher(self)
        self._system.fileChanged.connect(self._notice)
        self._system.directoryChanged.connect(self._look_again)

    def watch(self, paths: Collection[str]) -> None:
        if paths != self._paths:
            self._paths = paths
            if watched := self._system.files() + self._system.directories():
                self._system.removePaths(watched)
            self._add_missing()

    def _add_missing(self) -> list[str]:
        """Returns the files that were not being watched."""
        known = {*self._system.files(), *self._system.directories()}
        files = [path for path in self._paths if path not in known and Path(path).is_file()]
        folders = {str(Path(path).absolute().parent) for path in self._paths} - known
        if added := files + [folder for folder in folders if Path(folder).is_dir()]:
            self._system.addPaths(added)
        return files

    def _notice(self, path: str) -> None:
        self._add_missing()
        if Path(path).is_file():
            self.changed.emit(path)

    def _look_again(self) -> None:
        for path in self._add_missing():
            self.changed.emit(path)
