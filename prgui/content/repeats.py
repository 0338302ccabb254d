"""Warnings for a reader, to whom the same thing is said once. The JSON has each in full."""

from collections.abc import Hashable, Iterable
from dataclasses import replace

from prgui.content.notices import Notice, notices
from prgui.core.analysis import Analysis, Entry
from prgui.core.messages import Message

MOST_ALIKE = 3


def told(analysis: Analysis) -> list[Notice]:
    return merged(notices(analysis), analysis.featured()) if analysis.shown() else []


def merged(found: Iterable[Notice], featured: Entry) -> list[Notice]:
    """Many of a kind become one, with the figures and the fix of the `featured`, or the first."""
    found, kinds = list(found), dict[Hashable, list[Notice]]()
    for notice in found:
        kinds.setdefault(_kind(notice), []).append(notice)
    kept = []
    for notice in found:
        alike = kinds[_kind(notice)]
        if len(alike) <= MOST_ALIKE:
            kept.append(notice)
        elif notice is alike[0]:
            kept.append(_as_one(sorted(alike, key=lambda own: featured not in own.entries)))
    return kept


def _kind(notice: Notice) -> Hashable:
    """Equal for those that differ only in their model and its figures."""
    args = dict(notice.message.args)
    if len(notice.entries) != 1 or "file" in args:
        return id(notice)
    reasons = (value.code for value in args.values() if isinstance(value, Message))
    return notice.message.code, notice.fix, *reasons


def _as_one(alike: list[Notice]) -> Notice:
    first, entries = alike[0], tuple(notice.entries[0] for notice in alike)
    others = tuple(entry.title for entry in entries[1:])
    message = Message("repeated", *first.message.cures, first=first.message, others=others)
    return replace(first, message=message, entries=entries)
