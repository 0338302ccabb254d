"""The one way from English text to the reader's language.

Give these whole sentences with named fields, never fragments to be joined: word order differs.
"""

import gettext
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from prgui.bundled import resource
from prgui.content.vocabulary import rewording
from prgui.core.presentation import STANDARD

_catalogue = gettext.translation("prgui", resource("locale"), fallback=True)


class _Speech(threading.local):
    """Each thread has its own, so that a report that is being written keeps its words."""

    vocabulary = STANDARD


_speech = _Speech()


def spoken() -> str:
    """The vocabulary that this thread's texts are in."""
    return _speech.vocabulary


def speak(vocabulary: str) -> None:
    _speech.vocabulary = vocabulary


@contextmanager
def speaking(vocabulary: str) -> Iterator[None]:
    before = spoken()
    speak(vocabulary)
    try:
        yield
    finally:
        speak(before)


def _reworded(translated: str) -> str:
    return rewording(_speech.vocabulary, _catalogue.gettext)(translated)


def _(text: str) -> str:
    return _reworded(_catalogue.gettext(text)) if text else ""


def ngettext(one: str, many: str, n: float) -> str:
    """A fraction of a row, as weights give, takes the plural."""
    return _reworded(_catalogue.ngettext(one, many, int(n) if n % 1 == 0 else 2))


def sentences(*texts: str) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    return " ".join(filter(None, texts))


def language_tag() -> str:
    """The language in use, as HTML names it."""
    return _catalogue.info().get("language", "en").replace("_", "-")


def N_(text: str) -> str:
    """Mark text in a table, for `_` to translate when it is shown."""
    return text


def Nn_(one: str, many: str) -> tuple[str, str]:
    """The same for `ngettext`."""
    return one, many
