"""One class against the other, or against the rest, and a column for each model.

A model may also come as a pair of class columns, as a prediction with its confidence, or as the
prediction alone.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np

from prgui.core.data import classes, words
from prgui.core.data.reading import Score
from prgui.core.data.source import Remark
from prgui.core.data.words import Hint
from prgui.core.errors import Question, Refusal
from prgui.core.messages import Cure, Message
from prgui.loading.detect import labels, models, shapes, signs
from prgui.loading.detect.column import MODEL_LIKE, Column, names_of
from prgui.loading.detect.families import Family, aliases_of, find_families, split_name
from prgui.loading.detect.models import Lineup
from prgui.loading.detect.profile import Profile
from prgui.loading.detect.proposal import Coverage, Found, Proposal
from prgui.loading.detect.shapes import MOST_COMPARED


def column_a_model(profile: Profile) -> Iterator[Proposal]:
    for label, tier in labels.best(profile).items():
        yield Proposal(tier, Coverage.GENERAL, (label,), partial(_work_out, profile, label))


def _work_out(profile: Profile, label: Column) -> Found:
    found = label.all_classes()
    numeric = models.possible_scores(profile, [label], found)
    hard = models.predictions(profile, label, found)
    _refuse_if_no_class_would_help(profile, label, numeric, hard)
    target = labels.target(label, profile.options.positive)
    positive = target.positive
    pair = [positive, classes.rest(positive, found[:2] if positive in found[:2] else found)]
    families = [] if target.members else find_families(numeric, label, pair, positive)
    families = [family for family in families if positive in family.members]
    if profile.scores:
        families = [f for f in families if f.holds_logits or f.members[positive].name[-1] == "]"]
    scores = {f.members[positive]: _of_family(f, target) for f in families}
    related = {column for family in families for column in family.columns}
    lineup = Lineup([c for c in profile.free if c is not label and c not in related], label, hard)
    columns = [column for column in numeric if column not in related]
    if not profile.scores and lineup.columns:
        columns = lineup.models(columns, list(scores))
        if not scores and lineup.may_be_features(columns):
            raise models.no_score(profile, [label])
        columns = _one_of_each_pair(columns, lineup, positive)
        _check_side(columns, label, pair)
        if columns and not (
            scores or any(c.suggests(MODEL_LIKE) or lineup.is_cut(c) for c in columns)
        ):
            signs.ask_if_features(profile, label, positive, columns)
    # Beside a column that may be a real score, a hard prediction is no answer.
    if not (columns or scores or any(column.is_probability for column in numeric)):
        columns = hard
    for column in columns:
        scores[column] = _of_column(column, label, target, [] if column in profile.low else hard)
    repeats = {} if profile.scores else _repeats(scores, profile.free)
    order = {column: place for place, column in enumerate(profile.scores or profile.free)}
    kept = sorted(scores.keys() - repeats.keys(), key=order.__getitem__)
    if not kept:
        raise models.no_score(profile, [label])
    chosen = tuple(replace(scores[column], low=column in profile.low) for column in kept)
    logits = tuple(names_of(f.columns) for f in families if f.holds_logits and len(f.members) > 2)
    reading = replace(profile.reading, scores=chosen, logits=logits)
    reasons = (*filter(None, repeats.values()), *_explained(chosen, logits))
    return Found(reading, reasons, () if profile.scores else lineup.leftovers(list(scores)))


def _refuse_if_no_class_would_help(
    profile: Profile, label: Column, numeric: Sequence[Column], hard: Sequence[Column]
) -> None:
    found = label.all_classes()
    if len(found) < 3 or profile.options.positive:
        return
    tags = [set(re.findall(r"[^,;|\[\]'\"{}\s][^,;|\[\]'\"{}]*", name)) for name in found]
    lone = set().union(*(some for some in tags if len(some) == 1))
    if any(
        len(some) > 1 and (some & lone or name[0] in "[{")
        for name, some in zip(found, tags, strict=True)
    ):
        raise Refusal("label_lists_tags", column=label.name)
    if hard and not numeric and not classes.obvious_positive(found[:2]):
        raise Refusal("only_predicted_classes", column=hard[0].name, n=len(found))


def _of_family(family: Family, target: Score) -> Score:
    own = family.members[target.positive]
    score = replace(target, column=own.name, model=own.name)
    others = [column.name for column in family.columns if column is not own]
    if not family.holds_logits:
        return score
    if len(others) > 1:
        return replace(score, derivation="softmax")
    return replace(score, derivation="difference", other=others[0])


def _of_column(column: Column, label: Column, target: Score, hard: Sequence[Column]) -> Score:
    """`hard` are the columns of predicted classes, of which it may be the confidence."""
    score, found = replace(target, column=column.name, model=column.name), label.all_classes()
    positive = target.positive
    if models.is_hard(column, found) and not (target.members and column.is_numeric):
        # Two numbers serve as they are, if the higher is the positive class.
        higher = len(found) < 3 and positive == max([*found, positive], key=_value)
        if not column.is_numeric or (
            label.is_numeric and not (higher or (column.suggests(Hint.SCORE) and len(found) > 2))
        ):
            return replace(score, derivation="hard", predicted_as=_side(column, positive))
    fitting = [
        c for c in models.predictions_for(column, hard) if _is_confidence(column, c, positive)
    ]
    if len(fitting) > 1:
        cures = (Cure("ignore", *names_of(c for c in fitting if c is not one)) for one in fitting)
        raise Question("which_prediction", *cures, column=column.name, columns=names_of(fitting))
    if not fitting:
        return score
    side = _side(fitting[0], positive)
    return replace(score, derivation="confidence", other=fitting[0].name, predicted_as=side)


def _side(predicted: Column, positive: str) -> str | None:
    return classes.counterpart(positive, predicted.classes())


def _value(name: str) -> float:
    return float(name) if re.fullmatch(r"-?\d+(\.\d+)?", name) else 0.0


def _is_confidence(column: Column, predicted: Column, positive: str) -> bool:
    """It then never falls below one half, and no threshold on it gives those predictions."""
    values, present, side = column.numbers(), column.present(), _side(predicted, positive)
    if not column.is_numeric or side is None or (column.is_whole and present.max() <= 1):
        return False
    whole = 100 if present.max() > 1 else 1
    flagged = predicted.holds(side) == 1
    yes, no = (values[rows & ~np.isnan(values)] for rows in (flagged, ~flagged))
    possible = present.min() >= whole / 2 and present.max() <= whole
    return bool(possible and len(no) and (not len(yes) or no.max() > yes.min()))


def _one_of_each_pair(found: list[Column], lineup: Lineup, positive: str) -> list[Column]:
    """Of two columns that mirror each other, the positive class's."""

    def signs_for(column: Column, other: Column) -> tuple[bool, float, bool]:
        sides = ((hard, _side(hard, positive)) for hard in lineup.hard[:MOST_COMPARED])
        yes = classes.polarity(positive) is True
        eventful = column.suggests(Hint.OUTCOME) or other.suggests(Hint.UNEVENTFUL)
        return (
            any(side and shapes.relates(shapes.gives, column, hard, side) for hard, side in sides),
            yes * words.shared(lineup.label.name, column.name),
            yes and (eventful or words.names_a_role(column.name)),
        )

    others = set()
    for a, b in combinations([c for c in found if not c.is_whole][:MOST_COMPARED], 2):
        logits = a.suggests(Hint.LOGIT) and b.suggests(Hint.LOGIT)
        if shapes.relates(signs.opposes if logits else shapes.complements, a, b):
            own, other = (a, b) if signs_for(a, b) > signs_for(b, a) else (b, a)
            contradicted = shapes.relates(signs.opposes, own, lineup.label, positive)
            if signs_for(a, b) == signs_for(b, a) or (
                contradicted and not signs_for(own, other)[0]
            ):
                cures = Cure("score", a.name), Cure("score", b.name)
                raise Question(
                    "opposite_scores", *cures, columns=(a.name, b.name), positive=positive
                )
            others.add(other)
    return [column for column in found if column not in others]


