"""The money at the threshold."""

from prgui.content import money
from prgui.content.language import _, sentences
from prgui.content.tables.money import TERMS, lines
from prgui.gui.state.store import Store
from prgui.gui.threshold.figure_grid import ACROSS, FigureGrid, FigureLine
from prgui.gui.widgets.layout import column
from prgui.gui.widgets.store_view import StoreView
from prgui.gui.widgets.text import PlainLabel


class MoneyPanel(StoreView):
    """The `grid` has each figure's value and interval."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        digit = self.fontMetrics().horizontalAdvance("0")
        self.grid = FigureGrid(TERMS, (12 * digit, 20 * digit + ACROSS))
        self.note = PlainLabel(role="quiet", scale=0.9, wrap=True)
        self.setLayout(column(self.grid, self.note, spacing=4))

    def rebuild(self) -> None:
        analysis, entry = self.store.analysis, self.store.entry
        point = analysis.point(entry)
        meanings = {key: _(TERMS[key][1]) for key in lines(point, analysis.goal_of(entry))}
        self.grid.arrange((_("95% interval"),), meanings, self.store.palette)
        self.note.say(sentences(money.scope_note(point), money.limits(analysis, entry)))

    def follow(self) -> None:
        analysis, entry = self.store.analysis, self.store.entry
        point, shown = analysis.point(entry), {}
        for key, line in lines(point, analysis.goal_of(entry)).items():
            assumed = bool(point.assumptions) and key != "amount_recall"
            shown[key] = FigureLine(line.label, (line.text, line.interval), assumed)
        self.grid.show_lines(shown)
