"""From the manifest of any version to that of the latest."""

import re
from typing import Any

from msgspec import convert, structs

from prgui.core.errors import Refusal
from prgui.saved import v1, v2
from prgui.saved.values import VersionKeys

# Version 1 saved English sentences. A group that ends in "s" is a list of quoted names.
_SENTENCES = {
    "left_out_unlabelled": r"with an id that is not in (?P<file>.*)",
    "left_out_unscored": r"with an id that is only in (?P<file>.*)",
    "left_out_weightless": r"of weight 0",
    "left_out_incomplete": r"without a label or a score",
    "left_out_by_another_model": r"that another model lacks",
    "note_encoding": r"(?P<encoding>\S+) text",
    "note_no_header": r"no header",
    "note_first_line": r"data from line (?P<line>\d+)",
    "note_decimal_commas": r"decimal commas",
    "note_separator": r"parted by (?P<separator>semicolons|spaces|bars)",
    "note_passed_over": r'passed over (?P<names>".*"), of another \w+',
    "weight_not_used": r'Column "(?P<column>.*)" is not used\.',
    "not_taken_for_models": r'Not taken for models: (?P<columns>".*")\.',
    "label_guessed": r'Of several columns of yes and no, "(?P<column>.*)" goes best .*',
    "score_rebuilt": r'"(?P<column>.*)" is the confidence in the class that '
    r'"(?P<predicted>.*)" names, .*',
    "one_vs_rest": r'"(?P<positive>.*)" is judged against all the other classes: '
    r'(?P<classes>".*")\.',
}
_CURES = {"weight_not_used": ("weight", "column"), "score_rebuilt": ("ignore", "predicted")}


def latest(document: Any) -> v2.ManifestV2:
    """Raises msgspec's `ValidationError` unless the document is a manifest of its version."""
    version = convert(document, VersionKeys).version
    if version > v2.VERSION:
        raise Refusal("saved_by_newer", version=version, newest=v2.VERSION)
    if version == 1:
        return _from_1(convert(document, v1.ManifestV1))
    return convert(document, v2.ManifestV2)


def _from_1(old: v1.ManifestV1) -> v2.ManifestV2:
    models: dict[int, list[v1.EntryV1]] = {}
    for entry in old.entries:
        models.setdefault(entry.model, []).append(entry)
    readings = {entry.rows: old.sources[entry.source].reading for entry in old.entries}
    return v2.ManifestV2(
        old.format, v2.VERSION, old.written_by, old.title, old.notes,
        convert(old.goal, v2.GoalV2, from_attributes=True),
        convert(old.assumptions, v2.AssumptionsV2, from_attributes=True),
        old.chosen,
        tuple(map(_source, old.sources)),
        tuple(_rows(rows, readings[place]) for place, rows in enumerate(old.rows)),
        tuple(map(_model, models.values())),
    )  # fmt: skip


def _model(entries: list[v1.EntryV1]) -> v2.ModelV2:
    classes = tuple(
        v2.ClassV2(
            e.id, e.colour, e.override, e.tuned_on, e.pin, _score(e.score), e.negative, e.rows,
            e.labels, e.scores,
        )
        for e in entries
    )  # fmt: skip
    first = entries[0]
    return v2.ModelV2(
        first.model, first.name, first.visible, first.name_in_file, first.source, classes
    )


def _rows(old: v1.RowsV1, reading: v1.ReadingV1) -> v2.RowsV2:
    held = (
        ("id", reading.id, old.ids, ()),
        ("weight", reading.weight, old.weights, ()),
        ("group", reading.group, old.groups, old.group_names),
    )
    columns = (
        v2.ColumnV2(role, title or "", array, names) for role, title, array, names in held if array
    )
    return v2.RowsV2(old.length, old.first, old.numbers, old.counted, tuple(columns))


def _score(old: v1.ScoreV1) -> v2.ScoreV2:
    other = old.minus or old.predicted
    return v2.ScoreV2(
        old.column, old.label, old.positive, old.model, old.low, old.class_name,
        "hard" if old.hard else "difference" if old.minus else "confidence" if other else "plain",
        other, old.predicted_as,
    )  # fmt: skip


def _source(old: v1.SourceV1) -> v2.SourceV2:
    was, asked = old.reading, old.options
    roles = {"id": was.id, "weight": was.weight, "group": was.group}
    partner = (was.labels_id,) if was.labels_id else ()
    reading = v2.ReadingV2(
        scores=tuple(map(_score, was.scores)),
        roles=tuple((role, column) for role, column in roles.items() if column),
        model=was.model,
        counts=was.counts,
        drop_missing=asked.drop_missing,
        against_the_rest=asked.positive is not None,
        form=v2.FormV2(was.sheet),
        label_file=v2.LabelFileV2(asked.labels, v2.FormV2(), partner) if asked.labels else None,
    )
    options = {
        key: ("",) if value is True else value if isinstance(value, tuple) else (value,)
        for key, value in structs.asdict(asked).items()
        if value not in (None, False, ())
    }
    omissions = (v2.OmissionV2(_message(o.reason), o.rows, o.positives) for o in old.omissions)
    remarks = [v2.RemarkV2(remark.code, _message(remark.message)) for remark in old.remarks]
    return v2.SourceV2(
        old.name, reading, old.rows, old.models, old.origin, old.path, old.digest,
        old.labels_digest, options, old.unit,
        omissions=tuple(omissions),
        notes=tuple(map(_message, old.notes)),
        doubts=tuple(remark for remark in remarks if remark.code != "one_vs_rest"),
        remarks=tuple(remark for remark in remarks if remark.code == "one_vs_rest"),
    )  # fmt: skip


def _message(sentence: str) -> v2.MessageV2:
    """A sentence that is not known stays as it was saved."""
    for code, pattern in _SENTENCES.items():
        if found := re.fullmatch(pattern, sentence):
            args: dict[str, Any] = {
                key: tuple(text[1:-1].split('", "')) if key.endswith("s") else text
                for key, text in found.groupdict().items()
            }
            if code == "note_separator":
                args["separator"] = v2.MessageV2(found["separator"], {})
            cures = [(option, (found[key],)) for option, key in filter(None, [_CURES.get(code)])]
            return v2.MessageV2(code, args, tuple(cures))
    return v2.MessageV2("as_saved", {"text": sentence})
