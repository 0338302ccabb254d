"""Which columns may hold the truth, how plainly each is named so, and which class is positive."""

from collections.abc import Sequence
from dataclasses import replace

from prgui.core.data import classes, words
from prgui.core.data.conditions import comparison
from prgui.core.data.reading import Score
from prgui.core.data.words import Hint
from prgui.core.errors import Question
from prgui.core.memo import memo
from prgui.core.messages import Cure
from prgui.loading.detect import shapes
from prgui.loading.detect.column import MODEL_LIKE, SCORE_LIKE, Column
from prgui.loading.detect.families import by_name, find_families, split_name
from prgui.loading.detect.profile import Profile
from prgui.loading.detect.proposal import Tier, same_rows

MOST_WITNESSES = 12
MOST_WEIGHED = 50


@memo
def tiers(profile: Profile) -> dict[Column, Tier]:
    """Every column that could be the truth, the likeliest first."""
    if profile.labels or (profile.is_apart and len(profile.labelled) == 1):
        return dict.fromkeys(profile.labels or profile.labelled, Tier.GIVEN)
    possible = [column for column in profile.labelled if _could_be_a_label(column)]
    # With no prediction for it to grade, `is_correct` is the outcome itself.
    if not (
        possible or any(c.suggests(Hint.PREDICTED) and not c.is_continuous for c in profile.free)
    ):
        possible = [c for c in profile.labelled if c.suggests(Hint.ERROR) and c.is_yes_or_no]
    witnesses = outputs(profile)
    beside = {(o.table, o.place + step) for o in witnesses for step in (-1, 1)}
    found = {
        c: _by_name(c, witnesses) or (Tier.PLACED if (c.table, c.place) in beside else Tier.UNNAMED)
        for c in possible
    }
    for column in sorted(found, key=found.__getitem__, reverse=True)[:MOST_WEIGHED]:
        tier = _by_shape(column, found[column], profile, alone=len(possible) == 1)
        found.update({column: tier}) if tier else found.pop(column)
    found = _without_prediction(found, witnesses)
    return dict(sorted(found.items(), key=lambda pair: -pair[1]))


def best(profile: Profile) -> dict[Column, Tier]:
    """The best named of those, with any other spelling of the same label."""
    found = tiers(profile)
    if not found or len(profile.labels) > 1:
        return {}
    first, top = next(iter(found.items()))
    twin = Tier.UNNAMED if profile.options.positive else Tier.NAMED
    return {
        column: top
        for column, tier in list(found.items())[:MOST_WEIGHED]
        if tier == top or (tier >= twin and same_rows(first, column))
    }


@memo
def outputs(profile: Profile) -> list[Column]:
    """Some columns that look like a model's scores or predictions."""
    rest = [c for c in profile.free if not (_could_be_a_label(c) or c.suggests(Hint.ASIDE))]
    named = profile.scores or [column for column in rest if column.suggests(MODEL_LIKE)]
    # Beside a probability, a `credit_score` is no witness.
    if any(column.is_probability for column in named):
        named = [c for c in named if c.is_probability or c.is_yes_or_no or not c.is_numeric]
    return (named or [c for c in rest if c.is_probability] or rest[-1:])[:MOST_WITNESSES]


def is_cut_from_a_score(column: Column, profile: Profile) -> bool:
    """Whether a score gives its classes exactly, as it would for a prediction."""
    scores = (output for output in outputs(profile) if output.is_continuous)
    return len(column.classes()) == 2 and any(
        shapes.relates(shapes.parts_either_way, score, column) for score in scores
    )


def looks_like_a_confidence(score: Column) -> bool:
    enough = len(score.cells) >= shapes.ENOUGH_ROWS and score.suggests(Hint.SCORE)
    return enough and score.is_probability and bool(score.present().min() >= 0.5)


def target(label: Column, wanted: Sequence[str]) -> Score:
    """A score, as yet with no column, for the class that the user wants or that is obvious."""
    found = label.all_classes()
    wanted = [label.titles.get(value, value) for value in wanted]
    score = Score("", label.name, ", ".join(wanted), "")
    spelt = [classes.match(value, found) for value in wanted]
    if wanted and all(map(comparison, wanted)) and not any(name in found for name in spelt):
        return replace(score, members=tuple(wanted))
    amounts = label.is_measured or (label.is_continuous and len(found) > 5 and not wanted)
    if not found or (len(found) > 2 and amounts):
        raise Question(
            "label_empty" if label.distinct == 1 else "label_continuous", column=label.name
        )
    for value, name in zip(wanted, spelt, strict=True):
        if name is None and not classes.chosen([value], found):
            cures = (Cure("positive", name) for name in found)
            raise Question(
                "no_such_class", *cures, wanted=value, column=label.name, classes=tuple(found)
            )
    if len(wanted) > 1 or (wanted and wanted[0].endswith("*") and spelt[0] not in found):
        return replace(score, members=tuple(wanted))
    # A stray third class is named by its line later.
    polar = [name for name in found if classes.polarity(name) is not None]
    obvious = classes.obvious_positive(polar[:2] if len(polar) > 1 else found)
    if not (positive := spelt[0] if wanted else obvious):
        cures = (Cure("positive", name) for name in reversed(found))
        raise Question("which_positive", *cures, column=label.name, classes=tuple(found))
    return replace(score, positive=positive)


