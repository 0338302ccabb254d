"""Words as they are typed at this system's prompt: a POSIX shell, or on Windows cmd.exe.

There a line is read twice. cmd.exe expands %NAME%, even in quotes, and outside them obeys & | < >
and ^. Then the program splits what is left, by the quotes and the backslashes before them.
"""

import os
import re
import shlex
from collections.abc import Iterable

USES_CMD = os.name == "nt"
CMD_NEWLINE = "^\n\n"

_BARE = re.compile(r"[\w./:\\=+-]+")
_SIGN = re.compile(r'["&|<>^()]')
_ESCAPED_OR_QUOTED = re.compile(r'(\^.)|"[^"]*"')
_STARTS_A_NAME = re.compile(r"((?<=%)[\w=](?=[^%:]*[%:])|(?<=\$)[\w({])")
"""With this character outside the quotes, neither cmd.exe nor PowerShell finds a variable."""


def join(words: Iterable[str]) -> str:
    return " ".join(map(_for_cmd, words)) if USES_CMD else shlex.join(words)


def with_carets(typed: str) -> str:
    """The same words for the program, but with nothing that cmd.exe takes to be in quotes."""
    return _ESCAPED_OR_QUOTED.sub(lambda found: found[1] or _SIGN.sub(r"^\g<0>", found[0]), typed)


def _for_cmd(word: str) -> str:
    """A tab or another control character becomes a space: the prompt would take it for a key."""
    if _BARE.fullmatch(word):
        return word
    word = re.sub(r"(?!\n)[\x00-\x1f\x7f]", " ", word.replace("\r\n", "\n"))
    parts = _STARTS_A_NAME.split(word)
    parts[::2] = (part and _in_quotes(part) for part in parts[::2])
    typed = "".join(parts) or '""'
    return with_carets(typed).replace("\n", CMD_NEWLINE) if "\n" in word else typed


def _in_quotes(text: str) -> str:
    r"""A quote is doubled, since \" would end the quotes for cmd.exe."""
    return '"' + re.sub(r'\\+(?="|\Z)|"', r"\g<0>\g<0>", text) + '"'
