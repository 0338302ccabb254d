"""Painting the tiles of a figure, such as the cells of a confusion matrix."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from prgui.content.figures.figure import Tile
from prgui.content.palette import LIGHT

if TYPE_CHECKING:
    from matplotlib.axes import Axes

GAP = 0.012
MOST_ROOMY = 36


def paint(axes: "Axes", tiles: Sequence[Tile]) -> None:
    if tiles:
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0, labelcolor=LIGHT.ink)
    crowded = len(tiles) > MOST_ROOMY
    for tile in tiles:
        across, up = ((start + GAP, start + 1 - GAP) for start in (tile.x, tile.y))
        axes.fill_between(across, *up, color=LIGHT[tile.colour], alpha=tile.shade, linewidth=0)
        lines = (
            (tile.title, 0.72, "medium"),
            (tile.value, 0.5, "x-large" if tile.title else "small" if crowded else "medium"),
            (tile.detail, 0.28 if tile.title else 0.22, "medium" if tile.title else "small"),
        )
        for text, height, size in (line for line in lines if line[0]):
            axes.text(tile.x + 0.5, tile.y + height, text, ha="center", va="center", size=size)
