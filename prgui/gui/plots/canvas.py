"""The surface of a plot: its axes, and the mouse on the area between them."""

from collections.abc import Callable
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPixmap

from prgui.gui.plots.markers import Markers

LEFT = Qt.MouseButton.LeftButton
TOP, RIGHT = 4, 12

# By default the scene drops mouse moves above 100 a second, and the last of a drag may be one.
pg.setConfigOption("mouseRateLimit", 0)


class PointableBox(pg.ViewBox):  # type: ignore[misc]
    """`pointed` gives the x of a click or of each step of a drag, and whether that is its end.

    While it `pans`, a drag does that instead, unless `grip` takes hold of something where it began.
    """

    pointed = Signal(float, bool)

    def __init__(self, grip: Callable[[float], bool]) -> None:
        super().__init__(enableMenu=False, defaultPadding=0)
        self._grip = grip
        self.pans = self.dragging = False

    def mouseClickEvent(self, event: Any) -> None:
        if event.button() == LEFT:
            event.accept()
            self.pointed.emit(self.mapToView(event.pos()).x(), True)

    def mouseDragEvent(self, event: Any, axis: int | None = None) -> None:
        ours = event.button() == LEFT and axis is None
        if ours and event.isStart():
            self.dragging = self._grip(self.mapToView(event.buttonDownPos()).x()) or not self.pans
        if ours and self.dragging:
            event.accept()
            self.dragging = not event.isFinish()
            self.pointed.emit(self.mapToView(event.pos()).x(), event.isFinish())
        elif event.button() != Qt.MouseButton.RightButton:
            super().mouseDragEvent(event, axis)


class PlotCanvas(pg.GraphicsLayoutWidget):  # type: ignore[misc]
    """Not a `PlotWidget`, whose unused menus have no parent and would outlive the window.

    It keeps a picture of its scene, so that the `markers` move at the same cost over any curves.
    """

    def __init__(self, box: PointableBox) -> None:
        super().__init__()
        self._box, self.markers, self._picture = box, Markers(box), QPixmap()
        self.axes = {side: pg.AxisItem(side, linkView=box) for side in ("left", "bottom")}
        self.addItem(self.axes["left"], 0, 0)
        self.addItem(box, 0, 1)
        self.addItem(self.axes["bottom"], 1, 1)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setAntialiasing(True)
        self.ci.setContentsMargins(0, TOP, RIGHT, 0)
        self.ci.setSpacing(0)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.scene().changed.connect(self.redraw)

    def redraw(self) -> None:
        """The scene has changed."""
        self._picture = QPixmap()
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        surface = self.viewport()
        fineness = surface.devicePixelRatioF()
        if self._picture.size() != (size := surface.size() * fineness):
            picture = QPixmap(size)
            picture.setDevicePixelRatio(fineness)
            picture.fill(self.backgroundBrush().color())
            with QPainter(picture) as painter:
                painter.setRenderHints(self.renderHints())
                self.render(painter, QRectF(surface.rect()), surface.rect())
            self._picture = picture
            self.markers.arrange()
        with QPainter(surface) as painter:
            painter.drawPixmap(0, 0, self._picture)
            self.markers.paint(painter)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """A drag goes past the scene, which would search its items for one to hover over."""
        if self._box.dragging and event.buttons() == LEFT:
            at = self._box.childGroup.mapFromScene(self.mapToScene(event.position().toPoint()))
            self._box.pointed.emit(at.x(), False)
        else:
            super().mouseMoveEvent(event)
        # The scene leaves a move unaccepted, and Qt would offer it to every widget above.
        event.accept()
