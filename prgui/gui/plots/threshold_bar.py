"""A slider and a field that move the threshold, for a tab that has no curve to drag along."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSlider

from prgui.content import assuming, numbers, wording
from prgui.content.language import _
from prgui.core import review
from prgui.gui.plots.plot import STEPS
from prgui.gui.state.store import Store
from prgui.gui.widgets.controls import NumberField
from prgui.gui.widgets.layout import row
from prgui.gui.widgets.store_view import StoreView
from prgui.gui.widgets.text import PlainLabel

NOTCHES = 1000


class _RecallSlider(QSlider):
    """The arrow keys step from score to score, as on the curve."""

    stepped = Signal(int)

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setMaximum(NOTCHES)
        self.setPageStep(NOTCHES // 20)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in STEPS:
            self.stepped.emit(STEPS[event.key()])
        else:
            super().keyPressEvent(event)


class ThresholdBar(StoreView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.slider, self.field = _RecallSlider(), NumberField(_("The threshold"), 11)
        self.slider.setAccessibleName(_("The threshold, by the recall of all rows"))
        self.flag_when, self._overall = PlainLabel(), PlainLabel()
        self.setLayout(row(self.flag_when, self.field, (self.slider, 1), self._overall, spacing=10))
        self.slider.valueChanged.connect(self._slide)
        self.slider.sliderReleased.connect(store.release)
        self.slider.stepped.connect(store.step)
        self.field.entered.connect(store.move)
        self.field.refused.connect(store.fail)

    def rebuild(self) -> None:
        widest = self._overall_text(*[numbers.decimal(0.00001)] * 2)
        self._overall.setFixedSize(self._overall.fontMetrics().size(0, widest))
        sign = wording.comparator(self.store.entry)
        banded = review.is_on(self.store.analysis)
        text = _("Block when score {sign}") if banded else _("Flag when score {sign}")
        self.flag_when.setText(text.format(sign=sign))

    def follow(self) -> None:
        analysis, entry = self.store.analysis, self.store.entry
        point = analysis.point(entry)
        self.field.show_text(
            "" if point.threshold is None else wording.threshold_text(analysis, entry)
        )
        recall, precision = point.value("recall"), point.value("precision")
        self._overall.setText(self._overall_text(*map(numbers.decimal, (recall, precision))))
        if not self.slider.isSliderDown():
            with QSignalBlocker(self.slider):
                self.slider.setValue(round(recall * NOTCHES) if recall >= 0 else 0)

    def _overall_text(self, recall: str, precision: str) -> str:
        return _("All rows: recall {recall}, precision{mark} {precision}").format(
            recall=recall, precision=precision, mark=assuming.mark(self.store.analysis.assumptions)
        )

    def _slide(self, notch: int) -> None:
        threshold = self.store.entry.curve.nearest_recall(notch / NOTCHES)
        self.store.move(threshold, dragging=self.slider.isSliderDown())
