"""Which models and classes a report treats at length. The others have a row of its tables."""

from collections.abc import Collection

from prgui.core import class_goals
from prgui.core.analysis import Analysis, Entry
from prgui.core.errors import Refusal

PAGED_MODELS = 10


def _models(analysis: Analysis) -> list[Entry]:
    return [entry for entry in analysis.shown() if entry.class_name is None]


def paged(analysis: Analysis, names: Collection[str]) -> list[Entry]:
    """The leading models of yes and no, the featured one, and the models and classes named."""
    models = _models(analysis)
    always = {entry.id for entry in models[:PAGED_MODELS]}
    if len(models) > PAGED_MODELS:
        always.add(analysis.featured().id)
    return [
        entry
        for entry in analysis.shown()
        if entry.class_name in names
        or (entry.class_name is None and (entry.id in always or entry.name in names))
    ]


def on_request(analysis: Analysis) -> list[str]:
    """The classes and models that may lack a page unless they are named."""
    return class_goals.names(analysis) + [e.name for e in _models(analysis)[PAGED_MODELS:]]


def named(analysis: Analysis, wanted: str) -> str:
    """The model or class that the user means."""
    models = tuple(entry.name for entry in _models(analysis))
    if wanted in models:
        return wanted
    if models and not class_goals.names(analysis):
        raise Refusal("no_page_for", name=wanted, models=models)
    return class_goals.named(analysis, wanted)
