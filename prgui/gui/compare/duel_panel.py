"""A model against a decision: the tests, the rows where they disagree, and the match."""

from PySide6.QtWidgets import QWidget

from prgui.content import duel_verdict, verdict
from prgui.content.language import N_, _
from prgui.core import edits
from prgui.core.decisions.goal import Goal
from prgui.core.duels import Pair
from prgui.gui.state import queries
from prgui.gui.state.store import MISTAKES, Store
from prgui.gui.widgets.controls import button
from prgui.gui.widgets.layout import STRETCH, column
from prgui.gui.widgets.text import PlainLabel, literal, tip

BUTTON_LENGTH = 46


class DuelPanel(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store, self._ids, self._decision = store, (0, 0), ""
        self.headline, self.tests = PlainLabel(bold=True, wrap=True), PlainLabel(wrap=True)
        self.match = button(_("Match its false alarms"), self._match)
        self.only = button("", self._show_model), button("", self._show_decision)
        for only in self.only:
            only.setMinimumWidth(1)
        self.setLayout(
            column(self.headline, self.tests, self.match, *self.only, STRETCH, spacing=6)
        )

    def show_pair(self, pair: Pair) -> None:
        analysis, (model, decision) = self._store.analysis, pair
        self._ids, self._decision = (model.id, decision.id), decision.predictions.name
        duel = queries.duels_of(self._store).get(pair)
        self.headline.setText(duel_verdict.headline(pair, duel) if duel else _("Testing…"))
        self.tests.say("\n".join(duel_verdict.tests(duel)) if duel else "")
        matched = analysis.goal.decision == self._decision and model.override is None
        self.match.setVisible(decision.id < 0 and not (matched or analysis.is_fixed(model)))
        counts = duel.only_right if duel and not analysis.point(model).shortfall else None
        for only, entry, rows in zip(self.only, pair, counts or (0, 0), strict=True):
            text = verdict.only_right(entry, rows)
            only.setVisible(bool(counts))
            only.setText(literal(text, BUTTON_LENGTH))
            only.setToolTip(tip(text))

    def _match(self) -> None:
        goal = Goal("match", decision=self._decision)
        self._store.do(N_("Match the false alarms"), edits.set_goal, goal)

    def _show_model(self) -> None:
        self._store.show_rows(("tp", "tn"), *self._ids)

    def _show_decision(self) -> None:
        self._store.show_rows(MISTAKES, *self._ids)
