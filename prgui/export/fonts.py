"""Fonts for the characters that matplotlib's own lacks, such as Chinese."""

from functools import cache
from pathlib import Path

from prgui.content.language import _

BASE = "DejaVu Sans"
PREFERRED = ("cjk", "yahei", "pingfang", "hiragino", "wqy", "wenquanyi", "simhei", "msyh")


def bundled_folder() -> str:
    import matplotlib

    return str(Path(matplotlib.get_data_path()) / "fonts" / "ttf")


@cache
def _characters(path: str) -> frozenset[int]:
    from matplotlib.ft2font import FT2Font

    try:
        font = FT2Font(path)
    except (OSError, RuntimeError):
        return frozenset()
    return frozenset(font.get_charmap() if font.scalable else ())


@cache
def _system_fonts() -> list[str]:
    from matplotlib.font_manager import findSystemFonts

    def merit(path: str) -> tuple[bool, bool, bool, str]:
        name = Path(path).name.lower()
        return not any(word in name for word in PREFERRED), "serif" in name, "bold" in name, path

    return sorted(findSystemFonts(), key=merit)


@cache
def _family(path: str) -> str:
    """Register the font, which matplotlib's list lacks if it was installed after that was made."""
    from matplotlib.font_manager import fontManager
    from matplotlib.ft2font import FT2Font

    fontManager.addfont(path)
    return FT2Font(path).family_name


def _search(text: str) -> tuple[list[str], set[int]]:
    """Font families for `text`, and the characters that none of them has."""
    wanted = {ord(character) for character in text if character.isprintable()}
    wanted -= _characters(str(Path(bundled_folder()) / "DejaVuSans.ttf"))
    families = [BASE]
    for path in _system_fonts() if wanted else ():
        if wanted & _characters(path):
            families.append(_family(path))
            wanted -= _characters(path)
        if not wanted:
            break
    return families, wanted


def missing(text: str) -> set[str]:
    """The characters of `text` that no font can show."""
    return set(map(chr, _search(text)[1]))


def families_for(text: str, cautions: list[str]) -> list[str]:
    """Font families that between them can show `text`. Adds a caution if none can."""
    families, wanted = _search(text)
    if wanted:
        sample = "".join(map(chr, sorted(wanted)[:5]))
        caution = _(
            "No font on this system has the characters {sample}, so figures and PDFs show boxes "
            "for them. Install one that does, such as Noto Sans CJK."
        )
        cautions.append(caution.format(sample=sample))
    return families
