"""What the list of models says of a model, and of each of its classes."""

import math
from typing import NamedTuple

from prgui.content import assuming, numbers
from prgui.content.language import N_, _
from prgui.content.palette import Colour, model_colour
from prgui.core.analysis import Analysis, Standing

DETAILS = {
    (False, True): N_("AP{mark} {ap}"),
    (False, False): N_("AP{mark} {ap}, hidden"),
    (True, True): N_("Macro AP{mark} {ap}"),
    (True, False): N_("Macro AP{mark} {ap}, hidden"),
}
"""By whether the model has classes, and whether it is visible."""


class ListLine(NamedTuple):
    entry: int
    name: str
    detail: str
    swatch: Colour | None
    visible: bool


def model_lines(analysis: Analysis, standing: Standing, worst_first: bool) -> list[ListLine]:
    """The model's own line, then those of its classes. A class without an AP is not the worst."""
    first, entries = standing.entries[0], list(standing.entries)
    detail = _(DETAILS[standing.has_classes, first.visible]).format(
        mark=assuming.mark(analysis.assumptions), ap=numbers.decimal(standing.ap)
    )
    if not standing.has_classes:
        return [ListLine(first.id, first.name, detail, model_colour(first.colour), first.visible)]
    if worst_first:
        entries.sort(key=lambda e: math.inf if math.isnan(ap := analysis.ap(e)) else ap)
    lines = [ListLine(first.id, first.name, detail, None, first.visible)]
    for entry in entries:
        ap, swatch = numbers.decimal(analysis.ap(entry)), model_colour(entry.colour)
        lines.append(ListLine(entry.id, str(entry.class_name), ap, swatch, entry.visible))
    return lines
