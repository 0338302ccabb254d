"""The Goal control. It is built from the table of rules, so a new rule needs nothing here."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QCheckBox, QListView

from prgui.content.glossary import RULE_TERMS
from prgui.content.language import N_, _, ngettext
from prgui.content.names import shortened
from prgui.core import class_goals, edits, review
from prgui.core.analysis import Analysis, Entry
from prgui.core.decisions.goal import Goal
from prgui.core.decisions.rules import RULES
from prgui.core.errors import InputError
from prgui.gui.goal.assumptions import AssumptionsButton
from prgui.gui.goal.budget import BudgetFields
from prgui.gui.goal.decision import DecisionChoice
from prgui.gui.goal.overlap import OverlapField
from prgui.gui.state.announcement import Announcement
from prgui.gui.state.store import Store
from prgui.gui.widgets.controls import NumberField, choice
from prgui.gui.widgets.layout import STRETCH
from prgui.gui.widgets.room import flow
from prgui.gui.widgets.store_view import StoreView
from prgui.gui.widgets.text import PlainLabel, literal, tip

BLOCKING = {"top": N_("Block at most…"), "top_share": N_("Block the top…")}
"""The names of the budgets while reviews are the other line's."""
USUAL_CONFIDENCE = 0.95
TOPIC = "thresholds set by hand"


def _with_goal(
    analysis: Analysis,
    owner: str | None,
    rule: str,
    parameters: tuple[float, ...],
    guarantee: float | None,
    decision: str,
) -> Analysis:
    """The goal of the class that is its `owner`, or with None, the common one."""
    goal = Goal(rule, parameters, guarantee, decision)
    return (
        edits.set_goal(analysis, goal)
        if owner is None
        else class_goals.set_goal(analysis, owner, goal)
    )


def _with_thresholds(analysis: Analysis, earlier: list[Entry]) -> Analysis:
    """Set by hand again the thresholds of those `earlier` entries that are still there."""
    present = {(entry.id, entry.predictions) for entry in analysis.entries}
    for entry in earlier:
        if (entry.id, entry.predictions) in present:
            analysis = edits.set_threshold(analysis, entry.id, entry.override)
    return analysis


