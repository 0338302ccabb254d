"""The `.prgui` file: a zip of one JSON manifest and plain arrays. See `docs/saved-format.md`."""

from prgui.saved.reader import is_saved, read
from prgui.saved.writer import write

__all__ = ["SUFFIX", "is_saved", "read", "write"]

SUFFIX = ".prgui"
