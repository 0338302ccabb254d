"""How each file was read, and the command that makes a report again."""

import shlex
from collections.abc import Sequence
from dataclasses import fields, replace
from pathlib import PurePath

from prgui.content.numbers import count, exact, row_count
from prgui.core import edits
from prgui.core.analysis import Analysis, Entry
from prgui.core.data.reading import Options, Score, Source
from prgui.core.decisions.goal import Goal
from prgui.core.errors import InputError, listed, quoted

MOST_SCORES_NAMED = 8


def _score(score: Score) -> str:
    text = quoted(score.column)
    if score.minus:
        text += f" minus {quoted(score.minus)}"
    if score.predicted:
        text += (
            f", rebuilt as the score of {quoted(score.positive)} from the confidence in the class "
            f"that {quoted(score.predicted)} names"
        )
    if score.hard:
        text += " (a predicted class)"
    return text if score.class_name is None else f"{text} for {quoted(score.class_name)}"


def left_out(source: Source) -> str:
    reasons = (
        f"{row_count(o.rows)} {o.reason} ({count(o.positives)} positive)" for o in source.omissions
    )
    return f"left out {' and '.join(reasons)}" if source.omissions else "none left out"


def reading_line(source: Source, entries: Sequence[Entry]) -> str:
    """The label, the positive class, the scores and their directions, and the rows used."""
    reading, scores = source.reading, list(dict.fromkeys(e.predictions.score for e in entries))
    if reading.counts:
        parts = [f"counts of positives and negatives from {listed(reading.counts)}"]
    else:
        parts = [f"label {listed(reading.labels, 6)}"]
        if source.options.labels:
            key = quoted(reading.id) if reading.labels_id else "position"
            parts[0] += f" from {PurePath(source.options.labels).name}, matched by {key}"
        positives = dict.fromkeys(score.positive for score in scores)
        parts.append(
            f"positive {listed(positives)}"
            if len(positives) == 1
            else "each class against the rest"
        )
    for low, way in ((False, "higher"), (True, "lower")):
        if named := [_score(score) for score in scores if score.low == low]:
            more = f" and {len(named) - MOST_SCORES_NAMED} more" * (len(named) > MOST_SCORES_NAMED)
            parts.append(f"score {', '.join(named[:MOST_SCORES_NAMED])}{more} ({way} is positive)")
    roles = {
        "models by": reading.model,
        "weight": [reading.weight],
        "id": [reading.id],
        "groups by": [reading.group],
        "sheet": [reading.sheet],
    }
    parts += [f"{role} {listed(names)}" for role, names in roles.items() if any(names)]
    parts += [*source.notes, f"{row_count(source.rows)} used, {left_out(source)}"]
    return f"{source.name}: {'; '.join(parts)}."


def _option(name: str, value: str) -> list[str]:
    return [f"--{name}={value}"] if value.startswith("-") else [f"--{name}", value]


def _reading_arguments(options: Options) -> list[str]:
    arguments = []
    for field in fields(options):
        name, value = field.name.replace("_", "-"), getattr(options, field.name)
        if value is True:
            arguments.append(f"--{name}")
        elif field.name == "counts" and value:
            arguments += ["--counts", *value]
        elif value:
            values = [value] if isinstance(value, str) else value
            arguments += [part for item in values for part in _option(name, item)]
    return arguments


def _file_arguments(analysis: Analysis) -> list[str] | None:
    """The files and how to read them; None unless loading them gives just these models."""
    files: dict[Source, list[Entry]] = {}
    for entry in analysis.entries:
        files.setdefault(entry.predictions.source, []).append(entry)
    judged = [source for source, entries in files.items() if any(e.visible for e in entries)]
    tuning = [source for source in files if source not in judged]
    for source, entries in files.items():
        complete = {entry.predictions.name for entry in entries} == set(source.models)
        as_read = all(entry.predictions.score in source.reading.scores for entry in entries)
        lasting = source.origin == "file" or (source.origin == "demo" and files.keys() == {source})
        if not (as_read and lasting and complete and source.options == judged[0].options):
            return None
    try:
        again = edits.add(Analysis(), [[e.predictions for e in files[source]] for source in judged])
        for source in tuning[:1]:
            again = edits.add_validation(again, [entry.predictions for entry in files[source]])
    except InputError:
        return None
    if _outline(again) != _outline(analysis):
        return None
    paths = ["--demo" if s.origin == "demo" else _as_path(str(s.path)) for s in judged]
    tune_on = [part for source in tuning for part in _option("tune-on", str(source.path))]
    return [*paths, *tune_on, *_reading_arguments(judged[0].options)]


def _as_path(path: str) -> str:
    return f"./{path}" if path.startswith("-") else path


def _outline(analysis: Analysis) -> set[tuple[object, ...]]:
    return {
        (
            e.predictions,
            e.name,
            e.visible,
            e.tuned_on is not None and analysis.entry(e.tuned_on).predictions,
        )
        for e in analysis.entries
    }


def arguments(analysis: Analysis) -> list[str] | None:
    """The arguments that give this analysis from its files; None where options cannot say it."""
    found = _file_arguments(analysis)
    by_hand = [entry for entry in analysis.entries if entry.override is not None]
    chosen_by_hand = analysis.recommended() != replace(analysis, chosen=None).recommended()
    if found is None or chosen_by_hand or not all(entry.visible for entry in by_hand):
        return None
    goal, assumptions = analysis.goal, analysis.assumptions
    settings = {
        "pick": str(goal) * (goal != Goal()),
        "guarantee": goal.guarantee and exact(goal.guarantee),
        "prevalence": assumptions.prevalence and exact(assumptions.prevalence),
        "volume": assumptions.volume
        and f"{exact(assumptions.volume)}/{assumptions.per}".rstrip("/"),
        "title": analysis.title,
        "notes": analysis.notes,
    }
    found += [part for name, value in settings.items() if value for part in _option(name, value)]
    for entry in by_hand:
        found += _option("threshold", f"{entry.title}={entry.override!r}")
    return found


def command(analysis: Analysis, output: Sequence[str], saved_as: str | None) -> tuple[str, str]:
    """A sentence, and the command that it introduces."""
    given = arguments(analysis)
    lead = "This command makes the report again:"
    if given is None:
        given = [_as_path(saved_as or "analysis.prgui")]
        lead = "Options cannot express this analysis. " + (
            "This command makes the report again from the saved analysis:"
            if saved_as
            else "Once it is saved as analysis.prgui, this command makes the report again:"
        )
    return lead, shlex.join(["prgui", "report", *given, *output])
