"""The review line's own goal. The bar is there only while the analysis has a band."""

from prgui.content import aims
from prgui.content.glossary import RULE_TERMS
from prgui.content.language import N_, _
from prgui.core import review
from prgui.core.decisions.goal import Goal
from prgui.core.decisions.rules import RULES
from prgui.core.errors import InputError
from prgui.gui.goal.budget import BudgetFields
from prgui.gui.state import commands
from prgui.gui.state.store import Store
from prgui.gui.widgets.controls import NumberField, button, choice
from prgui.gui.widgets.layout import STRETCH
from prgui.gui.widgets.room import flow
from prgui.gui.widgets.store_view import StoreView
from prgui.gui.widgets.text import ElidedLabel, PlainLabel

OFFERED = tuple(key for key, rule in RULES.items() if rule.budget or rule.floor)
OTHER = ""
"""The last item of the list, which names a line that is set by hand or by another rule."""


class ReviewBar(StoreView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.rule = choice(_("Review goal"), {key: _(RULE_TERMS[key].label) for key in OFFERED})
        self.rule.setSizeAdjustPolicy(self.rule.SizeAdjustPolicy.AdjustToContents)
        self.number = NumberField(_("The review goal"), 6)
        self._unit, self._scope = PlainLabel(), ElidedLabel("quiet", 0.9)
        self.budget = BudgetFields(store)
        self.remove = button(
            _("Remove the band"),
            self._remove,
            "flat",
            _("Go back to one threshold, with no review"),
        )
        self.setLayout(flow(
            PlainLabel(_("Then")), self.rule, self.number, self._unit, self.budget, self._scope,
            STRETCH, self.remove, spacing=6,
        ))  # fmt: skip
        self._shown: tuple[Goal | None, str] | None = None
        self.rule.activated.connect(self._choose_rule)
        self.number.entered.connect(self._enter_number)
        self.number.refused.connect(store.fail)
        store.changed.connect(self._appear)
        self.hide()

    def _appear(self) -> None:
        self.setVisible(review.is_on(self.store.analysis))

    def rebuild(self) -> None:
        self._shown = None

    def follow(self) -> None:
        """A drag takes the line from its goal."""
        analysis, entry = self.store.analysis, self.store.entry
        if review.by_hand(analysis, entry) is None:
            shown = analysis.review, _("No review for this model")
        elif entry.review is not None and entry.keeps_saved_review:
            shown = None, _("Review line kept as saved")
        else:
            shown = None, _("Review line set by hand")
        if shown != self._shown:
            self._shown = shown
            self._show(*shown)

    def _show(self, goal: Goal | None, plain: str) -> None:
        """`plain` says where a line that has no goal comes from."""
        analysis = self.store.analysis
        key = goal.rule if goal and goal.rule in OFFERED else OTHER
        self.rule.removeItem(self.rule.findData(OTHER))
        if key == OTHER:
            self.rule.addItem(aims.goal_text(goal, analysis) if goal else plain, key)
        self.rule.setCurrentIndex(self.rule.findData(key))
        self.number.setVisible(key != OTHER)
        self.budget.setVisible(key == "top")
        self._unit.say("")
        self._scope.say("")
        if goal and key != OTHER:
            [parameter] = RULES[key].parameters
            self.number.percent = parameter.is_share
            self.number.show_number(goal.parameters[0])
            self._unit.say(_(RULE_TERMS[key].after.get(parameter.symbol, "")))
            together = _("counting blocks and reviews together")
            self._scope.say(_("between the two lines") if RULES[key].budget else together)

    def _choose_rule(self) -> None:
        key, goal = self.rule.currentData(), self.store.analysis.review
        if goal and goal.rule == key:
            self._set(key, *goal.parameters)
        elif key != OTHER:
            self._set(key, RULES[key].parameters[0].default)

    def _enter_number(self, value: float | None) -> None:
        if value is None:
            self.store.look()
        else:
            self._set(self.rule.currentData(), value)

    def _set(self, rule: str, *parameters: float) -> None:
        try:
            self.store.do(N_("Choose a review goal"), review.set_goal, Goal(rule, parameters))
        except InputError as error:
            self.store.fail(error)
            self.store.look()

    def _remove(self) -> None:
        commands.toggle_review(self.store)
