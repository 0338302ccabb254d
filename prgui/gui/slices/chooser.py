"""Choosing the columns that slice the rows, among those that the file has."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QDialog, QGridLayout, QLineEdit, QScrollArea, QWidget

from prgui.content.language import N_, _, pgettext
from prgui.content.messages import Audience, say
from prgui.core.data.bands import parse_bands
from prgui.core.data.boxes import PIXEL_BANDS, SHARE_BANDS, SIZE
from prgui.core.data.options import Options
from prgui.core.data.source import Source
from prgui.core.errors import InputError, Refusal
from prgui.core.progress import Progress
from prgui.gui.state import commands
from prgui.gui.state.announcement import Announcement
from prgui.gui.state.store import Store
from prgui.gui.widgets.controls import button, choice
from prgui.gui.widgets.layout import STRETCH, column, frame, row
from prgui.gui.widgets.room import fit
from prgui.gui.widgets.text import ElidedLabel, PlainLabel

USES = {"group": N_("A slice for each value"), "bands": N_("Bands of a number"), "time": N_("Time")}
"""By the option that says the same."""
EXAMPLES = 3


def choose_slices(store: Store, parent: QWidget | None) -> None:
    """Look into the selected model's file, and then ask."""
    source = store.entry.predictions.source

    def ask(columns: dict[str, list[str]]) -> None:
        if columns:
            SliceChooser(parent, store, columns, source.spelt_out()).open()
        else:
            text = _("{file} has no other column to slice by.").format(file=source.name)
            store.told.emit(Announcement(text, "warning", passing=True))

    store.run(_("Reading"), partial(_spare_columns, source), ask)


def _spare_columns(source: Source, progress: Progress) -> dict[str, list[str]]:
    """The first cells of each column that is not already the label, a score or the like."""
    from prgui.loading.preview import preview

    if source.path is None:
        raise Refusal("no_file_behind", name=source.name)
    if source.detection:
        return {SIZE: list((PIXEL_BANDS if source.detection.in_pixels else SHARE_BANDS)[1])}
    options = source.spelt_out(most=None)
    taken = ("label", "score", "low_score", "model", "counts", "weight")
    names = {name for key in taken for name in options[key]}
    columns = preview(source.path, options, progress).columns
    return {name: cells for name, cells in columns.items() if name not in names}


class SliceChooser(QDialog):
    """`uses` and `cuts` hold each column's two controls."""

    def __init__(
        self,
        parent: QWidget | None,
        store: Store,
        columns: Mapping[str, Sequence[str]],
        options: Options,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Slice by"))
        self._store = store
        offered = ("group",) if store.entry.predictions.source.detection else USES
        uses = {"": _("Not used"), **{key: _(USES[key]) for key in offered}}
        self.uses = {name: choice(name, uses) for name in columns}
        self.cuts = {name: QLineEdit(placeholderText=_("Quartiles, or 40, 65")) for name in columns}
        self._before = {key: options[key] for key in USES}
        self._unlisted = {key: self._show_given(key, options[key]) for key in USES}
        grid = QGridLayout()
        grid.setHorizontalSpacing(12)
        for place, (name, cells) in enumerate(columns.items()):
            title, examples = ElidedLabel(bold=True), ElidedLabel("quiet")
            title.setText(name)
            title.setMaximumWidth(180)
            examples.setText(_(", ").join([*dict.fromkeys(filter(None, cells))][:EXAMPLES]))
            for across, widget in enumerate((title, examples, self.uses[name], self.cuts[name])):
                grid.addWidget(widget, place, across)
            self.cuts[name].setAccessibleName(_("The cuts of {column}").format(column=name))
            self.uses[name].activated.connect(self._settle)
        grid.setColumnStretch(1, 1)
        grid.setColumnMinimumWidth(3, 150)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFrameShape(QScrollArea.Shape.NoFrame)
        scroller.setWidget(frame(column(grid, STRETCH)))
        self.error = PlainLabel(role="error", wrap=True)
        self.go = button(pgettext("verb", "Slice"), self._apply, "primary")
        self.go.setDefault(True)
        buttons = row(STRETCH, button(_("Cancel"), self.reject), self.go)
        hint = _("Each column slices the rows on its own. A cut at 40 gives < 40 and ≥ 40.")
        self.setLayout(column(PlainLabel(hint, "quiet"), scroller, self.error, buttons, margin=16))
        fit(self, 720, min(130 + 36 * len(columns), 560))
        self.finished.connect(self.deleteLater)
        self._settle()

    def _show_given(self, key: str, values: Sequence[str]) -> tuple[str, ...]:
        """Set the controls to an option's values, and return those that have no control."""
        unlisted = []
        for value in values:
            name, _sign, cuts = (value, "", "") if value in self.uses else value.rpartition("=")
            if name in self.uses:
                self.uses[name].setCurrentIndex(self.uses[name].findData(key))
                self.cuts[name].setText(cuts)
            else:
                unlisted.append(value)
        return tuple(unlisted)

    def _settle(self) -> None:
        """Only bands have cuts, and only one column is the time: the one just chosen."""
        timed = [box for box in self.uses.values() if box.currentData() == "time"]
        for name, box in self.uses.items():
            if box in timed and self.sender() in timed and box is not self.sender():
                box.setCurrentIndex(0)
            self.cuts[name].setVisible(box.currentData() == "bands")
        self.error.hide()

    def _values(self, key: str) -> tuple[str, ...]:
        values = list(self._unlisted[key])
        for name in (name for name, box in self.uses.items() if box.currentData() == key):
            cuts = self.cuts[name].text().strip() if key == "bands" else ""
            values.append(f"{name}={cuts}" if cuts else name)
            if cuts:
                parse_bands(values[-1])
        return tuple(values)

    def _apply(self) -> None:
        try:
            chosen = {key: self._values(key) for key in USES}
        except InputError as error:
            self.error.say(say(error, Audience.WINDOW))
            return

        def change(options: Options) -> Options:
            for key, values in chosen.items():
                options = options.having(key, values)
            return options

        show = partial(self._store.look, tab="slices" if any(chosen.values()) else None)
        if all(set(chosen[key]) == set(self._before[key]) for key in USES):
            show()
        else:
            commands.amend(self._store, N_("Change the slices"), change, then=show)
        self.accept()
