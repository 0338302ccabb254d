"""The Compare tab: the verdict, all the curves, and the ranking."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QLineEdit, QPushButton, QSplitter, QStackedWidget

from prgui.content import classes, duel_verdict, verdict
from prgui.content.figures import curves
from prgui.content.language import _, sentences
from prgui.content.tables import comparison, money
from prgui.content.tables.duels import with_decisions
from prgui.core import duels, multiclass
from prgui.core.analysis import COLOURS, Entry
from prgui.core.uncertainty.comparison import Comparisons
from prgui.gui.compare.class_matrix import ClassMatrix
from prgui.gui.compare.coco_panel import CocoPanel
from prgui.gui.compare.duel_panel import DuelPanel
from prgui.gui.compare.pair_panel import PairPanel
from prgui.gui.compare.study_dialog import show_study
from prgui.gui.files.figure_menu import FigureMenu
from prgui.gui.plots.plot import Plot
from prgui.gui.state import queries
from prgui.gui.state.store import Store
from prgui.gui.widgets.controls import button
from prgui.gui.widgets.layout import STRETCH, column, frame, row
from prgui.gui.widgets.live_text import LiveLine
from prgui.gui.widgets.room import flow
from prgui.gui.widgets.store_view import StoreView
from prgui.gui.widgets.table_view import TableView
from prgui.gui.widgets.text import ElidedLabel, PlainLabel

COLUMNS = (*comparison.RANKING, "threshold", "precision", "recall", "f1")
ROC_COLUMNS = (
    "rank", "model", "ap", "standing", "roc_auc", "roc_auc_ci", "partial_roc_auc", "n",
    "positives", "threshold", "recall", "specificity",
)  # fmt: skip


class CompareTab(StoreView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.recall = 0.8
        self._recall_for: object = None
        self._drawn: object = None
        self._ranked: object = None
        self._hovered: int | None = None
        self._reading_recall = False
        self.verdict, self.at_goal = (
            PlainLabel(scale=1.15, wrap=True),
            PlainLabel(role="quiet", wrap=True),
        )
        self.plot = Plot(_("All curves"))
        self.precision, self.roc, self.by_class, self.by_coco = self._switch(
            _("Precision-recall"), _("ROC"), _("Class by class"), _("COCO's figures")
        )
        self.matrix = ClassMatrix(store)
        self.coco = CocoPanel(store)
        for part in (self.by_class, self.matrix, self.by_coco, self.coco):
            part.hide()
        self._reset_zoom = button(_("Reset zoom"), self.plot.reset_zoom, "flat")
        self._under_mouse = ElidedLabel("quiet")
        self._recall_title, self.at_recall = (
            LiveLine(bold=True),
            TableView(_("Models at one recall")),
        )
        self.pair, self.duel = PairPanel(store), DuelPanel(store)
        self.side = QStackedWidget()
        self.side.addWidget(frame(column(self._recall_title, self.at_recall, spacing=2)))
        self.side.addWidget(self.pair)
        self.side.addWidget(self.duel)
        self.side.setFixedWidth(50 * self.fontMetrics().horizontalAdvance("0"))
        self.ranking = TableView(_("Ranking"))
        self.ranking.setMinimumHeight(110)
        self.plot.setMinimumHeight(150)
        self.filter = QLineEdit(placeholderText=_("Filter"), clearButtonEnabled=True)
        self.filter.setMaximumWidth(170)
        self.filter.setAccessibleName(_("Filter the models"))
        self.for_paper = button(_("Table for a paper…"), lambda: show_study(store, self), "flat")
        self._note = ElidedLabel("quiet", 0.9)

        switches = flow(
            self.precision,
            self.roc,
            self.by_class,
            self.by_coco,
            STRETCH,
            self._under_mouse,
            self._reset_zoom,
            spacing=2,
        )
        self.splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=8)
        self.splitter.addWidget(
            frame(
                row(
                    (
                        column(
                            switches, (self.plot, 1), (self.matrix, 1), (self.coco, 1), spacing=0
                        ),
                        1,
                    ),
                    self.side,
                    margin=8,
                    spacing=14,
                ),
                "card",
            )
        )
        self.splitter.addWidget(frame(column(
            row((self._note, 1), self.filter, self.for_paper, spacing=6),
            self.ranking, margin=8, spacing=2,
        ), "card"))  # fmt: skip
        self.splitter.setObjectName("compare")
        self.splitter.setSizes([620, 400])
        self.setLayout(column(self.verdict, self.at_goal, (self.splitter, 1), spacing=6))

        FigureMenu(self.plot, store)
        self.plot.dragged.connect(self._drag)
        self.plot.released.connect(self._show_recall)
        self.plot.stepped.connect(self._step)
        self.plot.zoomed.connect(self._reset_zoom.setVisible)
        for source in (self.plot, self.ranking, self.at_recall):
            source.hovered.connect(self._hover)
        for table in (self.ranking, self.at_recall):
            table.opened.connect(self._open)
            self.filter.textChanged.connect(table.set_filter)
        self.ranking.picked.connect(self._on_picked)
        for forget in (self.ranking.forget, self.at_recall.forget, self.filter.clear):
            store.swapped.connect(forget)
        self.setFocusProxy(self.ranking)

    def _switch(self, *titles: str) -> list[QPushButton]:
        """Buttons of which one is down."""
        group = QButtonGroup(self)
        toggles = [button(title, role="flat") for title in titles]
        for toggle in toggles:
            toggle.setCheckable(True)
            group.addButton(toggle)
        toggles[0].setChecked(True)
        group.buttonClicked.connect(self._on_switched)
        return toggles

    def _on_switched(self) -> None:
        self.store.show_roc(self.roc.isChecked())

    def _offer_views(self) -> None:
        analysis = self.store.analysis
        own = multiclass.classes_of(multiclass.siblings(analysis, self.store.entry))
        detectors = any(entry.predictions.source.detection for entry in analysis.shown())
        for toggle, offered in (
            (self.roc, not detectors),
            (self.by_class, multiclass.can_confuse(own)),
            (self.by_coco, detectors),
        ):
            toggle.setVisible(offered)
            if toggle.isChecked() and not offered:
                self.precision.setChecked(True)
                self.store.roc = False
        self.matrix.setVisible(self.by_class.isChecked())
        self.coco.setVisible(self.by_coco.isChecked())
        for part in (self.plot, self.side):
            part.setVisible(self.matrix.isHidden() and self.coco.isHidden())

    def _about_classes(self) -> str:
        entry = self.store.entry
        standing = next((s for s in self.store.analysis.ranking() if s.model == entry.model), None)
        if not (standing and standing.has_classes):
            return ""
        found = queries.overall_of(self.store, entry).value
        return classes.summary(standing, found) if found else ""

    def rebuild(self) -> None:
        analysis = self.store.analysis
        if analysis.shown() and self._recall_for != (analysis.goal, analysis.assumptions):
            # The line starts where the goal is.
            self._recall_for, goal = (analysis.goal, analysis.assumptions), analysis.goal
            reached = analysis.point(analysis.featured()).value("recall")
            self.recall = (
                goal.parameters[0] if goal.rule == "recall" else reached if reached >= 0 else 0.8
            )
        self.at_recall.setAccessibleName(_("Models at one recall"))
        self._offer_views()
        # Choosing another class only brings its curve to the front.
        if self._drawn != (drawing := (analysis, self.store.roc, self.store.palette)):
            self._drawn = drawing
            self.plot.draw(curves.overlay(analysis, self.store.roc), self.store.palette)

    def follow(self) -> None:
        analysis = self.store.analysis
        found = queries.comparisons(self.store)
        comparisons = found.value
        if comparisons is not None:
            self.verdict.setText(
                verdict.verdict(analysis, comparisons) or _("Every model is hidden.")
            )
        else:
            self.verdict.setText(
                _("Testing the differences…") if found.pending else _("The tests were stopped.")
            )
        against = queries.duels_of(self.store)
        self.at_goal.say(
            sentences(
                *duel_verdict.lines(analysis, against, brief=True),
                verdict.at_the_goal(analysis),
                self._about_classes(),
            )
        )
        if self._ranked != (ranked := (analysis, comparisons, self.store.roc, self.store.palette)):
            self._ranked = ranked
            self._show_ranking(comparisons)
        self._show_recall()
        self._show_selection()

    def _show_ranking(self, comparisons: Comparisons | None) -> None:
        analysis, palette = self.store.analysis, self.store.palette
        ranking = comparison.models(analysis, comparisons).only(
            "", *(ROC_COLUMNS if self.store.roc else COLUMNS)
        )
        ranking = money.beside(ranking, analysis)
        self.ranking.show_table(with_decisions(ranking, analysis), palette)
        hint = _("Select two models for their difference. Double-click one to open it.")
        if duels.decisions(analysis):
            hint = _("Select two models, or a model and a decision, for their difference.")
        note = sentences(ranking.note, hint if len(self.ranking.table.rows) > 1 else "")
        self._note.setText(note)
        self.filter.setVisible(len(ranking.rows) > COLOURS or bool(self.filter.text()))

    def release(self) -> None:
        self._drawn = self._ranked = None
        self.plot.clear()

    def _show_recall(self) -> None:
        roc = self.store.roc
        marks = curves.overlay_marks(self.store.analysis, roc)
        self.plot.mark(marks if roc else replace(marks, cursor=self.recall))
        table = comparison.at_recall(self.store.analysis, self.recall)
        self.at_recall.show_table(table, self.store.palette)
        self._name_recall()

    def _name_recall(self) -> None:
        title = comparison.recall_title(self.recall)
        self._recall_title.setText(_("{title} (a readout only)").format(title=title))

    def _show_selection(self) -> None:
        shown = {entry.id: entry for entry in self.store.analysis.shown()}
        selected = [entry for id, entry in shown.items() if id in self.ranking.selected()]
        hovered = None if self._hovered is None else shown.get(self._hovered)
        own = [self.store.entry] if shown else []
        in_front = selected or [e for e in own if e.class_name is not None and e.visible]
        self.plot.emphasise({entry.id for entry in [*in_front, *filter(None, [hovered])]})
        self._under_mouse.setText(hovered.title if hovered else "")
        if duel := self._chosen_duel():
            self.duel.show_pair(duel)
            self.side.setCurrentWidget(self.duel)
            return
        self.side.setCurrentIndex(len(selected) == 2)
        if len(selected) == 2:
            self.pair.show_pair(*selected)

    def _chosen_duel(self) -> tuple[Entry, Entry] | None:
        """The one that holds all the selected rows; the featured model's, if there is a choice."""
        analysis, selected = self.store.analysis, set(self.ranking.selected())
        if self._reading_recall and len(selected) < 2:
            return None
        fitting = (p for p in duels.pairs(analysis) if selected <= {entry.id for entry in p})
        return min(fitting, key=lambda pair: pair[0] != analysis.featured(), default=None)

    def _on_picked(self) -> None:
        self._reading_recall = False
        self._show_selection()

    def _hover(self, entry: int | None) -> None:
        if entry != self._hovered:
            self._hovered = entry
            self._show_selection()

    def _drag(self, recall: float) -> None:
        self.recall = min(max(round(recall, 3), 0), 1)
        if not self.store.roc:
            self.plot.mark(replace(self.plot.marks, cursor=self.recall))
        self.at_recall.restate(partial(comparison.row_at_recall, self.store.analysis, self.recall))
        self._name_recall()
        if not self._reading_recall:
            self._reading_recall = True
            self._show_selection()

    def _step(self, steps: int) -> None:
        self._drag(self.recall + steps / 100)
        self._show_recall()

    def _open(self, entry: int) -> None:
        if entry >= 0:  # A decision has no threshold to open.
            self.store.look(entry, "threshold")
