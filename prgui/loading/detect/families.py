"""Families: the columns of one model that each score one class, such as `p_cat` and `p_dog`."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from prgui.core.data import classes, words
from prgui.core.data.words import Hint
from prgui.core.frozen import frozen
from prgui.loading.detect import shapes
from prgui.loading.detect.column import SCORE_LIKE, Column

Tokens = tuple[str, ...]
_TOKEN = re.compile(r"\d+|[^\W\d_\u3400-\u9fff]+|[^\s_.]")
_POLAR_WORDS = ("1", "true", "yes", "positive", "pos", "0", "-1", "false", "no", "negative", "neg")
MOST_TOKENS = 24
MOST_SUMMED = 200


@frozen()
class Family:
    """`stem` is what the names share, and `members` has a column for each class that has one.

    It is `assumed` if columns were matched to classes by counting, and not by name.
    """

    stem: str
    members: dict[str, Column]
    assumed: bool = False

    @property
    def columns(self) -> list[Column]:
        return list(self.members.values())

    @property
    def is_named(self) -> bool:
        return all(column.suggests(SCORE_LIKE) for column in self.columns)

    @property
    def holds_logits(self) -> bool:
        """Raw outputs, which mean nothing singly: only beside the others do they rank the rows."""
        pair = len(self.members) == 2
        raw = all(
            c.suggests(Hint.LOGIT) or (pair and c.name[-1] == "]" and not c.suggests(Hint.FEATURE))
            for c in self.columns
        )
        return raw and not all(column.is_probability for column in self.columns)

    @property
    def is_complete(self) -> bool:
        """Whether these can only be the classes of one model."""
        logits = self.is_named and self.holds_logits
        return logits or shapes.is_certainty(shapes.total(self.columns))


@lru_cache(1 << 16)
def tokens(name: str, exact: bool = False) -> Tokens:
    text = unicodedata.normalize("NFKC", name[:200])
    if not exact:
        text = words.folded(re.sub(r"(?<=\d)\.0(?=\]?$)", "", text))
    return tuple(_TOKEN.findall(re.sub(r"(?<=\w)-(?=[^\W\d])", "_", text)))[:MOST_TOKENS]


def split_name(
    name: str, aliases: Mapping[Tokens, str], exact: bool = False
) -> tuple[str, str] | None:
    """The stem of a column's name and the class that it names, by the longest alias in it."""
    copy = re.search(r" \(\d+\)$", name)
    parts = tokens(name[: copy.start()] if copy else name, exact)
    for length in range(len(parts), 0, -1):
        for start in range(len(parts) - length, -1, -1):
            if (alias := parts[start : start + length]) in aliases:
                rest = filter(str.isalnum, parts[:start] + parts[start + length :])
                stem = re.sub(r"(?<=[^\0-\x7f])_(?=[^\0-\x7f])", "", "_".join(rest))
                return (stem + copy[0] if copy else stem).strip(), aliases[alias]
    return None


def by_name(names: Sequence[str], exact: bool = False) -> dict[Tokens, str]:
    return {tokens(name, exact): name for name in names if tokens(name, exact)}


def aliases_of(label: Column, names: Sequence[str]) -> dict[Tokens, str]:
    """These classes of the label as its cells spell them, and as its file names them."""
    return {tokens(title): name for title, name in label.titles.items()} | by_name(names)


def gathered(
    columns: Sequence[Column], aliases: Mapping[Tokens, str], exact: bool = False
) -> list[Family]:
    """The columns that name a class, by what else their names hold."""
    stems: dict[str, dict[str, Column]] = {}
    for column in columns:
        if split := split_name(column.name, aliases, exact):
            stems.setdefault(split[0], {})[split[1]] = column
    return [Family(stem, members) for stem, members in stems.items() if len(members) > 1]


def find_families(
    columns: Sequence[Column], label: Column, names: Sequence[str], positive: str | None = None
) -> list[Family]:
    """The families for the label's classes, `names`, which compete for a row."""
    named = [_with_absent_classes(f, columns) for f in gathered(columns, aliases_of(label, names))]
    # The items of a list count from 0, whatever the classes are.
    found = [f for f in named if _covers(f, names) and ("0" in names or not _is_list(f))]
    for more in (
        gathered(columns, _by_polarity(names, positive)),
        _by_number(columns, names, label.order),
        [f for f in named if len(names) < 2 * len(f.members) and not all(map(_number_in, names))],
    ):
        used = {column for family in found for column in family.columns}
        found += [
            family for family in more if used.isdisjoint(family.columns) and _competes(family)
        ]
    return found or list(_by_total(columns, names))


