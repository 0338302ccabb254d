"""A plot with a line to drag. It reports gestures in x, and knows nothing of what they mean."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from prgui.content.figures.figure import Figure, Line, Marks, Text
from prgui.content.palette import LIGHT, Palette
from prgui.gui.plots import layers
from prgui.gui.plots.canvas import RIGHT, TOP, PlotCanvas, PointableBox
from prgui.gui.plots.crowd import Crowd
from prgui.gui.widgets import theme
from prgui.gui.widgets.layout import column

Key, Shape = Qt.Key, Qt.CursorShape
STEPS: dict[int, int] = {Key.Key_Left: -1, Key.Key_Right: 1, Key.Key_Down: -1, Key.Key_Up: 1}
LEAPS: dict[int, float] = {
    Key.Key_PageDown: -0.05,
    Key.Key_PageUp: 0.05,
    Key.Key_Home: -1e3,
    Key.Key_End: 1e3,
}
ZOOMS: dict[int, float] = {Key.Key_Plus: 0.7, Key.Key_Equal: 0.7, Key.Key_Minus: 1 / 0.7}
HOVER_PIXELS, GRIP_PIXELS = 8, 5


class Plot(QWidget):
    """`dragged` gives an x, and `released` ends the gesture. `stepped` counts towards the right.

    A plot that has no line gives the x where it is `clicked`. One that has two moves the line that
    was held, or is nearer to a click, and Space takes the other: `holds_second` says which.
    """

    dragged = Signal(float)
    released = Signal()
    clicked = Signal(float)
    stepped = Signal(int)
    hovered = Signal(object)
    zoomed = Signal(bool)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(200, 110)
        self.figure: Figure | None = None
        self.marks = Marks()
        self._palette: Palette = LIGHT
        self._curves: list[tuple[Line, Any]] = []
        self._bands: list[Any] = []
        self._others: list[Any] = []
        self._crowd = Crowd((), LIGHT)
        self._emphasised: frozenset[int] = frozenset()
        self._thinned_for: object = None

        self.box = PointableBox(self._grip)
        self.canvas = PlotCanvas(self.box)
        self.axes, self.markers = self.canvas.axes, self.canvas.markers
        self.holds_second = False
        self._offset: float | None = None
        """From the mouse to the line, while one is held."""
        self.setLayout(column(self.canvas))

        self.box.pointed.connect(self._on_pointed)
        self.box.sigRangeChanged.connect(self._on_view_changed)
        self.box.sigResized.connect(self._on_view_changed)
        self.canvas.scene().sigMouseMoved.connect(self._on_mouse_moved)

    def draw(self, figure: Figure, palette: Palette) -> None:
        """Replace all that is drawn. The zoom is kept if the axes span the same."""
        before, old_palette = self.figure, self._palette
        self.figure, self._palette = figure, palette
        for item in [*self._others, *(item for _, item in self._curves)]:
            self.box.removeItem(item)
        self._crowd = Crowd(figure.lines, palette)
        self._curves = [(line, layers.curve(line, palette)) for line in self._crowd.apart]
        texts = figure.texts if figure.lines else (Text(0.5, 0.5, figure.remark, 0.5),)
        self._others = [layers.note(text, palette) for text in texts]
        self._bands = [layers.band(line, palette) for line in figure.lines if line.band]
        self._others += self._crowd.items
        self._others += [*self._bands, *(layers.spot(dot, palette) for dot in figure.fixed)]
        self._others += [layers.region(figure.region, palette)] if figure.region else []
        for item in [*(item for _, item in self._curves), *self._others]:
            self.box.addItem(item, ignoreBounds=True)
        if not before or (before.x, before.y, old_palette) != (figure.x, figure.y, palette):
            self._style(figure)
        self._shape()
        self._thinned_for, self._emphasised, self.marks = None, frozenset(), figure.marks
        if before is None or _extent(before) != _extent(figure):
            self.reset_zoom()
        self._on_view_changed()

    def restate(self, figure: Figure, palette: Palette) -> None:
        """As `draw`, but fit for every frame of a drag while only values and marks change."""
        if not self.figure or (_frame(self.figure), self._palette) != (_frame(figure), palette):
            self.draw(figure, palette)
            return
        self.figure, self.marks, self._thinned_for = figure, figure.marks, None
        items = (item for _, item in self._curves)
        self._curves = list(zip(figure.lines, items, strict=True))
        for line, item in zip((n for n in figure.lines if n.band), self._bands, strict=True):
            item.setPath(pg.arrayToQPath(*line.outline()))
        self._on_view_changed()

    def clear(self) -> None:
        """Let go of the data."""
        if self.figure:
            self.draw(Figure("", self.figure.x, self.figure.y), self._palette)

    def mark(self, marks: Marks) -> None:
        """Move what follows the threshold. The curves are not touched."""
        self.marks = marks
        self.holds_second &= marks.cursor is not None and marks.second is not None
        self.markers.strong = int(self.holds_second) if self.hasFocus() else None
        fixed = self.figure.fixed if self.figure else ()
        self.canvas.viewport().update(self.markers.show(marks, self._palette, fixed))

    def emphasise(self, entries: Collection[int]) -> None:
        if frozenset(entries) != self._emphasised:
            self._emphasised = frozenset(entries)
            self._crowd.emphasise(self._emphasised)
            for line, item in self._curves:
                if line.entry is not None:
                    emphasis = line.entry in entries if entries else None
                    item.setPen(layers.pen(line, self._palette, emphasis))
                    item.setZValue(bool(emphasis))

    def snapshot(self) -> Figure | None:
        """The figure as it stands now."""
        return self.figure and replace(self.figure, marks=self.marks)

    def reset_zoom(self) -> None:
        if self.figure:
            (left, right), (bottom, top) = _extent(self.figure)
            self.box.setLimits(
                xMin=left, xMax=right, yMin=bottom, yMax=top,
                minXRange=(right - left) * 1e-6, minYRange=(top - bottom) * 1e-6,
            )  # fmt: skip
            self.box.setRange(xRange=(left, right), yRange=(bottom, top), padding=0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, cursor = event.key(), self.marks.second if self.holds_second else self.marks.cursor
        if key in STEPS:
            fast = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self.stepped.emit(STEPS[key] * (10 if fast else 1))
        elif key in LEAPS and cursor is not None and self.figure:
            left, right = self.box.viewRange()[0]
            self._drag_to(cursor + LEAPS[key] * (right - left))
            self.released.emit()
        elif key == Key.Key_Space and self.marks.second is not None:
            self._take(not self.holds_second)
        elif key in ZOOMS:
            dot = self.marks.dots[-1] if self.marks.caption else None
            self.box.scaleBy((ZOOMS[key],) * 2, dot and QPointF(dot.x, dot.y))
        elif key == Key.Key_0:
            self.reset_zoom()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._shape()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.mark(self.marks)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.mark(self.marks)

    def leaveEvent(self, event: QEvent) -> None:
        self._light(None)
        self.hovered.emit(None)

    def _shape(self) -> None:
        """A square figure leaves the spare room empty, half on either side."""
        across = down = 0
        if self.figure and self.figure.square:
            width = self.width() - RIGHT - self.axes["left"].maximumWidth()
            height = self.height() - TOP - self.axes["bottom"].maximumHeight()
            across, down = int(max(width - height, 0) / 2), int(max(height - width, 0) / 2)
        self.setContentsMargins(across, down, across, down)

    def _style(self, figure: Figure) -> None:
        palette = self._palette
        self.canvas.setBackground(palette.paper)
        for side, axis in (("bottom", figure.x), ("left", figure.y)):
            item = self.axes[side]
            item.setPen(palette.line, width=layers.pixels(1))
            item.setTextPen(palette.muted)
            item.setStyle(
                tickFont=theme.font(0.9), maxTickLevel=0, tickLength=4, hideOverlappingLabels=False
            )
            item.setTickDensity(1.3)
            item.setTicks(None if axis.ticks is None else [axis.ticks])
            # Without the empty ranges, an axis that ends below 1 is shown in thousandths.
            item.setLabel(axis.label, color=palette.muted, siPrefixEnableRanges=())
            item.label.setFont(theme.font())
            layers.cached(item)
        font = self.fontMetrics()
        widest = max((font.horizontalAdvance(name) for _, name in figure.y.ticks or ()), default=0)
        self.axes["left"].setWidth(max(4.2 * font.height(), widest + 2 * font.height()))
        self.axes["bottom"].setHeight(2.5 * self.fontMetrics().height())

    def _on_view_changed(self) -> None:
        if self.figure is None:
            return
        (left, right), (bottom, top) = self.box.viewRange()
        view = left, right, max(int(self.box.width() * self.devicePixelRatioF()), 2)
        if view != self._thinned_for:
            self._thinned_for = view
            self._crowd.show(*view)
            for line, item in self._curves:
                item.setData(*line.vertices(*view))
        (x0, x1), (y0, y1) = _extent(self.figure)
        self.box.pans = bool(min((right - left) / (x1 - x0), (top - bottom) / (y1 - y0)) < 0.999)
        self.zoomed.emit(self.box.pans)
        self.canvas.redraw()
        self.mark(self.marks)

    def _take(self, second: bool) -> None:
        self.holds_second = second
        self.mark(self.marks)

    def _line_under(self, x: float) -> int | None:
        """Where the two meet it is the second: the first can be moved by a click beside them."""
        left, right = self.box.viewRange()[0]
        reach = GRIP_PIXELS * (right - left) / max(self.box.width(), 1)
        lines = {1: self.marks.second, 0: self.marks.cursor}
        return next((n for n, at in lines.items() if at is not None and abs(x - at) <= reach), None)

    def _light(self, line: int | None) -> None:
        if line != self.markers.lit:
            self.markers.lit = line
            self.mark(self.marks)

    def _grip(self, x: float) -> bool:
        held = self._line_under(x)
        at = None if held is None else (self.marks.cursor, self.marks.second)[held]
        self._offset = None if at is None else at - x
        if held is not None:
            self._take(bool(held))
        self._light(None)
        return held is not None

    def _on_pointed(self, x: float, finished: bool) -> None:
        first, second = self.marks.cursor, self.marks.second
        if first is not None:
            if self._offset is None:
                self._take(second is not None and abs(x - second) < abs(x - first))
                self._offset = 0
            self._drag_to(x + self._offset)
        if finished:
            self._offset = None
            if first is None:
                self.clicked.emit(x)
            else:
                self.released.emit()

    def _drag_to(self, x: float) -> None:
        if self.figure:
            self.setFocus()
            self.dragged.emit(min(max(x, self.figure.x.low), self.figure.x.high))

    def _on_mouse_moved(self, position: QPointF) -> None:
        at, (_, pixel) = self.box.mapSceneToView(position), self.box.viewPixelSize()
        inside = self.box.sceneBoundingRect().contains(position)
        self._light(lit := self._line_under(at.x()) if inside else None)
        self.canvas.viewport().setCursor(Shape.ArrowCursor if lit is None else Shape.SizeHorCursor)
        distances = {
            line.entry: abs(float(np.interp(at.x(), *item.getData())) - at.y()) / pixel
            for line, item in self._curves
            if line.entry is not None and len(line.x)
        }
        nearest = min(distances, key=distances.__getitem__, default=None)
        close = nearest is not None and distances[nearest] < HOVER_PIXELS
        self.hovered.emit(nearest if close else None)


def _frame(figure: Figure) -> tuple[object, ...]:
    return figure.x, figure.y, figure.texts, len(figure.lines)


def _extent(figure: Figure) -> tuple[tuple[float, float], tuple[float, float]]:
    return figure.x.padded(0.012), figure.y.padded(0.012 if figure.square else 0.05)
