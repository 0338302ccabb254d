"""Two small dialogs for a study: the reach of the partial ROC area, and the positives needed."""

from PySide6.QtWidgets import QDialog, QWidget

from prgui.content import planning
from prgui.content.language import N_, _
from prgui.content.messages import Audience, say
from prgui.core import edits
from prgui.core.curves.areas import check_max_fpr
from prgui.core.decisions.point import Point
from prgui.core.errors import InputError
from prgui.core.uncertainty.planning import USUAL_MARGIN, recall_to_plan_for
from prgui.gui.state.store import Store
from prgui.gui.widgets.controls import NumberField, button
from prgui.gui.widgets.layout import STRETCH, column, row
from prgui.gui.widgets.text import PlainLabel
from prgui.gui.widgets.theme import set_role


class PartialAreaDialog(QDialog):
    def __init__(self, parent: QWidget, store: Store) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Partial ROC area"))
        self._store = store
        self.limit = NumberField(_("The false positive rate"), 6, percent=True)
        self.limit.show_number(store.analysis.max_fpr)
        self.limit.selectAll()
        self.error = PlainLabel(role="error", wrap=True)
        self.error.hide()
        self.go = button(_("Apply"), self._apply, "primary")
        self.go.setDefault(True)
        about = _(
            "Judge only the part of the ROC curve that you could use. The area is scaled so that "
            "chance has 0.5 and a perfect model 1. Leave the field empty for none."
        )
        self.setLayout(column(
            PlainLabel(about, "quiet", wrap=True),
            row(PlainLabel(_("Highest false positive rate")), self.limit, PlainLabel("%"), STRETCH),
            self.error, STRETCH, row(STRETCH, button(_("Cancel"), self.reject), self.go),
            margin=16, spacing=12,
        ))  # fmt: skip
        self.resize(460, 200)
        self.finished.connect(self.deleteLater)

    def _apply(self) -> None:
        try:
            check_max_fpr(limit := self.limit.value())
        except InputError as error:
            self.error.say(say(error, Audience.WINDOW))
            return
        self._store.do(N_("Change the partial ROC area"), edits.set_max_fpr, limit)
        if limit is not None:
            self._store.show_strip("roc")
        self.accept()


class PositivesDialog(QDialog):
    """The `answer` follows the typing. Nothing in the analysis changes."""

    def __init__(self, parent: QWidget, point: Point) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("How many positives would I need?"))
        self._point = point
        self.recall = NumberField(_("The recall"), 6, percent=True)
        self.margin = NumberField(_("The margin"), 6, percent=True)
        self.answer = PlainLabel(wrap=True)
        self.recall.show_number(recall_to_plan_for(point.value("recall")))
        self.margin.show_number(USUAL_MARGIN)
        self.recall.selectAll()
        about = _("The margin is half the width of the 95% interval that you want.")
        fields = row(
            PlainLabel(_("Expected recall")), self.recall, PlainLabel("%"), STRETCH,
            PlainLabel(_("Margin ±")), self.margin, PlainLabel("%"),
        )  # fmt: skip
        self.setLayout(column(
            PlainLabel(about, "quiet", wrap=True), fields, self.answer, STRETCH,
            row(STRETCH, button(_("Close"), self.accept, "primary")), margin=16, spacing=12,
        ))  # fmt: skip
        self.resize(460, 200)
        for field in (self.recall, self.margin):
            field.textChanged.connect(self._work_out)
        self.finished.connect(self.deleteLater)
        self._work_out()

    def _work_out(self) -> None:
        text, role = "", ""
        try:
            recall, margin = self.recall.value(), self.margin.value()
            if recall is not None and margin is not None:
                text = planning.plan(recall, margin, self._point)
        except InputError as error:
            text, role = say(error, Audience.WINDOW), "error"
        self.answer.setText(text)
        set_role(self.answer, role)
