"""The picture of the selected row, and the choice of the folder that holds it."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QSizePolicy, QWidget

from prgui.content.figures import boxes
from prgui.content.language import _
from prgui.content.messages import Audience, say
from prgui.core import multiclass
from prgui.core.data import ids
from prgui.core.data.predictions import Predictions
from prgui.core.decisions import pictured
from prgui.core.decisions.selection import Decisions
from prgui.core.messages import Message
from prgui.core.progress import Progress, awaited
from prgui.gui.files import choosers
from prgui.gui.rows.canvas import PictureCanvas
from prgui.gui.state import preferences
from prgui.gui.state.store import Store
from prgui.gui.widgets.controls import button
from prgui.gui.widgets.layout import column
from prgui.gui.widgets.text import ElidedLabel, PlainLabel, tip

if TYPE_CHECKING:
    from prgui.loading.pictures import Pixels

READING = Message("task_reading_picture")


def _anchor(own: Predictions) -> str:
    """The file that the pictures belong to. Detectors on one truth share theirs."""
    return own.source.options.labels or own.source.path or own.source.name


def _folder(own: Predictions, chosen: str, progress: Progress) -> Path | None:
    from prgui.loading.pictures import folder_beside

    if chosen and Path(chosen).is_dir():
        return Path(chosen)
    names = pictured.example_names(own.rows)
    return folder_beside(Path(_anchor(own)), names, bool(own.rows.boxes))


def _pixels(folder: Path, name: str, by_file: bool, progress: Progress) -> "Pixels":
    from prgui.loading.pictures import find, read_picture

    return awaited(lambda: read_picture(find(folder, name, by_file)), partial(progress, READING))


class RowPreview(QWidget):
    """It is hidden until there is a folder. Its `choose` button is for the tab to place."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._chosen: dict[str, str] = {}
        self._others: tuple[object, list[pictured.BoxOutcome]] = None, []
        self.choose = button(_("Folder of pictures…"), self._choose)
        self.name, self.key = ElidedLabel(bold=True), ElidedLabel()
        self.caution = PlainLabel(role="error", scale=0.9, wrap=True)
        self.canvas = PictureCanvas()
        for line in (self.name, self.key):
            line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(column(self.name, (self.canvas, 1), self.key, self.caution, spacing=4))
        self.hide()

    def follow(self, decisions: Decisions, row: int | None) -> None:
        own = decisions.predictions
        names = pictured.picture_names(own.rows)
        folder = None if names is None else self._find_folder(own)
        self.choose.setVisible(names is not None)
        self.choose.setToolTip(tip(str(folder or _("Preview each row's picture from a folder."))))
        self.setVisible(folder is not None)
        self.caution.hide()
        if names is None or folder is None or row is None:
            self.release()
            return
        name = ids.shown(names[row])
        inputs = folder, name, bool(own.rows.boxes)
        read = self._store.results.get(
            "picture", say(READING, Audience.WINDOW), inputs, partial(_pixels, *inputs), keep=2
        )
        if read.pending and self.canvas.pixels:
            return  # The last picture stays, under its own name, so that the view does not blink.
        self.name.setText(name)
        found, detection = pictured.outcomes(decisions, row), own.source.detection
        self.key.setText(boxes.key(found) if detection else boxes.caption(decisions, row))
        if read.value is None:
            self.canvas.say(say(read.error, Audience.WINDOW) if read.error else "")
            return
        found += self._other_objects(own, names[row])
        in_pixels = bool(detection and detection.in_pixels)
        self.canvas.show_picture(read.value, found, in_pixels)
        if in_pixels and pictured.overhang(found, *read.value.full_size):
            self.caution.say(
                _("Objects lie off this picture. Was it resized or turned after it was labelled?")
            )

    def release(self) -> None:
        self._others = None, []
        self.name.setText("")
        self.key.setText("")
        self.canvas.say(_("Select a row to see its picture."))

    def _find_folder(self, own: Predictions) -> Path | None:
        if (anchor := _anchor(own)) not in self._chosen:
            self._chosen[anchor] = preferences.picture_folder(anchor)
        chosen = self._chosen[anchor]
        work, key = partial(_folder, own, chosen), (own.source, chosen)
        return self._store.results.get("pictures", _("Looking for the pictures"), key, work).value

    def _other_objects(self, own: Predictions, picture: object) -> list[pictured.BoxOutcome]:
        if self._others[0] != (own, picture):
            classes = multiclass.classes_of(
                multiclass.siblings(self._store.analysis, self._store.entry)
            )
            others = (other for other in classes if other is not own)
            self._others = (own, picture), pictured.other_objects(others, picture)
        return self._others[1]

    def _choose(self) -> None:
        anchor = _anchor(self._store.entry.predictions)
        if folder := choosers.folder_of_pictures(self, Path(anchor).parent):
            preferences.remember_picture_folder(anchor, folder)
            self._chosen[anchor] = folder
            self._store.look()
