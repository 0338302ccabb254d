"""Which columns say which row this is, in one file and across two."""

from collections.abc import Iterator, Sequence

import pyarrow.compute as pc

from prgui.core.data import words
from prgui.core.data.words import Hint
from prgui.core.errors import Question
from prgui.core.messages import Cure
from prgui.loading.detect.column import Column, combinations_in, names_of
from prgui.loading.detect.shapes import MOST_COMPARED
from prgui.loading.table import cells

Key = tuple[Column, ...]
HEAD = 50
"""So many rows of a sample are surely the file's first."""


def named_ids(columns: Sequence[Column]) -> list[Column]:
    """The columns that are named as ids, the best first."""
    found = (c for c in columns if c.suggests(Hint.ID) and not c.suggests(words.ROLES))
    return sorted((c for c in found if c.could_identify), key=_merit, reverse=True)


def own_id(columns: Sequence[Column], unique: bool) -> Key:
    """In a long table the id need not be `unique`."""
    return tuple(column for column in named_ids(columns)[:1] if column.is_unique or not unique)


def joining_ids(
    columns: Sequence[Column], labelled: Sequence[Column], given: Key, join: str | None
) -> tuple[Key, Key]:
    """The id in the file of scores, and its partner among the labels; none to go by position."""
    if join == "position":
        return given or own_id(columns, unique=True), ()
    partners = {words.folded(c.name): c for c in labelled if c.table.has_header}
    shared = {
        c: partners[words.folded(c.name)]
        for c in (*given, *columns)
        if words.folded(c.name) in partners
    }
    if given:
        shared = _alike(given, labelled) | shared
        theirs = tuple(shared[c] for c in given if c in shared) or _any_key(labelled)
        if len(theirs) != len(given):
            raise Question(
                "id_not_in_labels",
                Cure("join", "position"),
                ids=names_of(given),
                columns=names_of(labelled),
            )
        return given, theirs
    shared = {c: p for c, p in shared.items() if c.could_identify and not c.suggests(words.ROLES)}
    own, theirs = _best_pair(shared, _any_key(columns), _any_key(labelled))
    if join == "id" and not own:
        raise Question("no_shared_id", columns=names_of(labelled))
    by_order = Cure("join", "position")
    if join is None and not _disagreeing(dict(zip(own, theirs, strict=True))):
        # An id that only counts the rows may have been given to each file after a shuffle.
        spare = (
            [c for c in some if not (own and (c in own + theirs or _is_index(c)))]
            for some in (columns, labelled)
        )
        alike = _alike(*spare) if all(column.counts_up for column in own) else {}
        if keys := _disagreeing({c: shared.get(c, p) for c, p in alike.items()})[:1]:
            raise Question("unclear_join", by_order, Cure("id", *keys), ids=keys)
        # A column of two classes may be a prediction that is named as its label.
        several = {c: p for c, p in shared.items() if p.distinct > 2 and len(labelled) > 1}
        if not own and (names := _disagreeing(several)):
            raise Question("order_in_doubt", by_order, columns=names)
    elif join is None and _is_fresh_index(own, theirs):
        raise Question("unclear_join", by_order, Cure("join", "id"), ids=names_of(own))
    return own or own_id(columns, unique=True), theirs


def _alike(columns: Sequence[Column], labelled: Sequence[Column]) -> dict[Column, Column]:
    """The columns that hold the same values as one among the labels, whatever its name."""

    def varied(some: Sequence[Column]) -> Iterator[Column]:
        plain = (column for column in some[:MOST_COMPARED] if not column.suggests(Hint.ASIDE))
        return (column for column in plain if 2 * column.distinct > max(len(column.cells), 10))

    def overlap(a: Column, b: Column) -> bool:
        common = pc.is_in(cells.as_text(a.cells), cells.as_text(b.cells)).true_count
        # Two samples of one set of ids have few in common, as have two sets of rounded fractions.
        sampled = not ((a.table.whole and b.table.whole) or a.is_probability)
        return bool(common > len(a.cells) * (0.001 if sampled else 0.9))

    return {a: b for b in varied(labelled) for a in varied(columns) if overlap(a, b)}


def _is_index(column: Column) -> bool:
    """Whether it was written by the way, rather than named by someone."""
    return column.name.lower().startswith(("unnamed", "__index")) or column.name == "index"


def _merit(column: Column) -> tuple[bool, bool]:
    return column.is_unique, not _is_index(column)


def _any_key(columns: Sequence[Column]) -> Key:
    """A column named as an id, or else text that differs in every row."""
    texts = (c for c in columns if not c.is_numeric and c.could_identify and c.is_unique)
    return own_id(columns, unique=False) or tuple(c for c in texts if len(c.cells) > 2)[:1]


def _best_pair(shared: dict[Column, Column], own: Key, theirs: Key) -> tuple[Key, Key]:
    singles = [
        (column, partner)
        for column, partner in shared.items()
        if column.suggests(Hint.ID) or (partner.is_unique and len(partner.cells) > 2)
    ]
    best = max(
        [*singles, *zip(own, theirs, strict=False)], key=lambda p: _merit(p[1]), default=None
    )
    if len(shared) > 1 and not (best and best[1].is_unique):
        partners = tuple(shared.values())
        if combinations_in(*partners) == len(partners[0].cells):
            return tuple(shared), partners
    return ((best[0],), (best[1],)) if best else ((), ())


def _disagreeing(pairs: dict[Column, Column]) -> tuple[str, ...]:
    """The columns that run differently in the two files, so that position cannot be trusted."""
    heads = ((a, list(a.keys()[:HEAD]), list(b.keys()[:HEAD])) for a, b in pairs.items())
    return names_of(a for a, one, other in heads if one != other and len(one) == len(other))


def _is_fresh_index(own: Key, theirs: Key) -> bool:
    """Whether one file was numbered afresh, so that equal numbers need not be the same rows."""
    if len(own) != 1:
        return False
    a, b = own[0], theirs[0]
    fresh = any(_is_index(c) and c.counts_up and c.present()[0] in (0, 1) for c in (a, b))
    unequal = a.table.whole and b.table.whole and len(a.cells) != len(b.cells)
    return fresh and not unequal
