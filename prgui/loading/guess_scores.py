"""Guessing which columns are models, and what each must be judged against."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from prgui.core import classes
from prgui.core.errors import Doubt, quoted
from prgui.core.reading import Score
from prgui.loading import guess_labels
from prgui.loading.families import (
    SCORE_LIKE,
    Family,
    adds_up_to_one,
    by_name,
    find_families,
    split_name,
)  # fmt: skip
from prgui.loading.guess_meaning import is_hard, of_column, of_family, without_echoes
from prgui.loading.profile import Column, names_of
from prgui.loading.words import Hint


@dataclass(frozen=True)
class Pool:
    """The columns that have no other role. `chosen` are those that the user named as scores."""

    free: Sequence[Column]
    chosen: Sequence[Column]
    low: Sequence[Column]

    def numeric(self, found: Sequence[str] = ()) -> list[Column]:
        """The columns that could be real scores."""
        if self.chosen:
            return list(self.chosen)
        return [c for c in self.free if c.is_numeric and not is_hard(c, found) and not is_aside(c)]


def is_aside(column: Column) -> bool:
    """Ids, folds, weights, dates and the like."""
    first = column.present()[:100]
    counts_up = (
        len(first) > 4
        and bool((first[1:] == first[:-1] + 1).all())
        and not column.suggests(SCORE_LIKE)
    )
    identifies = column.suggests(Hint.ID) and column.is_whole
    # What `p_male` is about does not stop it being a score, but `score_std` is none.
    about = column.suggests(Hint.FEATURE) and not (
        column.suggests(SCORE_LIKE) and column.is_probability
    )
    return counts_up or identifies or about or column.suggests(Hint.ASIDE | Hint.WEIGHT)


def for_one_label(label: Column, pool: Pool, wanted: str | None) -> list[Score]:
    """One class against the rest; or each in turn, where each has a column."""
    found = guess_labels.all_classes(label)
    if len(found) > 2 and (families := find_families(pool.numeric(found), found, None)):
        only = None if wanted is None else guess_labels.positive_class(label, found, wanted)
        return _by_class(families, {name: (label, name) for name in found}, pool, only)
    return _binary(label, found, guess_labels.positive_class(label, found, wanted), pool)


def _binary(label: Column, found: list[str], positive: str, pool: Pool) -> list[Score]:
    if len(found) == 1:
        found = [positive, classes.rest(positive, found)]
    pair = found if positive in found[2:] or len(found) == 2 else found[:2]
    numeric = pool.numeric(found)
    families = find_families(numeric, pair, positive)
    if pool.chosen:
        families = [f for f in families if f.holds_logits or f.members[positive].name.endswith("]")]
    else:
        related = {column for family in families for column in family.members.values()}
        numeric = models_among([c for c in numeric if c not in related], pool, bool(families))
        _check_sides(numeric, pair, positive)
    scores = {f.members[positive]: of_family(f, label, positive) for f in families}
    related = {column for family in families for column in family.members.values()}
    hard = [column for column in pool.free if is_hard(column, found) and _predicts(column, label)]
    for column in [c for c in numeric if c not in related] or ([] if scores else hard):
        scores[column] = of_column(
            column, label, positive, found, [] if column in pool.low else hard
        )
    if not pool.chosen:
        scores = without_echoes(scores, pool.free)
    if not scores:
        raise _no_score(pool)
    order = [*pool.chosen, *pool.free]
    return [replace(scores[c], low=c in pool.low) for c in sorted(scores, key=order.index)]


def for_several_labels(labels: Sequence[Column], pool: Pool, wanted: str | None) -> list[Score]:
    """A class for each label column, matched to its scores by name or else by order."""
    by_class = {guess_labels.class_name(label): label for label in labels}
    numeric = pool.numeric()
    families = find_families(numeric, list(by_class), None, exclusive=False)
    unnamed = not all(column.table.has_header for column in (*numeric, *labels))
    if (unnamed or not families) and len(numeric) == len(labels) == len(by_class):
        families = [Family("", dict(zip(by_class, numeric, strict=True)))]
    if not families:
        raise Doubt(
            f"each of the labels {names_of(labels)} needs a score of its own.",
            "Give --score once for each, in the same order.",
            "score",
        )
    only, value = (wanted, None) if wanted in by_class else (None, wanted)
    targets = {
        name: (label, guess_labels.positive_class(label, guess_labels.all_classes(label), value))
        for name, label in by_class.items()
    }
    return _by_class(families, targets, pool, only)


def _by_class(
    families: Sequence[Family], targets: dict[str, tuple[Column, str]], pool: Pool, only: str | None
) -> list[Score]:
    """`targets` gives each class its label column and value. With `only`, the task is binary."""
    scores = []
    for family in families:
        for name, column in family.members.items():
            label, positive = targets[name]
            score = Score(
                column.name, label.name, positive, family.stem or "model", column in pool.low
            )
            if only in (None, name):
                scores.append(score if only else replace(score, class_name=name))
    return scores


def for_counts(positives: Column, pool: Pool) -> list[Score]:
    columns = pool.chosen or models_among(pool.numeric(), pool, False)
    if not columns:
        raise _no_score(pool)
    return [Score(c.name, positives.name, "positive", c.name, c in pool.low) for c in columns]


def models_among(numeric: Sequence[Column], pool: Pool, have_some: bool) -> list[Column]:
    """Those named as scores or models; failing any, the one that is left, or all probabilities."""
    named = [c for c in numeric if c.suggests(SCORE_LIKE)]
    algorithms = [c for c in numeric if c.suggests(Hint.ALGORITHM) and c not in named]
    if named or have_some:
        models = named + algorithms
    elif algorithms:
        models = [c for c in numeric if c in algorithms or c.is_probability]
    elif all(column.is_probability for column in numeric) or (
        len(numeric) == 1 and not any(column.suggests(Hint.PREDICTED) for column in pool.free)
    ):
        models = list(numeric)
    else:
        raise _no_score(pool)
    for column in models:
        if column.suggests(Hint.LOW):
            name = shlex.quote(column.name)
            raise Doubt(
                f"in column {quoted(column.name)}, lower values may mean positive.",
                f"Say which way it points: --low-score {name} or --score {name}.",
                "direction",
            )
    return models


def _no_score(pool: Pool) -> Doubt:
    for column in pool.free:
        if column.suggests(Hint.SCORE) and column.classes() == []:
            return Doubt(
                f"column {quoted(column.name)} is empty.", "Name another with --score.", "score"
            )
    numeric = [column.name for column in pool.numeric() or pool.free if column.is_numeric]
    cure = guess_labels.to_paste("--score", numeric) if numeric else "--score COLUMN"
    return Doubt(
        f"no column is clearly a score; beside the label it has {names_of(pool.free) or 'none'}.",
        f"Name each model's column: {cure} (--low-score where lower means positive).",
        "score",
    )


def _check_sides(models: Sequence[Column], found: Sequence[str], positive: str) -> None:
    """Refuse to guess where a column may score the negative class."""
    for a, b in combinations([column for column in models if column.is_probability][:50], 2):
        if adds_up_to_one([a, b]) and len(a.cells) > 3:
            raise Doubt(
                f"columns {names_of([a, b])} add up to 1, so they score opposite classes.",
                f"Say which is for {quoted(positive)}: "
                f"{guess_labels.to_paste('--score', [a.name, b.name])}.",
                "score",
            )
    split = split_name(models[0].name, by_name(found)) if len(models) == 1 else None
    # `score_0` may be the first of several runs, but `prob_0` is the probability of class 0.
    if split and split[1] != positive and (len(split[1]) > 1 or re.search(r"^p$|prob", split[0])):
        name = shlex.quote(models[0].name)
        raise Doubt(
            f"column {quoted(models[0].name)} seems to score {quoted(split[1])}, not the positive "
            f"class {quoted(positive)}.",
            f"Say which way it points: --low-score {name} or --score {name}.",
            "direction",
        )


def _predicts(column: Column, label: Column) -> bool:
    """Whether a column of classes is named as a prediction of the label."""
    if column.suggests(Hint.ASIDE | Hint.FEATURE | Hint.TRUTH):
        return False
    if column.suggests(SCORE_LIKE | Hint.LABEL | Hint.ALGORITHM) or column.name == label.name:
        return True
    return guess_labels.is_about(column, label) and not np.array_equal(column.keys(), label.keys())
