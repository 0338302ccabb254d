"""Several labels a row, each with a score of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from os.path import commonprefix

from prgui.core.data import words
from prgui.core.data.words import Hint
from prgui.core.errors import Question
from prgui.loading.detect import labels, models
from prgui.loading.detect.column import Column, names_of
from prgui.loading.detect.families import Family, Tokens, gathered, split_name, tokens
from prgui.loading.detect.profile import Profile
from prgui.loading.detect.proposal import Coverage, Found, Proposal


def several_labels(profile: Profile) -> Iterator[Proposal]:
    tiers = labels.tiers(profile)
    flags = [column for column in tiers if column.is_yes_or_no or profile.labels]
    alike: dict[Hint, list[Column]] = {}
    for column in flags:
        alike.setdefault(column.hints & (Hint.TRUTH | Hint.LABEL | Hint.FLAG), []).append(column)
    for group in [flags] if profile.labels else [flags, *alike.values()]:
        group = profile.labels or sorted(group, key=lambda column: column.place)
        if len(group) > 1 and ((families := _families(profile, group)) or profile.labels):
            work_out = partial(_work_out, profile, group, families)
            yield Proposal(
                max(tiers[c] for c in group), Coverage.EVERY_LABEL, tuple(group), work_out
            )
            return


def _class_names(group: Sequence[Column]) -> list[str]:
    names = [words.subject(label.name) or label.name for label in group]
    return names if len(set(names)) == len(names) else list(names_of(group))


def _aliases(group: Sequence[Column]) -> dict[Tokens, str]:
    """Each class by its name, and by that less what all the names start or end with."""
    names = _class_names(group)
    whole = [tokens(name) for name in names]
    start, end = (len(commonprefix([parts[::way] for parts in whole])) for way in (1, -1))  # noqa: RUF071
    short = (parts[start : len(parts) - end] for parts in whole)
    bare = (tuple(t for t in parts if words.hints(t) != Hint.FLAG) for parts in whole)
    return {a: n for some in (short, bare, whole) for a, n in zip(some, names, strict=True) if a}


def _families(profile: Profile, group: Sequence[Column]) -> list[Family]:
    """Scores go with labels by name; or in order, where there are no names to go by."""
    numeric, aliases = models.possible_scores(profile, group), _aliases(group)
    numeric = profile.scores or [column for column in numeric if not column.is_whole]
    headed = all(column.table.has_header for column in (*numeric[:1], *group[:1]))
    families = [f for f in gathered(numeric, aliases) if headed and len(f.members) == len(group)]
    if families or len(numeric) != len(group):
        return families
    named = headed and any(split_name(column.name, aliases) for column in numeric)
    in_order = (profile.labels and (profile.scores or not named)) or (
        profile.is_apart and not headed
    )
    return [Family("", dict(zip(_class_names(group), numeric, strict=True)))] if in_order else []


def _work_out(profile: Profile, group: Sequence[Column], families: Sequence[Family]) -> Found:
    if not families:
        raise Question("labels_need_scores", labels=names_of(group))
    by_class = dict(zip(_class_names(group), group, strict=True))
    wanted = profile.options.positive
    only = wanted[0] if len(wanted) == 1 and wanted[0] in by_class else None
    targets = {name: labels.target(c, () if only else wanted) for name, c in by_class.items()}
    scores = tuple(
        replace(
            targets[name], column=column.name, model=family.stem or "model",
            low=column in profile.low, class_name=None if only else name,
        )
        for family in families
        for name, column in family.members.items()
        if only in (None, name)
    )  # fmt: skip
    return Found(
        replace(profile.reading, scores=scores, against_the_rest=bool(wanted and not only))
    )
