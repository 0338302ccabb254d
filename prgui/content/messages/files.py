"""The words for faults in saving and exporting."""

from prgui.content.messages.phrase import Phrase

PHRASES: dict[str, Phrase] = {}
