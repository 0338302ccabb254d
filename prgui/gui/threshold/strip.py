"""The strip under the curve: one more view of the same threshold."""

import html

from PySide6.QtCore import Qt, Signal

from prgui.content.figures.figure import Axis, Figure
from prgui.content.figures.views import STRIP
from prgui.content.language import _
from prgui.content.names import shortened
from prgui.content.palette import Palette
from prgui.gui.files.figure_menu import FigureMenu
from prgui.gui.plots.plot import Plot
from prgui.gui.state import queries
from prgui.gui.state.store import Store
from prgui.gui.widgets.layout import column, row
from prgui.gui.widgets.store_view import StoreView
from prgui.gui.widgets.text import PlainLabel


def _legend(figure: Figure, palette: Palette) -> str:
    """The lines' names as HTML, each after a stroke of its kind."""
    return "".join(
        f'<span style="color: {palette[line.colour]}">{"╍╍" if line.style == "dashed" else "━━"}'
        f"</span> {html.escape(shortened(line.label))} &nbsp; "
        for line in figure.lines
        if line.label
    )


class Strip(StoreView):
    """A plot that is `square` needs the height, so it is better beside the curve than below."""

    reshaped = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._drawn = self.square = False
        self.plot = Plot(_("Second plot"))
        self.remark = PlainLabel(role="quiet", scale=0.9, wrap=True)
        self._legend = PlainLabel(scale=0.9)
        self._legend.setTextFormat(Qt.TextFormat.RichText)
        self.setLayout(column((self.plot, 1), row(self._legend, (self.remark, 1)), spacing=5))
        FigureMenu(self.plot, store)
        self.plot.dragged.connect(self._drag)
        self.plot.released.connect(store.release)
        self.plot.stepped.connect(self._step)

    def rebuild(self) -> None:
        self._drawn = False

    def follow(self) -> None:
        if not self.store.strip:
            return
        view, prepared = STRIP[self.store.strip], queries.strip_prepared(self.store)
        if prepared.pending or prepared.error:
            said = _("Working it out…") if prepared.pending else _("This was not worked out.")
            self._draw(Figure(_(view.title), Axis(""), Axis(""), remark=said))
        elif self._drawn:
            self.plot.mark(view.marks(self.store.analysis, self.store.entry))
        else:
            self._draw(view.figure(self.store.analysis, self.store.entry))
        self._drawn = not (prepared.pending or prepared.error)

    def _draw(self, figure: Figure) -> None:
        self.plot.draw(figure, self.store.palette)
        self._legend.setText(_legend(figure, self.store.palette))
        self._legend.setVisible(not figure.square)
        if figure.lines:
            self.square = figure.square
            self.plot.setMinimumHeight(200 if self.square else 110)
            self.reshaped.emit()
        self.plot.setAccessibleName(figure.title)
        self.remark.setText(figure.remark if figure.lines else "")

    def release(self) -> None:
        self.plot.clear()

    def _drag(self, score: float) -> None:
        move = self.store.move_review if self.plot.holds_second else self.store.move
        move(self.store.entry.curve.nearest_score(score), dragging=True)

    def _step(self, steps: int) -> None:
        """On a score axis, to the right is stricter."""
        on_scores = self.plot.marks.cursor is not None and not self.store.entry.curve.low
        step = self.store.step_review if self.plot.holds_second else self.store.step
        step(-steps if on_scores else steps)
