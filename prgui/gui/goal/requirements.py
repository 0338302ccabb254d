"""What the recommended model must achieve: the dialog that sets it, and the line that tells."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from prgui.content import gate
from prgui.content.language import N_, _, sentences
from prgui.content.messages import Audience, say
from prgui.content.report import requirable
from prgui.content.report.record import outcomes
from prgui.core import edits
from prgui.core.decisions.requirements import Requirement
from prgui.core.errors import InputError
from prgui.gui.state.store import Store
from prgui.gui.widgets.controls import button, choice
from prgui.gui.widgets.layout import STRETCH, column, row
from prgui.gui.widgets.room import fit
from prgui.gui.widgets.store_view import StoreView
from prgui.gui.widgets.text import ElidedLabel, PlainLabel, tip
from prgui.gui.widgets.theme import set_role


def edit_requirements(store: Store, parent: QWidget | None) -> None:
    RequirementsDialog(parent, store).open()


def _marked(met: bool, text: str) -> str:
    return f"{'✓' if met else '✕'} {text}"


class RequirementsLine(StoreView):
    """It takes no room until something is required."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.verdict, self.details = ElidedLabel(bold=True), ElidedLabel()
        self.verdict.setMargin(4)
        self.verdict.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.edit = button(_("Requirements…"), lambda: edit_requirements(store, self.window()))
        self.setLayout(row(self.verdict, (self.details, 1), self.edit))

    def rebuild(self) -> None:
        required = bool(self.store.analysis.requirements)
        for part in (self.verdict, self.details, self.edit):
            part.setVisible(required)
        self.setContentsMargins(0, 0, 0, 8 * required)

    def follow(self) -> None:
        if found := outcomes(self.store.analysis):
            failed = [outcome for outcome in found if not outcome.met]
            self.verdict.setText(_marked(not failed, gate.headline(found)))
            set_role(self.verdict, "error" if failed else "")
            self.details.setText(sentences(*map(gate.sentence, failed or found)))
            self.details.setToolTip(tip("\n".join(map(gate.sentence, found))))


class RequirementsDialog(QDialog):
    """`results` follows the typing, and `error` tells of a line that cannot be used."""

    def __init__(self, parent: QWidget | None, store: Store) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Requirements"))
        self._store = store
        self.lines = QPlainTextEdit("\n".join(r.text for r in store.analysis.requirements))
        self.lines.setPlaceholderText("recall_low>=0.9")
        self.lines.setAccessibleName(_("Requirements"))
        self.lines.setTabChangesFocus(True)
        self.lines.moveCursor(QTextCursor.MoveOperation.End)
        names = {name: name for name in requirable.figure_names()}
        self.figures = choice(_("Figures"), {"": _("Add a figure…"), **names})
        self.results, self.error = PlainLabel(wrap=True), PlainLabel(role="error", wrap=True)
        self.go = button(_("Apply"), self._apply, "primary")
        hint = _(
            "What the recommended model must achieve, one condition a line. A figure that ends in "
            "_low or _high is an end of its 95% interval."
        )
        buttons = row(self.figures, STRETCH, button(_("Cancel"), self.reject), self.go)
        self.setLayout(column(
            PlainLabel(hint, "quiet", wrap=True), (self.lines, 1), self.results, self.error,
            buttons, margin=16,
        ))  # fmt: skip
        fit(self, 600, 340)
        self.lines.textChanged.connect(self._preview)
        self.figures.activated.connect(self._add_figure)
        self.finished.connect(self.deleteLater)
        self._preview()

    def _typed(self) -> tuple[Requirement, ...]:
        lines = filter(str.strip, self.lines.toPlainText().splitlines())
        typed = tuple(map(Requirement.parse, lines))
        requirable.check(typed)
        return typed

    def _preview(self) -> None:
        """A line that is half typed is no error yet."""
        self.error.hide()
        try:
            found = outcomes(replace(self._store.analysis, requirements=self._typed()))
        except InputError:
            found = []
        self.results.say("\n".join(_marked(each.met, gate.sentence(each)) for each in found))

    def _add_figure(self) -> None:
        if name := self.figures.currentData():
            self.lines.setPlainText(f"{self.lines.toPlainText().strip()}\n{name}>=".lstrip())
            self.lines.moveCursor(QTextCursor.MoveOperation.End)
            self.lines.setFocus()
            self.figures.setCurrentIndex(0)

    def _apply(self) -> None:
        try:
            typed = self._typed()
        except InputError as error:
            self.error.say(say(error, Audience.WINDOW))
        else:
            self._store.do(N_("Change the requirements"), edits.require, typed)
            self.accept()
