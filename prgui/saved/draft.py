"""The recovery file: the outline of an analysis whose changes are not saved yet."""

import json
from pathlib import Path

from msgspec import convert, to_builtins

from prgui.atomic import Stamp, replacing
from prgui.core.errors import blaming, decoding
from prgui.core.frozen import frozen
from prgui.saved import migration
from prgui.saved.outline import Outline

OWNER_ONLY = 0o600


@frozen()
class Draft:
    """`path` is the saved analysis that was being changed, and `stamp` that version of it."""

    outline: Outline
    path: str | None = None
    stamp: Stamp | None = None

    @classmethod
    def read(cls, file: Path) -> "Draft":
        with blaming(str(file)), decoding():
            found = json.loads(file.read_bytes())
            path, stamp = convert((found["path"], found["stamp"]), tuple[str | None, Stamp | None])
            return cls(Outline(migration.latest(found["manifest"])), path, stamp)

    def write(self, file: Path) -> None:
        path = self.path and str(Path(self.path).absolute())
        document = {"path": path, "stamp": self.stamp, "manifest": self.outline.manifest}
        with replacing(file) as stream:
            Path(stream.name).chmod(OWNER_ONLY)
            stream.write(json.dumps(to_builtins(document)).encode())
