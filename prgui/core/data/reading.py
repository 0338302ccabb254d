"""All that is needed to read a file. The guess only proposes one; Reload replays it."""

from typing import Literal

from prgui.core.data.roles import ROLES, Assignment, having
from prgui.core.frozen import frozen

Derivation = Literal["plain", "hard", "confidence", "top_class", "difference", "softmax"]
"""How a score follows from its column, and from the `other` one:

- plain: it is the column.
- hard: it is 1 where the column predicts the positive class, else 0.
- confidence: the column is the confidence in whichever of two classes the other predicts.
- top_class: the same among more classes, so that it tells only of the predicted one.
- difference: it is the column less the other, both being logits.
- softmax: it is the column's share of the softmax over its model's logits.
"""


@frozen()
class Form:
    """How a file's bytes become a table. What is None is found out, or does not apply.

    `header_row` counts from 1 as the file does, and is 0 if there is no header.
    """

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header_row: int | None = None
    date_order: str | None = None


@frozen()
class Score:
    """One column of scores, and the class that it is judged against.

    `model` is the name that the columns of one model share, and `class_name` tells them apart.
    `positive` is one class, or just a name for the `members`: classes, `attack*` or `>=4`.
    `predicted_as` is how a column of predicted classes spells the positive one.
    """

    column: str
    label: str
    positive: str
    model: str
    low: bool = False
    class_name: str | None = None
    derivation: Derivation = "plain"
    other: str | None = None
    predicted_as: str | None = None
    members: tuple[str, ...] = ()

    @property
    def predicted(self) -> str | None:
        """Its column of predicted classes, if it has one."""
        return {"hard": self.column, "difference": None}.get(self.derivation, self.other)


@frozen()
class LabelFile:
    """The file that holds the labels. Without `id` columns, its rows are matched by position."""

    path: str
    form: Form = Form()
    id: tuple[str, ...] = ()


@frozen()
class Reading:
    """Which column is what, and which rows count.

    `model` are the columns that name the models of a long table, and `logits` those of each
    softmax. A third class is a fault, unless the positive one is judged `against_the_rest`.
    With `exact_classes`, two spellings are two classes. `cuts` has each column that is sliced
    into bands, with no cuts for its quartiles. `per_cluster` makes one row of each cluster.
    Of the rows that meet `where`, those that meet `tune_where` only pick the thresholds.
    With `keep_partial`, a row that lacks one model's score still counts for the other models.
    """

    scores: tuple[Score, ...] = ()
    roles: Assignment = ()
    model: tuple[str, ...] = ()
    counts: tuple[str, ...] = ()
    logits: tuple[tuple[str, ...], ...] = ()
    where: tuple[str, ...] = ()
    tune_where: tuple[str, ...] = ()
    drop_missing: bool = False
    against_the_rest: bool = False
    exact_classes: bool = False
    form: Form = Form()
    label_file: LabelFile | None = None
    cuts: tuple[tuple[str, tuple[float, ...]], ...] = ()
    per_cluster: str | None = None
    keep_partial: bool = False

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(score.label for score in self.scores if not self.counts))

    @property
    def id(self) -> tuple[str, ...]:
        return having(self.roles, "id")

    def kept_as(self, role: str, column: str) -> str:
        """How the cells are read. A group's are numbers if they are to be cut."""
        if ROLES[role].kept_as == "flags":
            return "names"
        return "numbers" if role == "group" and column in dict(self.cuts) else ROLES[role].kept_as

    def rivals_of(self, column: str) -> tuple[str, ...]:
        """The logits that `column` shares a softmax with, itself included."""
        return next(columns for columns in self.logits if column in columns)
