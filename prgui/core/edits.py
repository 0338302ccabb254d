"""The commands that make one `Analysis` from another."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from prgui.core.analysis import COLOURS, Analysis, Entry, Model, ScoredClass
from prgui.core.curves.areas import check_max_fpr
from prgui.core.curves.counts import Assumptions
from prgui.core.data.decided import decision_columns
from prgui.core.data.naming import unique_names
from prgui.core.data.periods import check_step
from prgui.core.data.predictions import Predictions
from prgui.core.data.source import Source
from prgui.core.decisions.goal import Goal
from prgui.core.decisions.requirements import Requirement
from prgui.core.errors import Refusal
from prgui.core.messages import Cure
from prgui.core.presentation import TableChoices, check_vocabulary

COLOURED_IN_A_CROWD = 5


def _change(analysis: Analysis, changes: Mapping[int, Mapping[str, Any]]) -> Analysis:
    """Give new values to the fields of some classes, which are named by their ids."""

    def changed(model: Model) -> Model:
        if not any(own.id in changes for own in model.classes):
            return model
        classes = (replace(c, **changes[c.id]) if c.id in changes else c for c in model.classes)
        return replace(model, classes=tuple(classes))

    return replace(analysis, models=tuple(map(changed, analysis.models)))


def _edit(analysis: Analysis, ids: Collection[int], **changes: Any) -> Analysis:
    return _change(analysis, dict.fromkeys(ids, changes))


def _edit_models(analysis: Analysis, ids: Collection[int], **changes: Any) -> Analysis:
    models = (replace(m, **changes) if m.id in ids else m for m in analysis.models)
    return replace(analysis, models=tuple(models))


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
    stale = (entry.id for entry in analysis.entries if entry.colour != colours.get(entry.id))
    return _change(analysis, {id: {"colour": colours.get(id)} for id in stale})


def add(analysis: Analysis, loaded: Sequence[Sequence[Predictions]]) -> Analysis:
    """Add the models of some files, one sequence of predictions to a file."""
    found = [classes for predictions in loaded for classes in _by_model(predictions).values()]
    names = unique_names([classes[0] for classes in found], {m.name for m in analysis.models})
    models, ids = list(analysis.models), count(_next_id(analysis))
    for name, predictions in zip(names, found, strict=True):
        classes = tuple(_new_class(next(ids), item) for item in predictions)
        models.append(Model(classes[0].id, name, classes))
    return _recolour(replace(analysis, models=tuple(models)))


def _by_model(predictions: Iterable[Predictions]) -> dict[str, list[Predictions]]:
    models: dict[str, list[Predictions]] = {}
    for item in predictions:
        models.setdefault(item.name, []).append(item)
    return models


def _new_class(id: int, predictions: Predictions) -> ScoredClass:
    return ScoredClass(id, predictions, pin=0.5 if predictions.holds_probabilities() else None)


def keeping(analysis: Analysis, models: Iterable[Model]) -> Analysis:
    """With just these models, and nothing that points at a class which has gone."""
    after = replace(analysis, models=tuple(models))
    left = {None, *(entry.id for entry in after.entries)}
    orphans = {entry.id for entry in after.entries if entry.tuned_on not in left}
    chosen = after.chosen if after.chosen in left else None
    return replace(_edit(after, orphans, tuned_on=None), chosen=chosen)


def remove(analysis: Analysis, model: int) -> Analysis:
    return _recolour(keeping(analysis, (m for m in analysis.models if m.id != model)))


def reread(analysis: Analysis, source: Source, fresh: Sequence[Predictions]) -> Analysis:
    """Swap in a new reading of one file. Models that are still there keep their settings.

    Models that the user has removed stay away, unless other scores are now read from the file.
    """
    arriving, ids, turned = _by_model(fresh), count(_next_id(analysis)), set()

    def renewed(model: Model, predictions: Predictions) -> ScoredClass:
        now = predictions.score
        old = next((own for own in model.classes if own.class_name == now.class_name), None)
        if old is None:
            return _new_class(next(ids), predictions)
        if (now.low, now.positive) != (old.predictions.score.low, old.predictions.positive):
            turned.add(old.id)
        return replace(old, predictions=predictions)

    models = []
    for model in analysis.models:
        first = model.classes[0].predictions
        if first.source != source:
            models.append(model)
        elif again := arriving.pop(first.name, None):
            models.append(replace(model, classes=tuple(renewed(model, item) for item in again)))
        elif (name := _renamed(first, arriving, source)) is not None:
            classes = tuple(renewed(model, item) for item in arriving.pop(name))
            follows = model.name == first.name and name not in {m.name for m in analysis.models}
            models.append(replace(model, name=name if follows else model.name, classes=classes))
    new = [
        item
        for name, predictions in arriving.items()
        for item in predictions
        if name not in source.models or item.source.reading.scores != source.reading.scores
    ]
    return add(_forget_thresholds(keeping(analysis, models), turned), [new])


def _renamed(
    old: Predictions, arriving: Mapping[str, list[Predictions]], source: Source
) -> str | None:
    """The new name of the same scores: a model that is left alone in its file is named for it."""
    same = (name for name, (first, *_) in arriving.items() if first.score == old.score)
    return None if source.reading.model else next((n for n in same if n not in source.models), None)


def reload(analysis: Analysis, fresh: Mapping[Source, Sequence[Predictions]]) -> Analysis:
    """Swap in the new readings of those files that are still in the analysis."""
    present = {entry.predictions.source for entry in analysis.entries}
    for source in filter(present.__contains__, fresh):
        analysis = reread(analysis, source, fresh[source])
    return analysis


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
    analysis = _edit(
        analysis, ids, override=None, tuned_on=None, pin=None, review=None, before=None, kept=False
    )
    return _edit(analysis, pupils, tuned_on=None)


def turn(analysis: Analysis, id: int, flipped: Predictions) -> Analysis:
    """Give an entry its own predictions read in the other direction."""
    return _recolour(_forget_thresholds(_edit(analysis, {id}, predictions=flipped), {id}))


def rename(analysis: Analysis, model: int, name: str) -> Analysis:
    name = name.strip()
    if not name:
        raise Refusal("name_empty")
    if any(other.name == name and other.id != model for other in analysis.models):
        raise Refusal("name_taken", name=name)
    old = next(other.name for other in analysis.models if other.id == model)
    if analysis.table and analysis.table.reference == old:
        analysis = set_table(analysis, replace(analysis.table, reference=name))
    return _edit_models(analysis, {model}, name=name)


def set_visible(analysis: Analysis, model: int, visible: bool) -> Analysis:
    return _recolour(_edit_models(analysis, {model}, visible=visible))


def set_threshold(analysis: Analysis, id: int, threshold: float | None) -> Analysis:
    """Set one entry's threshold by hand, or with None give it back to the goal."""
    return _edit(analysis, {id}, override=threshold)


