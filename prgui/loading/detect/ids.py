"""Which columns say which row this is, in one file and across two."""

from collections.abc import Sequence

from prgui.core.data import words
from prgui.core.data.words import Hint
from prgui.core.errors import Question
from prgui.core.messages import Cure
from prgui.loading.detect.column import Column, combinations_in, names_of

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
    if join is None and (_is_fresh_index(own, theirs) or (not own and _disagree(shared))):
        cures = (
            Cure("join", "position"),
            Cure("join", "id") if own else Cure("id", *names_of(shared)),
        )
        raise Question("unclear_join", *cures, ids=names_of(own or shared))
    return own or own_id(columns, unique=True), theirs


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


def _disagree(pairs: dict[Column, Column]) -> bool:
    """Whether columns that both files have run differently, so that position cannot be trusted."""
    heads = ((list(a.keys()[:HEAD]), list(b.keys()[:HEAD])) for a, b in pairs.items())
    return any(one != other and len(one) == len(other) for one, other in heads)


def _is_fresh_index(own: Key, theirs: Key) -> bool:
    """Whether one file was numbered afresh, so that equal numbers need not be the same rows."""
    if len(own) != 1:
        return False
    a, b = own[0], theirs[0]
    fresh = any(_is_index(c) and c.counts_up and c.present()[0] in (0, 1) for c in (a, b))
    unequal = a.table.whole and b.table.whole and len(a.cells) != len(b.cells)
    return fresh and not unequal and _disagree({a: b})
