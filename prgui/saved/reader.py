"""Reading a saved analysis. Nothing in the file is trusted until it has been checked."""

import json
import zipfile
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from prgui.core import limits
from prgui.core.analysis import COLOURS, Analysis, Model, ScoredClass
from prgui.core.curves.counts import Assumptions
from prgui.core.data.boxes import Boxes
from prgui.core.data.periods import STEPS, off_the_calendar
from prgui.core.data.predictions import Predictions
from prgui.core.data.roles import ROLES
from prgui.core.data.rows import RowColumn, Rows
from prgui.core.decisions.goal import Goal
from prgui.core.decisions.requirements import Requirement
from prgui.core.errors import Refusal, blaming, decoding
from prgui.core.messages import Message
from prgui.core.presentation import VOCABULARIES, TableChoices
from prgui.core.progress import Progress, silent
from prgui.saved import baselines, migration, sources, v2
from prgui.saved.values import MANIFEST, Threshold

Arrays = Callable[[str, str, int], NDArray[Any]]
"""Gives the array of that name, which must be of one of those numpy kinds and of that length."""

KINDS = {"ids": "iS", "numbers": "f", "names": "iu", "times": "i", "flags": "b"}
MANIFEST_BYTES = 64 * 10**6


def read(path: str, progress: Progress = silent) -> Analysis:
    with blaming(path), decoding(), zipfile.ZipFile(path) as archive:
        size = sum(member.file_size for member in archive.infolist())
        if 2 * size > limits.memory() or archive.getinfo(MANIFEST).file_size > MANIFEST_BYTES:
            raise Refusal("saved_too_big", gigabytes=size / 1e9)
        manifest = migration.latest(json.loads(archive.read(MANIFEST), parse_constant=_not_json))
        analysis = _analysis(manifest, cache(partial(_array, archive)), Path(path).parent, progress)
        _check(analysis)
    return analysis


def _not_json(word: str) -> NoReturn:
    raise Refusal("damaged_file", cause=Message("saved_not_a_number", word=word))


def _require(condition: object, fault: str, **args: str) -> None:
    if not condition:
        raise Refusal("damaged_file", cause=Message(fault, **args))


def _array(archive: zipfile.ZipFile, name: str, kinds: str, length: int) -> NDArray[Any]:
    with archive.open(name) as stream:
        np.lib.format.read_magic(stream)
        shape, _, dtype = np.lib.format.read_array_header_1_0(stream)
        fits = shape == (length,) and length > 0 and dtype.kind in kinds
        _require(fits and (dtype.kind != "f" or dtype.itemsize == 8), "saved_wrong_kind", name=name)
        values = np.frombuffer(stream.read(), dtype)
    _require(len(values) == length, "saved_wrong_length", name=name)
    _require(dtype.kind != "f" or not np.isnan(values).any(), "saved_lacks_number", name=name)
    return values != 0 if dtype.kind == "b" else values.astype(dtype.newbyteorder("="), copy=False)


def _rows(saved: v2.RowsV2, array: Arrays) -> Rows:
    length, first = saved.length, saved.first
    numbers = array(saved.numbers, "i", length) if saved.numbers else range(first, first + length)
    rows = Rows(numbers, tuple(_column(c, array, length) for c in saved.columns), saved.counted)
    if saved.boxes:
        boxes = (array(name, "f", 4 * length).reshape(length, 4) for name in saved.boxes)
        rows = replace(rows, boxes=Boxes(*boxes))
    weights = rows.weights
    _require(weights is None or weights.min() > 0, "saved_bad_weight")
    _require(
        not rows.counted or (weights is not None and (weights % 1 == 0).all()),
        "saved_bad_count",
    )
    return rows


def _column(saved: v2.ColumnV2, array: Arrays, length: int) -> RowColumn:
    role = ROLES[saved.role]
    values = array(saved.values, KINDS[role.kept_as], length)
    named = role.kept_as != "names" or 0 <= values.min() <= values.max() < len(saved.names)
    dated = role.kept_as != "times" or not off_the_calendar(values).any()
    _require(
        named and dated and not (role.check and role.check.fails(values).any()),
        "saved_bad_value",
        role=role.key,
    )
    return RowColumn(role.key, saved.title, values, saved.names if role.kept_as == "names" else ())


