"""Setting a figure's text where it may be Chinese, which is wide and has no spaces."""

import re
from typing import TYPE_CHECKING

from prgui.content import names

if TYPE_CHECKING:
    from matplotlib.artist import Artist

LINE = 1.3
"""From one line of Chinese to the next, as a share of the font's size."""
LETTER = 0.6
"""The width of a Latin letter, as a share of the font's size."""
_STRANDED = re.compile("\n([，。、：；？！）”]+)")
_UPRIGHT_PART = re.compile(r"[!-~]+|\S")
LONGEST_ACROSS = 2
"""So many Latin letters or digits may stand side by side in a column of Chinese."""


def wrapped(text: str, letters: int, most: int = 3) -> str:
    """On lines as wide as so many Latin letters, none of which starts with a closing mark."""
    lines = _STRANDED.sub("\\1\n", names.wrapped(text, letters, most))
    return "\n".join(filter(None, map(str.strip, lines.split("\n"))))


def space_lines(within: "Artist") -> None:
    """Chinese fills the whole height of its type, so its lines would touch."""
    from matplotlib.text import Text

    for text in within.findobj(Text):
        if "\n" in text.get_text() and names.is_wide(text.get_text()):
            text.set_linespacing(LINE)


def upright(text: str) -> str | None:
    """Chinese from the top down, as it is set where Latin is turned on its side. Else None."""
    parts = _UPRIGHT_PART.findall(text)
    fits = names.is_wide(text) and max(map(len, parts)) <= LONGEST_ACROSS
    return "\n".join(parts) if fits else None
