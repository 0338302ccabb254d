"""Two models in full: the tests of their difference, and the rows where they disagree."""

from PySide6.QtWidgets import QWidget

from prgui.content import verdict
from prgui.content.language import _
from prgui.core.analysis import Entry
from prgui.core.data.pairing import pairing
from prgui.gui.state import queries
from prgui.gui.state.store import Store
from prgui.gui.widgets.controls import button
from prgui.gui.widgets.layout import STRETCH, column
from prgui.gui.widgets.text import PlainLabel, literal, tip


class PairPanel(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store, self._ids = store, (0, 0)
        self.headline, self.tests = PlainLabel(bold=True, wrap=True), PlainLabel(wrap=True)
        self._at_thresholds = PlainLabel(role="quiet", wrap=True)
        self.only = button("", self._show_first), button("", self._show_second)
        for only in self.only:
            only.setMinimumWidth(1)
        self.setLayout(
            column(self.headline, self.tests, self._at_thresholds, *self.only, STRETCH, spacing=6)
        )

    def show_pair(self, a: Entry, b: Entry) -> None:
        analysis, found = self._store.analysis, queries.comparisons(self._store)
        self._ids = a.id, b.id
        pair = found.value.between(a.model, b.model) if found.value else None
        lines = (
            [_("Testing…")]
            if found.pending
            else [_("These two are not tested against each other.")]
        )
        headline, *tests = verdict.pair_in_full(analysis, pair) if pair else lines
        self.headline.setText(headline)
        self.tests.say("\n".join(tests))
        comparable = a.class_name == b.class_name and pairing(a.predictions, b.predictions)
        decided = not (analysis.point(a).shortfall or analysis.point(b).shortfall)
        counts = (
            queries.disagreement_of(self._store, a, b).value if comparable and decided else None
        )
        self._at_thresholds.say(_("At their thresholds (click for the rows):") if counts else "")
        for only, entry, rows in zip(self.only, (a, b), counts or (0, 0), strict=True):
            only.setVisible(bool(counts))
            only.setText(literal(verdict.only_right(entry, rows), 46))
            only.setToolTip(tip(verdict.only_right(entry, rows)))

    def _show_first(self) -> None:
        self._store.show_rows(("tp", "tn"), *self._ids)

    def _show_second(self) -> None:
        self._store.show_rows(("tp", "tn"), *self._ids[::-1])
