"""Carrying a saved analysis over to new rows: all that was set stays, and nothing is tuned."""

import hashlib
import math
from collections.abc import Iterator, Mapping
from dataclasses import fields, replace

from prgui.core import edits, review
from prgui.core.analysis import Analysis, Entry, Model, ScoredClass
from prgui.core.data.predictions import Predictions
from prgui.core.data.reading import Form, Score
from prgui.core.data.sharing import File
from prgui.core.data.source import Remark, Source
from prgui.core.decisions import floors
from prgui.core.decisions.baseline import Baseline, sums
from prgui.core.errors import Refusal, blaming
from prgui.core.messages import Message
from prgui.core.presentation import STANDARD

UNLIKE = "unlike_saved"
"""The code of a warning that a file was not read just as the saved one was."""


def judged(saved: Analysis) -> dict[Source, list[Predictions]]:
    """The files that show a model, each with all its models. One that only tuned is left behind."""
    files: dict[Source, list[Predictions]] = {
        entry.predictions.source: [] for entry in saved.entries if entry.visible
    }
    for entry in saved.entries:
        files.get(entry.predictions.source, []).append(entry.predictions)
    return files


def carried(saved: Analysis, files: Mapping[Source, File]) -> Analysis:
    """`saved` with the predictions in `files` in place of those of each of its sources.

    Its title and notes were about other rows, and do not come along.
    """
    heirs = dict(pair for source, file in files.items() for pair in _heirs(saved, source, file))

    def carry(own: ScoredClass) -> ScoredClass:
        before = _baseline(saved, saved.entry(own.id))
        return replace(
            own, predictions=heirs[own.id], override=None, tuned_on=None, kept=True,
            before=before, review=before.review,
        )  # fmt: skip

    models: list[Model] = [
        replace(model, classes=classes)
        for model in saved.models
        if (classes := tuple(carry(own) for own in model.classes if own.id in heirs))
    ]
    return replace(edits.keeping(saved, models), title="", notes="", like=None)


def retune(analysis: Analysis) -> Analysis:
    """Let the goal pick every threshold on the new rows."""
    tuned = edits.set_goal(analysis, analysis.goal)
    return review.set_goal(tuned, tuned.review) if tuned.review else tuned


def keep_saved(analysis: Analysis) -> Analysis:
    """Go back to the saved thresholds."""

    def kept(own: ScoredClass) -> ScoredClass:
        if own.before is None:
            return own
        return replace(own, override=None, tuned_on=None, kept=True, review=own.before.review)

    models = (replace(m, classes=tuple(map(kept, m.classes))) for m in analysis.models)
    return replace(analysis, models=tuple(models))


def settings(analysis: Analysis) -> tuple[str, ...]:
    """The names of all that is set. An option can change any of it, but cannot unset it."""
    parts = analysis, analysis.assumptions
    values = ((f, getattr(part, f.name)) for part in parts for f in fields(part))
    return tuple(
        f.name for f, value in values if value and (f.name, value) != ("vocabulary", STANDARD)
    )


def goals(analysis: Analysis) -> str:
    """Equal for analyses that have the same goals."""
    return "".join(map(repr, (analysis.goal, *analysis.class_goals)))


def seal(analysis: Analysis) -> str:
    """A digest of how the files are read, and of what no option can set on their models."""
    facts: list[object] = [analysis.chosen]
    for entry in analysis.entries:
        source = entry.predictions.source.moved(lambda path: "")
        facts += [
            replace(source.reading, form=Form(source.reading.form.sheet)), source.origin,
            entry.predictions.score, entry.name, entry.visible, entry.tuned_on, bool(entry.before),
        ]  # fmt: skip
    return hashlib.sha256(repr(facts).encode(errors="replace")).hexdigest()


def _baseline(saved: Analysis, entry: Entry) -> Baseline:
    point = saved.point(entry)
    bound = saved.is_bound(entry) or not floors.miss(saved.goal_of(entry), point)
    found = Baseline.of(point, entry.predictions.source.name, bound)
    prices = saved.goal_of(entry).prices
    return replace(
        found, review=_review_line(saved, entry), prices=prices, money=sums(point, prices)
    )


def _review_line(saved: Analysis, entry: Entry) -> float | None:
    """A band that had no line stays empty."""
    if (band := review.band_of(saved, entry)) is None:
        return None
    lines = band.outer.threshold, band.inner.threshold
    return next((line for line in lines if line is not None), entry.curve.turn(math.inf))


def _heirs(saved: Analysis, source: Source, file: File) -> Iterator[tuple[int, Predictions]]:
    """By entry id, its predictions on the new rows, pointing the way that it did."""
    entries = [entry for entry in saved.entries if entry.predictions.source == source]
    new, parts = file[0].source, {_part(entry.predictions) for entry in entries}
    if lost := {_part(e.predictions) for e in entries if e.visible} - set(map(_part, file)):
        with blaming(str(new.path)):
            raise Refusal("lacks_saved_model", models=tuple(sorted(lost)), source=source.name)
    unknown = (p.name for p in file if _part(p) not in parts and p.name not in source.models)
    if strangers := tuple(dict.fromkeys(unknown)):
        remark = Remark(UNLIKE, Message("models_not_saved", models=strangers))
        new = replace(new, doubts=(*new.doubts, remark))
    offered = {_key(item): item for item in file}
    for entry in entries:
        if found := offered.get(_key(entry.predictions)):
            heir = found if found.source is new else replace(found, source=new)
            yield entry.id, heir if heir.score == entry.predictions.score else heir.flipped()


def _key(predictions: Predictions) -> tuple[str, Score]:
    """Not its name, which for a lone model is its file's."""
    return _part(predictions), replace(predictions.score, low=False)


def _part(predictions: Predictions) -> str:
    """Whose rows of a long table it has."""
    own = predictions.name.removesuffix(f" / {predictions.score.model}")
    return own if predictions.source.reading.model else ""
