"""Guessing what a model's column holds: a score, a logit, a predicted class, or a confidence."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from prgui.core.data import classes, words
from prgui.core.data.reading import Score
from prgui.core.data.words import Hint
from prgui.core.errors import Doubt, quoted
from prgui.loading import evidence
from prgui.loading.families import Family
from prgui.loading.profile import Column, names_of

MOST_COMPARED = 30
_KINDS = Hint.SCORE | Hint.LABEL | Hint.FLAG


def is_hard(column: Column, found: Sequence[str]) -> bool:
    """Whether the column holds nothing but classes: those `found` in the label, or yes and no.

    A tree's probabilities may all be 0.0 or 1.0, and are still scores.
    """
    own = column.classes()
    if not own or (column.hints & _KINDS == Hint.SCORE and column.has_decimals):
        return False
    known = {classes.key(name) for name in found}
    return all(classes.key(name) in known for name in own) or column.is_yes_or_no


def of_family(family: Family, label: Column, positive: str) -> Score:
    own = family.members[positive]
    other = next(column for column in family.members.values() if column is not own)
    minus = other.name if family.holds_logits else None
    return Score(own.name, label.name, positive, own.name, minus=minus)


def of_column(
    column: Column,
    label: Column,
    positive: str,
    found: Sequence[str],
    predictions: Sequence[Column],
) -> Score:
    """`predictions` are the columns of predicted classes, of which it may be the confidence."""
    score = Score(column.name, label.name, positive, column.name)
    # Numbers serve as they are, unless they name the classes and the lower one is positive.
    upside_down = label.is_numeric and len(found) == 2 and positive == min(found, key=_value)
    if is_hard(column, found) and (not column.is_numeric or upside_down):
        return replace(score, hard=True, predicted_as=_side(column, positive))
    namesakes = [c for c in predictions if _subject(c) == _subject(column)]
    unnamed = [c for c in predictions if not (_subject(c) and _subject(column))]
    fitting = [
        c for c in namesakes or unnamed or predictions if _is_confidence(column, c, positive)
    ]
    if len(fitting) > 1:
        raise Doubt(
            f"column {quoted(column.name)} looks like the confidence in a predicted class, but "
            f"{names_of(fitting)} could each be that class.",
            "Give --ignore for those that are not.",
        )
    if not fitting:
        return score
    return replace(score, predicted=fitting[0].name, predicted_as=_side(fitting[0], positive))


def without_echoes(scores: dict[Column, Score], columns: Sequence[Column]) -> dict[Column, Score]:
    """Less the logits, percentages and confidences that only repeat a score beside them."""
    by_name = {column.name: column for column in columns}
    plain = [c for c, s in scores.items() if not (s.minus or s.predicted or s.hard)]

    def repeats(column: Column, score: Score, other: Column) -> bool:
        # A prediction that was cut from another score has its model already.
        if score.predicted and evidence.relates(
            evidence.gives, other, by_name[score.predicted], score.predicted_as
        ):
            return True
        if not other.is_probability:
            return False
        if not score.minus:
            return echoes(column, other)
        difference = evidence.coded(column) - evidence.coded(by_name[score.minus])
        return bool(np.all(np.diff(evidence.coded(other)[difference.argsort()]) > -1e-3))

    return {
        column: score
        for column, score in scores.items()
        if not any(repeats(column, score, p) for p in plain[:MOST_COMPARED] if p is not column)
    }


def echoes(column: Column, probability: Column) -> bool:
    """Whether `column` says what `probability` says, in another form."""
    listed_too = column.name.endswith("]") and not probability.name.endswith("]")
    return evidence.relates(evidence.restates, column, probability) or (
        (column.suggests(Hint.LOGIT) or listed_too)
        and evidence.relates(evidence.follows, probability, column)
    )


def _subject(column: Column) -> str:
    return words.folded(words.subject(column.name))


def _side(predicted: Column, positive: str) -> str | None:
    return classes.counterpart(positive, predicted.classes() or [])


def _value(name: str) -> float:
    try:
        return float(name)
    except ValueError:
        return 0.0


def _is_confidence(column: Column, predicted: Column, positive: str) -> bool:
    """Whether `column` is the confidence in whichever class was `predicted`.

    It then never falls below one half, and no threshold on it gives those predictions.
    """
    values, present = column.numbers(), column.present()
    side = _side(predicted, positive)
    if values is None or side is None or (column.is_whole and present.max() <= 1):
        return False
    whole = 100 if present.max() > 1 else 1
    if present.min() < whole / 2 or present.max() > whole:
        return False
    flagged = predicted.keys() == classes.key(side)
    yes, no = (values[rows & ~np.isnan(values)] for rows in (flagged, ~flagged))
    return bool(len(no)) and (not len(yes) or bool(no.max() > yes.min()))