class GoalBar(StoreView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._replaced: list[Entry] = []
        self.rule = choice(_("Goal"), {key: _(RULE_TERMS[key].label) for key in RULES})
        most = max(len(rule.parameters) for rule in RULES.values())
        self.parameters = [
            (PlainLabel(), NumberField(_("The goal"), 6), PlainLabel()) for _place in range(most)
        ]
        self.budget = BudgetFields(store)
        self.decision = DecisionChoice()
        self.guarantee = QCheckBox(_("Guarantee"))
        self.guarantee.setToolTip(
            tip(
                _(
                    "Make the floor hold on new data. "
                    "Without this it is missed about half of the time."
                )
            )
        )
        self.confidence = NumberField(_("The confidence"), 4, percent=True)
        self._sure = PlainLabel(_("% sure"))
        self.own = QCheckBox()
        self.own.setToolTip(
            tip(_("Give the selected class a goal of its own. The others keep theirs."))
        )
        self.assumptions, self.overlap = AssumptionsButton(store), OverlapField(store)
        self.overlap.hide()
        fields = [widget for parts in self.parameters for widget in parts]
        self.setLayout(flow(
            PlainLabel(_("Goal")), self.rule, *fields, self.decision, self.budget, self.guarantee,
            self.confidence, self._sure, self.own, STRETCH, self.overlap, self.assumptions,
            spacing=6,
        ))  # fmt: skip

        # All at once, as they are before the first goal is shown, they would widen the window.
        for part in (*fields, self.decision, self.budget, self.confidence, self._sure, self.own):
            part.hide()

        self.rule.activated.connect(self._choose_rule)
        self.decision.activated.connect(self._match)
        self.own.clicked.connect(self._toggle_own)
        self.guarantee.clicked.connect(self._toggle_guarantee)
        for field in (self.confidence, *(field for _before, field, _after in self.parameters)):
            field.entered.connect(self._enter_number)
            field.refused.connect(store.fail)

    @property
    def _goal(self) -> Goal:
        return self.store.analysis.goal_of(self.store.entry)

    @property
    def _owner(self) -> str | None:
        """The selected class, if the goal that is shown is its own."""
        name = self.store.entry.class_name
        return name if name in self.store.analysis.own_goals() else None

    def rebuild(self) -> None:
        goal, selected = self._goal, self.store.entry.class_name
        self.own.setVisible(selected is not None)
        self.own.setText(literal(_("Only for {name}").format(name=shortened(selected or "", 16))))
        self.own.setChecked(self._owner is not None)
        rule, term = RULES[goal.rule], RULE_TERMS[goal.rule]
        self.decision.follow(self.store.analysis, goal.decision)
        labels = BLOCKING if review.is_on(self.store.analysis) else {}
        for key in RULES:
            index, meaning = self.rule.findData(key), tip(_(RULE_TERMS[key].meaning))
            self.rule.setItemText(index, _(labels.get(key, RULE_TERMS[key].label)))
            self.rule.setItemData(index, meaning, Qt.ItemDataRole.ToolTipRole)
        self.rule.setCurrentIndex(self.rule.findData(goal.rule))
        self.rule.setToolTip(tip(_(term.meaning)))
        self._offer_rules()
        for index, (before, field, after) in enumerate(self.parameters):
            parameter = rule.parameters[index] if index < len(rule.parameters) else None
            symbol = parameter.symbol if parameter else ""
            before.say(_(term.before.get(symbol, "")))
            after.say(_(term.after.get(symbol, "")))
            field.setVisible(parameter is not None)
            if parameter:
                field.percent = parameter.is_share
                name = _("{goal} {parameter}").format(
                    goal=_(term.label).rstrip("…"), parameter=_(term.before.get(symbol, ""))
                )
                field.setAccessibleName(name.strip())
                field.show_number(goal.parameters[index])
        self.budget.setVisible(goal.rule == "top")
        self.guarantee.setVisible(rule.guarantee is not None)
        self.guarantee.setChecked(goal.guarantee is not None)
        self.confidence.show_number(goal.guarantee)
        for part in (self.confidence, self._sure):
            part.setVisible(goal.guarantee is not None)
        analysis = self.store.analysis
        self.overlap.setVisible(self.store.entry.predictions.source.detection is not None)
        self.assumptions.setVisible(self.overlap.isHidden() or bool(analysis.assumptions))
        if self._replaced and _with_thresholds(analysis, self._replaced) == analysis:
            self._replaced = []
            self.store.settled.emit(TOPIC)

    def _offer_rules(self) -> None:
        """A rule that needs a column, or true negatives, is listed only where there are any."""
        analysis, listing = self.store.analysis, self.rule.view()
        assert isinstance(listing, QListView)
        roles = {"", *(c.role for e in analysis.entries for c in e.predictions.rows.columns)}
        for index, rule in enumerate(RULES.values()):
            lacking = rule.needs_true_negatives and not self.store.entry.curve.has_true_negatives
            hidden = (lacking or rule.role not in roles) and rule.key != self._goal.rule
            listing.setRowHidden(index, hidden)
            # A hidden row could still be reached with the arrow keys or the wheel.
            cast(QStandardItemModel, self.rule.model()).item(index).setEnabled(not hidden)

    def _set(
        self, rule: str, parameters: tuple[float, ...], guarantee: float | None, decision: str = ""
    ) -> None:
        self.store.history.goals[self._goal.rule] = self._goal
        self._change(_with_goal, self._owner, rule, parameters, guarantee, decision)

    def _toggle_own(self, on: bool) -> None:
        self._change(class_goals.set_goal, self.store.entry.class_name, self._goal if on else None)

    def _change(self, edit: Callable[..., Analysis], *arguments: object) -> None:
        store, before = self.store, self.store.analysis
        store.do(N_("Choose a goal"), edit, *arguments)
        by_hand = [e for e in before.entries if e.override != store.analysis.entry(e.id).override]
        if by_hand:
            self._replaced, n = by_hand, len(by_hand)
            text = ngettext(
                "The goal replaced {n} threshold that was set by hand.",
                "The goal replaced {n} thresholds that were set by hand.",
                n,
            ).format(n=n)
            offer = ngettext("Bring it back", "Bring them back", n)
            back = partial(store.do, _("Bring back the thresholds"), _with_thresholds, by_hand)
            store.told.emit(Announcement(text, "warning", offer, back, TOPIC))

    def _choose_rule(self) -> None:
        goal, rule = self._goal, RULES[self.rule.currentData()]
        if rule.names_decision:
            self._match()
        elif last := goal if rule.key == goal.rule else self.store.history.goals.get(rule.key):
            self._set(last.rule, last.parameters, last.guarantee)
        else:
            self._set(rule.key, tuple(parameter.default for parameter in rule.parameters), None)

    def _match(self) -> None:
        self._set("match", (), None, self.decision.currentData() or "")

    def _toggle_guarantee(self, on: bool) -> None:
        goal = self._goal
        self._set(goal.rule, goal.parameters, USUAL_CONFIDENCE if on else None)

    def _enter_number(self, value: float | None) -> None:
        goal, sender = self._goal, self.sender()
        fields = [field for _before, field, _after in self.parameters]
        if value is None:
            self.rebuild()
        elif isinstance(sender, NumberField) and sender.percent and not 0 <= value <= 1:
            self.store.fail(InputError(_("A percentage lies between 0 and 100.")))
            self.rebuild()
        elif sender is self.confidence:
            self._set(goal.rule, goal.parameters, value)
        else:
            parameters = zip(fields, goal.parameters, strict=False)
            self._set(
                goal.rule,
                tuple(value if f is sender else old for f, old in parameters),
                goal.guarantee,
            )
