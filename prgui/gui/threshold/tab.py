"""The Threshold tab: the curve with its line, the matrix, the metrics and one sentence."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette, QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QScrollArea, QSizePolicy, QSplitter

from prgui.content import aims, wording
from prgui.content import review as review_words
from prgui.content.figures import curves
from prgui.content.language import N_, _
from prgui.core import review
from prgui.core.data.grouping import Slice
from prgui.core.decisions.goal import BEST_F1
from prgui.gui.files.figure_menu import FigureMenu
from prgui.gui.plots.plot import Plot
from prgui.gui.state import commands, queries
from prgui.gui.state.store import Store
from prgui.gui.threshold.matrix import MatrixView
from prgui.gui.threshold.metric_panel import MetricPanel
from prgui.gui.threshold.strip import Strip
from prgui.gui.threshold.view_links import ViewLinks
from prgui.gui.widgets.controls import NumberField, button
from prgui.gui.widgets.dialect_menu import DialectMenu
from prgui.gui.widgets.layout import STRETCH, card, column, frame, row
from prgui.gui.widgets.live_text import LiveLine, LiveNote
from prgui.gui.widgets.room import flow
from prgui.gui.widgets.store_view import StoreView
from prgui.gui.widgets.text import ElidedLabel, PlainLabel, begun

HINT = N_("Drag the line, click, or use the arrow keys. Scroll to zoom.")
HINT_FOR_TWO = N_("Drag either line, or take the other with Space.")
NARROW = 960
"""Below this width there is no room for all the links, nor for two plots side by side."""


class ThresholdTab(StoreView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._groups: tuple[tuple[Slice, ...], ...] = ()
        self.plot = Plot(_("Precision-recall curve"))
        self.plot.setAccessibleDescription(_(HINT))
        self.plot.setMinimumHeight(170)
        self.strip, self.matrix, self.metrics = Strip(store), MatrixView(store), MetricPanel(store)
        self.sentence, self.in_use = LiveLine(scale=1.15), LiveLine("assumed", 1.15)
        self.setLayout(column(
            (row((self._curve_card(), 1), self._numbers_card()), 1),
            card(column(self.sentence, self.in_use, spacing=4), 10),
        ))  # fmt: skip
        FigureMenu(self.plot, store)
        self.plot.dragged.connect(self._drag)
        self.plot.released.connect(store.release)
        self.plot.stepped.connect(self._step)
        self.plot.zoomed.connect(self._reset_zoom.setVisible)
        self.threshold.entered.connect(store.move)
        self.threshold.refused.connect(store.fail)
        self.review_line.entered.connect(self._enter_review_line)
        self.review_line.refused.connect(store.fail)
        self.setFocusProxy(self.plot)

    def _curve_card(self) -> QFrame:
        self._title, self._area = ElidedLabel(scale=1.15, bold=True), PlainLabel()
        self._origin, self._flag_when = ElidedLabel("quiet", 0.9), PlainLabel()
        # It ends with the goal, which the Goal bar shows too.
        self._origin.shorten = begun
        self._origin.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.threshold = NumberField(_("The threshold"), 11)
        self._review_when, self.review_line = PlainLabel(), NumberField(_("The review line"), 11)
        self.back = button(_("Back to the goal"), self._return_to_goal, "flat")
        self.back.setFixedHeight(self.fontMetrics().height() + 8)
        self._origin.setFixedHeight(self.back.height())
        self._reset_zoom = button(_("Reset zoom"), self.plot.reset_zoom, "flat")
        self.pin = button(
            "", self._toggle_pin, "flat", _("Keep this point, to see how others differ from it")
        )
        copy = button(_("Copy threshold ▾"), role="flat")
        menu = QMenu(copy)
        menu.addAction(_("As Python"), partial(commands.copy_as_python, self.store))
        as_sql = partial(commands.copy_as_sql, self.store)
        DialectMenu(menu, menu.addAction(_("As SQL ({dialect})"), as_sql))
        copy.setMenu(menu)
        self.views = ViewLinks(self.store)
        self.plots = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self.plots.setObjectName("strip")
        self.plots.addWidget(self.plot)
        self.plots.addWidget(self.strip)
        self.plots.setSizes([540, 460])
        self.strip.reshaped.connect(self._share_width)
        return card(column(
            row(self._title, self._area, STRETCH, self._flag_when, self.threshold),
            row((self._origin, 1), self.back, self._review_when, self.review_line),
            (self.plots, 1),
            flow(self.views, STRETCH, self._reset_zoom, self.pin, copy, spacing=0),
            spacing=0,
        ), 10)  # fmt: skip

    def _numbers_card(self) -> QFrame:
        self.reach = LiveNote()
        inside = frame(column(self.matrix, self.reach, self.metrics, STRETCH, margin=7, spacing=4))
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setBackgroundRole(QPalette.ColorRole.Base)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setWidget(inside)
        # Being opaque, it spares the card behind it a repaint on every frame of a drag.
        inside.setBackgroundRole(QPalette.ColorRole.Base)
        numbers = frame(column(scroller, margin=4), "card")
        numbers.setFixedWidth(52 * self.fontMetrics().horizontalAdvance("0"))
        return numbers

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_width()

    def _share_width(self) -> None:
        """What makes way is elsewhere too: the name in the list of models, the pin under Edit."""
        wide = self.width() >= NARROW
        self._title.setVisible(wide)
        self.pin.setVisible(wide)
        beside = wide and self.strip.square
        self.plots.setOrientation(Qt.Orientation.Horizontal if beside else Qt.Orientation.Vertical)

    def rebuild(self) -> None:
        analysis, entry = self.store.analysis, self.store.entry
        self._title.setText(entry.title)
        self._area.setText(curves.ap_text(analysis, entry))
        banded, sign = review.band_of(analysis, entry) is not None, wording.comparator(entry)
        when = _("Block when score {sign}") if banded else _("Flag when score {sign}")
        self._flag_when.setText(when.format(sign=sign))
        self._review_when.say(_("Review when score {sign}").format(sign=sign) if banded else "")
        self.review_line.setVisible(banded)
        self.strip.setVisible(self.store.strip is not None)
        self._draw()

    def _draw(self) -> None:
        self._groups = queries.groups_of(self.store, self.store.entry)
        figure = curves.pr_figure(self.store.analysis, self.store.entry, sum(self._groups, ()))
        self.plot.draw(figure, self.store.palette)

    def follow(self) -> None:
        analysis, entry = self.store.analysis, self.store.entry
        point = analysis.point(entry)
        if queries.groups_of(self.store, entry) != self._groups:
            self._draw()
        self.plot.mark(curves.pr_marks(analysis, entry, analysis.pinned(entry)))
        self.threshold.show_text(
            "" if point.threshold is None else wording.threshold_text(analysis, entry)
        )
        untouched = analysis.is_tuned(entry) and analysis.goal_of(entry) == BEST_F1
        band = review.known_band(analysis, entry)
        hint = HINT_FOR_TWO if band else HINT
        self._origin.setText(_(hint) if untouched else aims.origin(analysis, entry))
        self.review_line.show_text(review_words.line_text(analysis, entry))
        self.reach.say(review_words.reach(band))
        self.back.setText(_("Back to the saved one") if entry.kept else _("Back to the goal"))
        self.back.setVisible(entry.override is not None)
        self.pin.setText(
            _("Unpin") if entry.pin is not None and entry.pin == point.threshold else _("Pin here")
        )
        self.pin.setEnabled(point.threshold is not None)
        self.sentence.setText(review_words.sentence(analysis, entry))
        self.in_use.say(review_words.assumed_sentence(analysis, entry))

    def release(self) -> None:
        self._groups = ()
        self.plot.clear()

    def _drag(self, recall: float) -> None:
        move = self.store.move_review if self.plot.holds_second else self.store.move
        move(self.store.entry.curve.nearest_recall(recall), dragging=True)

    def _step(self, steps: int) -> None:
        (self.store.step_review if self.plot.holds_second else self.store.step)(steps)

    def _enter_review_line(self, line: float | None) -> None:
        if line is None:
            self.follow()
        else:
            self.store.do(N_("Move the review line"), review.enter, self.store.entry.id, line)

    def _return_to_goal(self) -> None:
        commands.return_to_goal(self.store)

    def _toggle_pin(self) -> None:
        commands.toggle_pin(self.store)
