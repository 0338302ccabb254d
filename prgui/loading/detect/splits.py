"""A column that parts the rows into those for training, validation and test."""

import re
from collections.abc import Iterable, Iterator, Sequence

from prgui.core.data.conditions import Condition
from prgui.core.data.source import Remark
from prgui.core.messages import Cure, Message
from prgui.loading.detect.column import Column

_PARTS = {
    "train": "train|training|trn|训练",
    "validation": "val|valid|validate|validation|dev|tune|tuning|calib|calibration|验证",
    "test": "test|testing|tst|hold[ _-]?out|held[ _-]?out|测试",
}


def offers(columns: Iterable[Column]) -> Iterator[Remark]:
    """For the first such column, a remark whose cures together keep its parts apart."""
    for column in columns:
        if column.is_numeric or not _parts(column.classes()):
            continue
        # Such files are often sorted by part, so the sample may lack some.
        parts = _parts(column.classes_in_file())
        if len(parts) > 1:
            yield Remark("split_column", _offer(column.name, parts))
            return


def names_parts(values: Sequence[str]) -> bool:
    """Whether each of the values is a word for training, validation or test."""
    return bool(_parts(values))


def _parts(values: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """The values by the part that they name; nothing unless each names one."""
    found = {
        part: tuple(v for v in values if re.fullmatch(f"(?i)({names})([ _-]?(set|data)|集)?", v))
        for part, names in _PARTS.items()
    }
    every = sum(map(len, found.values())) == len(values)
    return {part: named for part, named in found.items() if named and every}


def _offer(column: str, parts: dict[str, tuple[str, ...]]) -> Message:
    train, validation, test = (parts.get(part, ()) for part in _PARTS)
    keep = Cure("where", str(Condition(column, "=", validation + test)))
    tune = Cure("tune_where", str(Condition(column, "=", validation)))
    if not (validation and test):
        return Message("holds_training_rows", keep, column=column, train=train)
    if not train:
        return Message("holds_two_parts", tune, column=column, tune=validation, judge=test)
    return Message(
        "holds_three_parts", tune, keep, column=column, train=train, tune=validation, judge=test
    )
