"""Named lines of figures. The names are labels; the figures, which a drag changes, are painted."""

from collections.abc import Iterable, Mapping, Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from prgui.content.language import _
from prgui.content.palette import LIGHT, Palette
from prgui.core.frozen import frozen
from prgui.gui.widgets.layout import column
from prgui.gui.widgets.live_text import Lettering
from prgui.gui.widgets.text import PlainLabel, tip
from prgui.gui.widgets.theme import set_role

ACROSS, DOWN = 6, 2
"""The gaps between the cells."""


@frozen()
class FigureLine:
    """The first of the `figures` is the value, and the others are said quietly beside it."""

    name: str
    figures: tuple[str, ...]
    assumed: bool = False


class FigureGrid(QWidget):
    """`widths` are those of the columns of figures. A screen reader gets each line's figures as
    the description of its label in `names`.
    """

    def __init__(self, keys: Iterable[str], widths: Sequence[int]) -> None:
        super().__init__()
        self.names = {key: PlainLabel() for key in keys}
        self.lines: Mapping[str, FigureLine] = {}
        self._widths, self._span = widths, sum(widths) + ACROSS * len(widths)
        self._headings: Sequence[str] = ()
        self._meanings: Mapping[str, str] = {}
        self._colours = LIGHT
        self._bold, self._quiet = Lettering(bold=True), Lettering(0.9)
        self._top = self._quiet.metrics.height() + DOWN
        self._pitch = self.fontMetrics().height() + 2 + DOWN
        for name in self.names.values():
            name.setFixedHeight(self._pitch - DOWN)
            name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        names = column(*self.names.values(), spacing=DOWN)
        names.setContentsMargins(0, self._top, self._span, 0)
        self.setLayout(names)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def arrange(
        self, headings: Sequence[str], meanings: Mapping[str, str], palette: Palette
    ) -> None:
        """Keep to the lines that have `meanings`. The `headings` are over the quiet columns."""
        self._headings, self._meanings, self._colours = headings, meanings, palette
        for key, name in self.names.items():
            name.setVisible(key in meanings)
        self.update()

    def show_lines(self, lines: Mapping[str, FigureLine]) -> None:
        before, self.lines, comma = self.lines, lines, _(", ")
        for key, line in lines.items():
            name, old = self.names[key], before.get(key)
            if old is None or (old.name, old.assumed) != (line.name, line.assumed):
                name.setText(line.name)
                set_role(name, "assumed" if line.assumed else "")
            name.setAccessibleDescription(comma.join(filter(None, line.figures)))
        self.update(self.width() - self._span, self._top, self._span, self.height())

    def _listed(self) -> list[str]:
        return [key for key in self.names if key in self._meanings and key in self.lines]

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, lines = self._colours, [self.lines[key] for key in self._listed()]
        middles = [self._top + (n + 0.5) * self._pitch - DOWN / 2 for n in range(len(lines))]
        right = self.width() - self._span + ACROSS + self._widths[0]
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(colours.paper))
            for line, y in zip(lines, middles, strict=True):
                painter.setPen(QColor(colours.assumed if line.assumed else colours.ink))
                self._bold.write(painter, line.figures[0], right, y, self._widths[0], 1)
            painter.setPen(QColor(colours.muted))
            for place, heading in enumerate(self._headings, 1):
                width = self._widths[place]
                right += ACROSS + width
                if event.rect().top() < self._top:
                    self._quiet.write(painter, heading, right, (self._top - DOWN) / 2, width, 1)
                for line, y in zip(lines, middles, strict=True):
                    if text := line.figures[place]:
                        self._quiet.write(painter, text, right, y, width, 1)

    def event(self, event: QEvent) -> bool:
        """A line's tooltip has its meaning, and its figures in full."""
        if not (isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip):
            return super().event(event)
        key = dict(enumerate(self._listed())).get((event.y() - self._top) // self._pitch)
        text = f"{self._meanings[key]}\n{self.names[key].accessibleDescription()}" if key else ""
        QToolTip.showText(event.globalPos(), tip(text), self)
        return True
