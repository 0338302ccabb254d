"""The command that makes a report again."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from prgui.bundled import DEMO
from prgui.content import messages
from prgui.content.language import _, sentences
from prgui.content.messages import shell
from prgui.content.numbers import exact
from prgui.core import carrying, class_goals, edits, review, study
from prgui.core.analysis import Analysis, Entry
from prgui.core.data.options import Options
from prgui.core.data.sharing import in_step
from prgui.core.data.source import Source
from prgui.core.decisions.baseline import Precedent
from prgui.core.decisions.goal import Goal
from prgui.core.errors import InputError
from prgui.core.messages import Cure
from prgui.core.presentation import STANDARD


def _typed(options: Iterable[Cure]) -> list[str]:
    return [part for option in options for part in messages.arguments(option)]


def _shared_options(sources: Iterable[Source], given: Options) -> Options:
    """The reading in full, so that nothing is guessed again; unless the files' readings differ."""
    spelt = {source.spelt_out() for source in sources}
    return spelt.pop() if len(spelt) == 1 else given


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
    loaded = [[entry.predictions for entry in files[source]] for source in judged]
    try:
        again = edits.add(Analysis(), in_step(loaded))
        for source in tuning[:1]:
            again = edits.add_validation(again, [entry.predictions for entry in files[source]])
    except InputError:
        return None
    if _outline(again) != _outline(analysis):
        return None
    paths = ["--demo" if s.origin == "demo" else _as_path(str(s.path)) for s in judged]
    tune_on = (Cure("tune_on", str(source.path)) for source in tuning)
    options = (
        Options()
        if paths == ["--demo"] and judged[0].options == DEMO.options
        else _shared_options(files, judged[0].options)
    )
    return [*paths, *_typed([*tune_on, *options.given()])]


def _like_arguments(analysis: Analysis, like: Precedent) -> list[str] | None:
    """None unless opening the files like that saved analysis gives just these models."""
    withdrawn = set(like.settings) - set(carrying.settings(analysis))
    kept = {entry.kept for entry in analysis.entries}
    same_goal = kept == {True} and like.goal == carrying.goals(analysis)
    if "class_goals" in like.settings and not same_goal:
        return None
    if withdrawn or like.seal != carrying.seal(analysis) or not (same_goal or kept == {False}):
        return None
    sources = list(dict.fromkeys(entry.predictions.source for entry in analysis.entries))
    options = replace(like.options, labels=sources[0].options.labels)
    paths = (_as_path(str(source.path)) for source in sources)
    return [*paths, *_typed([Cure("like", like.path), *options.given()])]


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


def _review_option(analysis: Analysis) -> str | None:
    """What `--review` takes: empty with no band, and None where one value cannot say it."""
    shown = analysis.shown()
    kept = all(entry.review is not None and entry.keeps_saved_review for entry in shown)
    if analysis.like and kept:
        return ""
    lines = {review.by_hand(analysis, entry) for entry in shown}
    try:
        review.check(analysis)
    except InputError:
        return None
    if len(lines) > 1:
        return None
    line = next(iter(lines), None)
    return str(analysis.review or "") if line is None else exact(line)


def arguments(analysis: Analysis) -> list[str] | None:
    """The arguments that give this analysis from its files; None where options cannot say it."""
    like, kept = analysis.like, any(entry.kept for entry in analysis.entries)
    if like is None and any(entry.before for entry in analysis.entries):
        return None
    found = _like_arguments(analysis, like) if like else _file_arguments(analysis)
    by_hand = [entry for entry in analysis.entries if entry.override is not None]
    chosen_by_hand = analysis.recommended() != replace(analysis, chosen=None).recommended()
    if (
        found is None
        or (chosen_by_hand and not like)
        or not all(entry.visible for entry in by_hand)
    ):
        return None
    if (second_line := _review_option(analysis)) is None:
        return None
    goal, assumptions, own_goals = (
        analysis.goal,
        analysis.assumptions,
        class_goals.in_force(analysis),
    )
    floors = filter(class_goals.takes_guarantee, (goal, *own_goals.values()))
    guarantee, *others = {floor.guarantee for floor in floors} or {None}
    if (others or any(name.startswith("-") for name in own_goals)) and not kept:
        return None
    timed = any(entry.predictions.rows.column("time") for entry in analysis.entries)
    settings = {
        "pick": str(goal) * (not kept if like else goal != Goal()),
        "guarantee": guarantee and exact(guarantee) * (not kept),
        "review": second_line,
        "prevalence": assumptions.prevalence and exact(assumptions.prevalence),
        "volume": assumptions.volume
        and f"{exact(assumptions.volume)}/{assumptions.per}".rstrip("/"),
        "every": analysis.every if timed else None,
        "max_fpr": analysis.max_fpr and exact(analysis.max_fpr),
        "vocabulary": analysis.vocabulary * (analysis.vocabulary != STANDARD),
        "table": analysis.table and str(study.choices(analysis)),
        "title": analysis.title,
        "notes": analysis.notes,
    }
    given = [Cure(name, value) for name, value in settings.items() if value]
    given += [Cure("threshold", f"{entry.title}={entry.override!r}") for entry in by_hand]
    given += [Cure("require", requirement.text) for requirement in analysis.requirements]
    for name, own in () if kept else own_goals.items():
        found += ["--pick-for", name, str(own)]
    return found + _typed(given)


def command(analysis: Analysis, output: Sequence[str], saved_as: str | None) -> tuple[str, str]:
    """A sentence, and the command that it introduces."""
    like = analysis.like and Path(analysis.like.path).resolve()
    saved_over = saved_as and like == Path(saved_as).resolve()
    given = None if saved_over else arguments(analysis)
    lead = _("This command makes the report again:")
    if given is None:
        given = [_as_path(saved_as or "analysis.prgui")]
        lead = sentences(
            _("Options cannot express this analysis."),
            _("This command makes the report again from the saved analysis:")
            if saved_as
            else _("Once it is saved as analysis.prgui, this command makes the report again:"),
        )
    return lead, shell.join(["prgui", "report", *given, *output])
