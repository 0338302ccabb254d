"""Guessing which columns say which row this is, and whose."""

from collections.abc import Sequence
from itertools import pairwise

from prgui.core.data import words
from prgui.core.data.words import Hint
from prgui.core.errors import Doubt, quoted
from prgui.loading.guess_labels import to_paste
from prgui.loading.profile import Column, names_of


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


def refuse_stacked(columns: Sequence[Column], label: Column) -> None:
    """Ask about a column that may name the models of a long table, rather than pool them."""
    ids = own_id(columns, unique=False)
    for column in columns:
        if column.is_numeric or column.hints or not 1 < len(column.classes() or ()) <= 100:
            continue
        named = " ".join(words.words(column.name)) in words.STACK_NAMES
        if named or _repeats_labels(column, label) or (ids and _repeats_ids(column, ids, label)):
            raise Doubt(
                f"column {quoted(column.name)} may name several models that are stacked.",
                f"Give {to_paste('--model', [column.name])}; or to pool its rows, "
                f"{to_paste('--ignore', [column.name])}.",
                "model",
            )


def _repeats_labels(column: Column, label: Column) -> bool:
    """Whether each of the column's values goes with the very same run of labels."""
    if column.table is not label.table:
        return False
    runs = {tuple(label.keys()[column.keys() == key]) for key in set(column.keys())}
    return len(runs) == 1 and sum(a != b for a, b in pairwise(runs.pop())) > 5


def _repeats_ids(column: Column, ids: Column, label: Column) -> bool:
    """Whether most ids come once under each of the column's values, and keep their label."""
    if column.table is not label.table:
        return False
    cases, rows = len(set(ids.keys())), len(ids.cells)
    labelled, stacked = (len(set(zip(ids.keys(), c.keys(), strict=True))) for c in (label, column))
    return labelled == cases and stacked == rows > 0.75 * cases * len(column.classes() or ())
