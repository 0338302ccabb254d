"""Fitting the titles of a figure's axes, and the names along them, to a sheet.

The sheet's sides are measured in Latin letters.
"""

import math
from typing import TYPE_CHECKING

from prgui.content.figures.figure import Figure
from prgui.content.names import is_wide, width
from prgui.export.lettering import upright, wrapped

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FEW_NAMES = 8
PLOT_SHARE = 0.8


def add_titles(axes: "Axes", figure: Figure, across: float, up: float) -> None:
    axes.set_xlabel(_broken(figure.x.label, across), wrap=True)
    if figure.tiles and (column := upright(figure.y.label)):
        axes.set_ylabel(column, rotation=0, ha="right", va="center", multialignment="center")
    else:
        axes.set_ylabel(_broken(figure.y.label, up), wrap=True)


def _broken(title: str, letters: float) -> str:
    """matplotlib wraps only at spaces."""
    return (
        wrapped(title, max(int(PLOT_SHARE * letters), 4), len(title)) if is_wide(title) else title
    )


def fit_names(axes: "Axes", figure: Figure, across: float) -> None:
    """Thin the names along x, and wrap a few along y."""
    if len(ticks := figure.x.ticks or ()) > 2:
        needed = sum(width(name) + 2 for _at, name in ticks)
        step = math.ceil(needed / (PLOT_SHARE * across))
        if figure.tiles and step > 1:  # Every column of a matrix needs its name.
            labels = axes.set_xticklabels([upright(name) or name for _at, name in ticks])
            for label, (_at, name) in zip(labels, ticks, strict=True):
                label.set_rotation(0 if upright(name) else 90)
        else:
            kept = ticks[::step]
            axes.set_xticks([at for at, _name in kept], [name for _at, name in kept])
    if 0 < len(ticks := figure.y.ticks or ()) <= FEW_NAMES:
        axes.set_yticklabels([wrapped(name, max(int(across / 3), 12)) for _at, name in ticks])
