"""The words for why a file cannot be opened, and how its bytes were understood."""

from prgui.content.messages.phrase import Phrase

PHRASES: dict[str, Phrase] = {}
