"""The models that a picture shows, where the user names them."""

from collections.abc import Sequence
from dataclasses import replace

from prgui.core.analysis import COLOURS, Analysis, Entry, Model
from prgui.core.errors import Refusal


def showing(analysis: Analysis, names: Sequence[str]) -> Analysis:
    """An analysis only to draw from, in which just these models or classes are shown.

    The first is featured. They keep their colours, and those without one get any that are free.
    """
    if not names:
        return analysis
    wanted = list({e.id: e for name in names for e in _named(analysis, name)}.values())
    free = iter(sorted(set(range(COLOURS)) - {entry.colour for entry in wanted}))
    colours = {e.id: next(free, None) if e.colour is None else e.colour for e in wanted}
    models: list[Model] = []
    for model in analysis.models:
        drawn = tuple(replace(c, colour=colours[c.id]) for c in model.classes if c.id in colours)
        # The others stay, since a threshold may come from one of them.
        others = tuple(c for c in model.classes if c.id not in colours)
        models += [replace(model, classes=drawn), replace(model, classes=others, visible=False)]
    return replace(analysis, models=tuple(m for m in models if m.classes), chosen=wanted[0].id)


def _named(analysis: Analysis, name: str) -> list[Entry]:
    shown = analysis.shown()
    if found := [e for e in shown if e.title == name] or [e for e in shown if e.name == name]:
        return found
    raise Refusal("unknown_figure_model", given=name, known=tuple(e.title for e in shown))
