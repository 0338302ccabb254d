"""Writing a saved analysis."""

import json
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import numpy as np
from msgspec import to_builtins
from numpy.typing import NDArray

from prgui.core.analysis import Analysis, Model, ScoredClass
from prgui.core.data.predictions import Predictions
from prgui.core.data.rows import Rows
from prgui.core.decisions.goal import Goal
from prgui.core.messages import Message
from prgui.core.progress import Progress, silent
from prgui.saved import baselines, sources, v2
from prgui.saved.values import FORMAT, MANIFEST, packed_threshold
from prgui.version import __version__

Item = TypeVar("Item")
Member = Callable[[NDArray[Any]], str]
"""Gives an array its name in the zip."""

ITEMS_AT_A_TIME = 1 << 20


def write(analysis: Analysis, file: BinaryIO, folder: Path, progress: Progress = silent) -> None:
    """`folder` is where the file will lie: the paths of the sources are kept relative to it."""
    arrays: dict[int, tuple[str, NDArray[Any]]] = {}

    def member(array: NDArray[Any]) -> str:
        """Arrays that models share are stored once."""
        return arrays.setdefault(id(array), (f"arrays/{len(arrays)}.npy", array))[0]

    with zipfile.ZipFile(file, "w") as archive:
        text = json.dumps(
            to_builtins(manifest_of(analysis, folder, member)), indent=1, allow_nan=False
        )
        archive.writestr(zipfile.ZipInfo(MANIFEST), text, zipfile.ZIP_DEFLATED)
        for done, (name, array) in enumerate(arrays.values()):
            info = zipfile.ZipInfo(name)
            # Scores hardly shrink, and would take most of the time.
            big_floats = array.dtype.kind == "f" and len(array) > ITEMS_AT_A_TIME
            info.compress_type = zipfile.ZIP_STORED if big_floats else zipfile.ZIP_DEFLATED
            with archive.open(info, "w", force_zip64=True) as stream:
                header = np.lib.format.header_data_from_array_1_0(array)
                np.lib.format.write_array_header_1_0(stream, header)
                for start in range(0, len(array), ITEMS_AT_A_TIME):
                    progress(Message("saving"), (done + start / len(array)) / len(arrays))
                    stream.write(array[start : start + ITEMS_AT_A_TIME].tobytes())


def manifest_of(analysis: Analysis, folder: Path, member: Member) -> v2.ManifestV2:
    files = _places(entry.predictions.source for entry in analysis.entries)
    sides = (side for e in analysis.entries for side in (e.predictions, e.predictions.tuning))
    rows = _places(side.rows for side in sides if side)

    def saved_tuning(held: Predictions) -> v2.TuningV2:
        return v2.TuningV2(rows[held.rows], member(held.labels), member(held.scores))

    def saved_class(own: ScoredClass) -> v2.ClassV2:
        held = own.predictions
        return v2.ClassV2(
            own.id, own.colour, packed_threshold(own.override), own.tuned_on,
            packed_threshold(own.pin),
            sources.packed_score(held.score), held.negative, rows[held.rows],
            member(held.labels), member(held.scores),
            saved_tuning(held.tuning) if held.tuning else None,
            review=packed_threshold(own.review),
            before=baselines.packed(own.before) if own.before else None, kept=own.kept,
        )  # fmt: skip

    def saved_model(model: Model) -> v2.ModelV2:
        first, classes = model.classes[0].predictions, tuple(map(saved_class, model.classes))
        return v2.ModelV2(
            model.id, model.name, model.visible, first.name, files[first.source], classes
        )

    assumed = analysis.assumptions
    return v2.ManifestV2(
        FORMAT, v2.VERSION, f"prgui {__version__}", analysis.title, analysis.notes,
        _goal(analysis.goal),
        v2.AssumptionsV2(assumed.prevalence, assumed.volume, assumed.per),
        analysis.chosen,
        models=tuple(map(saved_model, analysis.models)),
        sources=tuple(sources.packed(source, folder) for source in files),
        rows=tuple(_rows(some, member) for some in rows),
        every=analysis.every,
        max_fpr=analysis.max_fpr,
        vocabulary=analysis.vocabulary,
        table=str(analysis.table) if analysis.table else None,
        class_goals=tuple((name, _goal(goal)) for name, goal in analysis.class_goals),
        requirements=tuple(requirement.text for requirement in analysis.requirements),
        review=_goal(analysis.review) if analysis.review else None,
        like=baselines.packed_precedent(analysis.like, folder) if analysis.like else None,
    )  # fmt: skip


def _places(items: Iterable[Item]) -> dict[Item, int]:
    return {item: place for place, item in enumerate(dict.fromkeys(items))}


def _rows(rows: Rows, member: Member) -> v2.RowsV2:
    columns = tuple(v2.ColumnV2(c.role, c.title, member(c.values), c.names) for c in rows.columns)
    numbers = None if isinstance(rows.numbers, range) else member(rows.numbers)
    own = rows.boxes
    boxes = (member(own.detected.ravel()), member(own.actual.ravel())) if own else None
    return v2.RowsV2(len(rows.numbers), int(rows.numbers[0]), numbers, rows.counted, columns, boxes)


def _goal(goal: Goal) -> v2.GoalV2:
    return v2.GoalV2(goal.rule, goal.parameters, goal.guarantee, goal.decision)