def _check_side(found: Sequence[Column], label: Column, pair: Sequence[str]) -> None:
    """Refuse to guess where every column may score the negative class, the second of the pair."""
    aliases, topics = aliases_of(label, pair), words.topics(label.name)
    if topics and classes.polarity(pair[0]):
        aliases |= {(denial, *topics): pair[1] for denial in ("no", "not", "non")}

    def scores_the_other(column: Column) -> bool:
        stem, name = split_name(column.name, aliases) or ("", "")
        # `score_0` may be the first of several runs, but `prob_0` is the probability of class 0.
        return name == pair[1] and bool(len(name) > 1 or re.search("^p$|prob", stem))

    if found and all(map(scores_the_other, found)):
        raise models.ask_direction("scores_the_other", *found, other=pair[1], positive=pair[0])


def _repeats(scores: dict[Column, Score], columns: Sequence[Column]) -> dict[Column, Remark | None]:
    """The scores that only say again what another says. A plain copy deserves a remark."""
    named = {column.name: column for column in columns}
    plain = [
        column for column, score in scores.items() if score.derivation in ("plain", "confidence")
    ]

    def echoes(column: Column, score: Score, other: Column) -> bool:
        if score.derivation == "difference":
            difference = column.numbers() - named[str(score.other)].numbers()
            return other.is_probability and shapes.follows(other.numbers(), difference)
        # A prediction that was cut from another score has its model already.
        cut = score.other and shapes.relates(
            shapes.gives, other, named[score.other], score.predicted_as
        )
        return bool(cut) or shapes.echoes(column, other)

    firsts: dict[bytes, Column] = {}
    repeats: dict[Column, Remark | None] = {}
    for column in plain:
        first = firsts.setdefault(column.numbers().tobytes(), column)
        if first is not column and column.distinct > 2 and not scores[column].other:
            message = Message("same_model_twice", column=column.name, first=first.name)
            repeats[column] = Remark("unused_column", message)
    for column, score in scores.items():
        suspect = len(scores) <= MOST_COMPARED or not column.is_probability
        others = [other for other in plain[:MOST_COMPARED] if other is not column and suspect]
        if column not in repeats and any(echoes(column, score, other) for other in others):
            repeats[column] = None
    return repeats


def _explained(scores: Sequence[Score], logits: Sequence[tuple[str, ...]]) -> Iterator[Remark]:
    for score in scores:
        if score.derivation == "confidence" and score.other:
            cure = Cure("ignore", score.other)
            yield Remark(
                "score_rebuilt",
                Message("score_rebuilt", cure, column=score.column, predicted=score.other),
            )
    yield from (Remark("softmax_applied", Message("softmax_applied", columns=c)) for c in logits)