def _could_be_a_label(column: Column) -> bool:
    coded = (
        column.hints in (Hint.LABEL, Hint.TRUTH, Hint.TRUTH | Hint.LABEL) and not column.is_measured
    )
    if (column.is_continuous and not coded) or column.counts_up:
        return False
    count = len(column.classes())
    if not 0 < count <= max(10, len(column.cells) / 2) and not words.names_a_role(column.name):
        return False
    # A `correct_label` is one, but a `label_rank` is not.
    if column.suggests(Hint.ASIDE) and (Hint.ERROR | Hint.LABEL) not in column.hints:
        return False
    if column.suggests(Hint.TRUTH) and not column.suggests(SCORE_LIKE):
        return True
    if column.suggests(Hint.PREDICTED | Hint.LOGIT | Hint.WEIGHT | Hint.ALGORITHM):
        return False
    if column.suggests(Hint.LABEL):
        return count > 0
    constant = count == 1 and column.table.whole
    scores = column.suggests(Hint.SCORE) and (
        words.names_a_role(column.name) or column.has_decimals
    )
    odd = scores or column.suggests(Hint.ID) or column.is_probability
    return not (constant or odd or (column.is_numeric and count > 2 and column.hints))


def _by_name(column: Column, witnesses: Sequence[Column]) -> Tier | None:
    """A word such as "gold" or "target" may only describe a feature, as in `gold_member`."""
    shares = [words.shared(column.name, output.name) for output in witnesses]
    scored = max(shares, default=0) > 0.5
    parts = words.words(column.name)
    if column.suggests(Hint.TRUTH | Hint.LABEL):
        last = words.hints(parts[-1]) & (Hint.TRUTH | Hint.LABEL)
        if words.topics(column.name) and not (last or scored or column.suggests(Hint.OUTCOME)):
            return Tier.HINTED
        if column.suggests(Hint.TRUTH):
            return Tier.TRUTH
        if words.names_a_role(column.name):
            return Tier.ROLE
        return Tier.MEANT if scored and all(shares) else Tier.NAMED
    if scored:
        return Tier.NAMED
    eventful = any(words.hints(name) & Hint.OUTCOME for name in column.classes()[:2])
    return (
        Tier.HINTED
        if column.suggests(Hint.OUTCOME) or (eventful and len(column.classes()) == 2)
        else None
    )


def _by_shape(column: Column, tier: Tier, profile: Profile, alone: bool) -> Tier | None:
    """Its tier in the light of its classes; None if they rule it out."""
    found = column.classes()
    if tier < Tier.ROLE and not alone and is_cut_from_a_score(column, profile):
        return Tier.UNNAMED
    if _classes_recur(column, profile):
        return max(tier, Tier.MEANT)
    if len(found) == 1 and column.table.whole and not alone:
        return min(tier, Tier.HINTED)
    if len(found) <= 2 or classes.chosen(profile.options.positive, found):
        feature = words.holds_only(column.name, Hint.FEATURE) and tier < Tier.HINTED
        return None if feature and not alone else tier
    yes_or_no = classes.obvious_positive(found[:2]) and (
        (column.holds(found[0]) + column.holds(found[1])).mean() > 0.9
    )
    if yes_or_no or any(
        set(o.classes()) <= set(found)
        for o in outputs(profile)
        if o.suggests(Hint.PREDICTED) and not o.is_continuous
    ):
        return tier
    return Tier.UNSCORED if tier >= Tier.HINTED else None


def _classes_recur(column: Column, profile: Profile) -> bool:
    """Whether its classes, being words of its own, are predicted or name the scores."""
    found = column.classes()
    if len(found) > 2:
        scores = profile.scores or [c for c in profile.free if c.is_continuous]
        return any(not f.assumed or column.hints for f in find_families(scores, column, found))
    if column.is_numeric or column.is_yes_or_no:
        return False
    aliases = by_name([name for name in found if len(name) > 1])
    return any(
        split_name(o.name, aliases) if o.is_numeric else set(o.classes() or "?") <= set(found)
        for o in outputs(profile)
    )


def _without_prediction(
    found: dict[Column, Tier], witnesses: Sequence[Column]
) -> dict[Column, Tier]:
    """A "label" just before its confidence is a prediction, if another column has its classes."""
    if not all(map(looks_like_a_confidence, witnesses)):
        return found
    before = {(output.table, output.place - 1) for output in witnesses}
    for column in (c for c in found if found[c] == Tier.ROLE and (c.table, c.place) in before):
        alike = [c for c in found if c is not column and set(c.classes()) == set(column.classes())]
        if alike and not shapes.relates(shapes.gives, witnesses[0], column):
            return {
                c: max(found[c], Tier.PLACED) if c.place == column.place - 1 else found[c]
                for c in alike
            }
    return found
