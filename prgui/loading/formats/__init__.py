"""From bytes to a `Table`. A file is known by its content, and only then by its name.

A new format is a module with an `OpenTables`, and an entry in `FORMATS`.
"""

import hashlib
import re
import zipfile
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from prgui.core.data.reading import Form
from prgui.core.data.source import NONE_HELD, Held
from prgui.core.errors import Refusal, decoding
from prgui.core.frozen import frozen
from prgui.core.messages import Message
from prgui.core.progress import Advance, Progress, awaited, silent, unwatched
from prgui.loading.formats import arff, arrays, arrow, folders, json_files, packing, text, workbook
from prgui.loading.formats.delimited import open_delimited
from prgui.loading.formats.lists import spread_lists
from prgui.loading.table import Chunk, Table, no_rows

__all__ = ["digest", "open_tables", "sheets_of"]


@frozen()
class Clues:
    """A file's first bytes once unpacked, the ASCII among them, and its members if it is a zip."""

    suffix: str
    start: bytes
    ascii: str
    members: list[str]


OpenTables = Callable[[Path, Form, Advance], Iterable[Table]]
"""Gives each table that could be meant. It obeys what the `Form` states, and fills in the rest."""


def _typed(opener: Callable[[Path], Table]) -> OpenTables:
    """For a format that leaves nothing for a `Form` to say."""
    return lambda path, form, advance: [awaited(partial(opener, path), advance)]


def _textual(opener: Callable[[Path, str, Form], Table]) -> OpenTables:
    """For a format that is read line by line, once its encoding is known."""

    def opened(path: Path, form: Form, advance: Advance) -> list[Table]:
        encoding = text.file_encoding(path, form.encoding, advance)
        return [text.in_encoding(awaited(partial(opener, path, encoding, form), advance), encoding)]

    return opened


def _open_folder(path: Path, form: Form, advance: Advance) -> list[Table]:
    def open_part(part: Path, form: Form) -> Table:
        return next(iter(_opener(str(part))(part, form, unwatched)))

    return [awaited(partial(folders.open_folder, path, form, open_part), advance)]


def _open_held(name: str, held: Held) -> list[Table]:
    from prgui.loading.formats.frames import open_frame

    return [open_frame(name, held)]


def _is_pickle(clues: Clues) -> bool:
    return (
        bool(re.match(rb"\x80[\x02-\x05]", clues.start))
        or clues.suffix in (".pkl", ".pickle", ".joblib")
        or any(member.endswith(".pkl") for member in clues.members)
    )


def _is_workbook(clues: Clues) -> bool:
    inside = any(member.startswith(("xl/", "content.xml")) for member in clues.members)
    return inside or clues.start.startswith(b"\xd0\xcf\x11\xe0")


def _is_json(clues: Clues) -> bool:
    return clues.suffix == ".json" or bool(re.match(r'\s*(\{\s*"|\[\s*[\[{])', clues.ascii))


def _is_json_lines(clues: Clues) -> bool:
    named = clues.suffix in (".jsonl", ".ndjson") and not re.match(r"\s*\[\s*\{", clues.ascii)
    return named or bool(re.match(r"\s*\{.*\}\s*[\r\n]\s*\{", clues.ascii))


FORMATS: tuple[tuple[Callable[[Clues], object], OpenTables | str], ...] = (
    (_is_pickle, "pickle_file"),
    (lambda c: c.start.startswith(arrow.SIGNATURES), _typed(arrow.open_arrow)),
    (lambda c: c.start.startswith(b"\x93NUMPY"), _typed(arrays.open_npy)),
    (_is_workbook, workbook.open_sheets),
    (lambda c: any(m.endswith(".npy") for m in c.members), _typed(arrays.open_npz)),
    (lambda c: c.members, "zip_archive"),
    (lambda c: arff.START.match(c.ascii), _textual(arff.open_arff)),
    (_is_json_lines, _textual(json_files.open_json_lines)),
    (_is_json, json_files.open_json),
    (lambda c: True, _textual(open_delimited)),
)
"""How each is known, and its opener or the code of its refusal. The first that fits is taken."""


def open_tables(path: str, form: Form, progress: Progress, held: Held = NONE_HELD) -> list[Table]:
    """The file's table; or for a workbook, each sheet that could be meant. There is at least one.

    Opening again with a table's own `form` gives the same table. Every later pass over its rows
    reports to `progress` too.
    """
    file = Path(path).name or path
    opening = partial(progress, Message("task_opening", file=file))
    reading = partial(progress, Message("task_reading", file=file))
    opening(0)
    with decoding():
        found = _open_held(path, held) if path in held else _opener(path)(Path(path), form, opening)
        tables = [_watched(awaited(partial(spread_lists, t), opening), reading) for t in found]
    if not tables:
        raise no_rows()
    if form.sheet is not None and tables[0].form.sheet is None:
        raise Refusal("not_a_workbook")
    return tables


def sheets_of(path: str, progress: Progress) -> list[str]:
    """The names of a workbook's sheets, or of the lists that stand for them in JSON."""
    file = Path(path)
    opening = partial(progress, Message("task_opening", file=file.name))
    with suppress(Refusal), decoding():
        if (opener := file.is_file() and _opener(path)) is workbook.open_sheets:
            return workbook.sheet_names(file, opening)
        if opener is json_files.open_json:
            return [
                t.form.sheet for t in json_files.open_json(file, Form(), opening) if t.form.sheet
            ]
    return []


def digest(path: str, progress: Progress = silent) -> str:
    """The SHA-256 of a file; for a folder, of its parts one after another in order of name."""
    total, block = hashlib.sha256(), memoryview(bytearray(1 << 19))
    task = Message("task_checking", file=Path(path).name)
    for part in folders.files_in(Path(path)):
        with part.open("rb", buffering=0) as file:
            size = max(part.stat().st_size, 1)
            while length := file.readinto(block):
                progress(task, file.tell() / size)
                total.update(block[:length])
    return total.hexdigest()


def _opener(name: str) -> OpenTables:
    if re.match(r"[a-zA-Z][\w+.-]+://", name):
        raise Refusal("remote_file")
    path = Path(name)
    if path.is_dir():
        return _open_folder
    if path.exists() and not path.is_file():
        raise Refusal("pipe_or_device")
    clues = _clues(path)
    opener = next(opener for fits, opener in FORMATS if fits(clues))
    if isinstance(opener, str):
        raise Refusal(opener)
    return opener


def _clues(path: Path) -> Clues:
    with packing.unpacked(path) as (content, _):
        start = content.read(1 << 16)
    if not start.strip():
        raise Refusal("empty_file")
    members = []
    if start.startswith(packing.ZIP):
        with zipfile.ZipFile(packing.seekable(path)) as archive:
            members = archive.namelist()
    suffix = Path(re.sub(r"\.(gz|bz2|xz|zst|zip)$", "", path.name.lower())).suffix
    return Clues(suffix, start, start.decode("ascii", "ignore").replace("\0", ""), members)


def _watched(table: Table, advance: Advance) -> Table:
    def read(names: Sequence[str], as_text: Collection[str]) -> Iterator[Chunk]:
        # Damage may also come to light further on in the file.
        with decoding():
            for chunk in table.read(names, as_text):
                advance(chunk.done)
                yield chunk

    return replace(table, read=read)
