"""The words for faults in goals, options and arrays, and goals that cannot be met."""

from prgui.content.messages.phrase import Phrase

PHRASES: dict[str, Phrase] = {}