def _goal(saved: v2.GoalV2) -> Goal:
    return Goal(saved.rule, saved.parameters, saved.guarantee, saved.decision)


def _threshold(saved: Threshold) -> float | None:
    return None if saved is None else float(saved)


def _analysis(manifest: v2.ManifestV2, array: Arrays, folder: Path, progress: Progress) -> Analysis:
    files = [sources.unpacked(source, folder) for source in manifest.sources]
    rows = [_rows(saved, array) for saved in manifest.rows]

    def side(model: v2.ModelV2, own: v2.ClassV2, held: v2.ClassV2 | v2.TuningV2) -> Predictions:
        length = len(rows[held.rows].numbers)
        return Predictions(
            model.name_in_file, array(held.labels, "b", length), array(held.scores, "f", length),
            rows[held.rows], sources.unpacked_score(own.score), own.negative, files[model.source],
        )  # fmt: skip

    def stored(model: v2.ModelV2, own: v2.ClassV2) -> Predictions:
        progress(Message("opening_analysis"), manifest.models.index(model) / len(manifest.models))
        tuning = side(model, own, own.tuning) if own.tuning else None
        predictions = replace(side(model, own, own), tuning=tuning)
        predictions.curve()
        return predictions

    return assemble(manifest, stored, folder)


def assemble(
    manifest: v2.ManifestV2,
    predictions: Callable[[v2.ModelV2, v2.ClassV2], Predictions],
    folder: Path,
) -> Analysis:
    """All that the manifest sets, put on predictions from the file or from elsewhere."""

    def scored(model: v2.ModelV2, own: v2.ClassV2) -> ScoredClass:
        override, pin = _threshold(own.override), _threshold(own.pin)
        before = baselines.unpacked(own.before) if own.before else None
        return ScoredClass(
            own.id, predictions(model, own), own.colour, override, own.tuned_on, pin,
            before=before, kept=own.kept and before is not None,
            review=_threshold(own.review),
        )  # fmt: skip

    assumed = manifest.assumptions
    return Analysis(
        tuple(
            Model(
                saved.id,
                saved.name,
                tuple(scored(saved, own) for own in saved.classes),
                saved.visible,
            )
            for saved in manifest.models
        ),
        _goal(manifest.goal),
        Assumptions(assumed.prevalence, assumed.volume, assumed.per),
        manifest.title,
        manifest.notes,
        manifest.chosen,
        every=manifest.every,
        max_fpr=manifest.max_fpr,
        vocabulary=manifest.vocabulary,
        table=None if manifest.table is None else TableChoices.parse(manifest.table),
        class_goals=tuple((name, _goal(goal)) for name, goal in manifest.class_goals),
        requirements=tuple(map(Requirement.parse, manifest.requirements)),
        review=_goal(manifest.review) if manifest.review else None,
        like=baselines.unpacked_precedent(manifest.like, folder) if manifest.like else None,
    )


def _check(analysis: Analysis) -> None:
    models, entries = analysis.models, analysis.entries
    teachers = {None, *(entry.id for entry in entries if entry.tuned_on is None)}
    _require(len({entry.id for entry in entries}) == len(entries), "saved_classes_clash")
    _require(all(entry.tuned_on in teachers for entry in entries), "saved_untuned")
    _require(all((entry.colour or 0) < COLOURS for entry in entries), "saved_bad_colour")
    _require(analysis.every in (None, *STEPS), "saved_bad_step")
    _require(analysis.vocabulary in VOCABULARIES, "saved_bad_vocabulary")
    _require(analysis.max_fpr is None or 0 < analysis.max_fpr <= 1, "saved_bad_rate")
    for own in (entry.predictions for entry in entries if entry.predictions.source.detection):
        plain = own.rows.weights is None and not own.score.low
        _require(plain and own.rows.boxes and own.rows.column("cluster"), "saved_lacks_boxes")
    _require(all(model.classes for model in models), "saved_lacks_scores")
    distinct = len({m.id for m in models}) == len({m.name for m in models}) == len(models)
    _require(distinct, "saved_models_clash")
