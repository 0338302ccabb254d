"""A floor that was missed on the judged rows, in words."""

import math

from prgui.content.glossary import FLOOR_NAMES
from prgui.content.language import _
from prgui.content.numbers import ASSUMED, percent
from prgui.core.analysis import Analysis, Entry
from prgui.core.decisions.floors import Miss
from prgui.core.messages import Message


def kind(miss: Miss) -> str:
    """How the miss stands to chance. The keys are public, in the JSON."""
    if math.isnan(miss.interval[1]):
        return "untested"
    return "within_chance" if miss.within_chance else "beyond_chance"


_CODES = {
    "within_chance": "missed_by_chance",
    "beyond_chance": "missed_beyond_chance",
    "untested": "missed_untested",
}


def message(analysis: Analysis, entry: Entry) -> Message | None:
    """What was asked, what came of it, and whether chance explains the gap."""
    miss = analysis.miss(entry)
    if miss is None:
        return None
    if math.isnan(miss.value):
        return Message("missed_flagging_nothing", model=entry.title)
    # 94.97% must not read as the 95% that it missed.
    digits = next((n for n in range(1, 6) if round(miss.value, n + 2) < miss.floor), 6)
    low, high = (percent(end, 1) for end in miss.interval)
    return Message(
        _CODES[kind(miss)], model=entry.title, floor=miss.floor, low=low, high=high,
        metric=_(FLOOR_NAMES[miss.metric]),
        value=percent(miss.value, digits) + ASSUMED * analysis.point(entry).is_assumed(miss.metric),
    )  # fmt: skip
