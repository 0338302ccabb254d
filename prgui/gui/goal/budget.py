"""What a review budget counts: this file's rows, or a day's."""

from prgui.content import assuming, numbers
from prgui.content.language import N_, _
from prgui.gui.state.commands import assume
from prgui.gui.state.store import Store
from prgui.gui.widgets.controls import NumberField, choice
from prgui.gui.widgets.layout import frame, row
from prgui.gui.widgets.store_view import StoreView
from prgui.gui.widgets.text import PlainLabel


class BudgetFields(StoreView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.period = choice(_("What the budget counts"), {"": "", "day": _("a day")})
        self.period.setSizeAdjustPolicy(self.period.SizeAdjustPolicy.AdjustToContents)
        self.days, self.volume = NumberField(_("The days"), 4), NumberField(_("The rows a day"), 9)
        self._daily = frame(
            row(
                PlainLabel(_("Days in this file")),
                self.days,
                PlainLabel(_("or rows a day")),
                self.volume,
                spacing=6,
            )
        )
        self.setLayout(row(self.period, self._daily, spacing=14))
        self.period.activated.connect(self._choose_period)
        self.days.entered.connect(self._set_days)
        self.volume.entered.connect(self._set_volume)
        for field in (self.days, self.volume):
            field.refused.connect(store.fail)

    def rebuild(self) -> None:
        assumptions = self.store.analysis.assumptions
        volume, daily = assumptions.volume, assumptions.per == "day"
        other = (
            assuming.volume_text(assumptions, self.store.analysis.judges_clusters())
            if volume and not daily
            else _("in this whole file")
        )
        self.period.setItemText(0, other)
        self.period.setCurrentIndex(daily)
        self._daily.setVisible(daily)
        self.volume.show_number(volume and numbers.rounded(volume))
        self.days.show_number(volume and round(self.store.entry.curve.total / volume, 1))

    def _choose_period(self) -> None:
        if self.period.currentData():
            self._set_volume(self.store.analysis.assumptions.volume or self.store.entry.curve.total)
            self.days.setFocus()
            self.days.selectAll()
        elif self.store.analysis.assumptions.per == "day":
            self._set_volume(None)

    def _set_days(self, days: float | None) -> None:
        self._set_volume(self.store.entry.curve.total / days if days else None)

    def _set_volume(self, rows: float | None) -> None:
        self.store.do(N_("Assume a volume"), assume, volume=rows, per="day" if rows else "")
