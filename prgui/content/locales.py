"""The languages that prgui has, one .po file each beside English, and which the system asks for."""

import gettext
import io
import locale
import os
import re
import sys
from functools import cache

from prgui.bundled import resource
from prgui.core.errors import Refusal

ENGLISH = "en"


@cache
def languages() -> tuple[str, ...]:
    return ENGLISH, *sorted(path.stem for path in resource("locale").glob("*.po"))


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    """Compiled as it is read, so that the .po file is all there is to keep."""
    if language == ENGLISH:
        return gettext.NullTranslations()
    import polib

    entries = polib.pofile(str(resource(f"locale/{language}.po")), encoding="utf-8")
    return gettext.GNUTranslations(io.BytesIO(entries.to_binary()))


def _nearest(name: str) -> str | None:
    """The language for a name such as "zh", "zh-Hans" or "zh_CN.UTF-8", if prgui has it."""
    parts = re.split(r"[-_.@]", name.strip().lower())
    known = {language.lower(): language for language in languages()}
    return known.get("_".join(parts[:2])) or known.get(parts[0])


def language_named(name: object) -> str:
    if language := _nearest(str(name)):
        return language
    raise Refusal("unknown_language", given=str(name), known=languages())


def system_language(*desktop: str) -> str:
    """By gettext's variables; without them, by the `desktop`'s list or Windows' own language."""
    variables = map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    wanted = next((value.split(":") for value in variables if value), list(desktop))
    if sys.platform == "win32" and not wanted:
        import ctypes

        wanted = [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return next(filter(None, map(_nearest, wanted)), ENGLISH)
