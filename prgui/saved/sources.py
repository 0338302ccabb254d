"""A `Source` to and from its saved form.

A reading is converted field by field, by name. So renaming a field in the core stops the saving
of any file, and fails the tests, until the old name is mapped here.
"""

import os
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from msgspec import convert, to_builtins

from prgui.bundled import DEMO
from prgui.core.data.boxes import Detection
from prgui.core.data.options import Options
from prgui.core.data.reading import Reading, Score
from prgui.core.data.source import Omission, Remark, Source
from prgui.core.data.spelling import Spelling
from prgui.core.messages import Cure, Message
from prgui.saved import v2

Kind = TypeVar("Kind")


def relative(path: str, folder: Path) -> str:
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # On another drive.
        return Path(path).absolute().as_posix()


def packed(source: Source, folder: Path) -> v2.SourceV2:
    """Its paths are kept relative to `folder`: a mailed file should tell no more than it must."""

    def remarks(some: tuple[Remark, ...]) -> tuple[v2.RemarkV2, ...]:
        return tuple(v2.RemarkV2(remark.code, _packed(remark.message)) for remark in some)

    own = (source if source.origin == "file" else replace(source, path=None)).moved(
        lambda path: relative(path, folder)
    )
    omissions = (v2.OmissionV2(_packed(o.reason), o.rows, o.positives) for o in own.omissions)
    return v2.SourceV2(
        own.name, _converted(own.reading, v2.ReadingV2), own.rows, own.models, own.origin,
        own.path, own.digest, own.labels_digest,
        options={given.option: own.options[given.option] for given in own.options.given()},
        unit=own.unit,
        omissions=tuple(omissions),
        notes=tuple(map(_packed, own.notes)),
        doubts=remarks(own.doubts),
        remarks=remarks(own.remarks),
        spellings=tuple(_converted(each, v2.SpellingV2) for each in own.spellings),
        tuning_rows=own.tuning_rows,
        detection=_converted(own.detection, v2.DetectionV2) if own.detection else None,
    )  # fmt: skip


def unpacked(saved: v2.SourceV2, folder: Path) -> Source:
    def remarks(some: tuple[v2.RemarkV2, ...]) -> tuple[Remark, ...]:
        return tuple(Remark(remark.code, _unpacked(remark.message)) for remark in some)

    omissions = (Omission(_unpacked(o.reason), o.rows, o.positives) for o in saved.omissions)
    source = Source(
        saved.name, _converted(saved.reading, Reading), saved.rows, saved.models, saved.origin,
        saved.path, saved.digest, saved.labels_digest, Options.of(**saved.options), saved.unit,
        omissions=tuple(omissions),
        notes=tuple(map(_unpacked, saved.notes)),
        doubts=remarks(saved.doubts),
        remarks=remarks(saved.remarks),
        spellings=tuple(_converted(each, Spelling) for each in saved.spellings),
        tuning_rows=saved.tuning_rows,
        detection=_converted(saved.detection, Detection) if saved.detection else None,
    ).moved(lambda path: os.path.normpath(folder / path))  # fmt: skip
    return replace(source, path=DEMO.path) if source.origin == "demo" else source


def packed_score(score: Score) -> v2.ScoreV2:
    return _converted(score, v2.ScoreV2)


def unpacked_score(saved: v2.ScoreV2) -> Score:
    return _converted(saved, Score)


def _converted(value: object, kind: type[Kind]) -> Kind:
    fields = to_builtins(value)
    result = convert(fields, kind)
    if to_builtins(result) != fields:
        raise TypeError(f"{type(value).__name__} and {kind.__name__} have different fields")
    return result


def _packed(message: Message) -> v2.MessageV2:
    args = {key: _packed(v) if isinstance(v, Message) else v for key, v in message.args}
    return v2.MessageV2(message.code, args, tuple((c.option, c.values) for c in message.cures))


def _unpacked(saved: v2.MessageV2) -> Message:
    args = {
        key: _unpacked(v) if isinstance(v, v2.MessageV2) else v for key, v in saved.args.items()
    }
    return Message(saved.code, *(Cure(option, *values) for option, values in saved.cures), **args)
