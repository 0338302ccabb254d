"""The metrics at the threshold, and the sentences that say how far to trust them."""

from PySide6.QtWidgets import QGridLayout, QSizePolicy

from prgui.content import detection, wording
from prgui.content.clustering import allowance
from prgui.content.language import _
from prgui.content.money import optimism
from prgui.content.tables import panel
from prgui.content.tables.money import lines
from prgui.core.curves.metrics import METRICS
from prgui.core.decisions.resampling import has_outlook
from prgui.gui.state import queries
from prgui.gui.state.store import Store
from prgui.gui.threshold.money_panel import RIGHT, MoneyPanel
from prgui.gui.widgets.layout import column
from prgui.gui.widgets.store_view import StoreView
from prgui.gui.widgets.text import ElidedLabel, PlainLabel, tip
from prgui.gui.widgets.theme import set_role


class MetricPanel(StoreView):
    """`cells` holds each metric's name, value, interval and change from the pin."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        grid = QGridLayout()
        grid.setHorizontalSpacing(6)
        grid.setVerticalSpacing(2)
        digit = self.fontMetrics().horizontalAdvance("0")
        self._intervals, self._pin = ElidedLabel("quiet", 0.9), ElidedLabel("quiet", 0.9)
        self.cells: dict[str, tuple[PlainLabel, PlainLabel, PlainLabel, PlainLabel]] = {}
        for place, heading in enumerate((self._intervals, self._pin), 2):
            heading.setAlignment(RIGHT)
            grid.addWidget(heading, 0, place)
        for key in (*(key for key, metric in METRICS.items() if metric.on_panel), detection.ALARMS):
            cells = (
                PlainLabel(),
                PlainLabel(bold=True),
                ElidedLabel("quiet", 0.9),
                PlainLabel(role="quiet", scale=0.9),
            )
            self.cells[key] = cells
            for place, (cell, digits) in enumerate(zip(cells, (0, 8, 13, 7), strict=True)):
                grid.addWidget(cell, len(self.cells), place)
                if place:
                    # A fixed size spares the layout a pass on every frame of a drag.
                    cell.setFixedSize(digit * digits, self.fontMetrics().height() + 2)
                    cell.setAlignment(RIGHT)
            cells[0].setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        grid.setColumnStretch(0, 1)
        self.money = MoneyPanel(store)
        self._assumed = PlainLabel(role="assumed", scale=0.9, wrap=True)
        self.clusters, self._caution, self.outlook, self.against_pin, self.coco = (
            PlainLabel(role="quiet", scale=0.9, wrap=True) for _note in range(5)
        )
        self.setLayout(
            column(
                self.money,
                grid,
                self._assumed,
                self.clusters,
                self._caution,
                self.against_pin,
                self.outlook,
                self.coco,
                spacing=5,
            )
        )

    def rebuild(self) -> None:
        analysis, entry = self.store.analysis, self.store.entry
        self._intervals.setText(_("≈ 95% interval") if entry.curve.weighted else _("95% interval"))
        self._pin.setText(
            "" if entry.pin is None else _("vs 0.5") if entry.pin == 0.5 else _("vs pin")
        )
        for key, cells in self.cells.items():
            for cell in cells:
                cell.setToolTip(tip(panel.explanation(key)))
        withheld = detection.withheld([entry.curve])
        for key, cells in self.cells.items():
            for cell in cells:
                cell.setVisible(key not in withheld)
        self._assumed.say(wording.assumption_note(analysis.assumptions))
        self.coco.say(detection.coco_line(entry.predictions.source))
        self.coco.setToolTip(tip(_(detection.WHY_COCO_DIFFERS)))
        self.clusters.say(allowance([entry]))
        self.money.setVisible(bool(lines(analysis.point(entry), analysis.goal_of(entry))))

    def follow(self) -> None:
        analysis, entry = self.store.analysis, self.store.entry
        point, pinned = analysis.point(entry), analysis.pinned(entry)
        for readout in panel.readouts(point, pinned):
            cells = self.cells[readout.key]
            texts = readout.label, readout.value, readout.detail, readout.change
            for cell, text in zip(cells, texts, strict=True):
                cell.setText(text)
            for cell in cells[:2]:
                set_role(cell, "assumed" if readout.assumed else "")
        caution = wording.accuracy_trap(point) or detection.ceiling(entry.curve)
        self._caution.say(wording.guarantee_note(analysis, entry) or caution)
        self.against_pin.say(wording.pin_sentence(point, pinned) if pinned else "")
        picked = analysis.is_tuned(entry) and point.threshold is not None
        resampled = picked and has_outlook(analysis.goal_of(entry))
        self.outlook.say(self._outlook() if resampled else optimism(analysis, entry))

    def _outlook(self) -> str:
        found = queries.outlook_of(self.store, self.store.entry)
        if found.pending:
            return _("Working out what to expect on new data…")
        point = self.store.analysis.point(self.store.entry)
        return "" if found.error else wording.outlook_sentence(point, found.value)
