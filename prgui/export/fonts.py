"""Fonts for the characters that matplotlib's own lacks, such as Chinese."""

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from prgui.content.language import language_tag
from prgui.content.locales import ENGLISH
from prgui.content.scripts import font_advice, own_letters, script_of
from prgui.core.errors import Refusal
from prgui.core.frozen import frozen
from prgui.core.messages import Cure

if TYPE_CHECKING:
    from matplotlib.ft2font import FT2Font

BASE = "DejaVu Sans"
PREFERRED = re.compile("cjk|sanssc|yahei|pingfang|hiragino|wqy|wenquanyi|simhei|msyh")
_KANA = re.compile("[\u3041-\u30fa]")


@frozen()
class Typefaces:
    """Families for a text: those for the language's `own` letters, where `BASE` lacks them, and
    those for its `other` characters. No font has the `missing` ones. The text is `mixed` if the
    first family cannot show all of it. The system's files for them lie in the `folders`.
    """

    own: tuple[str, ...]
    other: tuple[str, ...]
    missing: frozenset[str]
    mixed: bool
    folders: tuple[str, ...]

    @property
    def families(self) -> tuple[str, ...]:
        """The language's own lead, so that its quotation marks and dashes come from them."""
        return *self.own, BASE, *self.other


def bundled_folder() -> str:
    import matplotlib

    return str(Path(matplotlib.get_data_path()) / "fonts" / "ttf")


def is_chinese() -> bool:
    """Whether the language in use is."""
    return language_tag().partition("-")[0] == "zh"


def _faces(path: str) -> list["FT2Font"]:
    """A collection has several. A file that is damaged, or has only bitmaps, has none."""
    from matplotlib.ft2font import FT2Font

    try:
        faces = [FT2Font(path, face_index=n) for n in range(FT2Font(path).num_faces)]
    except (OSError, RuntimeError):
        return []
    return [face for face in faces if face.scalable]


@cache
def _characters(path: str) -> frozenset[str]:
    return frozenset(chr(code) for face in _faces(path)[:1] for code in face.get_charmap())


@cache
def _system_fonts() -> list[str]:
    from matplotlib.font_manager import findSystemFonts

    def merit(path: str) -> tuple[bool, bool, bool, bool, str]:
        name = Path(path).name.lower()
        usual, simplified = bool(PREFERRED.search(name)), "sc-" in name
        return not usual, "serif" in name, not simplified, "regular" not in name, path

    return sorted(findSystemFonts(), key=merit)


@cache
def _family(path: str, region: str) -> str:
    """Of a collection, the face whose name ends in `region`, or else the first.

    The font is registered, as matplotlib's list lacks one that was installed after it was made.
    """
    from matplotlib.font_manager import fontManager

    fontManager.addfont(path)
    names = [face.family_name for face in _faces(path)]
    return next((name for name in names if name.endswith(f" {region}")), names[0])


def has_bold(family: str) -> bool:
    from matplotlib.ft2font import StyleFlags

    faces = (face for path in _system_fonts() for face in _faces(path))
    return any(face.family_name == family and StyleFlags.BOLD in face.style_flags for face in faces)


def _cover(wanted: set[str]) -> tuple[list[str], set[str]]:
    """Files that between them have the characters, and the characters that none has."""
    paths = []
    for path in _system_fonts() if wanted else ():
        if wanted & _characters(path):
            paths.append(path)
            wanted = wanted - _characters(path)
        if not wanted:
            break
    return paths, wanted


def _base_path() -> str:
    return str(Path(bundled_folder()) / "DejaVuSans.ttf")


def _printable(text: str) -> set[str]:
    return set(filter(str.isprintable, text))


def _beyond_base(text: str) -> set[str]:
    return _printable(text) - _characters(_base_path())


def for_text(text: str) -> Typefaces:
    """Chinese characters take their Simplified forms, unless kana show them to be Japanese."""
    region = "JP" if _KANA.search(text) and not is_chinese() else "SC"
    own = _cover(_beyond_base(own_letters()))[0]
    other, missing = _cover(_beyond_base(text).difference(*map(_characters, own)))
    return Typefaces(
        tuple(_family(path, region) for path in own),
        tuple(_family(path, region) for path in other),
        frozenset(missing),
        mixed=not _printable(text) <= _characters(own[0] if own else _base_path()),
        folders=tuple(dict.fromkeys(str(Path(path).parent) for path in (*own, *other))),
    )


def checked(text: str, cautions: list[str]) -> Typefaces:
    """The same, with a caution for each script that will show as boxes and has none yet."""
    found = for_text(text)
    warned_of = set(map(script_of, for_text("".join(cautions)).missing))
    cautions += font_advice(c for c in found.missing if script_of(c) not in warned_of)
    return found


def require_language() -> None:
    """Refuse to draw in a language whose every word would be boxes."""
    if missing := _cover(_beyond_base(own_letters()))[1]:
        raise Refusal("language_needs_font", Cure("lang", ENGLISH), letter=min(missing))
