"""Reading a saved analysis. Nothing in the file is trusted until it has been checked."""

import json
import os
import zipfile
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from prgui.bundled import DEMO
from prgui.core import limits
from prgui.core.analysis import COLOURS, Analysis, Entry
from prgui.core.data.inputs import impossible_weights
from prgui.core.data.predictions import Groups, Predictions, Rows
from prgui.core.data.reading import Source
from prgui.core.errors import InputError, blaming, decoding
from prgui.core.progress import Progress, silent
from prgui.saved import schema

MANIFEST_BYTES = 64 * 10**6


def is_saved(path: str) -> bool:
    return path.lower().endswith(".prgui")


def read(path: str, progress: Progress = silent) -> Analysis:
    with blaming(path), decoding(), zipfile.ZipFile(path) as archive:
        size = sum(member.file_size for member in archive.infolist())
        if (
            2 * size > limits.memory()
            or archive.getinfo(schema.MANIFEST).file_size > MANIFEST_BYTES
        ):
            raise InputError(f"it unpacks to {size / 1e9:,.1f} GB, which is too big to open here.")
        manifest = _manifest(json.loads(archive.read(schema.MANIFEST)))
        analysis = _analysis(manifest, archive, Path(path).parent, progress)
        _check_entries(analysis)
    return analysis


def _manifest(document: Any) -> schema.Manifest:
    _require(document["format"] == schema.FORMAT, "it is of another format")
    if document["version"] > schema.VERSION:
        raise InputError(
            f"it was saved by a newer prgui, in format {document['version']}; this one reads up "
            f"to {schema.VERSION}. Upgrade prgui to open it."
        )
    manifest: schema.Manifest = schema.from_json(schema.Manifest, document)
    return manifest


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise ValueError(fault)


def _located(source: Source, folder: Path) -> Source:
    source = schema.with_paths(source, lambda path: os.path.normpath(folder / path))
    return replace(source, path=DEMO.path) if source.origin == "demo" else source


def _analysis(
    manifest: schema.Manifest, archive: zipfile.ZipFile, folder: Path, progress: Progress
) -> Analysis:
    @cache
    def array(name: str, kinds: str, length: int) -> NDArray[Any]:
        with archive.open(name) as stream:
            np.lib.format.read_magic(stream)
            shape, _, dtype = np.lib.format.read_array_header_1_0(stream)
            fits = shape == (length,) and length > 0 and dtype.kind in kinds
            _require(
                fits and (dtype.kind != "f" or dtype.itemsize == 8), f"{name} is of the wrong kind"
            )
            values = np.frombuffer(stream.read(), dtype)
        _require(len(values) == length, f"{name} is of the wrong length")
        _require(dtype.kind != "f" or not np.isnan(values).any(), f"{name} lacks a number")
        return (
            values != 0 if dtype.kind == "b" else values.astype(dtype.newbyteorder("="), copy=False)
        )

    def rows_of(saved: schema.SavedRows) -> Rows:
        length = saved.length
        weights = array(saved.weights, "f", length) if saved.weights else None
        if weights is not None:
            _require(
                weights.min() > 0 and not impossible_weights(weights).any(),
                "a weight is impossible",
            )
        _require(
            not saved.counted or (weights is not None and (weights % 1 == 0).all()),
            "a count is impossible",
        )
        groups = (
            Groups(array(saved.groups, "iu", length), saved.group_names) if saved.groups else None
        )
        if groups:
            _require(
                0 <= groups.codes.min() <= groups.codes.max() < len(groups.names),
                "a group has no name",
            )
        return Rows(
            array(saved.numbers, "i", length)
            if saved.numbers
            else range(saved.first, saved.first + length),
            weights,
            saved.counted,
            array(saved.ids, "iS", length) if saved.ids else None,
            groups,
        )

    sources = [_located(source, folder) for source in manifest.sources]
    rows, entries = [rows_of(saved) for saved in manifest.rows], []
    for done, saved in enumerate(manifest.entries):
        progress("Opening the analysis", done / len(manifest.entries))
        length = len(rows[saved.rows].numbers)
        predictions = Predictions(
            saved.name_in_file, array(saved.labels, "b", length), array(saved.scores, "f", length),
            rows[saved.rows], saved.score, saved.negative, sources[saved.source],
        )  # fmt: skip
        predictions.curve()
        entries.append(Entry(
            saved.id, saved.model, saved.name, predictions,
            saved.colour, saved.visible, saved.override, saved.tuned_on, saved.pin,
        ))  # fmt: skip
    return Analysis(
        tuple(entries),
        manifest.goal,
        manifest.assumptions,
        manifest.title,
        manifest.notes,
        manifest.chosen,
    )


def _check_entries(analysis: Analysis) -> None:
    entries = analysis.entries
    teachers = {entry.id for entry in entries if entry.tuned_on is None}
    _require(len({entry.id for entry in entries}) == len(entries), "two models share an id")
    _require(
        all(e.tuned_on is None or e.tuned_on in teachers for e in entries),
        "a threshold has no source",
    )
    _require(
        all(e.colour is None or 0 <= e.colour < COLOURS for e in entries), "a colour is unknown"
    )
    described = {(e.model, e.name, e.visible, len(e.predictions.labels)) for e in entries}
    _require(
        len(described) == len({e.model for e in entries}) == len({e.name for e in entries}),
        "its models do not agree",
    )
