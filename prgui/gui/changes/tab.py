"""The Changes tab: each model before and now, and what has changed beyond chance."""

from functools import partial

from prgui.content import changes
from prgui.content.language import _
from prgui.content.tables.changes import before_and_now
from prgui.core import carrying, drift
from prgui.gui.state import commands
from prgui.gui.state.store import Store
from prgui.gui.widgets.controls import button
from prgui.gui.widgets.layout import column, frame, row
from prgui.gui.widgets.store_view import StoreView
from prgui.gui.widgets.table_view import TableView
from prgui.gui.widgets.text import PlainLabel, tip


class ChangesTab(StoreView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.headline = PlainLabel(scale=1.15, wrap=True)
        self.retune = button(
            _("Tune again"),
            partial(commands.retune, store),
            hint=_("Let the goal pick every threshold on the new rows."),
        )
        self.keep = button(
            _("Back to the saved thresholds"),
            partial(store.do, _("Keep the saved thresholds"), carrying.keep_saved),
        )
        self.table = TableView(_("Before and now"))
        self._note = PlainLabel(role="quiet", scale=0.9, wrap=True)
        self._note.setToolTip(tip(_(changes.METHOD)))
        card = frame(column(self.table, self._note, margin=8, spacing=4), "card")
        top = row((self.headline, 1), self.keep, self.retune)
        self.setLayout(column(top, (card, 1), spacing=6))
        self.table.opened.connect(self._open)
        store.swapped.connect(self.table.forget)
        self.setFocusProxy(self.table)

    def rebuild(self) -> None:
        analysis = self.store.analysis
        table = before_and_now(analysis)
        self.headline.setText(changes.headline(analysis) or _("Every saved model is hidden."))
        self.table.show_table(table, self.store.palette)
        self._note.setText(table.note)

    def follow(self) -> None:
        kept = [entry.keeps_saved for entry, _before in drift.compared(self.store.analysis)]
        self.retune.setVisible(any(kept))
        self.keep.setVisible(not all(kept))

    def _open(self, entry: int) -> None:
        self.store.look(entry, "threshold")
