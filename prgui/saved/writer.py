"""Writing a saved analysis."""

import json
import os
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from prgui import __version__
from prgui.core.analysis import Analysis
from prgui.core.data.predictions import Rows
from prgui.core.data.reading import Source
from prgui.core.progress import Progress, silent
from prgui.saved import schema

ITEMS_AT_A_TIME = 1 << 20


def write(analysis: Analysis, file: BinaryIO, folder: Path, progress: Progress = silent) -> None:
    """`folder` is where the file will lie: the paths of the sources are kept relative to it."""
    arrays: dict[int, tuple[str, NDArray[Any]]] = {}

    def member(array: NDArray[Any]) -> str:
        """Arrays that models share are stored once."""
        return arrays.setdefault(id(array), (f"arrays/{len(arrays)}.npy", array))[0]

    def saved_rows(rows: Rows) -> schema.SavedRows:
        numbers = rows.numbers
        return schema.SavedRows(
            len(numbers),
            int(numbers[0]),
            None if isinstance(numbers, range) else member(numbers),
            None if rows.weights is None else member(rows.weights),
            rows.counted,
            None if rows.ids is None else member(rows.ids),
            member(rows.groups.codes) if rows.groups else None,
            rows.groups.names if rows.groups else (),
        )

    sources = list(dict.fromkeys(entry.predictions.source for entry in analysis.entries))
    rows = list(dict.fromkeys(entry.predictions.rows for entry in analysis.entries))
    entries = tuple(
        schema.SavedEntry(
            e.id, e.model, e.name, e.colour, e.visible, e.override, e.tuned_on, e.pin,
            p.name, p.score, p.negative, sources.index(p.source), rows.index(p.rows),
            member(p.labels), member(p.scores),
        )
        for e in analysis.entries
        for p in [e.predictions]
    )  # fmt: skip
    manifest = schema.Manifest(
        schema.FORMAT, schema.VERSION, f"prgui {__version__}", analysis.title, analysis.notes,
        analysis.goal, analysis.assumptions, analysis.chosen,
        tuple(_portable(source, folder) for source in sources),
        tuple(map(saved_rows, rows)), entries,
    )  # fmt: skip
    with zipfile.ZipFile(file, "w") as archive:
        text = json.dumps(schema.to_json(manifest), indent=1, allow_nan=False)
        archive.writestr(zipfile.ZipInfo(schema.MANIFEST), text, zipfile.ZIP_DEFLATED)
        for done, (name, array) in enumerate(arrays.values()):
            info = zipfile.ZipInfo(name)
            # Scores hardly shrink, and would take most of the time.
            big_floats = array.dtype.kind == "f" and len(array) > ITEMS_AT_A_TIME
            info.compress_type = zipfile.ZIP_STORED if big_floats else zipfile.ZIP_DEFLATED
            with archive.open(info, "w", force_zip64=True) as stream:
                header = np.lib.format.header_data_from_array_1_0(array)
                np.lib.format.write_array_header_1_0(stream, header)
                for start in range(0, len(array), ITEMS_AT_A_TIME):
                    progress("Saving", (done + start / len(array)) / len(arrays))
                    stream.write(array[start : start + ITEMS_AT_A_TIME].tobytes())


def _portable(source: Source, folder: Path) -> Source:
    """A mailed file should not tell more of the sender's folders than it must."""

    def relative(path: str) -> str:
        try:
            return Path(os.path.relpath(path, folder)).as_posix()
        except ValueError:  # On another drive.
            return Path(path).absolute().as_posix()

    return schema.with_paths(
        source if source.origin == "file" else replace(source, path=None), relative
    )
