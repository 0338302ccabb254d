"""Opening new files like a saved analysis: its reading is replayed, and its thresholds are kept."""

from collections.abc import Sequence
from dataclasses import replace

from prgui.core import carrying
from prgui.core.analysis import Analysis
from prgui.core.data import sharing, succession
from prgui.core.data.options import Options
from prgui.core.data.sharing import File
from prgui.core.data.source import Held, Remark, Source
from prgui.core.decisions.baseline import Precedent
from prgui.core.errors import Refusal
from prgui.core.messages import Message
from prgui.core.progress import Progress

ALLOWED = ("labels", "join", "sheet", "encoding", "date_order", "where", "ignore", "drop_missing")
"""The options that tell of the new files. The saved analysis has settled the others."""


def check(options: Options) -> None:
    for given in options.given():
        if given.option not in ALLOWED:
            raise Refusal("like_is_read", given)


def follow(
    saved: Analysis,
    saved_as: str | None,
    paths: Sequence[str],
    given: Options,
    progress: Progress,
    held: Held,
) -> Analysis:
    """`saved` on the rows of `paths`, which has one file for each that it judges."""
    from prgui.loading.alike import load_alike

    judged = carrying.judged(saved)
    if not judged:
        raise Refusal("like_shows_nothing")
    if len(paths) != len(judged):
        names = tuple(source.name for source in judged)
        raise Refusal("like_file_count", n=len(judged), files=names, given=len(paths))
    named, files = succession.by_name(list(judged), paths), []
    for (source, models), path in zip(judged.items(), named or paths, strict=True):
        file = load_alike(path, models, given, progress, held)
        files.append(file if named else _in_doubt(file, source))
    analysis = carrying.carried(saved, dict(zip(judged, sharing.in_step(files), strict=True)))
    if saved_as is None or held:
        return analysis
    # The sources know their file of labels, wherever it is moved.
    options, seal = replace(given, labels=None), carrying.seal(analysis)
    precedent = Precedent(
        saved_as, options, carrying.goals(saved), carrying.settings(analysis), seal
    )
    return replace(analysis, like=precedent)


def _in_doubt(file: File, old: Source) -> File:
    remark = Remark(carrying.UNLIKE, Message("matched_by_order", source=old.name))
    source = replace(file[0].source, doubts=(*file[0].source.doubts, remark))
    return [replace(model, source=source) for model in file]
