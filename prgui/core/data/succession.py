"""Which new file takes the place of which file of a saved analysis."""

import re
from collections.abc import Sequence

from prgui.core.data.source import Source


def by_name(sources: Sequence[Source], paths: Sequence[str]) -> list[str] | None:
    """The paths in the order of their sources; None unless their names settle that.

    A source is known by the words of its path that no other has: "forest" of `forest-march.csv`.
    Failing words, numbers count too; but they may be dates, so they count only then.
    """
    if len(sources) == 1:
        return list(paths)
    for pattern in (r"[^\W\d_]+", r"[^\W\d_]+\d*|\d+"):
        old = _own_words([source.path or source.name for source in sources], pattern)
        new = _own_words(paths, pattern)
        fits = [[p for p, words in zip(paths, new, strict=True) if words & own] for own in old]
        if all(len(found) == 1 for found in fits) and len({f[0] for f in fits}) == len(paths):
            return [found[0] for found in fits]
    return None


def _own_words(paths: Sequence[str], pattern: str) -> list[set[str]]:
    every = [set(re.findall(pattern, re.sub(r"(\.[a-z]+)+$", "", p.casefold()))) for p in paths]
    return [own.difference(*(other for other in every if other is not own)) for own in every]
