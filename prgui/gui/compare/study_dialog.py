"""The table for a paper: its choices, the table itself, and copying it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from prgui.content.glossary import vocabulary_title
from prgui.content.language import N_, _
from prgui.content.tables import markup
from prgui.content.tables import study as tables
from prgui.content.tables.table import TextTable
from prgui.core import edits, study
from prgui.core.presentation import COLUMNS, VOCABULARIES
from prgui.core.slices import can_slice
from prgui.gui.state import queries
from prgui.gui.state.store import Store
from prgui.gui.widgets.controls import button, choice
from prgui.gui.widgets.copyable_table import put_on_clipboard
from prgui.gui.widgets.layout import STRETCH, column, frame, row
from prgui.gui.widgets.room import fit, flow
from prgui.gui.widgets.store_view import StoreView
from prgui.gui.widgets.table_view import TableView
from prgui.gui.widgets.text import ElidedLabel, PlainLabel

LATEX_WIDTH = 100
"""The characters that fit between the margins of a plain article, in the table's type."""
NOTHING = TextTable("", (), ())


def _copy_latex(table: TextTable) -> None:
    QGuiApplication.clipboard().setText(markup.as_latex(tables.parts(table, LATEX_WIDTH)))


def _copy_markdown(table: TextTable) -> None:
    QGuiApplication.clipboard().setText(markup.as_markdown(table))


class StudyView(StoreView):
    """Each choice is at once a change of the analysis, which can be undone."""

    def __init__(self, store: Store, close: Callable[[], object]) -> None:
        super().__init__(store)
        self.columns = {key: QCheckBox() for key in COLUMNS}
        self.vocabulary = choice(_("Vocabulary"), {v: vocabulary_title(v) for v in VOCABULARIES})
        self.reference = choice(_("Reference"))
        self.reference.setMaximumWidth(260)
        self.slices = QCheckBox(_("A row for each slice"))
        self.reported = QCheckBox(_("Include in reports"))
        self.table = TableView(_("Table for a paper"), shortest_name=50)
        self.table.horizontalHeader().setSectionsClickable(False)
        self.note, self.status = PlainLabel(role="quiet", wrap=True), ElidedLabel("quiet")
        self.copies = [
            button(title, partial(self._copy, copy), role)
            for title, copy, role in (
                (_("Copy as Markdown"), _copy_markdown, ""),
                (_("Copy as LaTeX"), _copy_latex, ""),
                (_("Copy for Word or a spreadsheet"), put_on_clipboard, "primary"),
            )
        ]
        self._shown = NOTHING
        self.setLayout(column(
            flow(*self.columns.values(), STRETCH, spacing=12),
            flow(
                PlainLabel(_("Vocabulary")), self.vocabulary, PlainLabel(_("Test against")),
                self.reference, self.slices, STRETCH, self.reported,
            ),
            (frame(column(self.table, margin=6), "card"), 1),
            self.note,
            row((self.status, 1), *self.copies, button(_("Close"), close)),
            spacing=10,
        ))  # fmt: skip
        for box in (*self.columns.values(), self.slices, self.reported):
            box.clicked.connect(self._choose)
        self.reference.activated.connect(self._choose)
        self.vocabulary.activated.connect(self._choose_vocabulary)

    def rebuild(self) -> None:
        analysis = self.store.analysis
        chosen, names = study.choices(analysis), study.contenders(analysis)
        for key, box in self.columns.items():
            box.setText(tables.title_of(key))
            box.setChecked(key in chosen.columns)
            box.setEnabled(chosen.columns != {key})
        self.vocabulary.setCurrentIndex(self.vocabulary.findData(analysis.vocabulary))
        self.reference.clear()
        self.reference.addItems(names)
        self.reference.setCurrentText(chosen.reference or "")
        self.reference.setEnabled(len(names) > 1 and "p" in chosen.columns)
        self.slices.setVisible(any(can_slice(e.predictions.rows) for e in analysis.shown()))
        self.slices.setChecked(chosen.slices)
        self.reported.setChecked(chosen.reported)

    def follow(self) -> None:
        found = queries.results_of(self.store)
        self._shown = tables.table(self.store.analysis, found.value) if found.value else NOTHING
        self.table.show_table(self._shown, self.store.palette)
        self.note.setText(self._shown.note)
        idle = _("The tests were stopped.") if found.error else _("Every model is hidden.")
        waiting = _("Working out the table…") if found.pending else idle
        self.status.setText("" if found.value else waiting)
        for copy in self.copies:
            copy.setEnabled(bool(found.value))

    def _choose(self) -> None:
        chosen = replace(
            study.choices(self.store.analysis),
            columns=frozenset(key for key, box in self.columns.items() if box.isChecked()),
            reference=self.reference.currentText() if self.reference.count() > 1 else None,
            slices=self.slices.isChecked(),
            reported=self.reported.isChecked(),
        )
        self.store.do(N_("Change the table for a paper"), edits.set_table, chosen)

    def _choose_vocabulary(self) -> None:
        name = self.vocabulary.currentData()
        self.store.do(N_("Change the vocabulary"), edits.set_vocabulary, name)

    def _copy(self, copy: Callable[[TextTable], None]) -> None:
        copy(self._shown)
        self.status.setText(_("Copied."))


class StudyDialog(QDialog):
    def __init__(self, parent: QWidget, store: Store) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Table for a paper"))
        self.view = StudyView(store, self.accept)
        self.setLayout(column(self.view, margin=14))
        fit(self, parent.width() - 40, 520)
        self.finished.connect(self.deleteLater)


def show_study(store: Store, parent: QWidget | None) -> None:
    assert parent
    StudyDialog(parent.window(), store).open()
