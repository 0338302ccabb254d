"""The one error that bad input raises, and the wording that its messages share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal

from prgui.core.messages import Argument, Cure, Message


class InputError(ValueError):
    """The input cannot be used. The message names the cause and the cure."""

    __module__ = "prgui"
    _names_its_file = False


class Refusal(InputError):
    """An `InputError` that has no words yet. `file` is the one at fault, once that is known."""

    def __init__(self, code: str, /, *cures: Cure, **args: Argument) -> None:
        super().__init__(code, args)
        self.message = Message(code, *cures, **args)
        self.file: str | None = None


class Question(Refusal):
    """The file is readable, but someone must say how."""


Topic = Literal[
    "label", "positive", "score", "direction", "missing", "counts", "id", "model", "sheet", "column"
]


class Doubt(InputError):
    """The file is readable, but someone must say how.

    The `cure` is put in options. The import dialog words its own, from what it is `about`.
    """

    def __init__(self, cause: str, cure: str = "", about: Topic = "column") -> None:
        super().__init__(f"{cause} {cure}".strip())
        self.cause, self.about = cause, about


@contextmanager
def blaming(file: str) -> Iterator[None]:
    """Start the message of any `InputError` with the file's name, unless it has one already."""
    try:
        yield
    except Refusal as error:
        error.file = error.file or file
        raise
    except InputError as error:
        if not error._names_its_file:
            error.args, error._names_its_file = (f"{file}: {error}",), True
        raise
    except MemoryError as error:
        with blaming(file):
            raise too_big(Message("out_of_memory")) from error


@contextmanager
def decoding() -> Iterator[None]:
    """Around calls into other libraries' readers, which may raise anything on a damaged file."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except FileNotFoundError as error:
        raise Refusal("no_such_file") from error
    except PermissionError as error:
        raise Refusal("no_permission") from error
    except Exception as error:
        cause = " ".join(str(error).split())[:200] or type(error).__name__
        raise Refusal("damaged_file", cause=cause) from error


def too_big(cause: Message) -> Refusal:
    return Refusal("too_big", cause=cause)


def quoted(text: object) -> str:
    """`text` in quotes, on one line, and short enough for a message."""
    plain = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(text)[:61])
    return f'"{plain[:60]}…"' if len(plain) > 60 else f'"{plain}"'


def listed(items: Iterable[object], most: int = 12) -> str:
    """The first `most` of `items`, quoted, and how many more there are."""
    everything = list(items)
    shown = ", ".join(quoted(item) for item in everything[:most])
    return f"{shown} and {len(everything) - most:,} more" if len(everything) > most else shown
