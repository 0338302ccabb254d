"""The import dialog's controls for bands, clusters and dates. Each shows once it has a meaning."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from prgui.content.language import _
from prgui.content.messages.cures import CHOICES
from prgui.core.data.options import Options
from prgui.gui.files.typed_values import ValuesField
from prgui.gui.widgets.controls import choice
from prgui.gui.widgets.layout import STRETCH, frame, row
from prgui.gui.widgets.text import PlainLabel


class ColumnDetails(QWidget):
    """`chosen` gives an option's key and its new values."""

    chosen = Signal(str, object)

    def __init__(self) -> None:
        super().__init__()
        self.bands = ValuesField(_("Bands"), "")
        self.bands.setMinimumWidth(self.fontMetrics().averageCharWidth() * 32)
        self.bands.entered.connect(self._set_bands)
        names = {"per_cluster": _("What is judged"), "date_order": _("Order of dates")}
        self.boxes = {
            key: choice(name, {word: _(text) for word, text in CHOICES[key].items()})
            for key, name in names.items()
        }
        for box in self.boxes.values():
            box.activated.connect(self._choose)
        hint = PlainLabel(_("at quartiles, or as in age=40,65"), role="quiet")
        self._with_bands = frame(row(PlainLabel(_("Bands")), self.bands, hint))
        self.setLayout(row(self._with_bands, *self.boxes.values(), STRETCH))

    def show_options(self, options: Options) -> None:
        if not self.bands.is_typing(options["bands"]):
            self.bands.show_values(options["bands"])
        for key, box in self.boxes.items():
            box.setCurrentIndex(box.findData("".join(options[key])))
        shown = {
            self._with_bands: bool(options["bands"]) or self.bands.hasFocus(),
            self.boxes["per_cluster"]: bool(options["cluster"] or options.per_cluster),
            self.boxes["date_order"]: bool(options.date_order),
        }
        for widget, applies in shown.items():
            widget.setVisible(applies)
        self.setVisible(any(shown.values()))

    def _set_bands(self, bands: tuple[str, ...]) -> None:
        self.chosen.emit("bands", bands)

    def _choose(self) -> None:
        key, box = next(pair for pair in self.boxes.items() if pair[1] is self.sender())
        self.chosen.emit(key, tuple(filter(None, [box.currentData()])))
