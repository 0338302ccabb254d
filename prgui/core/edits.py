"""The commands that make one `Analysis` from another."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from prgui.core.analysis import COLOURS, Analysis, Entry
from prgui.core.curves.counts import Assumptions
from prgui.core.data.naming import unique_names
from prgui.core.data.predictions import Predictions
from prgui.core.data.reading import Source
from prgui.core.decisions.goal import Goal
from prgui.core.errors import InputError, listed, quoted

COLOURED_IN_A_CROWD = 5


def _edit(analysis: Analysis, ids: Collection[int], **changes: Any) -> Analysis:
    entries = (replace(e, **changes) if e.id in ids else e for e in analysis.entries)
    return replace(analysis, entries=tuple(entries))


def _ids_of(analysis: Analysis, model: int) -> set[int]:
    return {entry.id for entry in analysis.entries if entry.model == model}


def _next_id(analysis: Analysis) -> int:
    return 1 + max((max(entry.id, entry.model) for entry in analysis.entries), default=-1)


def _recolour(analysis: Analysis) -> Analysis:
    """Colour every entry, or in a crowd the best few, changing as few colours as possible."""
    ranked = analysis.shown(hidden_too=True)
    if len(ranked) > COLOURS:
        ranked = analysis.shown()
    worthy = ranked[:COLOURED_IN_A_CROWD] if len(ranked) > COLOURS else ranked
    free = iter(sorted(set(range(COLOURS)) - {entry.colour for entry in worthy}))
    colours = {e.id: next(free) if e.colour is None else e.colour for e in worthy}
    entries = (replace(entry, colour=colours.get(entry.id)) for entry in analysis.entries)
    return replace(analysis, entries=tuple(entries))


def add(analysis: Analysis, loaded: Sequence[Sequence[Predictions]]) -> Analysis:
    """Add the models of some files, one sequence of predictions to a file."""
    models: dict[tuple[int, str], list[Predictions]] = {}
    for file, predictions in enumerate(loaded):
        for item in predictions:
            models.setdefault((file, item.name), []).append(item)
    taken = {entry.name for entry in analysis.entries}
    names = unique_names([classes[0] for classes in models.values()], taken)
    entries = list(analysis.entries)
    next_id = _next_id(analysis)
    for name, classes in zip(names, models.values(), strict=True):
        for offset, item in enumerate(classes):
            pin = 0.5 if item.holds_probabilities() else None
            entries.append(Entry(next_id + offset, next_id, name, item, pin=pin))
        next_id += len(classes)
    return _recolour(replace(analysis, entries=tuple(entries)))


def _without(analysis: Analysis, gone: Collection[int]) -> Analysis:
    orphans = {entry.id for entry in analysis.entries if entry.tuned_on in gone}
    kept = (e for e in _edit(analysis, orphans, tuned_on=None).entries if e.id not in gone)
    chosen = None if analysis.chosen in gone else analysis.chosen
    return replace(analysis, entries=tuple(kept), chosen=chosen)


def remove(analysis: Analysis, model: int) -> Analysis:
    return _recolour(_without(analysis, _ids_of(analysis, model)))


def reread(analysis: Analysis, source: Source, fresh: Sequence[Predictions]) -> Analysis:
    """Swap in a new reading of one file. Models that are still there keep their settings.

    Models that the user has removed stay away, unless the file is now read in another way.
    """
    own = [entry for entry in analysis.entries if entry.predictions.source == source]
    kept = {entry.predictions.name: entry for entry in own}
    before = {(entry.predictions.name, entry.class_name): entry for entry in own}
    entries, turned, new = [e for e in analysis.entries if e not in own], set(), []
    next_id = _next_id(analysis)
    for offset, item in enumerate(fresh):
        if old := before.get((item.name, item.score.class_name)):
            entries.append(replace(old, predictions=item))
            if (item.score.low, item.positive) != (old.curve.low, old.predictions.positive):
                turned.add(old.id)
        elif sibling := kept.get(item.name):
            entries.append(
                Entry(next_id + offset, sibling.model, sibling.name, item, visible=sibling.visible)
            )
        elif item.name not in source.models or item.source.options != source.options:
            new.append(item)
    gone = {entry.id for entry in own} - {entry.id for entry in entries}
    entries += [entry for entry in own if entry.id in gone]
    analysis = replace(analysis, entries=tuple(sorted(entries, key=lambda entry: entry.id)))
    return add(_forget_thresholds(_without(analysis, gone), turned), [new])


def as_turned(
    analysis: Analysis, source: Source, fresh: Sequence[Predictions]
) -> list[Predictions]:
    """A file's `fresh` predictions, with those reversed that the user had reversed."""
    turned = {
        (p.name, p.score.class_name)
        for p in (entry.predictions for entry in analysis.entries)
        if p.source == source and p.score not in source.reading.scores
    }
    return [p.flipped() if (p.name, p.score.class_name) in turned else p for p in fresh]


