"""What to say of characters that no font has: their script, and what to install."""

import re
import shutil
import unicodedata
from collections.abc import Iterable

from prgui.content.language import N_, _, sentences
from prgui.core.frozen import frozen

SAMPLE = 5


@frozen()
class Script:
    """A `font` that has it, and the `package` of Debian and Ubuntu that holds that font."""

    name: str
    font: str
    package: str = "fonts-noto-core"


# Translators: This and the next are names of scripts, for "has these characters ({script})".
_CHINESE = Script(N_("Chinese"), "Noto Sans CJK SC", "fonts-noto-cjk")
_JAPANESE = Script(N_("Japanese"), "Noto Sans CJK JP", "fonts-noto-cjk")
_RARE_CHINESE = Script(N_("rare Chinese"), "HanaMinB", "fonts-hanazono")
_SYMBOLS = Script(N_("symbols"), "Symbola", "fonts-symbola")
_BY_FIRST_WORD = {
    **dict.fromkeys(("CJK", "IDEOGRAPHIC", "FULLWIDTH", "BOPOMOFO", "KANGXI"), _CHINESE),
    **dict.fromkeys(("HIRAGANA", "KATAKANA", "HALFWIDTH"), _JAPANESE),
    "HANGUL": Script(N_("Korean"), "Noto Sans CJK KR", "fonts-noto-cjk"),
    "DEVANAGARI": Script(N_("Devanagari, as in Hindi"), "Noto Sans Devanagari"),
    "THAI": Script(N_("Thai"), "Noto Sans Thai"),
    "BENGALI": Script(N_("Bengali"), "Noto Sans Bengali"),
    "TAMIL": Script(N_("Tamil"), "Noto Sans Tamil"),
    "ARABIC": Script(N_("Arabic"), "Noto Sans Arabic"),
    "HEBREW": Script(N_("Hebrew"), "Noto Sans Hebrew"),
    "TIBETAN": Script(N_("Tibetan"), "Noto Serif Tibetan"),
    **{word: Script(word.title(), "Noto Sans") for word in ("LATIN", "GREEK", "CYRILLIC")},
}
_LETTER_OF = re.compile(r"(.+?) (?:LETTER|SYLLAB|CONSONANT|VOWEL|SIGN |DIGIT|SMALL|CAPITAL)")


def script_of(character: str) -> Script:
    """Unicode's name for a letter starts with its script."""
    name = unicodedata.name(character, "")
    known = _BY_FIRST_WORD.get(re.split("[ -]", name)[0])
    if known == _CHINESE and character > "\uffff":
        return _RARE_CHINESE
    if known or "\u3000" <= character <= "\u303f":
        return known or _CHINESE
    if unicodedata.category(character)[0] in "LMN" and (found := _LETTER_OF.match(name)):
        return Script(found[1].title(), f"Noto Sans {found[1].title()}")
    return _SYMBOLS


def how_to_install(script: Script) -> str:
    if shutil.which("apt-get"):
        advice = _("Install the package {package} (sudo apt install {package}).")
    else:
        advice = _("Install a font such as {font}.")
    return advice.format(package=script.package, font=script.font)


def font_advice(missing: Iterable[str]) -> list[str]:
    """For each script among the `missing` characters: that it shows as boxes, and the cure."""
    by_script: dict[Script, list[str]] = {}
    for character in sorted(set(missing), key=lambda each: (not each.isalpha(), each)):
        by_script.setdefault(script_of(character), []).append(character)
    fault = _(
        "No font on this system has the characters {sample} ({script}), so they show as boxes."
    )
    return [
        sentences(
            fault.format(sample="".join(characters[:SAMPLE]), script=_(script.name)),
            how_to_install(script),
        )
        for script, characters in by_script.items()
    ]


def own_letters() -> str:
    """Letters of the language in use: fonts that lack them cannot show it."""
    return _("Precision") + _("Recall") + _("Threshold")
