"""The strip under the curve: one more view of the same threshold."""

from prgui.content.views import STRIP
from prgui.gui.figure_menu import FigureMenu
from prgui.gui.plots.plot import Plot
from prgui.gui.store import Store
from prgui.gui.view import View
from prgui.gui.widgets import Label, column


class Strip(View):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.plot = Plot("Second plot")
        self.remark = Label(role="quiet", scale=0.9, wrap=True)
        self.setLayout(column((self.plot, 1), self.remark, spacing=0))
        FigureMenu(self.plot, store)
        self.plot.dragged.connect(self._drag)
        self.plot.released.connect(store.release)
        self.plot.stepped.connect(self._step)

    def rebuild(self) -> None:
        if self.store.strip:
            figure = STRIP[self.store.strip].figure(self.store.analysis, self.store.entry)
            self.plot.draw(figure, self.store.palette, legend=True)
            self.plot.setAccessibleName(figure.title)
            self.remark.say(figure.remark)

    def follow(self) -> None:
        if self.store.strip:
            self.plot.mark(STRIP[self.store.strip].marks(self.store.analysis, self.store.entry))

    def release(self) -> None:
        self.plot.clear()

    def _drag(self, score: float) -> None:
        self.store.move(self.store.entry.curve.nearest_score(score), dragging=True)

    def _step(self, steps: int) -> None:
        """On a score axis, to the right is stricter."""
        on_scores = self.plot.marks.cursor is not None and not self.store.entry.curve.low
        self.store.step(-steps if on_scores else steps)
