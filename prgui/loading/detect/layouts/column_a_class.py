"""One true class among three or more, and a column of scores for each."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from prgui.core.data.reading import Score
from prgui.core.data.source import Remark
from prgui.core.errors import Question
from prgui.core.messages import Cure, Message
from prgui.loading.detect import labels, models, shapes, signs
from prgui.loading.detect.column import Column, names_of
from prgui.loading.detect.families import Family, by_name, find_families, gathered
from prgui.loading.detect.profile import Profile
from prgui.loading.detect.proposal import Coverage, Found, Proposal
from prgui.loading.table import cells


def column_a_class(profile: Profile) -> Iterator[Proposal]:
    for label, tier in labels.best(profile).items():
        if label.is_measured or not (found := label.all_classes()):
            continue
        numeric = models.possible_scores(profile, [label], found)
        exact = _by_exact_spelling(label, numeric)
        families = exact or (find_families(numeric, label, found) if len(found) > 2 else [])
        # Beside a chosen class, a few columns that the user named are as many models.
        if profile.scores and profile.options.positive:
            families = [f for f in families if len(f.members) >= len(found) or f.holds_logits]
        if families:
            work_out = partial(_work_out, profile, label, families, bool(exact))
            fit = Coverage.EVERY_CLASS if families[0].assumed else Coverage.EVERY_CLASS_BY_NAME
            yield Proposal(tier, fit, (label,), work_out)


def _by_exact_spelling(label: Column, numeric: list[Column]) -> list[Family]:
    """Spellings such as c and C are two classes if each has a column."""
    if label.distinct <= len(label.classes()) or label.distinct > len(numeric):
        return []
    spelt = [text.strip() for text in cells.as_text(label.cells).unique().to_pylist()]
    families = gathered(numeric, by_name(spelt, exact=True), exact=True)
    return [family for family in families if len(family.members) == len(spelt)]


def _work_out(profile: Profile, label: Column, families: list[Family], exact: bool) -> Found:
    wanted = profile.options.positive
    if not profile.scores:
        families = [f for f in families if not any(_echoes(f, other) for other in families)]
        firsts = {shapes.stacked(f.columns).tobytes(): f for f in reversed(families)}
        families = [family for family in families if family in firsts.values()]
    for family in families:
        if family.assumed:
            signs.ask_if_classes_are_swapped(profile, label, family, bool(wanted))
    only = None
    if wanted:
        spelt = exact and len(wanted) == 1 and wanted[0] in families[0].members
        only = wanted[0] if spelt else labels.target(label, wanted).positive
        if not all(only in family.members for family in families):
            cures = (Cure("score", name) for name in names_of(families[0].columns))
            raise Question("class_has_no_column", *cures, positive=only)
    scores = tuple(
        Score(
            column.name, label.name, name, family.stem or "model", column in profile.low,
            None if only else name, "softmax" if family.holds_logits else "plain",
        )
        for family in families
        for name, column in family.members.items()
        if only in (None, name)
    )  # fmt: skip
    logits = tuple(names_of(family.columns) for family in families if family.holds_logits)
    reasons = [Remark("softmax_applied", Message("softmax_applied", columns=c)) for c in logits]
    reading = replace(profile.reading, scores=scores, logits=logits, exact_classes=exact)
    return Found(reading, tuple(reasons))


def _echoes(logits: Family, other: Family) -> bool:
    """Whether the other family is the softmax of these logits."""
    if (
        not logits.holds_logits
        or other.holds_logits
        or logits.members.keys() != other.members.keys()
    ):
        return False
    name, own = next(iter(logits.members.items()))
    with np.errstate(invalid="ignore"):
        share = own.numbers() - np.logaddexp.reduce([c.numbers() for c in logits.columns])
    return shapes.follows(other.members[name].numbers(), share)
