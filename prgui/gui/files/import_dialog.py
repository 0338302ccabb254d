"""The dialog that asks how to read a file. It edits `Options`, and shows what they lead to."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QLineEdit, QWidget

from prgui import opening
from prgui.content import provenance, wording
from prgui.content.language import _
from prgui.content.messages import Audience, say
from prgui.content.messages.cures import button_text
from prgui.content.numbers import model_count
from prgui.core import edits
from prgui.core.analysis import Analysis
from prgui.core.data.options import Options
from prgui.core.data.sharing import File
from prgui.core.errors import Question, Refusal
from prgui.core.messages import Cure
from prgui.core.progress import Cancelled, Progress
from prgui.gui.files import choosers, column_roles
from prgui.gui.files.column_table import ColumnTable
from prgui.gui.state.announcement import Announcement
from prgui.gui.state.jobs import BackgroundJob, Outcome, Value, Work
from prgui.gui.state.store import Store
from prgui.gui.widgets.bar import Bar
from prgui.gui.widgets.controls import button, choice
from prgui.gui.widgets.layout import STRETCH, column, frame, row
from prgui.gui.widgets.text import PlainLabel, literal, tip

if TYPE_CHECKING:
    from prgui.loading.preview import Preview

MOST_CURES = 3
"""With more to choose from, the lists serve better than buttons."""
SEVERAL = ";"
"""Parts the values or conditions that are typed into one field."""


def _preview(path: str, options: Options, progress: Progress) -> "Preview":
    from prgui.loading.preview import preview

    return preview(path, options, progress)


def _read(path: str, options: Options, beside: Analysis, progress: Progress) -> File:
    models = opening.read_file(path, options, progress)
    opening.warm(edits.add(beside, [models]), progress)
    return models


def _several(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(SEVERAL))))


class ImportDialog(QDialog):
    """`options` holds only what is settled; the controls show the guess for the rest.

    For a file that is open already, it starts from the reading `spelt_out`.
    """

    read = Signal(object)

    def __init__(
        self,
        parent: QWidget,
        store: Store,
        path: str,
        options: Options,
        spelt_out: Options | None = None,
    ) -> None:
        super().__init__(parent)
        self._store, self._path = store, path
        self._given, self._spelt_out, self.options = options, spelt_out, spelt_out or options
        self._models: File | None = None
        self._job: BackgroundJob | None = None
        self._cures: Sequence[Cure] = ()
        self._attempt = 0
        self.setWindowTitle(_("How to read {file}").format(file=Path(path).name))
        self.resize(1000, 580)
        self._make_controls()
        lead = PlainLabel(
            _("Give each column its role: one true label, and a score for each model.")
        )
        self._with_sheet = frame(row(PlainLabel(_("Sheet")), self.sheet))
        self._with_label = frame(row(PlainLabel(_("Its label column")), self.label))
        self.setLayout(column(
            row(lead, STRETCH, self._with_sheet),
            (frame(column(self.table, margin=6), "card"), 1),
            row(
                PlainLabel(_("Positive class")), self.positive, PlainLabel(_("Only rows where")),
                (self.where, 1), self.labels, self._with_label,
            ),
            self.summary,
            row(*self.cures, STRETCH),
            row(self.drop_missing, STRETCH, button(_("Cancel"), self.reject), self.accept_button),
            margin=14, spacing=10,
        ))  # fmt: skip
        for part in (self._with_sheet, self._with_label):
            part.hide()
        self._change(self.options)

    def _make_controls(self) -> None:
        self.table = ColumnTable()
        self.table.chosen.connect(self._set_role)
        self.sheet, self.positive = choice(_("Sheet")), choice(_("Positive class"))
        self.label = choice(_("Label column in the file of labels"))
        self.label.setPlaceholderText(_("Choose…"))
        self._typed = QLineEdit(placeholderText=_("Choose…"))
        self.positive.setLineEdit(self._typed)
        self.positive.setCompleter(None)  # type: ignore[arg-type]
        self.positive.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.positive.setToolTip(
            tip(
                _(
                    "Choose one; or type several (dos; probe), a start (attack*) or a comparison "
                    "(>=4)."
                )
            )
        )
        for box in (self.sheet, self.positive, self.label):
            box.setMinimumWidth(130)
            box.setMaximumWidth(220)
        self.sheet.activated.connect(self._set_sheet)
        self.positive.activated.connect(self._set_positive)
        self._typed.editingFinished.connect(self._type_positive)
        self.label.activated.connect(self._set_label)
        self.where = QLineEdit(placeholderText=_("all rows; or type split=test; amount>=20"))
        self.where.setAccessibleName(_("Only rows where"))
        self.where.editingFinished.connect(self._set_where)
        hint = _("For scores whose true labels are in another file")
        self.labels = button("", self._choose_labels, hint=hint)
        self.drop_missing = QCheckBox(_("Leave out rows that lack a label or a score"))
        self.drop_missing.clicked.connect(self._set_drop_missing)
        self.summary = Bar()
        self.summary.second.hide()
        self.summary.text.setMinimumHeight(4 * self.fontMetrics().height())
        self.cures = [button("", self._cure) for _place in range(MOST_CURES)]
        self.accept_button = button(_("Open"), self._accept, "primary")
        self.accept_button.setDefault(True)

    def done(self, result: int) -> None:
        self._abandon()
        self._models = None
        super().done(result)

    def _abandon(self) -> None:
        self._attempt += 1
        if self._job:
            self._job.cancel()

    def _change(self, options: Options) -> None:
        """Preview the file under new options, then read it whole."""
        self._abandon()
        before, spelt = self.options, self._spelt_out
        # Scores that were guessed for one class are not those of another.
        retargeted = (options.label, options.positive) != (before.label, before.positive)
        if (
            spelt
            and retargeted
            and (options.score, options.low_score) == (spelt.score, spelt.low_score)
        ):
            options = replace(options, score=self._given.score, low_score=self._given.low_score)
        self.options, self._models = options, None
        self.accept_button.setEnabled(False)
        if options.labels:
            self.labels.setText(
                literal(_("✕ Labels from {file}").format(file=Path(options.labels).name), 44)
            )
        else:
            self.labels.setText(_("Labels from another file…"))
        self.drop_missing.setChecked(options.drop_missing)
        self.where.setText(f"{SEVERAL} ".join(options.where))
        self._say(Announcement(_("Reading…"), "done"))
        self._start(partial(_preview, self._path, options), self._show_preview)

    def _start(self, work: Work[Value], then: Callable[[Any], None]) -> None:
        self._job = self._store.jobs.start(
            _("Reading"), work, partial(self._finish, self._attempt, then)
        )

    def _finish(self, attempt: int, then: Callable[[Any], None], outcome: Outcome[Any]) -> None:
        error = outcome.error
        if attempt != self._attempt:
            return
        if error is None:
            then(outcome.value)
        elif isinstance(error, Refusal):
            error.file = None if error.file == self._path else error.file
            text = say(error, Audience.WINDOW)
            text = text if error.file else text[:1].upper() + text[1:]
            asks = isinstance(error, Question)
            self._say(Announcement(text, "warning" if asks else "error"), error.message.cures)
        elif isinstance(error, Cancelled):
            self._say(Announcement(_("Cancelled.")))
        else:
            self._store.fail(error)

    def _say(self, announcement: Announcement, cures: Sequence[Cure] = ()) -> None:
        self.summary.say(announcement)
        self._cures = cures if len(cures) <= MOST_CURES else ()
        for place, offer in enumerate(self.cures):
            offer.setVisible(place < len(self._cures))
        for offer, cure in zip(self.cures, self._cures, strict=False):
            offer.setText(literal(button_text(cure), 44))

    def _show_preview(self, preview: "Preview") -> None:
        guess = preview.suggestion
        self.table.show_columns(preview.columns, guess)
        for box, items, current in (
            (self.sheet, preview.sheets, guess["sheet"]),
            (self.positive, preview.classes, guess.positive),
            (self.label, preview.label_columns, guess.label),
        ):
            box.clear()
            box.addItems(items)
            box.setCurrentIndex(box.findText("".join(current[:1])))
        self._typed.setText(f"{SEVERAL} ".join(guess.positive))
        self._with_sheet.setVisible(len(preview.sheets) > 1)
        self._with_label.setVisible(bool(preview.label_columns))
        self.options = replace(self.options, sheet=guess.sheet if len(preview.sheets) > 1 else None)
        self._start(
            partial(_read, self._path, self.options, self._store.analysis), self._show_models
        )

    def _show_models(self, models: File) -> None:
        self._models, alone = models, edits.add(Analysis(), [models])
        first, alike = alone.entries[0], len({entry.curve.size for entry in alone.entries}) == 1
        text = _("{size}, {models}.") if alike else _("{models}; {first} has {size}.")
        headline = text.format(
            size=wording.size(first), models=model_count(len(alone.models)), first=first.title
        )
        line = provenance.reading_line(models[0].source, alone.entries)
        self._say(Announcement(f"{headline}\n{line}", "done"))
        self.accept_button.setEnabled(True)

    def _accept(self) -> None:
        if self._models:
            self.read.emit(self._models)
            self.accept()

    def _cure(self) -> None:
        offered = zip(self.cures, self._cures, strict=False)
        self._change(
            self.options.cured(next(cure for own, cure in offered if own is self.sender()))
        )

    def _set_role(self, name: str) -> None:
        self._change(column_roles.with_role(self.options, self.table.shown, name))

    def _set_sheet(self) -> None:
        self._change(Options(sheet=self.sheet.currentText()))

    def _set_positive(self) -> None:
        self._change(replace(self.options, positive=(self.positive.currentText(),)))

    def _type_positive(self) -> None:
        if self._typed.isModified():
            self._typed.setModified(False)
            self._change(replace(self.options, positive=_several(self._typed.text())))

    def _set_where(self) -> None:
        if self.where.isModified():
            self._change(replace(self.options, where=_several(self.where.text())))

    def _set_label(self) -> None:
        self._change(replace(self.options, label=(self.label.currentText(),), positive=()))

    def _set_drop_missing(self, on: bool) -> None:
        self._change(replace(self.options, drop_missing=on))

    def _choose_labels(self) -> None:
        paths = [None] if self.options.labels else choosers.files_to_open(self)
        if paths:
            self._change(replace(self.options, labels=paths[0], label=(), positive=(), join=None))
