"""What must be asked or said about the chosen reading, whatever its layout."""

from collections.abc import Iterator
from itertools import pairwise

from prgui.core.data import words
from prgui.core.data.source import Remark
from prgui.core.data.words import Hint
from prgui.core.errors import Question
from prgui.core.messages import Cure, Message
from prgui.loading.detect import ids, labels, signs
from prgui.loading.detect.column import MODEL_LIKE, Column, combinations_in, names_of
from prgui.loading.detect.profile import Profile
from prgui.loading.detect.proposal import Found, Proposal, Tier, unclear_label

STACK_NAMES = (
    "method", "variable", "approach", "system", "experiment", "variant", "config", "params", "方法",
)  # fmt: skip
"""Columns that may well name the model, but not beyond doubt."""
COUNT_NAMES = ("count", "counts", "cnt", "n", "freq", "frequency", "rows", "n rows", "数量", "频数")
MOST_SETTINGS = 200


def remarks(profile: Profile, proposal: Proposal, found: Found) -> Iterator[Remark]:
    """Raises a `Question` where a remark would not do."""
    used = {name for score in found.reading.scores for name in (score.column, score.other)}
    rest = [c for c in profile.free if c.name not in used and c not in proposal.labels]
    if len(proposal.labels) == 1:
        yield from _on_the_label(profile, proposal.labels[0], proposal.tier)
    if proposal.labels:
        _ask_if_stacked(profile, proposal.labels[0], rest)
    if "weight" not in dict(found.reading.roles):
        yield from _on_weights(profile, proposal, rest)
    if found.leftovers:
        message = Message("not_taken_for_models", columns=names_of(found.leftovers))
        yield Remark("unused_column", message)
    yield from found.reasons


def _on_the_label(profile: Profile, label: Column, tier: Tier) -> Iterator[Remark]:
    tiers, outputs = labels.tiers(profile), labels.outputs(profile)
    rivals = [column for column in tiers if column is not label and len(column.classes()) == 2]
    if tier >= Tier.TRUTH or not (label.table.has_header or rivals):
        return
    if labels.is_cut_from_a_score(label, profile):
        named = [
            c
            for c in rivals
            if tiers[c] >= Tier.HINTED and not labels.is_cut_from_a_score(c, profile)
        ]
        if named or tier < Tier.UNSCORED:
            raise unclear_label([label, *(named or rivals)])
    if tier > Tier.PLACED:
        return
    own = signs.link(outputs, label)
    links = (signs.link(outputs, rival) or 0 for rival in rivals[: labels.MOST_WEIGHED])
    confidence = all(map(labels.looks_like_a_confidence, outputs)) and not _has_prediction(profile)
    if confidence or (
        own is not None and not _has_prediction(profile) and own < max([signs.SIGNIFICANT, *links])
    ):
        raise unclear_label([label, *rivals])
    if rivals:
        if own is None:
            raise unclear_label([label, *rivals])
        yield Remark("label_guessed", Message("label_guessed", column=label.name))


def _has_prediction(profile: Profile) -> bool:
    """Whether the scores are confidences in a predicted class, and so say little as they are."""
    named = (
        c for c in profile.free if c.suggests(Hint.PREDICTED | Hint.LABEL) and not c.is_continuous
    )
    return any(named) and any(map(labels.looks_like_a_confidence, labels.outputs(profile)))


def _on_weights(profile: Profile, proposal: Proposal, rest: list[Column]) -> Iterator[Remark]:
    """A column called "weight" may weigh rows, or patients. One called "count" may count rows."""
    counts = [c for c in rest if c.is_whole and words.is_one_of(c.name, COUNT_NAMES)]
    others = [column for column in profile.columns if column not in counts]
    # Lines that were summed all differ, even without an id.
    bare = len(rest) < 4 and not (profile.reading.id or profile.reading.counts)
    counts = [column for column in counts if bare and column.present().max() > 1]
    if counts and combinations_in(*others) == len(others[0].cells):
        cures = Cure("weight", counts[0].name), Cure("ignore", counts[0].name)
        raise Question("may_count_rows", *cures, column=counts[0].name)
    everywhere = dict.fromkeys([*rest, *profile.labelled] if profile.is_apart else rest)
    for column in [c for c in everywhere if c.suggests(Hint.WEIGHT) and c.is_numeric][:1]:
        message = Message("weight_not_used", Cure("weight", column.name), column=column.name)
        yield Remark("unused_column", message)


def _ask_if_stacked(profile: Profile, label: Column, rest: list[Column]) -> None:
    """Ask about columns that may tell the models of a long table apart, rather than pool them."""
    model = [column for column in profile.columns if column.name in profile.reading.model]
    few = [
        column
        for column in rest[:MOST_SETTINGS]
        if not column.suggests(Hint.OCCASION | words.ROLES)
        and 1 < column.distinct <= min(MOST_SETTINGS, len(column.cells) / 3)
    ]
    found = [c for c in few if not (model or c.is_numeric) and words.is_one_of(c.name, STACK_NAMES)]
    if label.table is profile.columns[0].table:
        keys = [c for c in profile.columns if c.name in profile.reading.id] + ids.named_ids(rest)
        for key in keys[:4]:
            found = found or _settings(key, label, few, model)
        found = found or [
            c for c in few if not (model or c.suggests(MODEL_LIKE)) and _repeats_labels(c, label)
        ]
    if found:
        names = names_of(found)
        apart = max(found, key=lambda column: (column.distinct, not column.is_numeric))
        needed = (apart.name,) if combinations_in(*found) == apart.distinct else names
        known = () if profile.options.model else profile.reading.model
        raise Question(
            "may_be_stacked", Cure("model", *known, *needed), Cure("ignore", *names), columns=needed
        )


def _settings(key: Column, label: Column, few: list[Column], model: list[Column]) -> list[Column]:
    """The columns under each of whose values nearly every id comes once, keeping its label."""
    rows, cases = len(key.cells), combinations_in(key, *model)
    if cases == rows or cases < 3 or combinations_in(key, label, *model) != cases:
        return []
    crossed = [
        c
        for c in few
        if c is not key and combinations_in(key, c, *model) > 0.75 * cases * c.distinct
    ]
    return crossed if crossed and combinations_in(key, *crossed, *model) == rows else []


def _repeats_labels(column: Column, label: Column) -> bool:
    """Whether each of the column's values goes with the very same irregular run of labels."""
    if len(column.cells) % column.distinct:
        return False
    runs = {tuple(label.codes()[column.codes() == code]) for code in range(column.distinct)}
    run = next(iter(runs))
    cyclic = any(run[period:] == run[:-period] for period in range(1, len(run) // 2 + 1)[:20])
    return len(runs) == 1 and sum(a != b for a, b in pairwise(run)) > 5 and not cyclic
