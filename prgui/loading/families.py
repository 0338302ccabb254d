"""Families: the columns of one model that each score one class, such as `p_cat` and `p_dog`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from prgui.core.arrays import Floats
from prgui.core.data import classes, words
from prgui.core.data.words import Hint
from prgui.loading import evidence
from prgui.loading.profile import Column

SCORE_LIKE = Hint.SCORE | Hint.PREDICTED | Hint.LOGIT
_POLAR_WORDS = ("1", "true", "yes", "positive", "pos", "0", "-1", "false", "no", "negative", "neg")


@dataclass(frozen=True)
class Family:
    """`stem` is what the names share; `members` has a column for each class."""

    stem: str
    members: dict[str, Column]

    @property
    def holds_logits(self) -> bool:
        """Raw outputs, which mean nothing singly: only their difference ranks the rows."""
        columns = self.members.values()
        raw = all(
            c.suggests(Hint.LOGIT) or (c.name.endswith("]") and not c.suggests(Hint.FEATURE))
            for c in columns
        )
        return raw and not all(column.is_probability for column in columns)


def split_name(name: str, aliases: dict[str, str]) -> tuple[str, str] | None:
    """The stem of a column's name and the class that it names, by the longest alias in it."""
    text = (
        re.sub(r"(?<=\d)_0$", "", words.folded(name)) if name.endswith(".0") else words.folded(name)
    )
    for alias in sorted(aliases, key=len, reverse=True):
        before = r"(?<!\d)" if alias[0].isdigit() else r"(?<![a-z])" * alias[0].isascii()
        after = r"(?!\d)" if alias[-1].isdigit() else r"(?![a-z])" * alias[-1].isascii()
        if found := list(re.finditer(before + re.escape(alias) + after, text)):
            stem = text[: found[-1].start()] + "_" + text[found[-1].end() :]
            return re.sub(r"[\W_]+", "_", stem).strip("_"), aliases[alias]
    return None


def by_name(names: Sequence[str]) -> dict[str, str]:
    return {words.folded(name): name for name in names if words.folded(name)}


def _namings(names: Sequence[str], positive: str | None) -> Iterator[dict[str, str]]:
    """The ways in which columns may refer to the classes, the surest first."""
    yield by_name(names)
    poles = {classes.polarity(name): name for name in names}
    if len(names) == 2 and poles.keys() == {True, False}:
        yield {word: poles[classes.polarity(word)] for word in _POLAR_WORDS}
    elif len(names) == 2 and positive is not None:
        other = classes.rest(positive, names)
        yield {w: positive if classes.polarity(w) else other for w in _POLAR_WORDS if len(w) > 2}
    # Libraries number the classes in sorted order. People who code two classes by hand do not.
    numeric = all(re.fullmatch(r"-?\d+", name) for name in names)
    if numeric or len(names) > 2:
        ordered = sorted(names, key=int) if numeric else sorted(names)
        for first in (0, 1):
            yield {str(index): name for index, name in enumerate(ordered, first)}


def find_families(
    columns: Sequence[Column], names: Sequence[str], positive: str | None, exclusive: bool = True
) -> list[Family]:
    """The families that cover all the classes in `names`. `exclusive` classes compete for a row."""
    found: list[Family] = []
    for aliases in _namings(names, positive) if exclusive else [by_name(names)]:
        used = {column for family in found for column in family.members.values()}
        stems: dict[str, dict[str, Column]] = {}
        for column in columns:
            counts_from_zero = column.name.endswith("]") and exclusive
            split = split_name(column.name, aliases)
            if split and column not in used and ("0" in aliases or not counts_from_zero):
                stems.setdefault(split[0], {})[split[1]] = column
        families = (Family(stem, members) for stem, members in stems.items())
        found += [
            family
            for family in families
            if len(family.members) == len(names) > 1
            and (not exclusive or _competes(family, aliases == by_name(names)))
        ]
    return found


def _numbers(column: Column) -> Floats:
    values = column.numbers()
    return np.full(len(column.cells), np.nan) if values is None else np.clip(values, -1e100, 1e100)


def _competes(family: Family, by_class_names: bool) -> bool:
    """Whether these are the classes of one model, and not models or features that are numbered."""
    columns = list(family.members.values())
    named = all(column.suggests(SCORE_LIKE) for column in columns)
    total = np.add.reduce([_numbers(column) for column in columns])
    if evidence.is_certainty(total[~np.isnan(total)]) or (named and family.holds_logits):
        return True
    if len(columns) > 2:
        return named or (by_class_names and not family.stem)
    a, b = (_numbers(column) - np.nanmean(_numbers(column)) for column in columns)
    return (named or not family.stem) and bool(np.nansum(a * b) < 0)
