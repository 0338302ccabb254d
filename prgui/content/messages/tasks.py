"""The words for work that is under way."""

from prgui.content.messages.phrase import Phrase

PHRASES: dict[str, Phrase] = {}
