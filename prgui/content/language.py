"""The one way from English text to the reader's language.

Give these whole sentences with named fields, never fragments to be joined: word order differs.
"""

import gettext

from prgui.bundled import resource

_catalogue = gettext.translation("prgui", resource("locale"), fallback=True)


def _(text: str) -> str:
    return _catalogue.gettext(text) if text else ""


def ngettext(one: str, many: str, n: float) -> str:
    """A fraction of a row, as weights give, takes the plural."""
    return _catalogue.ngettext(one, many, int(n) if n % 1 == 0 else 2)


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
