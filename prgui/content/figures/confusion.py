"""The confusion matrix as a picture."""

from prgui.content import review
from prgui.content.figures.figure import Axis, Figure, Tile
from prgui.content.language import _
from prgui.content.names import wrapped
from prgui.content.tables import panel
from prgui.core.analysis import Analysis, Entry
from prgui.core.review import band_of

NAME_LETTERS = 14


def _axis(label: str, names: tuple[str, ...]) -> Axis:
    ticks = tuple((n + 0.5, wrapped(name, NAME_LETTERS)) for n, name in enumerate(names))
    return Axis(label, 0, len(names), ticks)


def figure(analysis: Analysis, entry: Entry) -> Figure:
    matrix = panel.matrix(analysis.point(entry), entry.predictions, band_of(analysis, entry))
    columns = len(matrix.across)
    tiles = (
        Tile(
            n % columns,
            1 - n // columns,
            cell.colour,
            cell.shade,
            cell.title,
            cell.count,
            cell.share,
        )
        for n, cell in enumerate(matrix.cells)
    )
    across = _("{heading} ({condition})").format(
        heading=matrix.heading, condition=review.condition(analysis, entry)
    )
    return Figure(
        _("Confusion matrix"),
        _axis(across, matrix.across),
        _axis(_("Actual"), (matrix.negative, matrix.positive)),
        tiles=tuple(tiles),
    )
