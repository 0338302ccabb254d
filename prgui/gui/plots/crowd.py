"""Hundreds of grey curves as one item: an item apiece would take seconds to draw."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg

from prgui.content.figures.figure import Line
from prgui.content.palette import Palette
from prgui.gui.plots import layers
from prgui.gui.widgets import theme

MOST_APART = 60
COLUMNS_IN_ALL = 40_000


class Crowd:
    """`apart` are the lines that it leaves to be drawn on their own."""

    def __init__(self, lines: Sequence[Line], palette: Palette) -> None:
        grey = [line for line in lines if line.entry is not None and line.colour == "grey"]
        self._lines = dict.fromkeys(grey if len(grey) > MOST_APART else ())
        self.apart = [line for line in lines if line not in self._lines]
        self.items: list[Any] = []
        if self._lines:
            pen = pg.mkPen(theme.tint(palette.grey, 0.3), width=1)
            self._back = layers.cached(pg.PlotCurveItem(pen=pen, connect="finite"))
            self._back.setZValue(-1)
            pen = layers.pen(grey[0], palette, emphasis=True)
            self._front = pg.PlotCurveItem(pen=pen, antialias=True, connect="finite")
            self._front.setZValue(1)
            self.items = [self._back, self._front]
        self._view = 0.0, 1.0, 2
        self._emphasised: Collection[int] = ()

    def show(self, left: float, right: float, columns: int) -> None:
        self._view = left, right, columns
        if self._lines:
            each = min(columns, max(COLUMNS_IN_ALL // len(self._lines), 10))
            _join(self._back, self._lines, left, right, each)
            self.emphasise(self._emphasised)

    def emphasise(self, entries: Collection[int]) -> None:
        self._emphasised = entries
        if self._lines:
            _join(self._front, [line for line in self._lines if line.entry in entries], *self._view)


def _join(item: Any, lines: Collection[Line], left: float, right: float, columns: int) -> None:
    gap = np.full((2, 1), np.nan)
    parts = [part for line in lines for part in (line.vertices(left, right, columns), gap)]
    item.setData(*np.concatenate([np.empty((2, 0)), *parts], axis=1))
