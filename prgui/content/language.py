"""The one way from English text to the reader's language.

Give these whole sentences with named fields, never fragments to be joined: word order differs.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce

from prgui.content.locales import catalogue, system_language
from prgui.content.vocabulary import rewording
from prgui.core.presentation import STANDARD


class _Speech(threading.local):
    """Each thread has its own, so that a report that is being written keeps its words."""

    vocabulary = STANDARD
    language = system_language()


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


def language() -> str:
    """The language that this thread's texts are in. It starts as the system's."""
    return _speech.language


def use_language(code: str) -> None:
    _speech.language = code


@contextmanager
def in_language(code: str | None) -> Iterator[None]:
    """With None, the language stays as it is."""
    before = language()
    use_language(code or before)
    try:
        yield
    finally:
        use_language(before)


def _reworded(translated: str) -> str:
    return rewording(spoken(), catalogue(language()).gettext)(translated)


def _(text: str) -> str:
    return _reworded(catalogue(language()).gettext(text)) if text else ""


def ngettext(one: str, many: str, n: float) -> str:
    """A fraction of a row, as weights give, takes the plural."""
    return _reworded(catalogue(language()).ngettext(one, many, int(n) if n % 1 == 0 else 2))


def pgettext(context: str, text: str) -> str:
    """For a text that English uses in two senses, or that is too short to be understood alone."""
    return _reworded(catalogue(language()).pgettext(context, text))


def npgettext(context: str, one: str, many: str, n: int) -> str:
    return _reworded(catalogue(language()).npgettext(context, one, many, n))


def sentences(*texts: str) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    pair = pgettext("two sentences", "{first} {second}")
    said = list(filter(None, texts)) or [""]
    return reduce(lambda first, second: pair.format(first=first, second=second), said)


def language_tag() -> str:
    """The language in use, as HTML names it."""
    return catalogue(language()).info().get("language", "en").replace("_", "-")


def N_(text: str) -> str:
    """Mark text in a table, for `_` to translate when it is shown."""
    return text


def Nn_(one: str, many: str) -> tuple[str, str]:
    """The same for `ngettext`."""
    return one, many