def _forget_thresholds(analysis: Analysis, ids: Collection[int]) -> Analysis:
    pupils = {entry.id for entry in analysis.entries if entry.tuned_on in ids}
    analysis = _edit(analysis, ids, override=None, tuned_on=None, pin=None)
    return _edit(analysis, pupils, tuned_on=None)


def turn(analysis: Analysis, id: int, flipped: Predictions) -> Analysis:
    """Give an entry its own predictions read in the other direction."""
    return _recolour(_forget_thresholds(_edit(analysis, {id}, predictions=flipped), {id}))


def rename(analysis: Analysis, model: int, name: str) -> Analysis:
    name = name.strip()
    if not name:
        raise InputError("A model needs a name.")
    if any(entry.name == name and entry.model != model for entry in analysis.entries):
        raise InputError(f"Another model is already called {quoted(name)}. Choose another name.")
    return _edit(analysis, _ids_of(analysis, model), name=name)


def set_visible(analysis: Analysis, model: int, visible: bool) -> Analysis:
    return _recolour(_edit(analysis, _ids_of(analysis, model), visible=visible))


def set_threshold(analysis: Analysis, id: int, threshold: float | None) -> Analysis:
    """Set one entry's threshold by hand, or with None give it back to the goal."""
    return _edit(analysis, {id}, override=threshold)


def set_thresholds(analysis: Analysis, name: str | None, threshold: float) -> Analysis:
    """Set the threshold of the model or class called `name`, or with None of all that show."""
    shown = analysis.shown()
    ids = {entry.id for entry in shown if name in (None, entry.name, entry.title)}
    if not ids:
        raise InputError(
            f"--threshold names {quoted(name)}, but the models are "
            f"{listed(entry.title for entry in shown)}."
        )
    return _edit(analysis, ids, override=threshold)


def set_goal(analysis: Analysis, goal: Goal) -> Analysis:
    """Choose a goal, which clears the thresholds that were set by hand."""
    everyone = {entry.id for entry in analysis.entries}
    return replace(_edit(analysis, everyone, override=None), goal=goal)


def assume(analysis: Analysis, assumptions: Assumptions) -> Analysis:
    return _recolour(replace(analysis, assumptions=assumptions))


def pin(analysis: Analysis, id: int, threshold: float | None) -> Analysis:
    return _edit(analysis, {id}, pin=threshold)


def teachers(analysis: Analysis, entry: Entry) -> list[Entry]:
    """The entries whose threshold `entry` may take. Thresholds are not passed on in chains."""
    if any(other.tuned_on == entry.id for other in analysis.entries):
        return []
    return [
        other
        for other in analysis.entries
        if other.id != entry.id
        and other.tuned_on is None
        and (other.class_name, other.curve.low) == (entry.class_name, entry.curve.low)
    ]


def tune_on(analysis: Analysis, id: int, teacher: int | None) -> Analysis:
    return _edit(analysis, {id}, tuned_on=teacher, override=None)


def add_validation(analysis: Analysis, validation: Sequence[Predictions]) -> Analysis:
    """Add a file's models, hidden, and let each shown model take its namesake's threshold."""
    pupils = analysis.shown()
    known = {entry.id for entry in analysis.entries}
    analysis = add(analysis, [validation])
    added = {entry.id for entry in analysis.entries} - known
    for pupil in pupils:
        options = [entry for entry in teachers(analysis, pupil) if entry.id in added]
        teacher = _namesake(pupil, options)
        if teacher is None:
            raise InputError(
                f"{validation[0].source.name}: no model there matches {quoted(pupil.title)}; it "
                f"holds {listed(item.name for item in validation)}. For --tune-on, name the score "
                "columns alike in both files."
            )
        analysis = tune_on(analysis, pupil.id, teacher.id)
    return _recolour(_edit(analysis, added, visible=False))


def _namesake(pupil: Entry, options: Iterable[Entry]) -> Entry | None:
    """The one of `options` with the pupil's name or, failing that, its column."""
    own, options = pupil.predictions, list(options)
    alone = own.name == own.source.stem
    for matches in (
        [entry for entry in options if entry.predictions.name == own.name],
        [
            entry
            for entry in options
            if alone and entry.predictions.score.column == own.score.column
        ],
        options if alone else [],
    ):
        if len(matches) == 1:
            return matches[0]
    return None
