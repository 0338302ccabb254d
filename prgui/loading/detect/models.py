"""Telling models from the features and the bookkeeping beside them, by names and places."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from prgui.core.data import classes, words
from prgui.core.data.words import Hint
from prgui.core.errors import Question
from prgui.core.frozen import frozen
from prgui.core.memo import memo
from prgui.core.messages import Cure
from prgui.loading.detect import shapes
from prgui.loading.detect.column import MODEL_LIKE, SCORE_LIKE, Column, names_of
from prgui.loading.detect.families import by_name, split_name
from prgui.loading.detect.profile import Profile
from prgui.loading.detect.shapes import MOST_COMPARED

MANY_FEATURES = 3
ASIDES = Hint.ASIDE | Hint.WEIGHT | Hint.FEATURE


def is_hard(column: Column, found: Sequence[str]) -> bool:
    """Whether the column holds nothing but classes: those `found` in the label, or yes and no.

    A tree's probabilities may all be 0.0 or 1.0, and are still scores.
    """
    if column.is_continuous or not column.classes():
        return False
    if column.hints & (Hint.SCORE | Hint.LABEL | Hint.FLAG) == Hint.SCORE and column.has_decimals:
        return False
    known, own = set(map(classes.key, found)), set(map(classes.key, column.classes()))
    # Among many classes, one may be predicted that is never true.
    mostly = column.suggests(Hint.PREDICTED) and len(own & known) > max(2, len(own) / 2)
    return column.is_yes_or_no or own <= known or mostly


def possible_scores(
    profile: Profile, labels: Sequence[Column], found: Sequence[str] = ()
) -> list[Column]:
    """The columns that the user named as scores, or else all that could be."""
    others = set(labels)
    free = (column for column in profile.free if column.is_numeric and column not in others)
    aliases = by_name([name for name in found if words.hints(name) & ASIDES])

    def is_aside(column: Column) -> bool:
        """A class may be called "error" or "price"."""
        split = split_name(column.name, aliases) if aliases and column.is_continuous else None
        return bool(words.hints(split[0]) & ASIDES) if split else _is_aside(column)

    return profile.scores or [c for c in free if not (is_aside(c) or is_hard(c, found))]


def predictions(profile: Profile, label: Column, found: Sequence[str]) -> list[Column]:
    """The columns of classes that are named as predictions of the label."""

    def predicts(column: Column) -> bool:
        if column is label or column.suggests(Hint.ASIDE | Hint.FEATURE | Hint.TRUTH):
            return False
        if column.suggests(MODEL_LIKE | Hint.LABEL) or column.name == label.name:
            return True
        about = set(words.words(label.name)) < set(words.words(column.name))
        return (
            about
            and not words.names_a_role(label.name)
            and list(column.keys()) != list(label.keys())
        )

    return [column for column in profile.free if predicts(column) and is_hard(column, found)]


def predictions_for(score: Column, hard: Sequence[Column]) -> list[Column]:
    """The hard predictions that may be the same model's: its namesakes, if it has any."""
    own, *theirs = (words.folded(words.subject(column.name)) for column in (score, *hard))
    namesakes = [column for column, name in zip(hard, theirs, strict=True) if name == own]
    unnamed = [column for column, name in zip(hard, theirs, strict=True) if not (name and own)]
    return namesakes or unnamed or list(hard)


def no_score(profile: Profile, labels: Sequence[Column]) -> Question:
    free = [column for column in profile.free if column not in labels]
    if empty := [c for c in free if c.suggests(Hint.SCORE) and c.distinct == 1 and not c.classes()]:
        return Question("score_empty", column=empty[0].name)
    hard = [c for c in free if c.suggests(Hint.PREDICTED) and c.is_yes_or_no]
    if numeric := [c for c in hard + possible_scores(profile, labels) or free if c.is_numeric]:
        return Question(
            "which_score", *(Cure("score", c.name) for c in numeric), columns=names_of(free)
        )
    return Question("no_score", columns=names_of(profile.columns))


def ask_direction(code: str, *columns: Column, **more: str) -> Question:
    names = names_of(columns)
    return Question(code, Cure("low_score", *names), Cure("score", *names), column=names[0], **more)


def _is_aside(column: Column) -> bool:
    """Ids, folds, weights, dates and the like."""
    counts_up = column.counts_up and not column.suggests(SCORE_LIKE)
    identifies = column.suggests(Hint.ID) and column.is_whole
    # What `p_male` is about does not stop it being a score, but `score_std` is none.
    scores = column.suggests(MODEL_LIKE) and column.is_probability
    about = column.suggests(Hint.FEATURE) and not scores
    return counts_up or identifies or about or column.suggests(Hint.ASIDE | Hint.WEIGHT)