def set_thresholds(analysis: Analysis, name: str | None, threshold: float) -> Analysis:
    """Set the threshold of the model or class called `name`, or with None of all that show."""
    shown = analysis.shown()
    ids = {entry.id for entry in shown if name in (None, entry.name, entry.title)}
    if not ids:
        raise Refusal("no_such_model", name=str(name), models=tuple(e.title for e in shown))
    return _edit(analysis, ids, override=threshold)


def set_review_lines(analysis: Analysis, ids: Collection[int], line: float | None) -> Analysis:
    return _edit(analysis, ids, review=line)


def check_goal(analysis: Analysis, goal: Goal) -> None:
    """Refuse a goal that names a decision which no file has."""
    known = (name for e in analysis.entries for name in decision_columns(e.predictions.rows))
    if goal.decision and goal.decision not in (names := tuple(dict.fromkeys(known))):
        if names:
            raise Refusal("no_such_decision", name=goal.decision, decisions=names)
        raise Refusal("no_decision", Cure("decision", goal.decision), name=goal.decision)


def set_goal(analysis: Analysis, goal: Goal) -> Analysis:
    """Choose a goal, which clears the thresholds that were set by hand or kept as saved."""
    check_goal(analysis, goal)
    everyone = {entry.id for entry in analysis.entries}
    return replace(_edit(analysis, everyone, override=None, kept=False), goal=goal)


def assume(analysis: Analysis, assumptions: Assumptions) -> Analysis:
    return _recolour(replace(analysis, assumptions=assumptions))


def require(analysis: Analysis, requirements: tuple[Requirement, ...]) -> Analysis:
    return replace(analysis, requirements=requirements)


def set_max_fpr(analysis: Analysis, limit: float | None) -> Analysis:
    check_max_fpr(limit)
    return replace(analysis, max_fpr=limit)


def set_vocabulary(analysis: Analysis, name: str) -> Analysis:
    check_vocabulary(name)
    return replace(analysis, vocabulary=name)


def set_table(analysis: Analysis, chosen: TableChoices) -> Analysis:
    return replace(analysis, table=chosen)


def set_step(analysis: Analysis, every: str | None) -> Analysis:
    check_step(every)
    return replace(analysis, every=every)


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
    return _edit(analysis, {id}, tuned_on=teacher, override=None, kept=False)


def add_validation(analysis: Analysis, *files: Sequence[Predictions]) -> Analysis:
    """Add some files' models, hidden, and let each shown model take its namesake's threshold."""
    pupils = analysis.shown()
    known = len(analysis.models)
    analysis = add(analysis, files)
    added = {model.id for model in analysis.models[known:]}
    for pupil in pupils:
        teacher = _namesake(pupil, (e for e in teachers(analysis, pupil) if e.model in added))
        if teacher is None:
            raise Refusal(
                "nothing_to_tune_on", file=files[0][0].source.name, model=pupil.title,
                models=tuple(name for file in files for name in _by_model(file)),
            )  # fmt: skip
        analysis = tune_on(analysis, pupil.id, teacher.id)
    return _recolour(_edit_models(analysis, added, visible=False))


def _namesake(pupil: Entry, options: Iterable[Entry]) -> Entry | None:
    """The one of `options` with the pupil's name or, failing that, its column."""
    own, options = pupil.predictions, list(options)
    alone = own.name == own.source.stem or (
        own.source.origin == "table" and len(own.source.models) == 1
    )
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
