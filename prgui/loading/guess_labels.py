"""Guessing which columns hold the truth, and which class is positive."""

import shlex
from collections.abc import Sequence

import numpy as np

from prgui.core import classes
from prgui.core.errors import Doubt, listed, quoted
from prgui.loading import words
from prgui.loading.families import SCORE_LIKE, find_families
from prgui.loading.profile import Column, classes_in, names_of
from prgui.loading.words import Hint

BY_CONTENT, BY_SUBJECT, BY_NAME, BEYOND_DOUBT = range(1, 5)


def to_paste(option: str, values: Sequence[str]) -> str:
    """The choices for an option, ready for a shell."""
    joint = ["=" if value.startswith("-") else " " for value in values]
    return " or ".join(
        f"{option}{j}{shlex.quote(v)}" for j, v in zip(joint, values[:6], strict=False)
    )


def is_yes_or_no(column: Column) -> bool:
    return classes.obvious_positive(column.classes() or ()) is not None


def _is_continuous(column: Column) -> bool:
    """Whether it is mostly fractions. A few among whole numbers are odd labels, to be named."""
    values = column.present()
    return bool(2 * np.count_nonzero(values != values.round()) > len(values))


def _claim(column: Column, others: Sequence[Column]) -> int:
    """How strongly a column claims to be the label; 0 for not at all."""
    found = column.classes()
    if not found or _is_continuous(column) or len(found) > max(10, len(column.cells) / 2):
        return 0
    if column.suggests(Hint.TRUTH) and not column.suggests(SCORE_LIKE | Hint.ASIDE):
        return BEYOND_DOUBT
    if column.suggests(Hint.PREDICTED | Hint.ASIDE | Hint.FEATURE | Hint.WEIGHT | Hint.ALGORITHM):
        return 0
    constant = len(found) == 1 and column.table.whole
    if column.suggests(Hint.LABEL):
        return BY_CONTENT if constant and not words.names_a_role(column.name) else BY_NAME
    if constant or column.suggests(SCORE_LIKE | Hint.ID) or column.is_probability:
        return 0
    if _is_predicted(column, others):
        return BY_SUBJECT
    if len(found) > 2:
        return 0
    if column.suggests(Hint.OUTCOME) or any(
        o.suggests(SCORE_LIKE) and is_about(o, column) for o in others
    ):
        return BY_SUBJECT
    return BY_CONTENT if is_yes_or_no(column) or len(others) <= 3 else 0


def is_about(column: Column, subject: Column) -> bool:
    """Whether a column's name holds another's, as `churn_score` holds `churn`."""
    return set(words.words(subject.name)) < set(words.words(column.name))


def _is_predicted(column: Column, others: Sequence[Column]) -> bool:
    """Whether its classes, being words of its own, turn up as predictions or in scores' names."""
    found = column.classes() or []
    if column.is_numeric or is_yes_or_no(column):
        return False
    predictions = (o.classes() for o in others if o.suggests(Hint.PREDICTED))
    scores = [other for other in others if other.is_probability]
    return any(theirs and set(theirs) <= set(found) for theirs in predictions) or any(
        not family.members[found[0]].name[-1].isdigit()
        for family in find_families(scores, found, None)
    )


def _may_be_a_prediction(column: Column, others: Sequence[Column]) -> bool:
    """Whether a score parts its two classes perfectly, or looks like the confidence in them."""
    found = column.classes() or []
    if len(found) != 2 or len(column.cells) < 20:
        return False
    predicted_elsewhere = any(o.suggests(Hint.PREDICTED) and not o.is_probability for o in others)
    sides = [column.keys() == classes.key(name) for name in found]
    for other in others:
        values = other.numbers()
        if other.table is column.table and values is not None and other.is_probability:
            a, b = (values[side & ~np.isnan(values)] for side in sides)
            parted = len(a) and len(b) and (a.max() < b.min() or b.max() < a.min())
            if parted or (other.present().min() >= 0.5 and not predicted_elsewhere):
                return True
    return False