def _by_total(columns: Sequence[Column], names: Sequence[str]) -> Iterator[Family]:
    """Neighbours that add up to 1: `home` scores the class H, and the first the class 0."""
    count, end = len(names), 0
    firsts = [column.numbers()[0] for column in columns[:MOST_SUMMED] if count > 2]
    for start in range(len(firsts) - count + 1):
        some = columns[start : start + count]
        if start < end or abs(sum(firsts[start : start + count]) - 1) > 0.05:
            continue
        if not (all(c.is_probability for c in some) and shapes.is_certainty(shapes.total(some))):
            continue
        end = start + count
        parts = [tokens(column.name) for column in some]
        stem = [token for token in parts[0] if all(token in own for own in parts)]
        rests = ["".join(token for token in own if token not in stem) for own in parts]
        members = {
            name: column
            for rest, column in zip(rests, some, strict=True)
            for name in names
            if rest.startswith(words.folded(name))
        }
        title = "_".join(filter(str.isalnum, stem))
        if len(set(members.values())) == count:
            yield Family(title, members)
        elif all(map(str.isdecimal, names)):
            yield Family(title, dict(zip(sorted(names, key=int), some, strict=True)), assumed=True)


def _is_list(family: Family) -> bool:
    return all(re.search(r"\[\d+\]$", column.name) for column in family.columns)


def _covers(family: Family, names: Sequence[str]) -> bool:
    return family.members.keys() >= set(names) and _competes(family)


def _competes(family: Family) -> bool:
    """Whether these are the classes of one model, and not models or features that are numbered."""
    if family.is_complete:
        return True
    if len(family.members) > 2:
        return family.is_named or not (family.stem or family.assumed)
    a, b = (shapes.total([column]) for column in family.columns)
    opposed = np.nansum((a - np.nanmean(a)) * (b - np.nanmean(b))) < 0
    worded = all(len(name) > 1 and classes.polarity(name) is None for name in family.members)
    return (family.is_named or not family.stem) and (worded or bool(opposed))


def _with_absent_classes(family: Family, columns: Sequence[Column]) -> Family:
    """Columns that are named alike, and without which the total falls short, score a class too."""
    if shapes.is_certainty(shapes.total(family.columns)):
        return family
    own, stem = set(family.columns), set(tokens(family.stem))
    places = [column.place for column in own]
    name, known = next(iter(family.members.items()))
    before, _, after = known.name.rpartition(name)

    def class_of(column: Column) -> str:
        if name in known.name and column.name.startswith(before) and column.name.endswith(after):
            return column.name.removeprefix(before).removesuffix(after)
        return "_".join(t for t in tokens(column.name) if t not in stem and t.isalnum())

    others = {
        class_of(c): c
        for c in columns
        if c not in own
        and stem < set(tokens(c.name))
        and (stem or min(places) - 1 <= c.place <= max(places) + 1)
    }
    whole = replace(family, members=others | family.members)
    ordered = dict(sorted(whole.members.items(), key=lambda member: member[1].place))
    return replace(whole, members=ordered) if others and whole.is_complete else family


def _by_polarity(names: Sequence[str], positive: str | None) -> dict[Tokens, str]:
    """`prob_pos` scores the class yes, or whichever class is positive."""
    poles = {classes.polarity(name): name for name in names}
    if len(names) == 2 and poles.keys() == {True, False}:
        return {tokens(word): poles[classes.polarity(word)] for word in _POLAR_WORDS}
    if len(names) == 2 and positive is not None:
        poles = {True: positive, False: classes.rest(positive, names)}
        return {tokens(w): poles[classes.polarity(w)] for w in _POLAR_WORDS if len(w) > 2}
    return {}


def _number_in(name: str) -> re.Match[str] | None:
    return re.fullmatch(r"(?:\D*[^\d-])?(-?\d{1,9})", name)


def _by_number(
    columns: Sequence[Column], names: Sequence[str], order: Sequence[str]
) -> Iterator[Family]:
    aliases = by_name([str(number) for number in range(len(columns) + 1)])
    for family in gathered(columns, aliases):
        numbers = sorted(map(int, family.members))
        if numbers[0] > 1 or numbers[-1] - numbers[0] >= len(numbers):
            continue
        if titles := _classes_by_number(numbers, names, order):
            members = {titles.get(n, f"#{n}"): family.members[str(n)] for n in numbers}
            if len(numbers) == len(names) or family.is_complete:
                yield Family(family.stem, members, assumed=True)


def _classes_by_number(
    numbers: list[int], names: Sequence[str], order: Sequence[str]
) -> dict[int, str]:
    """Libraries number the classes in sorted order. People who code two classes by hand do not."""
    if len(order) == len(numbers) and set(names) <= set(order):
        return dict(zip(numbers, order, strict=True))
    own = {int(found[1]): name for name in names if (found := _number_in(name))}
    if len(own) == len(names):
        for shift in (0, 1):
            if {number - shift for number in own} <= set(numbers):
                return {number - shift: name for number, name in own.items()}
    numeric = all(re.fullmatch(r"-?\d+", name) for name in names)
    if len(names) != len(numbers) or (len(names) == 2 and not numeric):
        return {}
    return dict(zip(numbers, sorted(names, key=int if numeric else str), strict=True))
