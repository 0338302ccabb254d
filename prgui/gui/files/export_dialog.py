"""The Export dialog: what to write, and the few choices that each format has."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QDialog, QFormLayout, QLayout, QLineEdit, QPlainTextEdit, QWidget

from prgui import export, saved
from prgui.content import verdict
from prgui.content.figures.named import PICTURES
from prgui.content.language import N_, _, sentences
from prgui.content.locales import languages
from prgui.content.messages import Audience, say
from prgui.content.names import shortened
from prgui.content.tables import sheets
from prgui.core import class_goals, multiclass
from prgui.core.analysis import Analysis, Entry
from prgui.core.errors import InputError, Refusal
from prgui.core.pages import on_request
from prgui.core.progress import Progress
from prgui.export.formats import PDF_PICTURE, THRESHOLD_FORMATS
from prgui.gui.files import choosers
from prgui.gui.files.class_choices import ClassChoices
from prgui.gui.files.picture_choices import PictureChoices
from prgui.gui.files.picture_preview import REST_OF_DIALOG, PicturePreview
from prgui.gui.state import preferences
from prgui.gui.state.store import Store
from prgui.gui.widgets import room
from prgui.gui.widgets.controls import button, choice
from prgui.gui.widgets.language_names import legible_name
from prgui.gui.widgets.layout import STRETCH, column, row
from prgui.gui.widgets.text import PlainLabel

THRESHOLDS, FIGURE_PDF = "thresholds.csv", "figure.pdf"
CLASS_KINDS = {f"class-thresholds{suffix}": format for suffix, format in THRESHOLD_FORMATS.items()}
RASTERS = (".png", ".tiff")
REPORTS, PICTURE_KINDS = (".pdf", ".html", ".docx", ".xlsx"), (*RASTERS, ".svg", FIGURE_PDF)
WORDED = (*REPORTS, *PICTURE_KINDS, ".json")


def _write_thresholds(analysis: Analysis, id: int, path: Path, progress: Progress) -> list[str]:
    entry = analysis.entry(id)
    sheet = sheets.of_thresholds(entry, analysis.assumptions, entry.curve.all_levels())
    export.write_sheet(analysis, sheet, path, progress)
    return []


def _advice(analysis: Analysis, selected: Entry) -> str:
    """What bears on the recommendation, and above all why it is not the selected model."""
    best, why = analysis.recommended(), verdict.recommendation(analysis)
    if best and best.model != selected.model and not why:
        text = _("{model} is recommended, not the selected {selected}. You may choose another.")
        why = text.format(model=best.name, selected=selected.name)
    return sentences(verdict.missed(analysis), why, verdict.at_the_goal(analysis))


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, store: Store) -> None:
        super().__init__(parent)
        self._store, analysis = store, store.analysis
        self._offered = [entry.predictions for entry in analysis.shown()]
        self.setWindowTitle(_("Export"))
        kinds = {
            suffix: _(format.title)
            for suffix, format in export.FORMATS.items()
            if suffix not in (saved.SUFFIX, ".tif")
        } | {FIGURE_PDF: _(PDF_PICTURE.title)}
        self.pages = ClassChoices(on_request(analysis))
        if class_goals.names(analysis):
            kinds |= {kind: _(format.title) for kind, format in CLASS_KINDS.items()}
        self.kind = choice(
            _("Format"), kinds | {THRESHOLDS: _("Every threshold of one model as CSV")}
        )
        self.model, self.recommend = choice(_("Model")), choice(_("Recommend"))
        if replace(analysis, chosen=None).recommended() is None:
            self.recommend.addItem(_("No model"), None)
        for entry in analysis.shown():
            self.model.addItem(shortened(entry.title, 60), entry.id)
        best = analysis.recommended()
        for standing in analysis.ranking():
            own = best if best and best.model == standing.model else standing.entries[0]
            self.recommend.addItem(shortened(standing.name, 60), own.id)
        for box, first in ((self.model, store.entry), (self.recommend, best)):
            box.setCurrentIndex(max(box.findData(first.id), 0) if first else 0)
        self._advice = PlainLabel(_advice(analysis, store.entry), "quiet", 0.9, wrap=True)
        self.title = QLineEdit(analysis.title, placeholderText=_("Classifier evaluation"))
        self.notes = QPlainTextEdit(analysis.notes, tabChangesFocus=True)
        self.notes.setMaximumHeight(90)
        self.notes.setPlaceholderText(_("Anything that the reader should know"))
        self.paper = choice(_("Paper"), {paper: _(paper) for paper in export.PAPERS})
        names = {code: legible_name(code) for code in languages()}
        self.language = choice(_("Language"), {"": _("The window's language"), **names})
        last_language = preferences.memory().value("export_language")
        self.language.setCurrentIndex(max(self.language.findData(last_language), 0))
        plots = {
            key: _(named.title)
            for key, named in PICTURES.items()
            if named.applies(analysis, store.entry)
        }
        self.figure = choice(_("Plot"), plots)
        self.kind.setCurrentIndex(max(self.kind.findData(preferences.memory().value("export")), 0))
        on_screen = (
            store.strip or "model" if store.tab == "threshold" else "roc" if store.roc else "pr"
        )
        if store.tab == "slices":
            on_screen = next((key for key in plots if PICTURES[key].role), on_screen)
        self.figure.setCurrentIndex(max(self.figure.findData(on_screen), 0))
        self.picture = PictureChoices(self, analysis.shown())
        self.preview = PicturePreview(store.jobs)
        self._error = PlainLabel(role="error", wrap=True)
        self._form = QFormLayout()
        self._form.setSpacing(9)
        for label, field_widget in (
            (PlainLabel(_("Format")), self.kind), (PlainLabel(_("Language")), self.language),
            (PlainLabel(_("Plot")), self.figure),
            (PlainLabel(_("Model")), self.model), (PlainLabel(_("Recommend")), self.recommend),
            (PlainLabel(), self._advice),
            (PlainLabel(_("Title")), self.title), (PlainLabel(_("Notes")), self.notes),
            (PlainLabel(_("Pages for")), self.pages),
            (PlainLabel(_("Paper")), self.paper), (PlainLabel(_("Models")), self.picture.models),
            (PlainLabel(_("Size")), self.picture.size_row),
            (PlainLabel(_("Font size")), self.picture.font_row),
            (PlainLabel(_("Resolution")), self.picture.dpi_row), (PlainLabel(), self.picture.grey),
        ):  # fmt: skip
            self._form.addRow(label, field_widget)
            field_widget.setMinimumWidth(380)
        self.title.setAccessibleName(_("Title"))
        self.notes.setAccessibleName(_("Notes"))
        self.go = button(_("Export…"), self._export, "primary")
        self.go.setDefault(True)
        choices = room.Scroller(column(self._form, self._error, STRETCH))
        choices.setMaximumHeight(room.on_screen(self).height() - REST_OF_DIALOG.height())
        layout = column(
            row(choices, self.preview, spacing=16),
            row(STRETCH, button(_("Cancel"), self.reject), self.go),
            margin=16,
            spacing=14,
        )
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        for box in (self.kind, self.figure, self.language):
            box.currentIndexChanged.connect(self._show_choices)
        for changed in (self.picture.changed, self.model.currentIndexChanged):
            changed.connect(self._show_picture)
        self.preview.remarked.connect(self._error.say)
        self.finished.connect(self.preview.drop)
        self.finished.connect(self.deleteLater)
        self._show_choices()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """It grows to all sides, so that the preview does not run off the screen."""
        if event.oldSize().isValid():
            growth = event.size() - event.oldSize()
            self.move(self.x() - growth.width() // 2, self.y() - growth.height() // 2)

    def _show_choices(self) -> None:
        kind = self.kind.currentData()
        report, picture = kind in REPORTS, kind in PICTURE_KINDS
        of_one = kind == THRESHOLDS or (
            picture and not PICTURES[self.figure.currentData()].of_several
        )
        self._error.hide()
        for widget, shown in (
            (self.language, kind in WORDED),
            (self.model, of_one and self.model.count() > 1),
            (self.recommend, report and len(self._store.analysis.ranking()) > 1),
            (self._advice, report and bool(self._advice.text())),
            (self.title, report), (self.notes, report), (self.paper, kind in (".pdf", ".docx")),
            (self.pages, report and self.pages.count() > 0),
            (self.figure, picture), (self.picture.size_row, picture),
            (self.picture.models, picture and not of_one and self.model.count() > 1),
            (self.picture.font_row, picture), (self.picture.grey, picture),
            (self.picture.dpi_row, kind in RASTERS),
        ):  # fmt: skip
            self._form.setRowVisible(widget, shown)
        self.preview.setVisible(picture)
        self._show_picture()

    def _style(self) -> export.Style | None:
        """None if the choices make no picture, and then the dialog says why."""
        kind, figure = self.kind.currentData(), self.figure.currentData()
        language = (self.language.currentData() or None) if kind in WORDED else None
        if kind not in PICTURE_KINDS:
            paper, pages = self.paper.currentData(), self.pages.ticked()
            return export.Style(
                paper, pages=pages, only_thresholds=kind in CLASS_KINDS, language=language
            )
        lone = (self.picture.models.item(self.model.currentIndex()).text(),)
        if figure == "confusion":
            entry = self._store.analysis.by_id().get(self.model.currentData(), self._store.entry)
            whole = multiclass.classes_of(multiclass.siblings(self._store.analysis, entry))
            lone = (entry.name,) if multiclass.can_confuse(whole) else lone
        models = self.picture.ticked() if PICTURES[figure].of_several else lone
        try:
            if not models:
                raise Refusal("figure_needs_model")
            style = export.Style(
                figure=figure, models=models, pdf=kind == FIGURE_PDF, language=language
            )
            return self.picture.applied(style, kind in RASTERS)
        except InputError as error:
            self._error.say(say(error, Audience.WINDOW))
            return None

    def _show_picture(self) -> None:
        if self.kind.currentData() in PICTURE_KINDS and (style := self._style()):
            self.preview.ask(self._store.analysis, style)
        else:
            self.preview.drop()

    def _export(self) -> None:
        store, kind, id = self._store, self.kind.currentData(), self.model.currentData()
        if (style := self._style()) is None:
            return
        suffix = Path(kind).suffix or kind
        name = (
            Path(kind).stem
            if kind in (THRESHOLDS, *CLASS_KINDS)
            else "figure"
            if kind in PICTURE_KINDS
            else "report"
        )
        path = choosers.file_to_write(self, name, {suffix: self.kind.currentText()})
        if path is None:
            return
        # A file that was loading may have arrived behind this dialog.
        if self._offered != [entry.predictions for entry in store.analysis.shown()]:
            store.fail(InputError(_("The models changed meanwhile. Check them, and export again.")))
            self.reject()
            return
        preferences.memory().setValue("export", kind)
        preferences.memory().setValue("export_language", self.language.currentData())
        chosen = store.analysis.chosen
        if kind in REPORTS:
            standing = store.analysis.recommended()
            if self.recommend.currentData() != (standing and standing.id):
                chosen = self.recommend.currentData()
            title, notes = self.title.text().strip(), self.notes.toPlainText().strip()
            store.do(N_("Describe the report"), replace, title=title, notes=notes, chosen=chosen)
        saved_as = None if store.history.modified else store.history.path
        analysis = replace(store.analysis, chosen=chosen)
        work = partial(export.write, analysis, [path], style, saved_as)
        if kind == THRESHOLDS:
            work = partial(_write_thresholds, analysis, id, path)
        store.write(_("Exporting"), path, work, partial(choosers.announce, store, path))
        self.accept()
