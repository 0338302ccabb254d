"""Taking the colour out of a painted figure, for print."""

from typing import TYPE_CHECKING, Any

from prgui.content.palette import LIGHT

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Sheet

MODEL_GREYS = dict(zip(LIGHT.models, (0, 0.5, 0, 0.5, 0.25, 0.6, 0.25, 0.6), strict=True))
"""The models' colours are about equally light, so they would all turn into one grey."""
LUMA = (0.299, 0.587, 0.114)


def drain(sheet: "Sheet") -> None:
    from matplotlib.collections import Collection
    from matplotlib.lines import Line2D
    from matplotlib.patches import Patch
    from matplotlib.text import Text

    for line in sheet.findobj(Line2D):
        line.set(
            color=_grey(line.get_color()),
            markerfacecolor=_grey(line.get_markerfacecolor()),
            markeredgecolor=_grey(line.get_markeredgecolor()),
        )
    for patch in sheet.findobj(Patch):
        patch.set(facecolor=_grey(patch.get_facecolor()), edgecolor=_grey(patch.get_edgecolor()))
    for shapes in sheet.findobj(Collection):
        shapes.set(
            facecolor=list(map(_grey, shapes.get_facecolor())),
            edgecolor=list(map(_grey, shapes.get_edgecolor())),
        )
    for text in sheet.findobj(Text):
        text.set_color(_grey(text.get_color()))
        if box := text.get_bbox_patch():
            box.set_edgecolor(_grey(box.get_edgecolor()))


def _grey(colour: Any) -> tuple[float, float, float, float]:
    from matplotlib.colors import to_hex, to_rgba

    *parts, alpha = to_rgba(colour)
    luma = sum(share * part for share, part in zip(LUMA, parts, strict=True))
    level = MODEL_GREYS.get(to_hex(colour), min(luma, 1))
    return level, level, level, alpha
