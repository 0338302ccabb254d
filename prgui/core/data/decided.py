"""Yes and no in place of scores: a decision's column, seen as a model's predictions."""

from dataclasses import replace

from prgui.core.curves.curve import Curve
from prgui.core.data.pairing import alignment, pairing
from prgui.core.data.predictions import Predictions
from prgui.core.data.reading import Score
from prgui.core.data.rows import RowColumn, Rows
from prgui.core.memo import memo

YES = 1.0
"""The score of a row that a decision flags. The others have 0."""


def decision_columns(rows: Rows) -> dict[str, RowColumn]:
    return {column.title: column for column in rows.columns if column.role == "decision"}


@memo
def decided(model: Predictions) -> tuple[Predictions, ...]:
    """The decisions on the model's rows, each named for its column."""
    return tuple(
        replace(
            model, name=name, scores=column.values.astype(float), tuning=None,
            score=Score(name, model.score.label, model.positive, name, derivation="hard"),
        )
        for name, column in decision_columns(model.rows).items()
    )  # fmt: skip


@memo
def specificity_of(model: Predictions, name: str) -> float | None:
    """That of the decision on the model's rows, and 1 with no negatives. None if there is none."""
    column, weights = decision_columns(model.rows).get(name), model.rows.weights
    if column is None:
        return None
    alarms = column.values & ~model.labels
    raised = alarms.sum() if weights is None else weights[alarms].sum()
    return max(1 - float(raised) / (model.curve().negatives.total or 1), 0)


@memo
def only_threshold(curve: Curve) -> float | None:
    """If the scores are just yes and no, the threshold that parts them; else None."""
    lowest, highest = (curve.turn(level) for level in curve.extremes())
    hard = {lowest, highest} in ({0, 1}, {-1, 1}) and curve.neighbour(lowest, True) == highest
    return highest if hard and curve.has_true_negatives else None


@memo
def are_one(a: Predictions, b: Predictions) -> bool:
    """Whether two decisions say the same of the same rows."""
    if not pairing(a, b):
        return False
    partner = alignment(a, b)
    return bool((a.scores == (b.scores if partner is None else b.scores[partner])).all())
