"""A shell command set in lines, so that it still runs when it is copied off a page.

A copy ends every line with a newline, joins runs of spaces, drops blank lines and a hyphen at a
line's end, and reorders or loses some characters. A POSIX shell has a spelling that avoids
each. cmd.exe has none for a newline, which becomes a space, nor for a character that is lost.
"""

import re
import shlex
import unicodedata
from collections.abc import Container, Iterator

from prgui.content.messages import shell

LEFT_TO_RIGHT = {"L", "EN", "ES", "ET", "CS", "ON"}
FULL_WIDTH = re.compile("[\uff01-\uff5e…]")
"""Chinese punctuation, which a copy keeps although Unicode has plainer forms of it."""
BEFORE_BYTES, AFTER_BYTES = "'\"$(printf '", "')\"'"
ROOM_TO_BREAK = len("'' \\")


def lines(command: str, width: int, missing: Container[str] = ()) -> list[str]:
    """`command`, as `shell.join` spells it, in lines of at most `width` columns.

    `missing` holds the characters that no font can show.
    """
    return _cmd_lines(command, width) if shell.USES_CMD else _posix_lines(command, width, missing)


def _cmd_lines(command: str, width: int) -> list[str]:
    done, line, room = [], "", width - len("^")
    for piece in _cmd_pieces(command.replace(shell.CMD_NEWLINE, " "), room):
        if line and _columns(line + piece) > room:
            done.append(f"{line}^")
            line = ""
        line += piece
    return [*done, line]


def _cmd_pieces(command: str, room: int) -> Iterator[str]:
    """Each may start a line: whole words where they fit, and otherwise a character or a few.

    The ^ that ends a line works only outside quotes, and it also escapes the next line's first
    character. So no piece starts with a quote or a ^, nor with a space, which a copy would drop.
    """
    for words in re.findall(r'(?:\^.|"[^"]*"| +(?=["^])|[^ ])+ *', command):
        if _columns(words) <= room and "  " not in words:
            yield words
        else:
            spaced = re.sub("(?<= ) ", "^ ", shell.with_carets(words))
            yield from re.findall(r"[^ ^](?:\^.| )*", spaced)


def _posix_lines(command: str, width: int, missing: Container[str]) -> list[str]:
    done, line, room = [], "", width - ROOM_TO_BREAK
    for word in shlex.split(command):
        pieces = list(_pieces(word, missing))
        quote = "" if shlex.quote(word) == word else "'"
        if line and _columns(f"{line} {quote}{''.join(pieces)}".partition("\n")[0]) > room:
            done.append(f"{line} \\")
            line = ""
        line += " " * bool(line) + quote
        for piece in pieces:
            if piece == "\n":
                done.append(line + "''" * (line[-1:] in ("", " ", "-")))
                line = ""
                continue
            if _columns(line + piece) > room:
                done.append(f"{line}{quote}\\")
                line = quote
            if line.endswith(AFTER_BYTES) and piece.startswith(BEFORE_BYTES):
                line, piece = line.removesuffix(AFTER_BYTES), piece.removeprefix(BEFORE_BYTES)
            # Inside quotes, '' closes and reopens them: it shows, and stands for nothing.
            line += "''" * (piece == " " and line[-1:] in ("", " ")) + piece
        line += quote
    return [*done, line]


def _pieces(word: str, missing: Container[str]) -> Iterator[str]:
    """Each character as it is spelt between single quotes."""
    for character in word:
        if character == "'":
            yield "'\"'\"'"
        elif character in " \n" or (_survives(character) and character not in missing):
            yield character
        else:
            # A byte of a file's name that is no text stands in it as a surrogate.
            errors = "surrogateescape" if re.match("[\udc80-\udcff]", character) else "replace"
            octal = "".join(f"\\{byte:03o}" for byte in character.encode(errors=errors))
            yield BEFORE_BYTES + octal + AFTER_BYTES


def _survives(character: str) -> bool:
    """Whether it is one glyph, in its place, that no viewer takes for another character."""
    return (
        character.isprintable()
        and character <= "\uffff"
        and unicodedata.category(character)[0] != "M"
        and unicodedata.bidirectional(character) in LEFT_TO_RIGHT
        and (unicodedata.is_normalized("NFKC", character) or bool(FULL_WIDTH.match(character)))
    )


def _columns(text: str) -> int:
    """A character beyond the Latin, Greek and Cyrillic may come from a font twice as wide."""
    return sum(1 if character < "\u0500" else 2 for character in text)
