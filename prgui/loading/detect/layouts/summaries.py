"""Tables that have no row for each case: counts at each score, and the points of a curve."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NoReturn

from prgui.core.data.reading import Score
from prgui.core.data.words import Hint
from prgui.core.errors import Question, Refusal
from prgui.core.messages import Cure
from prgui.loading.detect.column import names_of
from prgui.loading.detect.models import Lineup, no_score, possible_scores
from prgui.loading.detect.profile import Profile
from prgui.loading.detect.proposal import Coverage, Found, Proposal, Tier


def counts(profile: Profile) -> Iterator[Proposal]:
    named = [column for column in profile.free if column.suggests(Hint.COUNT) and column.is_whole]
    if profile.reading.counts:
        yield Proposal(Tier.GIVEN, Coverage.EVERY_LABEL, (), partial(_of_counts, profile))
    elif len(named) == 2:
        cure = Cure("counts", *sorted(names_of(named), key=lambda name: "neg" in name.lower()))
        yield Proposal(
            Tier.MEANT, Coverage.GENERAL, (), partial(_raise, Question("may_be_counts", cure))
        )


def curve_points(profile: Profile) -> Iterator[Proposal]:
    named = [column for column in profile.free if column.suggests(Hint.CURVE) and column.is_numeric]
    if len(named) > 1:
        refusal = Refusal("curve_points", columns=names_of(named))
        yield Proposal(Tier.MEANT, Coverage.EVERY_LABEL, (), partial(_raise, refusal))


def _of_counts(profile: Profile) -> Found:
    positives = next(c for c in profile.columns if c.name == profile.reading.counts[0])
    columns = profile.scores or Lineup(profile.free, positives).models(possible_scores(profile, ()))
    if not columns:
        raise no_score(profile, ())
    scores = (Score(c.name, positives.name, "positive", c.name, c in profile.low) for c in columns)
    return Found(replace(profile.reading, scores=tuple(scores)))


def _raise(refusal: Refusal) -> NoReturn:
    raise refusal
