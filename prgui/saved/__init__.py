"""The `.prgui` file: a zip of one JSON manifest and plain arrays. See `docs/saved-format.md`.

`reader` and `writer` are not imported here, since every command asks `is_saved`.
"""

SUFFIX = ".prgui"


def is_saved(path: str) -> bool:
    return path.lower().endswith(SUFFIX)
