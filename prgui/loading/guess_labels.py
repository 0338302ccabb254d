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
    if not found or _is_continuous(column):
        return 0
    if column.suggests(Hint.TRUTH) and not column.suggests(SCORE_LIKE | Hint.ASIDE):
        return BEYOND_DOUBT
    if column.suggests(Hint.PREDICTED | Hint.ASIDE | Hint.FEATURE | Hint.WEIGHT | Hint.ALGORITHM):
        return 0
    if column.suggests(Hint.LABEL):
        return BY_NAME
    two = len(found) == 2 or (len(found) == 1 and not column.table.whole)
    if not two or column.suggests(SCORE_LIKE | Hint.ID) or column.is_probability:
        return 0
    own = set(words.words(column.name))
    scored = any(o.suggests(SCORE_LIKE) and own < set(words.words(o.name)) for o in others)
    if column.suggests(Hint.OUTCOME) or scored:
        return BY_SUBJECT
    return BY_CONTENT if is_yes_or_no(column) or len(others) <= 3 else 0


def _follows_a_score(column: Column, others: Sequence[Column]) -> bool:
    """Whether some score parts the column's two classes perfectly, as a prediction's would."""
    found = column.classes() or []
    if len(found) != 2 or len(column.cells) < 20:
        return False
    sides = [column.keys() == classes.key(name) for name in found]
    for other in others:
        values = other.numbers()
        if other.table is column.table and values is not None and other.is_probability:
            a, b = (values[side & ~np.isnan(values)] for side in sides)
            if len(a) and len(b) and (a.max() < b.min() or b.max() < a.min()):
                return True
    return False


def guess_labels(candidates: Sequence[Column], scorers: Sequence[Column]) -> list[Column]:
    """One label column; or several, when each has its own score. `scorers` may be the scores."""
    apart = bool(candidates and scorers) and candidates[0].table is not scorers[0].table
    if apart and len(candidates) == 1:
        return list(candidates)
    claims = {column: _claim(column, scorers) for column in candidates}
    top = max(claims.values(), default=0)
    rivals = [column for column in candidates if claims[column]]
    best = [column for column in rivals if claims[column] == top]
    suspect = top < BEYOND_DOUBT and all(_follows_a_score(c, scorers) for c in best[:10])
    unvouched = top == BY_CONTENT and best[0].table.has_header
    if len(best) == 1 and not (suspect and (len(rivals) > 1 or unvouched)):
        return best
    for several in ([column for column in candidates if is_yes_or_no(column)], best):
        if len(several) > 1 and not suspect and _each_has_a_score(several, scorers, apart):
            return several
    if rivals:
        rivals.sort(key=claims.__getitem__, reverse=True)
        raise Doubt(
            f"of the columns {names_of(candidates)}, it is not clear which holds the true class.",
            f"Say which: {to_paste('--label', [column.name for column in rivals])}.",
            "label",
        )
    raise Doubt(
        f"no column holds the true class; the columns are {names_of(candidates)}.",
        "Name it with --label COLUMN, or give the file that holds it with --labels FILE.",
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
