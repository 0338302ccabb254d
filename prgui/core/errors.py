"""The one error that bad input raises, and its kinds that have no words yet."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager

from prgui.core.messages import Argument, Cure, Message

SYSTEM_FAULTS = {
    errno.EACCES: "os_eacces",
    errno.EPERM: "os_eperm",
    errno.EROFS: "os_erofs",
    errno.ENOSPC: "os_enospc",
    errno.EDQUOT: "os_edquot",
    errno.EISDIR: "os_eisdir",
    errno.ENOTDIR: "os_enotdir",
    errno.ENAMETOOLONG: "os_enametoolong",
    errno.ELOOP: "os_eloop",
    errno.EFBIG: "os_efbig",
    errno.EIO: "os_eio",
    errno.EBUSY: "os_ebusy",
    errno.EINVAL: "os_einval",
    errno.EBADF: "os_ebadf",
}


class InputError(ValueError):
    """The input cannot be used. The message names the cause and the cure."""

    __module__ = "prgui"


class Refusal(InputError):
    """An `InputError` that has no words yet. `file` is the one at fault, once that is known."""

    def __init__(self, code: str, /, *cures: Cure, **args: Argument) -> None:
        super().__init__(code, args)
        self.message = Message(code, *cures, **args)
        self.file: str | None = None


class Question(Refusal):
    """The file is readable, but someone must say how."""


@contextmanager
def blaming(file: str) -> Iterator[None]:
    """Lay any `Refusal` at the door of this file, unless it names one already."""
    try:
        yield
    except Refusal as error:
        error.file = error.file or file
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
    except (FileNotFoundError, NotADirectoryError) as error:
        raise Refusal("no_such_file") from error
    except PermissionError as error:
        # Windows gives this same error for a file that another program keeps to itself.
        raise Refusal("in_use" if os.name == "nt" else "no_permission") from error
    except Exception as error:
        raise Refusal("damaged_file", cause=cause_of(error)) from error


def cause_of(error: Exception) -> Message | str:
    """A common fault of the system is a `Message`; any other keeps its own words, on one line."""
    if isinstance(error, OSError) and error.errno in SYSTEM_FAULTS:
        return Message(SYSTEM_FAULTS[error.errno])
    text = getattr(error, "strerror", None) or str(error)
    return " ".join(text.split())[:200] or type(error).__name__


def too_big(cause: Message) -> Refusal:
    return Refusal("too_big", cause=cause)
