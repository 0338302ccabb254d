"""What must be asked or said about the chosen reading, whatever its layout."""

from collections.abc import Iterator

from prgui.core.data import words
from prgui.core.data.source import Remark
from prgui.core.data.words import Hint
from prgui.core.errors import Question
from prgui.core.messages import Cure, Message
from prgui.loading.detect import labels, signs, splits, stacks, structure
from prgui.loading.detect.column import Column, combinations_in, names_of
from prgui.loading.detect.profile import Profile
from prgui.loading.detect.proposal import Found, Proposal, Tier, unclear_label

COUNT_NAMES = ("count", "counts", "cnt", "n", "freq", "frequency", "rows", "n rows", "数量", "频数")


def remarks(profile: Profile, proposal: Proposal, found: Found) -> Iterator[Remark]:
    """Raises a `Question` where a remark would not do."""
    used = {name for score in found.reading.scores for name in (score.column, score.other)}
    rest = [c for c in profile.free if c.name not in used and c not in proposal.labels]
    if len(proposal.labels) == 1:
        yield from _on_the_label(profile, proposal.labels[0], proposal.tier)
    if proposal.labels:
        stacks.ask_if_stacked(profile, proposal.labels)
    if "weight" not in dict(found.reading.roles):
        yield from _on_weights(profile, rest)
    if found.leftovers:
        message = Message("not_taken_for_models", columns=names_of(found.leftovers))
        yield Remark("unused_column", message)
    yield from found.reasons
    if not profile.options.tune_where:
        groups = [c for c in profile.columns if c.name in profile.options["group"]]
        yield from splits.offers([*groups, *rest, *profile.labelled * profile.is_apart])
    yield from structure.remarks(profile, rest)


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


def _on_weights(profile: Profile, rest: list[Column]) -> Iterator[Remark]:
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
