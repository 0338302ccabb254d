"""Guessing which columns are models, and what each must be judged against."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from prgui.core.data import classes
from prgui.core.data.reading import Score
from prgui.core.data.words import Hint
from prgui.core.errors import Doubt, quoted
from prgui.loading import guess_labels
from prgui.loading.families import (
    SCORE_LIKE,
    Family,
    by_name,
    find_families,
    split_name,
)  # fmt: skip
from prgui.loading.guess_meaning import is_hard, of_column, of_family, without_echoes
from prgui.loading.guess_models import Scene, is_aside
from prgui.loading.profile import Column, names_of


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
    hard = [column for column in pool.free if is_hard(column, found) and _predicts(column, label)]
    if pool.chosen:
        families = [f for f in families if f.holds_logits or f.members[positive].name.endswith("]")]
    else:
        related = {column for family in families for column in family.members.values()}
        scene = Scene(pool.free, label, positive, hard)
        known = [family.members[positive] for family in families]
        numeric = _models([c for c in numeric if c not in related], scene, known)
        _check_side(numeric, pair, positive)
    # Beside a column that may be a real score, a hard prediction is no answer.
    unplaced = any(column.is_probability for column in pool.numeric(found))
    scores = {f.members[positive]: of_family(f, label, positive) for f in families}
    related = {column for family in families for column in family.members.values()}
    for column in [c for c in numeric if c not in related] or ([] if scores or unplaced else hard):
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
    columns = pool.chosen or _models(pool.numeric(), Scene(pool.free, positives, "", ()))
    if not columns:
        raise _no_score(pool)
    return [Score(c.name, positives.name, "positive", c.name, c in pool.low) for c in columns]


def _models(numeric: Sequence[Column], scene: Scene, known: Sequence[Column] = ()) -> list[Column]:
    models = scene.models_among(numeric, known)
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


def _check_side(models: Sequence[Column], found: Sequence[str], positive: str) -> None:
    """Refuse to guess where a lone column may score the negative class."""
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
