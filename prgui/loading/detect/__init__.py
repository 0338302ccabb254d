"""From a `Table` to a `Reading`: the guess.

Options always win. Names and shapes decide the rest, and real doubt is raised as a `Question`.
"""

from contextlib import suppress
from dataclasses import replace

from prgui.core.data.conditions import Condition
from prgui.core.data.options import Options
from prgui.core.data.per_cluster import WAYS
from prgui.core.data.reading import Reading
from prgui.core.data.source import Remark, Source
from prgui.core.errors import Question, Refusal
from prgui.loading.detect import checks, labels
from prgui.loading.detect.column import SCORE_LIKE, names_of
from prgui.loading.detect.layouts import LAYOUTS
from prgui.loading.detect.models import possible_scores
from prgui.loading.detect.profile import Profile, profile_of
from prgui.loading.detect.proposal import Found, Proposal, Tier, choose
from prgui.loading.table import Table, dates

__all__ = ["Profile", "check", "merit", "profile_of", "propose", "suggestion"]


def check(options: Options) -> None:
    """Refuse options that no file could satisfy."""
    halves = len(options.counts) == 2 and all(options.counts)
    if options.counts and (not halves or options.labels or options.label or options["weight"]):
        raise Question("counts_stand_alone")
    if options.join not in (None, "id", "position"):
        raise Refusal("bad_join", value=options.join)
    if options.date_order not in (None, *dates.ORDERS):
        raise Refusal("bad_date_order", value=options.date_order)
    if options.per_cluster and options.per_cluster not in WAYS:
        raise Refusal("bad_per_cluster", value=options.per_cluster)
    for text in (*options.where, *options.tune_where):
        Condition.parse(text)


def propose(profile: Profile) -> tuple[Reading, tuple[Remark, ...]]:
    """The reading, and what should be said about how it was guessed."""
    chosen = _chosen(profile)
    return chosen[1].reading, tuple(checks.remarks(profile, *chosen))


def merit(table: Table, labels_table: Table | None, options: Options) -> int:
    """To choose among sheets: 2 if it reads without doubt, and 1 if it at least has a label."""
    found = 0
    with suppress(Refusal):
        profile = profile_of(table, labels_table, options)
        found = int(any(tier >= Tier.PLACED for tier in labels.tiers(profile).values()))
        propose(profile)
        found = 2
    return found


def suggestion(profile: Profile) -> tuple[Options, list[str]]:
    """The options with as much of the guess filled in as can be had, and the label's classes."""
    options, best = (
        profile.options,
        list(labels.tiers(profile))[:1] * (len(labels.best(profile)) == 1),
    )
    label = profile.labels or best
    scores = (c for c in possible_scores(profile, label) if c.suggests(SCORE_LIKE))
    known = profile.reading
    suggested = replace(
        options, label=names_of(label), roles=known.roles, model=known.model,
        score=options.score if profile.scores else names_of(scores), sheet=known.form.sheet,
    )  # fmt: skip
    with suppress(Refusal):
        reading = _chosen(profile)[1].reading
        positives = tuple({score.positive for score in reading.scores})
        suggested = replace(
            Source("", reading, options=options).spelt_out(most=None),
            roles=reading.roles,
            positive=options.positive or positives * (len(positives) == 1),
        )
    suggested = suggested.having("bands", options["bands"])
    label = [c for c in (*profile.labels, *profile.labelled) if (c.name,) == suggested.label]
    return suggested, label[0].all_classes() if label else []


def _chosen(profile: Profile) -> tuple[Proposal, Found]:
    chosen = choose(proposal for layout in LAYOUTS for proposal in layout(profile))
    if chosen is None:
        raise Question("no_label", columns=names_of(profile.labelled))
    return chosen
