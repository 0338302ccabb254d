"""Placing a legend where it costs the plot the least room."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from prgui.content import names
from prgui.content.figures.figure import Figure, Line
from prgui.content.language import _
from prgui.export import lettering
from prgui.export.lettering import LETTER, wrapped

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Sheet
    from matplotlib.lines import Line2D

HANDLE = 8
"""The letters' worth of room that the sample of a line takes."""
AMPLE = 0.65
"""Asides are left out if the plot would keep less of its room than this."""
BELOW, BESIDE, INSIDE = "outside lower center", "outside right center", "lower right"
Arrangement = tuple[str, int, tuple[str, ...]]
"""A place, a number of columns, and the labels."""


def add_legend(
    sheet: "Sheet", axes: "Axes", figure: Figure, named: dict[Line, "Line2D"], points: float
) -> None:
    """`named` has each line's sample, and `points` is the size of the type."""
    whole, handles = sheet.bbox, list(named.values())
    letters = int(sheet.get_figwidth() * 72 / (LETTER * points)) - HANDLE

    def made(place: Any, columns: int, labels: tuple[str, ...]) -> Any:
        two_lines = any("\n" in label for label in labels)
        legend = (axes if place == INSIDE else sheet).legend(
            handles, labels, loc=place, ncols=columns, fontsize=points, frameon=False,
            handlelength=3.2, labelspacing=0.7 if two_lines else 0.35, borderaxespad=0.2,
        )  # fmt: skip
        lettering.space_lines(legend)
        return legend

    def area(width: float, height: float) -> float:
        return float(min(width, height) ** 2 if figure.square else width * height)

    def room_left(arrangement: Arrangement) -> float:
        legend = made(*arrangement)
        box = legend.get_window_extent()
        legend.remove()
        if arrangement[0] == INSIDE:
            return 2 * area(whole.width, whole.height) if _is_clear(axes, box) else -1e9
        beside = arrangement[0] == BESIDE
        width, height = whole.width - box.width * beside, whole.height - box.height * (not beside)
        if excess := max(box.width - whole.width, box.height - whole.height, 0):
            return -float(excess)
        return area(width, height)

    if figure.square:
        sheet.draw_without_rendering()
    for asides in (True, False):
        choices = _arrangements(list(named), max(letters, 10), figure.square, asides)
        rooms = {choice: room_left(choice) for choice in dict.fromkeys(choices)}
        best = max(rooms, key=rooms.__getitem__)
        if rooms[best] >= AMPLE * area(whole.width, whole.height):
            break
    made(*best)


def _arrangements(
    lines: Sequence[Line], letters: int, square: bool, asides: bool
) -> Iterator[Arrangement]:
    def detail(line: Line, length: int) -> str:
        if not (asides and line.aside):
            return line.detail
        whole = _("{detail}; {aside}").format(detail=line.detail, aside=line.aside)
        return whole if names.width(whole) <= length + HANDLE else f"{line.detail}\n{line.aside}"

    def stacked(length: int) -> tuple[str, ...]:
        return tuple(f"{wrapped(n.label, length)}\n{detail(n, length)}".strip() for n in lines)

    def flat(line: Line, otherwise: str) -> str:
        name, said = wrapped(line.label, letters), detail(line, letters)
        text = _("{name}: {detail}").format(name=name, detail=said)
        return text if said and names.width(text) <= letters + HANDLE // 2 else otherwise

    compact = tuple(map(flat, lines, stacked(letters)))
    if square:
        yield INSIDE, 1, compact
        yield INSIDE, 1, stacked(max(letters // 2, 24))
        yield BESIDE, 1, stacked(max(letters // 3, 24))
    for columns in range(1, min(len(lines), 3) + 1):
        yield BELOW, columns, compact
        yield BELOW, columns, stacked(letters if columns == 1 else max(letters // columns, 24))


def _is_clear(axes: "Axes", box: Any) -> bool:
    """Whether the box lies in the plot, and no line or marker touches it."""
    paths = (line.get_transform().transform_path(line.get_path()) for line in axes.lines)
    inside = axes.bbox.contains(*box.p0) and axes.bbox.contains(*box.p1)
    return inside and not any(path.intersects_bbox(box, filled=False) for path in paths)
