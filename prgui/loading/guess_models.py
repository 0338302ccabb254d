"""Telling models from the features and the bookkeeping beside them."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from prgui.core.data import classes, words
from prgui.core.data.words import Hint
from prgui.core.errors import Doubt, quoted
from prgui.core.memo import memo
from prgui.loading import evidence
from prgui.loading.evidence import relates
from prgui.loading.families import SCORE_LIKE
from prgui.loading.guess_labels import to_paste
from prgui.loading.guess_meaning import MOST_COMPARED, echoes
from prgui.loading.profile import Column, names_of

MODEL_LIKE = SCORE_LIKE | Hint.ALGORITHM
MANY_FEATURES = 3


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
        column.suggests(MODEL_LIKE) and column.is_probability
    )
    return counts_up or identifies or about or column.suggests(Hint.ASIDE | Hint.WEIGHT)


def might_be_a_model(column: Column, models: Sequence[Column]) -> bool:
    """Whether a column that was passed over deserves a mention."""
    models = models[:MOST_COMPARED]
    if column.suggests(Hint.ASIDE) or (column.is_whole and is_aside(column)) or column.is_yes_or_no:
        return False
    beside = any(abs(column.place - model.place) == 1 for model in models) and not is_aside(column)
    alike = (column.is_probability or beside) and any(
        relates(evidence.resembles, column, model) for model in models
    )
    return (column.suggests(Hint.SCORE) or alike) and not any(
        echoes(column, model) or relates(evidence.complements, column, model) for model in models
    )


@dataclass(frozen=True, eq=False)
class Scene:
    """The columns without a role, the truth that they face, and the hard predictions of it."""

    columns: Sequence[Column]
    label: Column
    positive: str
    predictions: Sequence[Column]

    def models_among(self, numeric: Sequence[Column], known: Sequence[Column]) -> list[Column]:
        """The models among `numeric`, beside those that are `known` already."""
        named = [column for column in numeric if column.suggests(MODEL_LIKE)]
        sure = [*known, *filter(self._is_sure, named)]
        if sure and len(self._features()) >= MANY_FEATURES:
            named = [c for c in named if c in sure or self._passes_among(c, sure)]
        if named or known:
            models = [*known, *named]
            named += [c for c in numeric if not c.suggests(MODEL_LIKE) and self._is_kin(c, models)]
        found = self._one_of_each_pair(named or ([] if known else self._unnamed(numeric)))
        return found + self._in_disguise([*known, *found], numeric)

    def _in_disguise(self, models: Sequence[Column], numeric: Sequence[Column]) -> list[Column]:
        """Among models, "bert seed 2" is no seed, and a "tree" of 0.0 and 1.0 no prediction."""
        if not models:
            return []
        considered = set(numeric)
        trees = [
            column
            for column in self.predictions
            if column.hints == Hint.ALGORITHM and column.has_decimals > self.label.has_decimals
        ]
        return trees + [
            column
            for column in self.columns
            if column.suggests(Hint.FEATURE | Hint.WEIGHT)
            and not column.suggests(Hint.ASIDE)
            and len(words.words(column.name)) > 2
            and column not in considered
            and column.is_probability
            and self._is_kin(column, models)
        ]

    @memo
    def _features(self) -> list[Column]:
        return [
            column
            for column in self.columns
            if column.is_numeric
            and column not in self.predictions
            and not column.suggests(MODEL_LIKE | Hint.ID | Hint.ASIDE)
        ]

    def _is_sure(self, column: Column) -> bool:
        """`p_churn` and `svm_score` are models. A `satisfaction_score` may be a feature."""
        bounded = not column.is_whole and column.present().max() <= 100
        return (
            words.names_a_role(column.name)
            or column.suggests(Hint.ALGORITHM | Hint.LOGIT)
            or (bounded and column.suggests(Hint.PROBABILITY | Hint.PREDICTED))
            or words.shared(self.label.name, column.name) > 0.5
            or self._behaves_as_a_model(column)
        )

    def _behaves_as_a_model(self, column: Column) -> bool:
        """Whether it gives a hard prediction exactly, or is a fair probability of the label."""
        fair = relates(evidence.forecasts, column, self.label, self.positive)
        return fair or self._is_cut(column)

    def _is_cut(self, column: Column, relation: evidence.Relation = evidence.parts) -> bool:
        return any(
            relates(relation, column, hard, side)
            for hard in self.predictions[:MOST_COMPARED]
            if (side := classes.counterpart(self.positive, hard.classes() or ()))
        )

    def _passes_among(self, column: Column, models: Sequence[Column]) -> bool:
        untested = not evidence.could_show(column, self.label)
        link = evidence.varies_with if column.is_probability else evidence.rises_with
        linked = untested or relates(link, column, self.label, self.positive)
        return linked and not column.is_whole and self._stands_with(column, models)

    @memo
    def _walls(self) -> list[int]:
        """The places of the label, and of the features that could not be probabilities."""
        label = [self.label] if self.label.table is self.columns[0].table else []
        return sorted(c.place for c in (*self._features(), *label) if not c.is_probability)

    def _stands_with(self, column: Column, models: Sequence[Column]) -> bool:
        """Whether no wall stands between `column` and one of the models."""
        spans = (sorted((column.place, model.place)) for model in models[:MOST_COMPARED])
        return any(
            bisect_right(self._walls(), a) == bisect_left(self._walls(), b) for a, b in spans
        )

    def _is_kin(self, column: Column, models: Sequence[Column]) -> bool:
        """Whether a column with no telling name stands and behaves as the models do."""
        models = models[:MOST_COMPARED]
        bare = not any(model.suggests(SCORE_LIKE) for model in models)
        if not column.is_probability:
            return bare and self._features_could_be_models()
        namesake = any(words.shared(column.name, model.name) for model in models)
        if not ((bare or namesake or len(models) > 1) and self._stands_with(column, models)):
            return False
        if bare and (self._ranks(column) or not evidence.could_show(column, self.label)):
            return True
        return any(relates(evidence.resembles, column, model) for model in models)

    @memo
    def _features_could_be_models(self) -> bool:
        return all(not column.is_whole and self._ranks(column) for column in self._features())

    def _ranks(self, column: Column) -> bool:
        return relates(evidence.rises_with, column, self.label, self.positive)

    def _unnamed(self, numeric: Sequence[Column]) -> list[Column]:
        """All probabilities, or the one column there is; else those that behave as models."""
        foretold = any(column.suggests(Hint.PREDICTED) for column in self.columns)
        if len(numeric) == 1 and (numeric[0].is_probability or not foretold):
            return list(numeric)
        if all(column.is_probability for column in numeric) and not self._mostly_noise(numeric):
            return list(numeric)
        found = [c for c in numeric if not c.is_whole and self._behaves_as_a_model(c)]
        if not found:
            return []
        rest = [c for c in numeric if c not in found and not c.is_whole]
        kin = [c for c in rest if c.is_probability and self._is_kin(c, found)]
        # Where others beside them rank the labels too, it is not clear where the models end.
        unclear = any(c not in kin and self._ranks(c) and self._stands_with(c, found) for c in rest)
        return [] if unclear else found + kin

    def _mostly_noise(self, columns: Sequence[Column]) -> bool:
        """Features that were scaled to lie between 0 and 1 are told by this."""
        tested = [c for c in columns[:MOST_COMPARED] if evidence.could_show(c, self.label)]
        related = [c for c in tested if relates(evidence.varies_with, c, self.label, self.positive)]
        return 2 * len(related) < len(tested)

    def _one_of_each_pair(self, models: Sequence[Column]) -> list[Column]:
        """Of two columns that mirror each other, the positive class's."""
        fractions = [c for c in models if not c.is_whole][:MOST_COMPARED]
        others = set()
        for pair in combinations(fractions, 2):
            logits = all(column.suggests(Hint.LOGIT) for column in pair)
            if relates(evidence.opposes if logits else evidence.complements, *pair):
                a, b = self._scores_the_positive(*pair), self._scores_the_positive(*pair[::-1])
                if a == b:
                    raise Doubt(
                        f"columns {names_of(pair)} score opposite classes.",
                        f"Say which is for {quoted(self.positive)}: "
                        f"{to_paste('--score', [column.name for column in pair])}.",
                        "score",
                    )
                others.add(pair[a > b])
        return [column for column in models if column not in others]

    def _scores_the_positive(self, column: Column, other: Column) -> tuple[bool, float, bool]:
        """The signs, surest first. The labels may confirm a name, but never decide alone."""
        confirmed = classes.polarity(self.positive) is True and self._ranks(column)
        eventful = column.suggests(Hint.OUTCOME) or other.suggests(Hint.UNEVENTFUL)
        return (
            self._is_cut(column, evidence.gives),
            confirmed * words.shared(self.label.name, column.name),
            confirmed and (eventful or words.names_a_role(column.name)),
        )
