"""From a recovery file back to an analysis, and word of all that is not as it was."""

from pathlib import Path

from prgui import opening
from prgui.atomic import stamp_of
from prgui.core.analysis import Analysis
from prgui.core.data import sharing
from prgui.core.data.sharing import File
from prgui.core.data.source import Source
from prgui.core.errors import Refusal
from prgui.core.frozen import frozen
from prgui.core.messages import Message
from prgui.core.progress import Progress, silent
from prgui.saved.draft import Draft
from prgui.saved.outline import files_in

LOSSES = {
    "pasted": "not_recovered_pasted",
    "arrays": "not_recovered_arrays",
    "table": "not_recovered_arrays",
}


@frozen()
class Recovered:
    """`saved` is the draft's saved analysis as it stands on disk, if it has one that opens.

    `refused` are the files that could not be read; they may be back later.
    """

    analysis: Analysis
    saved: Analysis | None
    news: tuple[Message, ...]
    refused: tuple[Refusal, ...]


def recover(draft: Draft, progress: Progress = silent) -> Recovered:
    """Rows come from the saved analysis if it holds them, and otherwise from their own files."""
    saved, news, refused, fresh = None, [], [], {}
    try:
        if draft.path:
            saved = opening.open_files(opening.Request((draft.path,)), progress)
            if stamp_of(draft.path) != draft.stamp:
                news.append(Message("changed_meanwhile", file=Path(draft.path).name))
    except Refusal as refusal:
        refused.append(refusal)
    kept = files_in(saved or Analysis())
    for source in draft.outline.sources:
        try:
            if source.path and source not in kept:
                fresh[source] = opening.read_again(source, progress)
                news += _changes(source, fresh[source][0].source)
        except Refusal as refusal:
            refused.append(refusal)
    files = kept | _in_step(fresh)
    for source, names in draft.outline.lacking(files).items():
        news.append(
            Message(LOSSES.get(source.origin, "not_recovered"), models=names, file=source.name)
        )
    analysis = draft.outline.filled(files)
    return Recovered(analysis, saved, tuple(dict.fromkeys(news)), tuple(refused))


def _changes(before: Source, now: Source) -> list[Message]:
    same = before.digest == now.digest, before.labels_digest == now.labels_digest
    return [
        Message("changed_meanwhile", file=Path(path).name)
        for path, unchanged in zip(now.paths, same, strict=False)
        if not unchanged
    ]


def _in_step(files: dict[Source, File]) -> dict[Source, File]:
    """Ids are spelt alike again. Rows are left out for each other only if they were before."""
    narrowed = any(map(sharing.was_narrowed, files))
    peers = [source for source in files if source.reading.drop_missing == narrowed]
    return files | dict(zip(peers, sharing.in_step([files[s] for s in peers]), strict=True))
