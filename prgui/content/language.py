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


def N_(text: str) -> str:
    """Mark text in a table, for `_` to translate when it is shown."""
    return text


def Nn_(one: str, many: str) -> tuple[str, str]:
    """The same for `ngettext`."""
    return one, many
