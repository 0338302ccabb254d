"""Weighing each column's claim to be the label, by its name, its place and what it holds.

The winner must be `LEAD` points ahead. Names can give that; of the other signs, several must agree.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from prgui.core.data import classes, words
from prgui.core.data.words import Hint
from prgui.core.memo import memo
from prgui.loading import evidence
from prgui.loading.evidence import relates
from prgui.loading.families import SCORE_LIKE, by_name, split_name
from prgui.loading.profile import Column

TRUTH, ROLE, NAMED, OUTCOME = 12, 8, 5, 1.5
"""The points for a name such as `y_true`, `label`, `churn_label` and `churned`."""
LEAD = 2.5
MOST_WITNESSES = 12


@dataclass(frozen=True, eq=False)
class Claim:
    """`outputs` are the columns that look like a model's scores or predictions."""

    column: Column
    outputs: Sequence[Column]
    beside: bool

    @memo
    def by_name(self) -> float:
        column = self.column
        if column.suggests(Hint.TRUTH):
            return TRUTH
        if column.suggests(Hint.LABEL):
            return ROLE if words.names_a_role(column.name) else NAMED
        return OUTCOME if column.suggests(Hint.OUTCOME) or _holds_outcomes(column) else 0

    @memo
    def points(self) -> float:
        column, found = self.column, self.column.classes() or []
        signs = (
            (3, self.named_by_outputs()),
            (3, self.classes_recur()),
            (0.5, column.suggests(Hint.FLAG)),
            (-1, column.suggests(Hint.FEATURE | Hint.ID | Hint.SCORE)),
            (-3, words.holds_only(column.name, Hint.FEATURE) and not self.by_name()),
            (-1, not column.is_yes_or_no),
            (-6, len(found) > 2 and not (self.classes_recur() or _is_mostly_yes_or_no(column))),
            (-3, len(found) == 1 and column.table.whole),
            (1.5, self.beside),
            (-4, self.is_parted() and self.by_name() < TRUTH),
            (1.5, not self.is_parted() and self.is_ranked()),
            (2, not self.is_parted() and self._any_output(evidence.forecasts)),
        )
        return self.by_name() + sum(points * seen for points, seen in signs)

    def at_a_glance(self) -> float:
        """The points that need no arithmetic on the rows, to shortlist among very many columns."""
        return self.by_name() + self.named_by_outputs() + self.beside

    def is_serious(self) -> bool:
        return self.points() > -LEAD or self.by_name() >= NAMED or self.is_parted()

    def named_by_outputs(self) -> float:
        """How much of its name recurs in an output's, as `is_fraud` does in `fraud_score`."""
        return max((words.shared(self.column.name, o.name) for o in self.outputs), default=0)

    @memo
    def classes_recur(self) -> bool:
        """Whether its classes, being words of its own, are predicted or name a score."""
        found = self.column.classes() or []
        if self.column.is_numeric or self.column.is_yes_or_no:
            return False
        aliases = by_name([name for name in found if len(name) > 1])
        return any(
            split_name(output.name, aliases)
            if output.is_numeric
            else len(found) == 2 and set(output.classes() or "?") <= set(found)
            for output in self.outputs
        )

    @memo
    def is_parted(self) -> bool:
        """Whether a score gives its classes exactly, as it would for a prediction."""
        scores = (output for output in self.outputs if not output.is_whole and output.is_numeric)
        return len(self.column.classes() or ()) == 2 and any(
            relates(evidence.parts_either_way, score, self.column) for score in scores
        )

    def has_a_confidence(self) -> bool:
        """Whether a score looks like the confidence in this column, for want of a prediction."""
        return len(self.column.cells) >= evidence.ENOUGH_ROWS and all(
            output.suggests(Hint.SCORE)
            and output.is_probability
            and output.present().min() >= 0.5
            and output.table is self.column.table
            for output in self.outputs or [self.column]
        )

    def is_unrelated(self) -> bool:
        """Whether there are rows enough for the outputs to go with it, and none does."""
        tested = any(evidence.could_show(output, self.column) for output in self.outputs)
        return tested and not self._any_output(evidence.varies_with)

    def is_ranked(self) -> bool:
        return self._any_output(evidence.rises_with)

    def _any_output(self, relation: evidence.Relation) -> bool:
        found = self.column.classes() or []
        names = [None] if self.column.is_yes_or_no else found[:2]
        return any(relates(relation, o, self.column, n) for o in self.outputs for n in names)


def claims_of(candidates: Sequence[Column], others: Sequence[Column]) -> list[Claim]:
    """The claims of the columns that could be the label. `others` may be the scores."""
    possible = [column for column in candidates if _could_be_a_label(column)]
    # With no prediction for it to grade, `is_correct` is the outcome itself.
    if not possible and not any(
        c.suggests(Hint.PREDICTED) and not is_continuous(c) for c in others
    ):
        possible = [c for c in candidates if c.suggests(Hint.ERROR) and c.is_yes_or_no]
    taken = set(possible)
    rest = [c for c in others if c not in taken and not c.suggests(Hint.ASIDE)]
    named = [c for c in rest if c.suggests(SCORE_LIKE | Hint.ALGORITHM)]
    # Beside a probability, a `credit_score` is no witness.
    likely = [c for c in named if c.is_probability or c.is_yes_or_no or not c.is_numeric]
    likely = likely if any(column.is_probability for column in likely) else named
    outputs = likely or [c for c in rest if c.is_probability] or rest[-1:]
    near = {(o.table, o.place + step) for o in outputs for step in (-1, 1)}
    return [Claim(c, outputs[:MOST_WITNESSES], (c.table, c.place) in near) for c in possible]


def is_continuous(column: Column) -> bool:
    """Whether it is mostly fractions. A few among whole numbers are odd labels, to be named."""
    values = column.present()
    return bool(2 * np.count_nonzero(values != values.round()) > len(values))


def _could_be_a_label(column: Column) -> bool:
    if is_continuous(column):
        return False
    found = column.classes()
    if not found or len(found) > max(10, len(column.cells) / 2):
        return False
    # A `correct_label` is one, but a `label_rank` is not.
    if column.suggests(Hint.ASIDE) and (Hint.ERROR | Hint.LABEL) not in column.hints:
        return False
    if column.suggests(Hint.TRUTH) and not column.suggests(SCORE_LIKE):
        return True
    if column.suggests(Hint.PREDICTED | Hint.LOGIT | Hint.WEIGHT | Hint.ALGORITHM):
        return False
    if column.suggests(Hint.LABEL):
        return True
    constant = len(found) == 1 and column.table.whole
    scores = column.suggests(Hint.SCORE) and (
        words.names_a_role(column.name) or column.has_decimals
    )
    odd = scores or column.suggests(Hint.ID) or column.is_probability
    return not (constant or odd or (column.is_numeric and len(found) > 2))


def _holds_outcomes(column: Column) -> bool:
    found = column.classes() or []
    named = any(words.hints(name) & Hint.OUTCOME for name in found[:2])
    return len(found) == 2 and named and not column.is_yes_or_no


def _is_mostly_yes_or_no(column: Column) -> bool:
    first, second, *_ = column.classes() or []
    share = (evidence.holds(column, first) + evidence.holds(column, second)).mean()
    return classes.obvious_positive([first, second]) is not None and bool(share > 0.9)
