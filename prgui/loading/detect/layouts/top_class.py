"""Three classes or more, of which the file has just the predicted one and its confidence."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from prgui.core.data import words
from prgui.core.data.reading import Score
from prgui.core.data.source import Remark
from prgui.core.data.words import Hint
from prgui.core.messages import Cure, Message
from prgui.loading.detect import labels, models
from prgui.loading.detect.column import Column
from prgui.loading.detect.families import by_name, split_name
from prgui.loading.detect.profile import Profile
from prgui.loading.detect.proposal import Coverage, Found, Proposal

SURE_WORDS = {"confidence", "conf", "max", "top", "置信度"}


def top_class(profile: Profile) -> Iterator[Proposal]:
    for label, tier in labels.best(profile).items():
        if len(label.classes()) < 3 or profile.low or len(profile.options.positive) > 1:
            continue
        found = label.all_classes()
        hard = [c for c in models.predictions(profile, label, found) if not c.is_yes_or_no]
        numeric = models.possible_scores(profile, [label], found)
        scores = profile.scores or [
            c for c in numeric if c.hints & (Hint.SCORE | Hint.TRUTH) == Hint.SCORE
        ]
        pairs = {score: models.predictions_for(score, hard) for score in scores}
        if pairs and all(len(own) == 1 and _is_confidence(c, found) for c, own in pairs.items()):
            chosen = {score: own[0] for score, own in pairs.items()}
            yield Proposal(
                tier, Coverage.TOP_CLASS, (label,), partial(_work_out, profile, label, chosen)
            )


def _is_confidence(column: Column, found: list[str]) -> bool:
    """The winner's share is never below an even one."""
    values = column.present()
    if not column.is_continuous or split_name(
        column.name, by_name([n for n in found if n.isalpha()])
    ):
        return False
    even = (100 if values.max() > 1 else 1) / len(found)
    named = not SURE_WORDS.isdisjoint(words.words(column.name))
    return named or bool(values.min() >= 0.98 * even and values.max() <= 100)


def _work_out(profile: Profile, label: Column, pairs: dict[Column, Column]) -> Found:
    wanted = profile.options.positive
    targets = (
        [labels.target(label, wanted)]
        if wanted
        else [
            Score("", label.name, name, "", class_name=name) for name in sorted(label.all_classes())
        ]
    )
    scores = tuple(
        replace(target, column=c.name, model=c.name, derivation="top_class", other=predicted.name)
        for c, predicted in pairs.items()
        for target in targets
    )
    reasons = tuple(
        Remark(
            "top_class_only",
            Message("top_class_only", Cure("ignore", p.name), column=c.name, predicted=p.name),
        )
        for c, p in pairs.items()
    )
    return Found(replace(profile.reading, scores=scores), reasons)
