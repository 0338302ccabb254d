"""Guessing which column says which row this is."""

from collections.abc import Sequence

from prgui.core.errors import Doubt, quoted
from prgui.loading import words
from prgui.loading.profile import Column, names_of
from prgui.loading.words import Hint


def _merit(column: Column) -> tuple[bool, bool]:
    """A column that someone named is better than an index that was written by the way."""
    return column.is_unique, not column.name.startswith(("unnamed", "Unnamed", "__index"))


def _is_named_id(column: Column) -> bool:
    return column.suggests(Hint.ID) and not column.suggests(words.ROLES) and column.could_identify


def own_id(columns: Sequence[Column], unique: bool) -> Column | None:
    """The best column that is named as an id. In a long table it need not be `unique`."""
    best = max(filter(_is_named_id, columns), key=_merit, default=None)
    return best if best and (best.is_unique or not unique) else None


def _any_key(columns: Sequence[Column]) -> Column | None:
    """A column named as an id, or else text that differs in every row."""
    texts = (
        c
        for c in columns
        if not c.is_numeric and c.could_identify and c.is_unique and len(c.cells) > 2
    )
    return own_id(columns, unique=False) or next(texts, None)


def joining_ids(
    columns: Sequence[Column], labelled: Sequence[Column], named: Column | None
) -> tuple[Column | None, Column | None]:
    """The id in the file of scores, and its partner among the labels if there is one."""
    by_name = {words.folded(column.name): column for column in labelled if column.table.has_header}
    if named:
        partner = by_name.get(words.folded(named.name)) or _any_key(labelled)
        if partner is None:
            raise Doubt(
                f"--id names {quoted(named.name)}, but the file of labels has only "
                f"{names_of(labelled)}.",
                "Leave out --id to match the rows by position.",
                "id",
            )
        return named, partner
    pairs = [
        (column, partner)
        for column in columns
        if (partner := by_name.get(words.folded(column.name)))
        and not column.suggests(words.ROLES)
        and column.could_identify
        and (column.suggests(Hint.ID) or (partner.is_unique and len(partner.cells) > 2))
    ]
    own, other = _any_key(columns), _any_key(labelled)
    if own and other:
        pairs.append((own, other))
    return max(pairs, key=lambda pair: _merit(pair[1]), default=(own_id(columns, True), None))
