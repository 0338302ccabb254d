"""The table of formats. A file is known by its content, and only then by its name."""

import hashlib
import re
import zipfile
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from prgui.core.errors import InputError, decoding
from prgui.core.progress import Advance, Progress, awaited, silent
from prgui.loading import columnar, documents, streams, workbook
from prgui.loading.delimited import open_delimited
from prgui.loading.lists import spread_lists
from prgui.loading.table import Chunk, Table

SAVE_AS_CSV = 'pd.DataFrame({"label": y_true, "score": y_score}).to_csv("predictions.csv")'


@dataclass(frozen=True)
class Clues:
    """A file's first bytes once unpacked, the same as text, and its members if it is a zip."""

    suffix: str
    start: bytes
    text: str
    members: list[str]


Opener = Callable[[Path, str | None, Advance], Iterable[Table]]
"""Takes the path and the wanted sheet, and gives each table that could be meant."""


@dataclass(frozen=True)
class Format:
    matches: Callable[[Clues], object]
    open: Opener


def _single(opener: Callable[[Path], Table]) -> Opener:
    return lambda path, sheet, advance: [awaited(partial(opener, path), advance)]


def _refused(reason: str) -> Opener:
    def refuse(path: Path, sheet: str | None, advance: Advance) -> list[Table]:
        raise InputError(reason)

    return refuse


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
    return clues.suffix == ".json" or bool(re.match(r'\s*(\{\s*"|\[\s*[\[{])', clues.text))


def _is_json_lines(clues: Clues) -> bool:
    named = clues.suffix in (".jsonl", ".ndjson") and not re.match(r"\s*\[\s*\{", clues.text)
    return named or bool(re.match(r"\s*\{.*\}\s*[\r\n]\s*\{", clues.text))


FORMATS = (
    Format(_is_pickle, _refused(
        f"it is a pickle, and opening one could run code. In Python, save a table: {SAVE_AS_CSV}"
    )),
    Format(lambda c: c.start.startswith(b"PAR1"), _single(columnar.open_parquet)),
    Format(lambda c: c.start.startswith(b"ARROW1"), _single(columnar.open_feather)),
    Format(lambda c: c.start.startswith(b"\x93NUMPY"), _single(columnar.open_npy)),
    Format(_is_workbook, workbook.open_sheets),
    Format(lambda c: any(m.endswith(".npy") for m in c.members), _single(columnar.open_npz)),
    Format(lambda c: c.members, _refused("it is a zip archive. Unpack it first.")),
    Format(_is_json_lines, _single(documents.open_json_lines)),
    Format(_is_json, lambda path, sheet, advance: [documents.open_json(path, advance)]),
    Format(lambda c: True, _single(open_delimited)),
)  # fmt: skip


def _clues(path: Path) -> Clues:
    with streams.unpacked(path) as (content, _):
        start = content.read(1 << 16)
    if not start.strip():
        raise InputError("it is empty. It needs a row for each case, with a label and a score.")
    members = []
    if start.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(path) as archive:
            members = archive.namelist()
    text = start.decode(streams.encoding_of(start) or "ascii", "replace")
    return Clues(Path(path.name.lower().removesuffix(".gz")).suffix, start, text, members)


def open_tables(name: str, sheet: str | None, progress: Progress) -> list[Table]:
    """The file's table; or for a workbook, each sheet that could be meant.

    Every later pass over a table's rows reports to `progress` too.
    """
    with decoding():
        tables = _open(name, sheet, _task("Opening", name, progress))
        return [_watched(spread_lists(t), _task("Reading", name, progress)) for t in tables]


def _task(verb: str, name: str, progress: Progress) -> Advance:
    return partial(progress, f"{verb} {Path(name).name or name}")


def _watched(table: Table, advance: Advance) -> Table:
    def read(names: Sequence[str], as_text: Collection[str]) -> Iterator[Chunk]:
        # Damage may also come to light further on in the file.
        with decoding():
            for chunk in table.read(names, as_text):
                advance(chunk.done)
                yield chunk

    return replace(table, read=read)


def _open(name: str, sheet: str | None, advance: Advance) -> Iterable[Table]:
    advance(0)
    if re.match(r"[a-zA-Z][\w+.-]+://", name):
        raise InputError(
            "prgui opens local files only. In Python, fetch and save it: "
            'pd.read_csv(url).to_csv("predictions.csv")'
        )
    path = Path(name)
    if path.is_dir():
        parts = columnar.parts_of(path)
        if not parts or not _clues(parts[0]).start.startswith(b"PAR1"):
            raise InputError("it is a folder, and not one of Parquet parts. Open the files in it.")
        return _single(columnar.open_parquet)(path, sheet, advance)
    if path.exists() and not path.is_file():
        raise InputError("it is a pipe or a device. Save the data to a file, and open that.")
    clues = _clues(path)
    format = next(format for format in FORMATS if format.matches(clues))
    return format.open(path, sheet, advance)


def sheets_of(name: str, progress: Progress) -> list[str]:
    path = Path(name)
    if not (path.is_file() and _is_workbook(_clues(path))):
        return []
    return workbook.sheet_names(path, _task("Opening", name, progress))


def digest(name: str, progress: Progress = silent) -> str:
    """The SHA-256 of a file; for a folder, of its parts one after another in order of name."""
    path, total, block = Path(name), hashlib.sha256(), memoryview(bytearray(1 << 19))
    # A pipe is no file: opening it would wait for ever.
    for part in filter(Path.is_file, columnar.parts_of(path) if path.is_dir() else [path]):
        with part.open("rb", buffering=0) as file:
            size = max(part.stat().st_size, 1)
            while length := file.readinto(block):
                progress(f"Checking {path.name}", file.tell() / size)
                total.update(block[:length])
    return total.hexdigest()
