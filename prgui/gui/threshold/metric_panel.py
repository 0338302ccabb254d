"""The metrics at the threshold, and the sentences that say how far to trust them."""

from prgui.content import aims, assuming, detection, wording
from prgui.content.clustering import allowance
from prgui.content.language import _
from prgui.content.money import optimism
from prgui.content.tables import panel
from prgui.content.tables.money import lines
from prgui.core.curves.metrics import METRICS
from prgui.core.decisions.resampling import has_outlook
from prgui.gui.state import queries
from prgui.gui.state.store import Store
from prgui.gui.threshold.figure_grid import FigureGrid, FigureLine
from prgui.gui.threshold.money_panel import MoneyPanel
from prgui.gui.widgets.layout import column
from prgui.gui.widgets.live_text import LiveNote
from prgui.gui.widgets.store_view import StoreView
from prgui.gui.widgets.text import PlainLabel, tip

KEYS = (*(key for key, metric in METRICS.items() if metric.on_panel), detection.ALARMS)


class MetricPanel(StoreView):
    """The `grid` has each metric's value, interval and change from the pin."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        digit = self.fontMetrics().horizontalAdvance("0")
        self.grid = FigureGrid(KEYS, (8 * digit, 13 * digit, 7 * digit))
        self.money = MoneyPanel(store)
        self._assumed = PlainLabel(role="assumed", scale=0.9, wrap=True)
        self.clusters, self._caution, self.outlook, self.against_pin, self.coco = (
            LiveNote() for _note in range(5)
        )
        self.setLayout(
            column(
                self.money,
                self.grid,
                self._assumed,
                self.clusters,
                self._caution,
                self.against_pin,
                self.outlook,
                self.coco,
                spacing=3,
            )
        )

    def rebuild(self) -> None:
        analysis, entry = self.store.analysis, self.store.entry
        intervals = _("≈ 95% interval") if entry.curve.weighted else _("95% interval")
        pin = "" if entry.pin is None else _("vs 0.5") if entry.pin == 0.5 else _("vs pin")
        withheld = detection.withheld([entry.curve])
        meanings = {key: panel.explanation(key) for key in KEYS if key not in withheld}
        self.grid.arrange((intervals, pin), meanings, self.store.palette)
        self._assumed.say(assuming.assumption_note(analysis.assumptions))
        self.coco.say(detection.coco_line(entry.predictions.source))
        self.coco.setToolTip(tip(_(detection.WHY_COCO_DIFFERS)))
        self.clusters.say(allowance([entry]))
        self.money.setVisible(bool(lines(analysis.point(entry), analysis.goal_of(entry))))

    def follow(self) -> None:
        analysis, entry = self.store.analysis, self.store.entry
        point, pinned = analysis.point(entry), analysis.pinned(entry)
        self.grid.show_lines({
            each.key: FigureLine(each.label, (each.value, each.detail, each.change), each.assumed)
            for each in panel.readouts(point, pinned)
        })  # fmt: skip
        # Where money is the measure, nobody judges by accuracy.
        trap = wording.accuracy_trap(point) if self.money.isHidden() else ""
        caution = trap or detection.ceiling(entry.curve)
        self._caution.say(aims.guarantee_note(analysis, entry) or caution)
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
