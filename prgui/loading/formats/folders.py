"""A table that is saved as a folder of parts. Folders named `key=value` give a column."""

import json
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pyarrow as pa

from prgui.core.data.reading import Form
from prgui.core.errors import Refusal, blaming, decoding
from prgui.core.messages import Message
from prgui.loading.formats import arrow
from prgui.loading.table import Cells, Chunk, Reader, Table, cells, no_rows

SAMPLED_PARTS = 4
LAKES = {"_delta_log": "Delta", "metadata/*.metadata.json": "Iceberg", ".hoodie": "Hudi"}
"""Tables that keep files whose rows are no longer theirs, by what marks their folders."""
_HIDDEN = re.compile(r"[_.]|~\$")
_PART = re.compile(r"(part|chunk|shard)[-_.]?\d|^(data[-_])?[\d_-]+(\.|$)|(?<!\d)00\d{3}", re.I)


def files_in(path: Path) -> list[Path]:
    """The file; or a folder's files, without the markers that Spark and Excel leave there."""
    found = sorted(path.rglob("*")) if path.is_dir() else [path]
    shown = (p for p in found if not any(map(_HIDDEN.match, p.relative_to(path).parts)))
    # A pipe is no file: opening it would wait for ever.
    return [file for file in shown if file.is_file()]


def open_folder(folder: Path, form: Form, open_part: Callable[[Path, Form], Table]) -> Table:
    """Parts may differ in a column's type. In typed formats they may lack a column, too."""
    logged = _logged_files(folder)
    files = [file for file in logged or _plain_files(folder) if file.stat().st_size]
    typed = [file for file in files if _is_typed(file)]
    keys = {file: _keys(file.relative_to(folder)) for file in typed or files}
    # Other text files side by side, such as forest.csv and linear.csv, are not one table.
    named = {file for file in keys if keys[file] or _PART.search(file.name)}
    parts = typed or sorted(named)
    if not parts:
        raise Refusal("other_folder")

    def opened(part: Path) -> Table | None:
        with blaming(str(part)), decoding():
            try:
                return open_part(part, form)
            except Refusal as error:
                if error.message.code not in ("no_rows", "empty_file"):
                    raise
        return None

    *runs, last = np.array_split(np.array(parts), SAMPLED_PARTS)
    firsts = (next(((p, t) for p in run if (t := opened(p))), None) for run in [*runs, last[::-1]])
    if not (sampled := dict(filter(None, firsts))):
        raise no_rows()
    first = next(iter(sampled.values()))
    names = [name for table in sampled.values() for name in table.sample]
    names = list(dict.fromkeys(names + [key for part in parts for key in keys[part]]))

    def filled(part: Path, columns: dict[str, Cells], names: Sequence[str]) -> dict[str, Cells]:
        length = len(next(iter(columns.values())))
        same = {n: pa.scalar(keys[part].get(n), pa.large_string()) for n in names}
        return {n: columns[n] if n in columns else pa.repeat(same[n], length) for n in names}

    def chunks(part: Path, names: Sequence[str], as_text: Collection[str]) -> Iterator[Chunk]:
        with blaming(str(part)), decoding():
            read: Reader
            if typed:
                own, read = (
                    (file := arrow.ArrowFile(arrow.row_groups(part))).names.keys(),
                    file.read,
                )
            elif table := sampled.get(part) or opened(part):
                own, read = table.sample.keys(), table.read
                if own != first.sample.keys():
                    raise Refusal("parts_differ", columns=tuple(own), first=tuple(first.sample))
            else:
                return
            yield from read([name for name in names if name in own] or [*own][:1], as_text)

    def read(names: Sequence[str], as_text: Collection[str]) -> Iterator[Chunk]:
        seen, sizes = 0, np.array([part.stat().st_size for part in parts])
        ends = sizes.cumsum()
        for part, size, end in zip(parts, sizes, ends, strict=True):
            for chunk in chunks(part, names, as_text):
                start, seen = seen + 1, seen + len(chunk.numbers)
                done = float((end - size * (1 - chunk.done)) / ends[-1])
                yield Chunk(filled(part, chunk.columns, names), range(start, seen + 1), done)

    samples = [filled(part, table.sample, names) for part, table in sampled.items()]
    sample = {name: _joined([each[name] for each in samples]) for name in names}
    whole = len(parts) <= SAMPLED_PARTS and all(table.whole for table in sampled.values())
    notes = [*first.notes, *[Message("note_old_files")] * bool(logged)]
    if len(parts) > 1:
        pooled = tuple(part.relative_to(folder).as_posix() for part in parts)
        notes.append(
            Message("note_parts", n=len(parts))
            if len(named) == len(parts)
            else Message("note_pooled", names=pooled)
        )
    if others := tuple(file.name for file in sorted({*files} - {*parts})):
        notes.append(Message("note_other_files", names=others))
    return replace(first, sample=sample, whole=whole, read=read, unit="row", notes=tuple(notes))


def _is_typed(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(8).startswith(arrow.SIGNATURES)


def _keys(part: Path) -> dict[str, str | None]:
    pairs = (map(unquote, name.split("=", 1)) for name in part.parent.parts if "=" in name)
    return {key: None if value == "__HIVE_DEFAULT_PARTITION__" else value for key, value in pairs}


def _joined(samples: list[Cells]) -> Cells:
    alike = len({sample.type for sample in samples}) == 1
    return pa.concat_arrays(samples if alike else [*map(cells.as_text, samples)])


def _plain_files(folder: Path) -> list[Path]:
    """The files, unless they are in one of the `LAKES`."""
    files = files_in(folder)
    around = {
        parent
        for home in {file.parent for file in files}
        for parent in (home / "_").resolve().parents
    }
    for mark, kind in LAKES.items():
        if any(any(home.glob(mark)) for home in around):
            raise Refusal("lake_table", kind=kind)
    return files


def _logged_files(folder: Path) -> list[Path]:
    """A Delta table's live files; none unless its log is whole and deals in whole files."""
    live: dict[Path, bool] = {}
    for version, commit in enumerate(sorted(folder.glob("_delta_log/" + "[0-9]" * 20 + ".json"))):
        for action in map(json.loads, filter(bytes.strip, commit.read_bytes().splitlines())):
            settings = (action.get("metaData") or {}).get("configuration") or {}
            if (
                int(commit.stem) != version
                or settings.get("delta.columnMapping.mode", "none") != "none"
            ):
                return []
            if file := action.get("add") or action.get("remove"):
                name = Path(unquote(file["path"]))
                stated = {*(file.get("partitionValues") or ())} <= {*_keys(name)}
                if file.get("deletionVector") or not stated:
                    return []
                live[folder / name] = bool(action.get("add"))
    found = [file for file in files_in(folder) if live.get(file)]
    return found if len(found) == sum(live.values()) else []
