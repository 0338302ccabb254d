"""Fitting users' names into little room. They break between words, never inside one."""

import re
from itertools import accumulate
from unicodedata import east_asian_width

NAME_LENGTH = 32
LONGEST_WORD = 40
"""More letters in a row than this are a code and no word, and may break anywhere."""

_IDEOGRAPH = "\u2e80-\u9fff"
_BREAK = rf"(?<=[ _/\\,;={_IDEOGRAPH}])|(?<=\w-)|(?<=\D\.)|(?<=[a-z])(?=[A-Z][a-z])"


def width(text: str) -> int:
    """In Latin letters, as every length here is. A wide character, as in Chinese, takes two."""
    return sum(2 if east_asian_width(c) in ("W", "F") else 1 for c in text)


def is_wide(text: str) -> bool:
    """Whether any of its characters is."""
    return width(text) > len(text)


def _words(name: str) -> list[str]:
    """Each with the sign that ends it, so that together they are the name."""
    plain = " ".join("".join(c if c.isprintable() else " " for c in name).split())
    words = filter(None, re.split(_BREAK, plain))
    return [part for word in words for part in (word if width(word) > LONGEST_WORD else [word])]


def _fitting(words: list[str], length: int) -> int:
    """How many of the first words fit, and at least one."""
    return max(sum(end <= length for end in accumulate(map(width, words))), 1)


def shortened(name: str, length: int = NAME_LENGTH) -> str:
    """Its first words and its last, which is where names tend to differ."""
    words = _words(name)
    if width(whole := "".join(words)) <= length:
        return whole
    tail = words[-_fitting(words[::-1], length // 3) :]
    head = words[: _fitting(words, length - 1 - width("".join(tail)))]
    tail = words[-max(len(tail), _fitting(words[::-1], length - 1 - width("".join(head)))) :]
    if len(head) + len(tail) >= len(words):
        return whole
    return f"{''.join(head).rstrip()}…{''.join(tail)}"


def wrapped(name: str, length: int, most: int = 3) -> str:
    """On lines of that length. What would need more than about `most` is shortened first."""
    words, lines = _words(shortened(name, length * most)), []
    while words:
        taken = _fitting(words, length)
        lines.append("".join(words[:taken]).strip())
        words = words[taken:]
    return "\n".join(lines)