@frozen(eq=False)
class Lineup:
    """The columns without a role as they stand beside a label, and the hard predictions of it.

    Models stand together: the label, and features that are no probabilities, are borders.
    """

    columns: Sequence[Column]
    label: Column
    hard: Sequence[Column] = ()

    def models(self, numeric: Sequence[Column], known: Sequence[Column] = ()) -> list[Column]:
        """The models among `numeric`, beside those that are `known` already."""
        named = [column for column in numeric if column.suggests(MODEL_LIKE)]
        sure = [*known, *(c for c in named if self._is_sure(c) and not self._gave_the_label(c))]
        doubtful = set(named) - set(sure)
        plain = [c for c in named if not (c in doubtful and self._describes_the_row(c))]
        found = [
            c
            for c in plain or ([] if known else named)
            if c not in doubtful or self._passes(c, sure)
        ]
        if not (found or known):
            found = self._unnamed(numeric)
        else:
            for some in (self.hard, [column for column in self.columns if column not in self.hard]):
                company = [*known, *found][:MOST_COMPARED]
                found += [c for c in some if self._keeps_company(c, company, numeric)]
        for column in found:
            if column.suggests(Hint.LOW):
                raise ask_direction("may_be_low", column)
        return found

    def leftovers(self, models: Sequence[Column]) -> tuple[Column, ...]:
        """The columns that were passed over, but that someone might have meant as models."""
        taken, some = set(models), models[:MOST_COMPARED]

        def passed_over(column: Column) -> bool:
            if not column.is_numeric or column in taken or column.is_yes_or_no:
                return False
            if column.suggests(Hint.ASIDE) or (column.is_whole and _is_aside(column)):
                return False
            alike = column.is_probability and not _is_aside(column)
            return column.suggests(Hint.SCORE) or (alike and self._stands_with(column, some))

        def restates(column: Column, model: Column) -> bool:
            return shapes.echoes(column, model) or shapes.relates(shapes.complements, column, model)

        found = filter(passed_over, self.columns)
        return tuple(column for column in found if not any(restates(column, m) for m in some))

    def may_be_features(self, models: Sequence[Column]) -> bool:
        """Whether their names are doubtful, and rate the row or do not give the prediction."""
        if not self._features() or any(map(self._is_sure, models)):
            return False
        named = [column for column in models if column.suggests(MODEL_LIKE)]
        foretold = [column for column in self.hard if column.suggests(Hint.PREDICTED)]
        apart = len(self._features()) >= MANY_FEATURES and not any(
            shapes.relates(shapes.gives, a, b) for a in named[:MOST_COMPARED] for b in foretold
        )
        return bool(named and ((foretold and apart) or all(map(self._describes_the_row, named))))

    def is_cut(self, column: Column) -> bool:
        """Whether a hard prediction was cut from it."""
        some = self.hard[:MOST_COMPARED]
        return any(shapes.relates(shapes.parts_either_way, column, hard) for hard in some)

    @memo
    def _features(self) -> list[Column]:
        others = (column for column in self.columns if column not in self.hard)
        return [
            c for c in others if c.is_numeric and not c.suggests(MODEL_LIKE | Hint.ID | Hint.ASIDE)
        ]

    @memo
    def _borders(self) -> list[int]:
        label = [self.label] if self.label.table is self.columns[0].table else []
        return sorted(c.place for c in (*self._features(), *label) if not c.is_probability)

    def _stands_with(self, column: Column, models: Sequence[Column]) -> bool:
        spans = (sorted((column.place, model.place)) for model in models[:MOST_COMPARED])
        return any(
            bisect_right(self._borders(), a) >= bisect_left(self._borders(), b) for a, b in spans
        )

    def _is_sure(self, column: Column) -> bool:
        """`p_churn` and `svm_score` are models. A `satisfaction_score` may be a feature."""
        bounded = not column.is_whole and column.present().max() <= 100
        return (
            words.names_a_role(column.name)
            or column.suggests(Hint.ALGORITHM | Hint.LOGIT)
            or (bounded and column.suggests(Hint.PROBABILITY | Hint.PREDICTED))
            or words.shared(self.label.name, column.name) > 0.5
            or self.is_cut(column)
        )

    def _describes_the_row(self, column: Column) -> bool:
        return column.suggests(Hint.RATING) or self._gave_the_label(column)

    def _gave_the_label(self, column: Column) -> bool:
        """A `human_score` from which the label was cut."""
        truth = column.suggests(Hint.TRUTH | Hint.LABEL) and not column.suggests(
            Hint.PREDICTED | Hint.ALGORITHM | Hint.PROBABILITY
        )
        return truth and shapes.relates(shapes.parts_either_way, column, self.label)

    def _passes(self, column: Column, sure: Sequence[Column]) -> bool:
        """Among features, a score of doubtful name must be fractional and stand with the models."""
        if not sure or len(self._features()) < (1 if column.is_whole else MANY_FEATURES):
            return True
        return not column.is_whole and self._stands_with(column, sure)

    def _keeps_company(
        self, column: Column, models: Sequence[Column], numeric: Sequence[Column]
    ) -> bool:
        """Beside `xgboost`, `ours` is a model; so are `bert seed 2` and a `tree` of 0.0 and 1.0."""
        if column in self.hard:
            return column.hints == Hint.ALGORITHM and column.has_decimals > self.label.has_decimals
        if column.suggests(MODEL_LIKE | Hint.ASIDE) or not column.is_continuous:
            return False
        if _is_aside(column) and len(words.words(column.name)) < 3:
            return False
        bare = [model for model in models if not model.suggests(SCORE_LIKE)]
        if not column.is_probability:
            raw = any(not model.is_probability for model in bare) and column in numeric
            return raw and not any(c.is_whole or _is_aside(c) for c in self._features())
        namesake = any(words.shared(column.name, model.name) for model in models)
        return bool(bare or namesake) and self._stands_with(column, models)

    def _unnamed(self, numeric: Sequence[Column]) -> list[Column]:
        """The one column there is; else those that give a prediction; else the probabilities."""
        foretold = any(column.suggests(Hint.PREDICTED) for column in self.columns)
        if len(numeric) == 1 and not foretold:
            return list(numeric)
        probabilities = [column for column in numeric if column.is_probability]
        if cut := [c for c in numeric[:MOST_COMPARED] if not c.is_whole and self.is_cut(c)]:
            return [
                c for c in numeric if c in cut or (c.is_probability and self._stands_with(c, cut))
            ]
        after = [column for column in probabilities if column.place > self.label.place]
        features_first = self.label.table is self.columns[0].table and len(numeric) - len(after) > 1
        return after if after and features_first else probabilities
