"""The dialog that asks how to read a file. It edits `Options`, and shows what they lead to."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from prgui import opening
from prgui.content import provenance, wording
from prgui.content.messages import Audience, say
from prgui.content.numbers import plural
from prgui.core import edits
from prgui.core.analysis import Analysis
from prgui.core.data.predictions import Predictions
from prgui.core.data.reading import Options
from prgui.core.errors import Doubt, InputError
from prgui.core.progress import Cancelled, Progress
from prgui.gui.files import choosers, column_roles
from prgui.gui.state.announcement import Announcement
from prgui.gui.state.jobs import BackgroundJob, Outcome, Value, Work
from prgui.gui.state.store import Store
from prgui.gui.widgets import theme
from prgui.gui.widgets.bar import Bar
from prgui.gui.widgets.controls import button, choice
from prgui.gui.widgets.layout import STRETCH, column, frame, row
from prgui.gui.widgets.text import PlainLabel, literal

if TYPE_CHECKING:
    from prgui.loading.preview import Preview


def _preview(path: str, options: Options, progress: Progress) -> "Preview":
    from prgui.loading.preview import preview

    return preview(path, options, progress)


class ImportDialog(QDialog):
    """`options` holds only what the user has said; the controls show the guess for the rest."""

    read = Signal(object)

    def __init__(self, parent: QWidget, store: Store, path: str, options: Options) -> None:
        super().__init__(parent)
        self._store, self._path, self.options = store, path, options
        self._preview: Preview | None = None
        self._models: list[Predictions] | None = None
        self._job: BackgroundJob | None = None
        self._attempt = 0
        self.setWindowTitle(f"How to read {Path(path).name}")
        self.resize(1000, 580)
        self.roles: dict[str, QComboBox] = {}
        self.table = QTableWidget()
        self.table.setShowGrid(False)
        self.table.setWordWrap(False)
        self.table.setTabKeyNavigation(False)
        self.table.setAccessibleName("The first rows")
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.table.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        self.table.verticalHeader().hide()
        self.sheet, self.positive = choice("Sheet"), choice("Positive class")
        self.label = choice("Label column in the file of labels")
        self.positive.setPlaceholderText("Choose…")
        self.label.setPlaceholderText("Choose…")
        for box in (self.sheet, self.positive, self.label):
            box.setMinimumWidth(130)
            box.setMaximumWidth(220)
        self.labels = button(
            "", self._choose_labels, hint="For scores whose true labels are in another file"
        )
        self.drop_missing = QCheckBox("Leave out rows that lack a label or a score")
        self._with_sheet, self._with_label = (
            frame(row(PlainLabel("Sheet"), self.sheet)),
            frame(row(PlainLabel("Its label column"), self.label)),
        )
        self.summary = Bar()
        self.summary.second.hide()
        self.summary.text.setMinimumHeight(5 * self.fontMetrics().height())
        self.accept_button = button("Open", self._accept, "primary")
        self.accept_button.setDefault(True)
        lead = PlainLabel("Give each column its role: one true label, and a score for each model.")
        positive = PlainLabel("Positive class")
        self.setLayout(column(
            row(lead, STRETCH, self._with_sheet),
            (frame(column(self.table, margin=6), "card"), 1),
            row(positive, self.positive, STRETCH, self.labels, self._with_label),
            self.summary,
            row(self.drop_missing, STRETCH, button("Cancel", self.reject), self.accept_button),
            margin=14, spacing=10,
        ))  # fmt: skip
        for part in (self._with_sheet, self._with_label):
            part.hide()
        self.sheet.activated.connect(self._set_sheet)
        self.positive.activated.connect(self._set_positive)
        self.label.activated.connect(self._set_label)
        self.drop_missing.clicked.connect(self._set_drop_missing)
        self._change()

    def done(self, result: int) -> None:
        self._abandon()
        self._models = None
        super().done(result)

    def _abandon(self) -> None:
        self._attempt += 1
        if self._job:
            self._job.cancel()

    def _change(self, **changes: Any) -> None:
        """Preview the file under new options, then read it whole."""
        self._abandon()
        self.options, self._models = replace(self.options, **changes), None
        self.accept_button.setEnabled(False)
        self.labels.setText(
            literal(f"✕ Labels from {Path(self.options.labels).name}", 44)
            if self.options.labels
            else "Labels from another file…"
        )
        self.drop_missing.setChecked(self.options.drop_missing)
        self.summary.say(Announcement("Reading…", "done"))
        self._start(partial(_preview, self._path, self.options), self._show_preview)

    def _start(self, work: Work[Value], then: Callable[[Any], None]) -> None:
        self._job = self._store.jobs.start(
            "Reading", work, partial(self._finish, self._attempt, then)
        )

    def _finish(self, attempt: int, then: Callable[[Any], None], outcome: Outcome[Any]) -> None:
        if attempt != self._attempt:
            return
        if outcome.error is None:
            then(outcome.value)
        elif isinstance(outcome.error, Doubt):
            self.summary.say(Announcement(column_roles.explained(outcome.error), "warning"))
        elif isinstance(outcome.error, InputError | Cancelled):
            self.summary.say(Announcement(say(outcome.error, Audience.WINDOW) or "Cancelled."))
        else:
            self._store.fail(outcome.error)

    def _show_preview(self, preview: "Preview") -> None:
        before, self._preview, guess = self._preview, preview, preview.suggestion
        if before is None or before.columns != preview.columns:
            self._fill_table(preview.columns)
        for name, box in self.roles.items():
            box.setCurrentIndex(box.findData(column_roles.role_of(name, guess)))
            box.setFont(theme.font(bold=box.currentData() != "ignore"))
        if before is None:
            used = (n for n, box in enumerate(self.roles.values()) if box.currentData() != "ignore")
            self.table.scrollTo(
                self.table.model().index(0, next(used, 0)), QTableWidget.ScrollHint.PositionAtCenter
            )
        for box, items, current in (
            (self.sheet, preview.sheets, guess.sheet),
            (self.positive, preview.classes, guess.positive),
            (self.label, preview.label_columns, next(iter(guess.label), None)),
        ):
            box.clear()
            box.addItems(items)
            box.setCurrentIndex(box.findText(current or ""))
            box.setEnabled(bool(items))
        self._with_sheet.setVisible(len(preview.sheets) > 1)
        self._with_label.setVisible(bool(preview.label_columns))
        self.options = replace(self.options, sheet=guess.sheet if len(preview.sheets) > 1 else None)
        self._start(
            partial(opening.read_warm, self._path, self.options, self._store.analysis),
            self._show_models,
        )

    def _fill_table(self, columns: dict[str, list[str]]) -> None:
        self.table.setRowCount(0)
        self.table.setColumnCount(len(columns))
        self.table.setRowCount(1 + max(map(len, columns.values())))
        self.table.setHorizontalHeaderLabels(list(columns))
        self.table.setRowHeight(0, self.fontMetrics().height() + 22)
        self.roles, previous = {}, self.sheet
        measure = QFontMetrics(theme.font(bold=True)).horizontalAdvance
        for place, (name, cells) in enumerate(columns.items()):
            self.roles[name] = box = choice(f"Role of {name}", column_roles.ROLES)
            box.activated.connect(self._set_role)
            box.view().setMinimumWidth(box.sizeHint().width())
            box.setMinimumWidth(1)
            self.table.setCellWidget(0, place, frame(row(box, margin=2)))
            self.table.setColumnWidth(
                place, max(measure(name[:30]), measure("Score ↑ higher") + 28) + 24
            )
            QWidget.setTabOrder(previous, box)
            previous = box
            for line, text in enumerate(cells, 1):
                self.table.setItem(line, place, QTableWidgetItem(text[:100]))

    def _show_models(self, models: list[Predictions]) -> None:
        self._models, alone = models, edits.add(Analysis(), [models])
        headline = f"{wording.size(alone.entries[0])}, {plural(len(alone.ranking()), 'model')}."
        if len({(entry.curve.size) for entry in alone.entries}) > 1:
            headline = f"{plural(len(alone.ranking()), 'model')}; {alone.entries[0].title} has "
            headline += f"{wording.size(alone.entries[0])}."
        line = provenance.reading_line(models[0].source, alone.entries)
        self.summary.say(Announcement(f"{headline}\n{line}", "done"))
        self.accept_button.setEnabled(True)

    def _accept(self) -> None:
        if self._models:
            self.read.emit(self._models)
            self.accept()

    def _set_role(self) -> None:
        name = next(name for name, box in self.roles.items() if box is self.sender())
        shown = {column: other.currentData() for column, other in self.roles.items()}
        self.options = column_roles.with_role(self.options, shown, name)
        self._change()

    def _set_sheet(self) -> None:
        self.options = Options(sheet=self.sheet.currentText())
        self._change()

    def _set_positive(self) -> None:
        self._change(positive=self.positive.currentText())

    def _set_label(self) -> None:
        self._change(label=(self.label.currentText(),), positive=None)

    def _set_drop_missing(self, on: bool) -> None:
        self._change(drop_missing=on)

    def _choose_labels(self) -> None:
        if self.options.labels:
            self._change(labels=None, label=(), positive=None)
        elif paths := choosers.files_to_open(self):
            self._change(labels=paths[0], label=(), positive=None)
