"""A file as it was read: what was asked, what was done, and what was left out."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import PurePath
from types import MappingProxyType
from typing import Literal

from prgui.core.data.boxes import Detection
from prgui.core.data.options import Options
from prgui.core.data.reading import Reading
from prgui.core.data.spelling import Spelling
from prgui.core.frozen import frozen
from prgui.core.memo import memo
from prgui.core.messages import Message

Origin = Literal["file", "demo", "pasted", "arrays", "table"]
Unit = Literal["line", "row", "record", "index"]
"""What the numbers of a source's rows count."""

Held = Mapping[str, object]
"""The tables that a program hands over, each under the name that stands for its path."""
NONE_HELD: Held = MappingProxyType({})

OFFER = "offer"
"""The code of a remark that is no warning: only the window shows it."""

MOST_SPELT = 40
"""Beyond so many score columns a command is of no use. Their names find them again."""


@frozen()
class Omission:
    """Rows that were left out for one reason. `positives` counts those known to be positive."""

    reason: Message
    rows: int
    positives: int


@frozen()
class Remark:
    """Something about the reading that deserves a warning. Its `code` is public."""

    code: str
    message: Message


@frozen()
class Source:
    """Arrays and a program's tables have no `path`, and that of a pasted table does not last.

    `models` names those that it gave, and `notes` say how its text was understood. `doubts` are
    remarks on the guess, which hold as long as the reading does; `remarks` are on the rows.
    The `tuning_rows` are among its `rows`. It has a `detection` if it is a detector's boxes.
    """

    name: str
    reading: Reading
    rows: int = 0
    models: tuple[str, ...] = ()
    origin: Origin = "arrays"
    path: str | None = None
    digest: str | None = None
    labels_digest: str | None = None
    options: Options = Options()
    unit: Unit = "row"
    omissions: tuple[Omission, ...] = ()
    notes: tuple[Message, ...] = ()
    doubts: tuple[Remark, ...] = ()
    remarks: tuple[Remark, ...] = ()
    spellings: tuple[Spelling, ...] = ()
    tuning_rows: int = 0
    detection: Detection | None = None

    @memo
    def __hash__(self) -> int:
        return hash((self.name, self.path, self.digest, self.reading))

    @property
    def stem(self) -> str:
        packed = re.sub(r"\.(gz|bz2|xz|zst|zip)$", "", self.name)
        return self.name if self.origin == "arrays" else PurePath(packed).stem

    @property
    def paths(self) -> tuple[str, ...]:
        """Its own file, and any file of labels."""
        labels = self.reading.label_file
        return tuple(filter(None, [self.path, labels.path if labels else None]))

    def messages(self) -> list[Message]:
        """All that it has to say."""
        remarks = (remark.message for remark in (*self.doubts, *self.remarks))
        return [*self.notes, *remarks, *(omission.reason for omission in self.omissions)]

    def moved(self, change: Callable[[str], str]) -> "Source":
        """This source with the paths of its files changed."""
        labels = self.reading.label_file
        labels = labels and replace(labels, path=change(labels.path))
        return replace(
            self,
            path=self.path and change(self.path),
            reading=replace(self.reading, label_file=labels),
            options=replace(self.options, labels=labels.path if labels else None),
        )

    def spelt_out(self, most: int | None = MOST_SPELT) -> Options:
        """The options that give this reading whatever the numbers are."""
        reading, options = self.reading, self.options
        if self.detection:
            return options
        high, low = (self._score_columns(low) for low in (False, True))
        labels = reading.labels
        if most and len(high) + len(low) > most:
            labels, high, low = options.label, options.score, options.low_score
        # Naming an id makes a repeated one a fault, which only a join does otherwise.
        joined = reading.label_file and reading.label_file.id
        roles = tuple(pair for pair in reading.roles if pair[0] != "id" or joined or options["id"])
        return replace(
            options,
            label=options.label or labels,
            score=high,
            low_score=low,
            model=reading.model,
            roles=roles,
            sheet=reading.form.sheet,
        ).having("bands", options["bands"])

    def _score_columns(self, low: bool) -> tuple[str, ...]:
        scores = [score for score in self.reading.scores if score.low == low]
        logits = (name for columns in self.reading.logits for name in columns if not low)
        taken = (s.other for s in scores if s.derivation == "difference" and s.other)
        return tuple(dict.fromkeys([*logits, *(score.column for score in scores), *taken]))
