"""The dialog that asks how to read a file. It edits `Options`, and shows what they lead to."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QDialog, QLineEdit, QWidget

from prgui import opening
from prgui.content import provenance, wording
from prgui.content.language import N_, _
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
from prgui.gui.files.column_details import ColumnDetails
from prgui.gui.files.column_table import ColumnTable
from prgui.gui.files.typed_values import ValuesChoice, ValuesField
from prgui.gui.state.announcement import Announcement
from prgui.gui.state.jobs import BackgroundJob, Outcome, Value, Work
from prgui.gui.state.store import Store
from prgui.gui.widgets.bar import Bar
from prgui.gui.widgets.controls import button, choice
from prgui.gui.widgets.layout import STRETCH, column, frame, row
from prgui.gui.widgets.room import Scroller, fit, flow
from prgui.gui.widgets.text import ElidedLabel, PlainLabel, literal, tip

if TYPE_CHECKING:
    from prgui.loading.preview import Preview

MOST_CURES = 3
"""With more to choose from, the lists serve better than buttons."""
ENCODINGS = (
    "utf-8", "utf-16", "windows-1252", "windows-1250", "windows-1251", "gb18030", "big5",
    "shift_jis", "euc-kr",
)  # fmt: skip
SOME_ENCODING = Cure("encoding")
"""A cure that no button can apply, as it does not say which."""
JOINS = {"": N_("automatically"), "id": N_("by id"), "position": N_("by position")}


def _preview(path: str, options: Options, progress: Progress) -> "Preview":
    from prgui.loading.preview import preview

    return preview(path, options, progress)


def _read(path: str, options: Options, beside: Analysis, progress: Progress) -> File:
    models = opening.read_file(path, options, progress)
    opening.warm(edits.add(beside, [models]), progress)
    return models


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
        fit(self, 1000, 580)
        self._make_controls()
        lead = PlainLabel(
            _("Give each column its role: one true label, and a score for each model."), wrap=True
        )
        heading = ElidedLabel(bold=True)
        heading.setText(Path(path).name)
        self._with_encoding = frame(row(PlainLabel(_("Encoding")), self.encoding))
        self._with_sheet = frame(row(PlainLabel(_("Sheet")), self.sheet))
        self._with_labels = frame(row(
            PlainLabel(_("Its label column")), self.label, PlainLabel(_("Match rows")), self.join
        ))  # fmt: skip
        self.scroller = Scroller(column(
            row((column(heading, lead, spacing=2), 1), self._with_sheet, self._with_encoding),
            (frame(column(self.table, margin=6), "card"), 1),
            self.details,
            flow(self.labels, self._with_labels, STRETCH, self.drop_missing, self.keep_partial),
            flow(
                PlainLabel(_("Positive class")), self.positive, PlainLabel(_("Only rows where")),
                (self.where, 1),
            ),
            row(PlainLabel(_("Tune thresholds on rows where")), (self.tune_where, 1)),
            spacing=10,
        ))  # fmt: skip
        answers = row(button(_("Cancel"), self.reject), self.accept_button)
        self.setLayout(column(
            (self.scroller, 1), self.summary, flow(*self.cures, STRETCH, answers),
            margin=14, spacing=10,
        ))  # fmt: skip
        self._with_sheet.hide()
        self._with_encoding.setVisible(bool(self.options.encoding))
        self._change(self.options)

    def _make_controls(self) -> None:
        self.table = ColumnTable()
        self.table.chosen.connect(self._set_role)
        self.details = ColumnDetails()
        self.details.chosen.connect(self._set_option)
        self.sheet, self.label = choice(_("Sheet")), choice(_("Label column in the file of labels"))
        self.label.setPlaceholderText(_("Choose…"))
        self.join = choice(_("Match rows"), {key: _(text) for key, text in JOINS.items()})
        self.encoding = ValuesChoice(_("Encoding"), _("automatic"))
        self.encoding.setToolTip(tip(_("If letters look wrong, choose one or type its name.")))
        self.positive = ValuesChoice(_("Positive class"), _("Choose or type…"))
        hint = _(
            "Choose one; or type several (dos; probe), a start (attack*) or a comparison (>=4)."
        )
        self.positive.setToolTip(tip(hint))
        for box in (self.sheet, self.positive, self.label, self.encoding):
            box.setFixedWidth(self.fontMetrics().averageCharWidth() * 26)
        self.sheet.activated.connect(self._set_sheet)
        self.label.activated.connect(self._set_label)
        self.join.activated.connect(self._set_join)
        self.where = ValuesField(_("Only rows where"), _("such as split=test; amount>=20"))
        self.where.entered.connect(partial(self._set_option, "where"))
        hint = _("such as split=val, or date<2026-03-01; the other rows are judged")
        self.tune_where = ValuesField(_("Tune thresholds on rows where"), hint)
        self.tune_where.entered.connect(partial(self._set_option, "tune_where"))
        self.encoding.field.entered.connect(self._set_encoding)
        self.positive.field.entered.connect(partial(self._set_option, "positive"))
        for field in (
            self.where,
            self.tune_where,
            self.details.bands,
            self.encoding.field,
            self.positive.field,
        ):
            field.textEdited.connect(self._abandon)
        hint = _("For scores whose true labels are in another file")
        self.labels = button("", self._choose_labels, hint=hint)
        self.drop_missing = QCheckBox(_("Leave out rows with a missing value"))
        self.keep_partial = QCheckBox(_("But keep them for the models that have a score"))
        self.keep_partial.clicked.connect(self._set_keep_partial)
        self.drop_missing.clicked.connect(self._set_drop_missing)
        self.summary = Bar()
        self.summary.second.hide()
        # Room for most messages, so that the controls do not jump as one follows another.
        self.summary.text.setMinimumHeight(self.height() // 9)
        self.cures = [button("", self._cure) for _place in range(MOST_CURES)]
        self.accept_button = button(_("Open"), self._accept, "primary")
        self.accept_button.setDefault(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a field enters its text, and no more."""
        enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (enter and isinstance(self.focusWidget(), QLineEdit | ValuesChoice)):
            super().keyPressEvent(event)

    def done(self, result: int) -> None:
        # In this order, since a field that loses the focus may start one more reading.
        super().done(result)
        self._abandon()

    def _abandon(self) -> None:
        """What was read, or is being read, no longer answers to the controls."""
        self._attempt += 1
        self._models = None
        self.accept_button.setEnabled(False)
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
        self.options = options
        if options.labels:
            self.labels.setText(
                literal(_("✕ Labels from {file}").format(file=Path(options.labels).name), 44)
            )
        else:
            self.labels.setText(_("Labels from another file…"))
        self.details.show_options(options)
        self.drop_missing.setChecked(options.drop_missing)
        self.keep_partial.setChecked(options.keep_partial)
        self.keep_partial.setVisible(options.drop_missing)
        for field, stated in ((self.where, options.where), (self.tune_where, options.tune_where)):
            if not field.is_typing(stated):
                field.show_values(stated)
        self.encoding.offer(ENCODINGS, options["encoding"])
        self.join.setCurrentIndex(self.join.findData(options.join or ""))
        self._with_labels.setVisible(bool(options.labels))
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
            self.table.reveal(error.message)
        elif isinstance(error, Cancelled):
            self._say(Announcement(_("Cancelled.")))
        else:
            self._store.fail(error)

    def _say(self, announcement: Announcement, cures: Sequence[Cure] = ()) -> None:
        self.summary.say(announcement)
        if SOME_ENCODING in cures:
            self._with_encoding.show()
        cures = [cure for cure in cures if cure != SOME_ENCODING]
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
            (self.label, preview.label_columns, guess.label),
        ):
            box.clear()
            box.addItems(items)
            box.setCurrentIndex(box.findText("".join(current[:1])))
        self.positive.offer(preview.classes, self.options.positive, guess.positive)
        self._with_sheet.setVisible(len(preview.sheets) > 1)
        self._with_encoding.setVisible(preview.is_text or bool(self.options.encoding))
        work = partial(_read, self._path, self.options, self._store.analysis)
        self._start(work, self._show_models)
        # Which sheet may still be asked, but any further choice is about the one that shows.
        self.options = replace(self.options, sheet=guess.sheet if len(preview.sheets) > 1 else None)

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
        cure = next(cure for own, cure in offered if own is self.sender())
        # A positive class that is offered takes the place of the one that was at fault.
        options = replace(self.options, positive=()) if cure.option == "positive" else self.options
        self._change(options.cured(cure))

    def _set_role(self, name: str) -> None:
        self._change(column_roles.with_role(self.options, self.table.shown, name))

    def _set_option(self, key: str, values: tuple[str, ...]) -> None:
        self._change(self.options.having(key, values))

    def _set_sheet(self) -> None:
        self._start_over(self.sheet.currentText(), self.options.encoding)

    def _start_over(self, sheet: str | None, encoding: str | None) -> None:
        """The columns may now have other names, so all that was said of them is dropped."""
        self._change(Options(labels=self.options.labels, sheet=sheet, encoding=encoding))

    def _set_encoding(self, names: tuple[str, ...]) -> None:
        self._start_over(self.options.sheet, next(iter(names), None))

    def _set_join(self) -> None:
        self._change(replace(self.options, join=self.join.currentData() or None))

    def _set_label(self) -> None:
        self._change(replace(self.options, label=(self.label.currentText(),), positive=()))

    def _set_drop_missing(self, on: bool) -> None:
        self._change(replace(self.options, drop_missing=on, keep_partial=False))

    def _set_keep_partial(self, on: bool) -> None:
        self._change(replace(self.options, keep_partial=on))

    def _choose_labels(self) -> None:
        paths = [None] if self.options.labels else choosers.files_to_open(self)
        if paths:
            self._change(replace(self.options, labels=paths[0], label=(), positive=(), join=None))
