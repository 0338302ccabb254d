"""The Slices tab: where the model does worse, by group and over time."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QButtonGroup

from prgui import export
from prgui.content import review, slice_verdict
from prgui.content.figures import slices as figures
from prgui.content.language import N_, _, sentences
from prgui.content.messages import Audience, say
from prgui.content.report.record import slice_fields
from prgui.content.tables import sheets, slices
from prgui.core import edits
from prgui.core.curves.counts import CELLS
from prgui.core.data.grouping import Slice
from prgui.core.findings import slices_of
from prgui.core.progress import Cancelled, Progress
from prgui.core.slices import Breakdown, Slicing, breakdown
from prgui.gui.files import choosers
from prgui.gui.files.figure_menu import FigureMenu
from prgui.gui.plots.plot import Plot
from prgui.gui.plots.threshold_bar import ThresholdBar
from prgui.gui.slices.chooser import choose_slices
from prgui.gui.slices.forest import Forest
from prgui.gui.state import queries
from prgui.gui.state.store import Store
from prgui.gui.widgets.controls import button, choice
from prgui.gui.widgets.layout import STRETCH, card, column, row
from prgui.gui.widgets.live_text import LiveLine
from prgui.gui.widgets.room import flow
from prgui.gui.widgets.store_view import StoreView
from prgui.gui.widgets.text import PlainLabel
from prgui.gui.widgets.theme import Role

VIEWS = {
    "groups": ("group", N_("Groups")),
    "time": ("time", N_("Over time")),
    "periods": ("time", N_("Periods")),
}
"""Each view, with the role of the column that it needs."""
QUICK_SLICES, QUICK_ODDITIES = 40, 3
"""Up to these, the test fits in a frame. Past them it waits for a rest, and goes to a worker."""
REST_MS = 120


class SlicesTab(StoreView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.view = "groups"
        self._found: Breakdown | None = None
        self._order: list[Slice] = []
        self._rest = QTimer(self, singleShot=True, interval=REST_MS)
        self.headline = LiveLine(scale=1.15, ground=Role.Window)
        self.note = PlainLabel(role="quiet", scale=0.9, wrap=True)
        self.headline.setFixedHeight(self.headline.fontMetrics().height() + 4)
        self.bar, self.forest, self.plot = ThresholdBar(store), Forest(), Plot(_("Over time"))
        self.views = {key: button(_(title), role="flat") for key, (_role, title) in VIEWS.items()}
        switch = QButtonGroup(self)
        for place, toggle in enumerate(self.views.values()):
            toggle.setCheckable(True)
            switch.addButton(toggle, place)
        steps = {key: _(title) for key, title in slice_verdict.EVERY.items()}
        self.every = choice(_("The length of a period"), steps)
        self.choose = button(_("Slice by…"), self._choose_columns)
        self.export = button(_("Export table…"), self._export)
        top = flow(*self.views.values(), STRETCH, self.every, self.choose, self.export, spacing=4)
        inside = column(
            top,
            (self.forest, 1),
            self.forest.scale,
            (self.plot, 1),
            self.note,
            spacing=3,
        )
        self.setLayout(column(self.headline, (card(inside, 10), 1), card(row(self.bar), 8)))
        FigureMenu(self.plot, store)
        switch.idClicked.connect(self._switch)
        self.every.activated.connect(self._set_step)
        self.forest.opened.connect(self._open)
        self.plot.clicked.connect(self._open_period)
        self._rest.timeout.connect(self._refresh)
        store.swapped.connect(self.forest.forget)
        self.setFocusProxy(self.bar.slider)

    def rebuild(self) -> None:
        rows = self.store.entry.predictions.rows
        offered = [key for key, (role, _title) in VIEWS.items() if rows.column(role)]
        self.view = self.view if self.view in offered else next(iter(offered), "groups")
        for key, toggle in self.views.items():
            toggle.setVisible(key in offered)
            toggle.setChecked(key == self.view)
        self.every.setVisible("time" in offered)
        self.export.setEnabled(bool(offered))
        self._show_nothing()

    def follow(self) -> None:
        outcome = queries.slicing_of(self.store, self.store.entry)
        if outcome.value and outcome.value.columns:
            self._show(self._tested(outcome.value))
            return
        text = _("No column slices this model's rows. Choose one with “Slice by…”.")
        if outcome.pending:
            text = _("Slicing the rows…")
        elif isinstance(outcome.error, Cancelled):
            text = _("The slicing was stopped.")
        elif outcome.error:
            text = say(outcome.error, Audience.WINDOW)
        self.headline.setText(text)
        self.every.setCurrentIndex(self.every.findData(self.store.analysis.every))

    def release(self) -> None:
        self._order = []
        self._show_nothing()

    def _show_nothing(self) -> None:
        self._found = None
        self.forest.show_slices(None, (), self.store.palette)
        self.plot.clear()
        self.note.setText("")
        self.forest.scale.hide()
        self.plot.hide()
        self.forest.show()

    def _tested(self, sliced: Slicing) -> Breakdown:
        """The slices at the threshold of this moment, with the test's result if that is in yet."""
        pooled, before = self.store.analysis.point(self.store.entry), self._found
        found = Breakdown(sliced, pooled)
        if before and (before.slicing, before.pooled.threshold) == (sliced, pooled.threshold):
            found = before
        else:
            if sum(map(len, sliced.columns)) <= QUICK_SLICES:
                found = breakdown(sliced, pooled, most=QUICK_ODDITIES)
            if before and found.is_pending:
                self._rest.start()
        if found.is_pending and not self._rest.isActive():
            return queries.breakdown_of(self.store, sliced, pooled).value or found
        return found

    def _show(self, found: Breakdown) -> None:
        sliced, palette = found.slicing, self.store.palette
        if self._found is None:
            self._lay_out(found)
        self._found = found
        self.headline.setText(slice_verdict.headline(self.store.entry.title, found))
        if not found.is_pending:
            self._order = found.odd_first(sliced.groups)
        if self.view == "time":
            self.plot.restate(figures.over_time(found), palette)
        else:
            parts = self._order if self.view == "groups" else sliced.periods
            self.forest.show_slices(found, parts, palette)

    def _lay_out(self, found: Breakdown) -> None:
        """Set all that waits for the slicing, and that no threshold changes."""
        plotted, self._order = self.view == "time", list(found.slicing.groups)
        self.forest.setVisible(not plotted)
        self.forest.scale.setVisible(not plotted)
        self.plot.setVisible(plotted)
        self.every.setCurrentIndex(self.every.findData(found.slicing.step))
        if plotted:
            said = _("Click a period for its rows.")
        else:
            hint = _("Click a slice for its rows. The dashed line is the recall of all rows.")
            said = sentences(hint, slices.note(found, self.view == "periods"))
        band = review.blocked_only(self.store.analysis, self.store.entry)
        self.note.setText(sentences(band, said))

    def _switch(self, place: int) -> None:
        self.view = list(VIEWS)[place]
        self.store.look()

    def _set_step(self) -> None:
        self.view = "time" if self.view == "groups" else self.view
        self.store.do(N_("Change the periods"), edits.set_step, self.every.currentData())

    def _choose_columns(self) -> None:
        choose_slices(self.store, self.window())

    def _open(self, part: Slice) -> None:
        if self._found:
            self.store.show_rows(CELLS, where=self._found.slicing.conditions(part))

    def _open_period(self, x: float) -> None:
        if self._found and (part := figures.period_at(self._found.slicing, x)):
            self._open(part)

    def _export(self) -> None:
        analysis, entry = self.store.analysis, self.store.entry
        kind = "groups" if self.view == "groups" else "periods"
        if not (path := choosers.file_to_write(self, kind, {".csv": "CSV"})):
            return

        def work(progress: Progress) -> None:
            fields = slice_fields(entry, slices_of(analysis, entry, progress))
            sheet = sheets.of_slices([{"name": entry.title, **fields}], kind)
            export.write_sheet(analysis, sheet, path, progress)

        announce = partial(choosers.announce, self.store, path)
        self.store.write(_("Writing the table"), path, work, announce)
