"""The button and popover for what real use is like."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QGridLayout

from prgui.content import numbers
from prgui.content.language import N_, _
from prgui.core import edits
from prgui.core.curves.counts import AS_IN_FILE
from prgui.core.errors import InputError
from prgui.gui.state.commands import assume
from prgui.gui.state.store import Store
from prgui.gui.widgets.controls import NumberField, button
from prgui.gui.widgets.layout import STRETCH, column, row
from prgui.gui.widgets.store_view import StoreView
from prgui.gui.widgets.text import PlainLabel
from prgui.gui.widgets.theme import set_role


class AssumptionsButton(StoreView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.button = button(
            "", self._open, hint=_("The share of positives and the volume of rows in real use")
        )
        self.setLayout(row(self.button))
        self.prevalence = NumberField(_("The share of positives"), 11, percent=True)
        self.volume = NumberField(_("The volume"), 11)
        self.prevalence.entered.connect(self._set_prevalence)
        self.volume.entered.connect(self._set_volume)
        grid = QGridLayout()
        rows = (
            (_("Positives in real use"), self.prevalence, "%"),
            (_("Rows to plan for (a day's, say)"), self.volume, _("rows")),
        )
        for place, (before, field, after) in enumerate(rows):
            field.refused.connect(store.fail)
            for across, widget in enumerate(
                (PlainLabel(before), field, PlainLabel(after, "quiet"))
            ):
                grid.addWidget(widget, place, across)
        self.popover = QFrame(self, Qt.WindowType.Popup)
        self.popover.setProperty("role", "popover")
        self._about = PlainLabel(role="quiet", wrap=True)
        buttons = row(
            button(_("As in the file"), self._clear),
            STRETCH,
            button(_("Done"), self._close, "primary"),
        )
        self.popover.setLayout(column(self._about, grid, buttons, margin=14, spacing=12))

    def rebuild(self) -> None:
        assumptions, curve = self.store.analysis.assumptions, self.store.entry.curve
        about = _(
            "If real use differs from this file, say how. Precision, AP and the alerts to expect "
            "are then given for that world, and marked {mark}."
        ).format(mark=numbers.ASSUMED)
        self._about.setText(about)
        self.prevalence.show_number(assumptions.prevalence)
        self.prevalence.setPlaceholderText(numbers.short(100 * curve.prevalence, 3))
        self.volume.show_number(assumptions.volume and numbers.rounded(assumptions.volume))
        text = _("Assumptions")
        if assumptions.prevalence:
            share = numbers.exact_percent(assumptions.prevalence)
            text = _("{mark} {share} positive").format(mark=numbers.ASSUMED, share=share)
        elif assumptions.volume:
            rows = numbers.unit_count(numbers.rounded(assumptions.volume), curve.merged)
            text = _("{mark} {rows}").format(mark=numbers.ASSUMED, rows=rows)
        self.button.setText(f"{text} ▾")
        set_role(self.button, "assumed" if assumptions else "")

    def _open(self) -> None:
        self.popover.adjustSize()
        self.popover.move(
            self.mapToGlobal(QPoint(self.width() - self.popover.width(), self.height() + 4))
        )
        self.popover.show()
        self.prevalence.setFocus()

    def _close(self) -> None:
        for field in (self.prevalence, self.volume):
            field.editingFinished.emit()
        self.popover.hide()

    def _clear(self) -> None:
        self.store.do(N_("Clear the assumptions"), edits.assume, AS_IN_FILE)

    def _set_prevalence(self, share: float | None) -> None:
        if share is not None and not 0 < share < 1:
            self.store.fail(InputError(_("The share of positives must lie between 0% and 100%.")))
        else:
            self.store.do(N_("Assume a prevalence"), assume, prevalence=share)

    def _set_volume(self, rows: float | None) -> None:
        self.store.do(N_("Assume a volume"), assume, volume=rows, per="")