def _has_its_prediction(column: Column, others: Sequence[Column]) -> bool:
    """Whether another column of the same classes is named after it, as `churn_pred` is."""
    own = set(column.classes() or ())
    return any(is_about(other, column) and set(other.classes() or "?") <= own for other in others)


def _leaders(rivals: Sequence[Column]) -> list[Column]:
    """Among equal claims, one that varies beats a constant, and `churn` beats `churn_flag`."""
    varied = [column for column in rivals if len(column.classes() or ()) > 1] or list(rivals)
    roots = [c for c in varied if all(other is c or is_about(other, c) for other in varied)]
    return [root for root in roots if not words.names_a_role(root.name)] or varied


def guess_labels(candidates: Sequence[Column], scorers: Sequence[Column]) -> list[Column]:
    """One label column; or several, when each has its own score. `scorers` may be the scores."""
    apart = bool(candidates and scorers) and candidates[0].table is not scorers[0].table
    if apart and len(candidates) == 1:
        return list(candidates)
    claims = {column: _claim(column, scorers) for column in candidates}
    rivals = sorted(filter(claims.get, candidates), key=claims.__getitem__, reverse=True)
    if not rivals:
        raise Doubt(
            f"no column holds the true class; the columns are {names_of(candidates)}.",
            "Name it with --label COLUMN, or give the file that holds it with --labels FILE.",
            "label",
        )
    top = claims[rivals[0]]
    best = _leaders([column for column in rivals if claims[column] == top])
    vouched = top == BEYOND_DOUBT or (len(best) == 1 and _has_its_prediction(best[0], scorers))
    suspect = not vouched and all(_may_be_a_prediction(c, scorers) for c in best[:10])
    for several in ([c for c in candidates if is_yes_or_no(c) and top < BY_NAME], best):
        if len(several) > 1 and not suspect and _each_has_a_score(several, scorers, apart):
            return several
    unvouched = top == BY_CONTENT and best[0].table.has_header
    if len(best) == 1 and not (suspect and (len(rivals) > 1 or unvouched)):
        return best
    raise Doubt(
        f"of the columns {names_of(candidates)}, it is not clear which holds the true class.",
        f"Say which: {to_paste('--label', [column.name for column in rivals])}.",
        "label",
    )


def class_name(label: Column) -> str:
    """The class that one of several label columns stands for."""
    return words.subject(label.name) or label.name


def _each_has_a_score(labels: Sequence[Column], scorers: Sequence[Column], apart: bool) -> bool:
    scores = [c for c in scorers if c.is_numeric and not c.is_whole and c not in labels]
    if apart and len(scores) == len(labels) and not scores[0].table.has_header:
        return True
    return bool(find_families(scores, [class_name(c) for c in labels], None, exclusive=False))


def all_classes(label: Column) -> list[str]:
    """The label's classes, from the whole file where the sample may have missed one."""
    found = label.classes()
    if not label.table.whole and found is not None and len(found) != 2 and not is_yes_or_no(label):
        chunks = label.table.read([label.name], [label.name])
        found = classes_in(chunk.columns[label.name] for chunk in chunks)
    if not found or (len(found) > 2 and _is_continuous(label)):
        fault = "is empty" if found == [] else "has too many different values to be a class"
        raise Doubt(f"column {quoted(label.name)} {fault}.", "Name another with --label.", "label")
    return found


def positive_class(label: Column, found: Sequence[str], wanted: str | None) -> str:
    """The class that the user wants, or that is obvious. A stray third is named by line later."""
    if wanted is not None:
        positive = classes.match(wanted, found)
        if positive is None:
            raise Doubt(
                f"--positive is {quoted(wanted)}, but column {quoted(label.name)} holds "
                f"{listed(found)}.",
                "Give one of those.",
                "positive",
            )
        return positive
    polar = [name for name in found if classes.polarity(name) is not None]
    positive = classes.obvious_positive(found) or (
        classes.obvious_positive(polar[:2]) if len(found) > 2 and len(polar) > 1 else None
    )
    if positive is None:
        raise Doubt(
            f"column {quoted(label.name)} holds {listed(found)}.",
            f"Say which is the positive class: {to_paste('--positive', found[::-1])}.",
            "positive",
        )
    return positive
