"""How a file was asked to be read, how it was read, and what was left out.

Saved analyses hold these values field by field: a new field needs a default, and none may be
renamed.
"""

from dataclasses import dataclass
from pathlib import PurePath
from typing import Literal

Origin = Literal["file", "demo", "pasted", "arrays"]


@dataclass(frozen=True)
class Options:
    """What the user said about a file, as the command line spells it. The rest is guessed."""

    label: tuple[str, ...] = ()
    positive: str | None = None
    score: tuple[str, ...] = ()
    low_score: tuple[str, ...] = ()
    weight: str | None = None
    id: str | None = None
    group: str | None = None
    model: tuple[str, ...] = ()
    labels: str | None = None
    counts: tuple[str, ...] = ()
    sheet: str | None = None
    ignore: tuple[str, ...] = ()
    drop_missing: bool = False


@dataclass(frozen=True)
class Form:
    """How a file's bytes become a table. What is None is found out, or does not apply.

    `header_row` counts from 1 as the file does, and is 0 if there is no header.
    """

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header_row: int | None = None


@dataclass(frozen=True)
class Score:
    """One column of scores, and the class that it is judged against.

    `model` is the name that the columns of one model share, and `class_name` tells them apart.
    The score is the column itself, unless it is a predicted class (`hard`), the confidence in the
    class that column `predicted` names, or a logit from which column `minus` is taken.
    `predicted_as` is how a column of predicted classes spells the positive one.
    """

    column: str
    label: str
    positive: str
    model: str
    low: bool = False
    class_name: str | None = None
    hard: bool = False
    predicted: str | None = None
    predicted_as: str | None = None
    minus: str | None = None


@dataclass(frozen=True)
class Reading:
    """Which column is what. `labels_id` is the id column of a separate file of labels."""

    scores: tuple[Score, ...]
    id: str | None = None
    labels_id: str | None = None
    weight: str | None = None
    group: str | None = None
    model: tuple[str, ...] = ()
    counts: tuple[str, ...] = ()
    sheet: str | None = None

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(score.label for score in self.scores if not self.counts))


@dataclass(frozen=True)
class Omission:
    """Rows that were left out for one reason. `positives` counts those known to be positive."""

    reason: str
    rows: int
    positives: int


@dataclass(frozen=True)
class Remark:
    """Something about the reading that deserves a warning, and the option that changes it."""

    code: str
    message: str
    option: str = ""


@dataclass(frozen=True)
class Source:
    """A file as it was read. Arrays have no `path`, and that of a pasted table does not last.

    `models` names those that it gave; `notes` say how its text was understood.
    """

    name: str
    reading: Reading
    rows: int
    models: tuple[str, ...] = ()
    origin: Origin = "arrays"
    path: str | None = None
    digest: str | None = None
    labels_digest: str | None = None
    options: Options = Options()
    unit: str = "row"
    omissions: tuple[Omission, ...] = ()
    notes: tuple[str, ...] = ()
    remarks: tuple[Remark, ...] = ()

    @property
    def stem(self) -> str:
        return (
            PurePath(self.name.removesuffix(".gz")).stem if self.origin != "arrays" else self.name
        )
