"""What has changed since a saved analysis, in words."""

import math
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from prgui.content.language import N_, _, sentences
from prgui.content.numbers import percent
from prgui.content.quoting import listed, series
from prgui.core import drift
from prgui.core.analysis import Analysis, Entry
from prgui.core.curves.metrics import METRICS
from prgui.core.drift import Shift
from prgui.core.messages import Message

MOST_NAMED = 3
_MOVES = {
    "prevalence": N_("prevalence from {before} to {now}"),
    "flagged_share": N_("the flagged share from {before} to {now}"),
    "recall": N_("recall from {before} to {now}"),
    "fpr": N_("the false alarm rate from {before} to {now}"),
}
METHOD = N_(
    "Prevalence, the flagged share, recall and the false alarm rate are tested by Fisher's mid-p "
    "test on the effective numbers of rows, with Holm's adjustment at 5% over all models. "
    "Precision and AP move with prevalence, so they are not tested."
)


def _move(shift: Shift) -> str:
    """With as many places as tell the two apart."""
    apart = (n for n in range(1, 6) if percent(shift.before, n) != percent(shift.now, n))
    places = next(apart, 6)
    return _(_MOVES[shift.figure]).format(
        before=percent(shift.before, places), now=percent(shift.now, places)
    )


def message(entry: Entry, shifts: Sequence[Shift]) -> Message | None:
    """The entry's changes that are beyond chance, if it has any."""
    moves = [_move(shift) for shift in shifts if shift.is_clear]
    if not (moves and entry.before):
        return None
    file = entry.before.file
    return Message("changed_since_saved", model=entry.title, file=file, changes=series(moves))


def headline(analysis: Analysis) -> str:
    """Whether anything has changed; empty if there is nothing to set the models against."""
    pairs, found = drift.compared(analysis), drift.shifts(analysis)
    if not pairs:
        return ""
    files = series(dict.fromkeys(before.file for _entry, before in pairs), MOST_NAMED)
    changed = [entry.title for entry, _b in pairs if any(s.is_clear for s in found[entry.id])]
    untested = [math.isnan(shift.p) for own in found.values() for shift in own]
    if all(untested):
        return _("The changes since {files} cannot be tested.").format(files=files)
    if changed:
        text = _("Since {files}, there are changes beyond chance for {models}.")
    else:
        text = _("Since {files}, these rows show no change beyond chance.")
    return sentences(
        text.format(files=files, models=listed(changed, MOST_NAMED)),
        _("Some figures cannot be tested.") if any(untested) else "",
    )


def fields(analysis: Analysis, entry: Entry) -> dict[str, Any]:
    """A model's `before` and `changes`, for the JSON, if it has them."""
    if (saved := entry.before) is None:
        return {}
    before: dict[str, Any] = {
        "file": saved.file, "n": saved.size[0], "positives": saved.size[1],
        "assumed_prevalence": saved.prevalence, "threshold": saved.threshold,
        **{key: int(n) if float(n).is_integer() else n for key, n in asdict(saved.counts).items()},
    }  # fmt: skip
    for key, figure in saved.figures.items():
        before[key] = figure.value
        if key not in METRICS or METRICS[key].trials:
            before[f"{key}_ci"] = figure.interval
    before |= saved.money
    shifts = [
        asdict(shift) | {"beyond_chance": None if math.isnan(shift.p) else shift.is_clear}
        for shift in drift.shifts(analysis)[entry.id]
    ]
    return {"before": before, "changes": shifts}
