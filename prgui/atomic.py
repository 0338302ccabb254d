"""Writing a file so that it is either wholly new or wholly as it was."""

import errno
import os
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from prgui.core.errors import Refusal, cause_of
from prgui.termination import if_terminated

FAULTS = {
    errno.ENOSPC: "no_room_to_write",
    errno.EDQUOT: "no_room_to_write",
    errno.EFBIG: "past_file_size_limit",
    errno.EMFILE: "too_many_open_files",
    errno.ENFILE: "too_many_open_files",
    errno.ENOENT: "no_folder_to_write_in",
    errno.ENOTDIR: "no_folder_to_write_in",
}


class Stamp(NamedTuple):
    """Tells one version of a file from another."""

    inode: int
    size: int
    modified: int


def stamp_of(path: Path | str) -> Stamp | None:
    """None if there is no such file."""
    try:
        found = Path(path).stat()
    except (OSError, ValueError):
        return None
    return Stamp(found.st_ino, found.st_size, found.st_mtime_ns)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A temporary file beside `path`, which takes its place only if the block ends well.

    It never takes the place of a read-only file, nor of one that was written during the block.
    """
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".{target.name[:50]}.{secrets.token_hex(4)}.tmp")
    before = stamp_of(target)
    with if_terminated(temporary.unlink):
        try:
            _protect(path)
            with temporary.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            _protect(path)
            with suppress(OSError):
                shutil.copymode(target, temporary)
            if stamp_of(target) not in (before, None):
                raise Refusal("written_meanwhile", path=str(path))
            try:
                temporary.replace(target)
            except PermissionError as error:
                raise Refusal("not_replaced", path=str(path)) from error
        except OSError as error:
            code = FAULTS.get(error.errno or 0, "not_written")
            raise Refusal(code, path=str(path), cause=cause_of(error)) from error
        finally:
            with suppress(OSError):
                temporary.unlink()


def _protect(path: Path) -> None:
    """Renaming asks leave of the folder alone, so it would replace anything at all."""
    if path.exists():
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):
            raise Refusal("output_is_no_file", path=str(path))
        # The superuser has access to everything, so the file's mode is asked as well.
        if not (os.access(path, os.W_OK) and mode & 0o222):
            raise Refusal("output_is_read_only", path=str(path))
