"""The words for questions and faults in the columns of a table."""

from prgui.content.messages.phrase import Phrase

PHRASES: dict[str, Phrase] = {}
