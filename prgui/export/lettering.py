"""Setting a figure's text where it may be Chinese, which is wide and has no spaces."""

import re
from typing import TYPE_CHECKING
from unicodedata import east_asian_width

from prgui.content import names

if TYPE_CHECKING:
    from matplotlib.artist import Artist

LINE = 1.3
LETTER = 0.6
"""The width of a Latin letter, as a share of the font's size. A wide character takes all of it."""
_STRANDED = re.compile("\n([，。、：；？！）”]+)")
_UPRIGHT_PART = re.compile(r"[!-~]+|\S")
LONGEST_ACROSS = 2
"""So many Latin letters or digits may stand side by side in a column of Chinese."""


def is_wide(text: str) -> bool:
    """Whether any of its characters is."""
    return any(east_asian_width(character) in ("W", "F") for character in text)


def width(text: str) -> float:
    """Of its longest line, in Latin letters."""
    return max(sum(1 / LETTER if is_wide(c) else 1 for c in line) for line in text.split("\n"))


def wrapped(text: str, letters: int, most: int = 3) -> str:
    """On lines as wide as so many Latin letters, none of which starts with a closing mark."""
    length = letters
    while True:
        lines = _STRANDED.sub("\\1\n", names.wrapped(text, length, most))
        if length <= letters * LETTER or width(lines) <= letters or not is_wide(text):
            return "\n".join(filter(None, map(str.strip, lines.split("\n"))))
        length -= 1


def space_lines(within: "Artist") -> None:
    """Chinese fills the whole height of its type, so its lines would touch."""
    from matplotlib.text import Text

    for text in within.findobj(Text):
        if "\n" in text.get_text() and is_wide(text.get_text()):
            text.set_linespacing(LINE)


def upright(text: str) -> str | None:
    """Chinese from the top down, as it is set where Latin is turned on its side. Else None."""
    parts = _UPRIGHT_PART.findall(text)
    fits = is_wide(text) and max(map(len, parts)) <= LONGEST_ACROSS
    return "\n".join(parts) if fits else None
