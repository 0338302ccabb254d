"""The Export dialog's choices for a picture: its models, its size and its style."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem, QWidget

from prgui.content.language import N_, _
from prgui.core.analysis import Entry
from prgui.export import Style
from prgui.export.job import ONE_COLUMN, TWO_COLUMNS
from prgui.gui.widgets.controls import NumberField, choice
from prgui.gui.widgets.layout import STRETCH, frame, row
from prgui.gui.widgets.text import PlainLabel

SIZES = {
    "standard": (N_("Standard"), Style.size),
    "one": (N_("One column"), ONE_COLUMN),
    "two": (N_("Two columns"), TWO_COLUMNS),
}
MODELS_IN_SIGHT = 6


class PictureChoices(QObject):
    """`models`, `size_row`, `font_row`, `dpi_row` and `grey` are the rows of a form."""

    changed = Signal()

    def __init__(self, parent: QWidget, entries: Sequence[Entry]) -> None:
        super().__init__(parent)
        self.models = QListWidget()
        self.models.setAccessibleName(_("Models"))
        self.models.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for entry in entries:
            QListWidgetItem(entry.title, self.models).setCheckState(Qt.CheckState.Checked)
        in_sight = min(len(entries), MODELS_IN_SIGHT)
        self.models.setFixedHeight(max(self.models.sizeHintForRow(0), 0) * in_sight + 10)
        titles = {key: _(title) for key, (title, _size) in SIZES.items()}
        self.preset = choice(_("Size"), titles)
        self.preset.setPlaceholderText(_("Other"))
        self.sides = NumberField(_("The width"), 4), NumberField(_("The height"), 4)
        self.font, self.dpi = NumberField(_("The font size"), 4), NumberField(_("The dpi"), 4)
        self.grey = QCheckBox(_("Greyscale, for print"))
        width, height = self.sides
        self.size_row = frame(row((self.preset, 1), width, PlainLabel("×"), height, _unit(_("mm"))))
        self.font_row = frame(row(self.font, _unit(_("points")), STRETCH))
        self.dpi_row = frame(row(self.dpi, _unit(_("dpi")), STRETCH))
        fields = *self.sides, self.font, self.dpi
        for field, value in zip(fields, (*Style.size, Style.font, Style.dpi), strict=True):
            field.show_number(value)
            field.textChanged.connect(self.changed)
        for side in self.sides:
            side.textEdited.connect(self._leave_preset)
        self.preset.currentIndexChanged.connect(self._take_preset)
        self.grey.toggled.connect(self.changed)
        self.models.itemChanged.connect(self.changed)

    def ticked(self) -> tuple[str, ...]:
        items = map(self.models.item, range(self.models.count()))
        return tuple(item.text() for item in items if item.checkState() == Qt.CheckState.Checked)

    def applied(self, style: Style, raster: bool) -> Style:
        """Raises `InputError` if a field holds what cannot be drawn."""
        width, height = (field.value() or 0 for field in self.sides)
        dpi = self.dpi.value() or 0 if raster else style.dpi
        font, grey = self.font.value() or 0, self.grey.isChecked()
        return replace(style, size=(width, height), font=font, dpi=dpi, grey=grey)

    def _leave_preset(self) -> None:
        self.preset.setCurrentIndex(-1)

    def _take_preset(self) -> None:
        if key := self.preset.currentData():
            for field, length in zip(self.sides, SIZES[key][1], strict=True):
                field.show_number(length)


def _unit(text: str) -> PlainLabel:
    return PlainLabel(text, "quiet")
