"""Dealing a file's rows out to its models, and accounting for those that are left out."""

from dataclasses import dataclass, field, replace

import numpy as np

from prgui.core.arrays import Bools, Floats, Ints
from prgui.core.data.predictions import Predictions, Rows
from prgui.core.data.reading import Omission, Reading, Score, Source
from prgui.core.errors import Doubt, InputError, quoted
from prgui.loading.frame import Frame, Match
from prgui.loading.meaning import DROP, Truth, model_rows, score_values, weights_of


@dataclass
class Assembly:
    """All the rows of one file, and the tally of those that are left out."""

    frame: Frame
    rows: Rows
    truths: dict[Score, Truth]
    scores: dict[Score, Floats]
    models: dict[str, Ints]
    omissions: list[Omission] = field(default_factory=list)
    gone: Bools | None = None

    def leave_out(self, rows: Bools, reason: str | None) -> None:
        """With no `reason`, these stand for no real row: the empty cells of a counts table."""
        rows = rows if self.gone is None else rows & ~self.gone
        if not rows.any():
            return
        self.gone = rows if self.gone is None else rows | self.gone
        truth = next(iter(self.truths.values()))
        sizes = self.rows.weights if self.rows.counted and self.rows.weights is not None else rows
        if reason:
            count, positives = (int(sizes[part].sum()) for part in (rows, rows & truth.positive))
            self.omissions.append(Omission(reason, count, positives))

    def leave_out_unmatched(self, match: Match, labels: Frame, truth: Truth) -> None:
        self.leave_out(match.unlabelled, f"with an id that is not in {labels.name}")
        if match.unscored.any():
            positives = int((match.unscored & truth.positive).sum())
            reason = f"with an id that is only in {labels.name}"
            self.omissions.append(Omission(reason, int(match.unscored.sum()), positives))

    def leave_out_missing(self, allowed: bool) -> None:
        """A row that one model lacks goes for all of them, so that they stay paired."""
        if not allowed:
            self._refuse_missing()
            return
        lacking = np.zeros(len(self.rows.numbers), bool)
        for truth in self.truths.values():
            lacking |= truth.missing
        for values in self.scores.values():
            lacking |= self._missing(values)
        self.leave_out(lacking, "without a label or a score")
        if len(self.models) > 1 and lacking.any():
            parts = list(self.models.values())
            if self.rows.ids is not None:
                lacking = np.isin(self.rows.ids, self.rows.ids[lacking])
            elif len({len(part) for part in parts}) == 1 and not self.rows.counted:
                lacking[np.stack(parts)[:, lacking[np.stack(parts)].any(axis=0)]] = True
            self.leave_out(lacking, "that another model lacks")

    def _missing(self, scores: Floats) -> Bools:
        return np.isnan(scores) if self.gone is None else np.isnan(scores) & ~self.gone

    def _refuse_missing(self) -> None:
        for score, values in self.scores.items():
            # The minimum is NaN if any value is, and is quicker to find than a mask.
            if np.isnan(values.min()) and (missing := self._missing(values)).any():
                by_line = np.logical_or.reduce(missing.reshape(-1, len(self.frame)))
                fault = self.frame.fault(by_line, score.column, "the score is missing.")
                raise Doubt(fault, DROP, "missing")

    def predictions(self, source: Source) -> list[Predictions]:
        everything = np.arange(len(self.rows.numbers)) if self.gone is not None else None
        parts: dict[str, Ints | None] = {**self.models} or {"": everything}
        if self.gone is not None:
            parts = {
                name: part[~self.gone[part]] for name, part in parts.items() if part is not None
            }
        for name, part in parts.items():
            if part is not None and not len(part):
                whose = f" of model {quoted(name)}" if name else ""
                raise InputError(f"no row{whose} has a label, a score and a weight above 0.")
        several = len({score.model for score in self.scores}) > 1
        titles = {
            (name, score): " / ".join(filter(None, [name, score.model if several else ""]))
            or source.stem
            for name in parts
            for score in self.scores
        }
        source = replace(
            source,
            rows=sum(map(self._count, parts.values())),
            models=tuple(dict.fromkeys(titles.values())),
            omissions=tuple(self.omissions),
        )
        made = []
        for name, part in parts.items():
            index = slice(None) if part is None else part
            rows = self.rows if part is None else self.rows.subset(part)
            labels = {id(truth): truth.positive[index] for truth in self.truths.values()}
            for score, truth in self.truths.items():
                title = titles[name, score]
                values = self.scores[score][index]
                made.append(
                    Predictions(
                        title, labels[id(truth)], values, rows, score, truth.negative, source
                    )
                )
        return made

    def _count(self, part: Ints | None) -> int:
        if self.rows.counted and self.rows.weights is not None:
            return int(self.rows.weights[slice(None) if part is None else part].sum())
        return len(self.rows.numbers if part is None else part)

    @classmethod
    def of(
        cls, frame: Frame, rows: Rows, truths: dict[Score, Truth], models: dict[str, Ints]
    ) -> "Assembly":
        return cls(
            frame, rows, truths, {score: score_values(frame, score) for score in truths}, models
        )

    @classmethod
    def of_counts(cls, frame: Frame, reading: Reading, rows: Rows) -> "Assembly":
        """Each line of a counts table becomes two rows: its positives, and its negatives."""
        length = len(frame)
        twice = np.tile(np.arange(length), 2)
        counts = np.concatenate([weights_of(frame, name, whole=True) for name in reading.counts])
        truth = Truth(np.arange(2 * length) < length, np.zeros(2 * length, bool), "negative")
        assembly = cls(
            frame,
            replace(rows.subset(twice), weights=counts, counted=True, ids=None),
            dict.fromkeys(reading.scores, truth),
            {score: score_values(frame, score)[twice] for score in reading.scores},
            {
                name: np.append(part, part + length)
                for name, part in model_rows(frame, reading).items()
            },
        )
        assembly.leave_out(counts == 0, None)
        return assembly
