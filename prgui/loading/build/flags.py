"""Reading a decision's column: which of its cells say yes."""

from dataclasses import replace

import numpy as np

from prgui.core.arrays import Bools
from prgui.core.data import classes
from prgui.core.data.conditions import COMPARISONS, comparison
from prgui.core.data.reading import Score
from prgui.core.data.roles import having
from prgui.core.errors import Question, Refusal
from prgui.core.messages import Message
from prgui.loading.build import truth
from prgui.loading.build.kept import DROP, Kept
from prgui.loading.table import cells

Meanings = dict[str, bool]
"""Whether each value flags its row. A value that cannot be understood is absent."""


def with_flags(kept: Kept) -> Kept:
    """The rows that have every decision, with each one's flags, and a note of what says yes."""
    columns = having(kept.reading.roles, "decision")
    if columns and len({(score.label, score.positive) for score in kept.reading.scores}) > 1:
        raise Question("decision_among_classes", column=columns[0])
    for column in columns:
        kept = _flagged(_decided(kept, column), column)
    return kept


def _values(kept: Kept, column: str) -> list[str]:
    """The column's names, spelt as classes are."""
    return [classes.spelling(cells.class_text(n)) for n in kept.holding(column).names[column].names]


def _holding(kept: Kept, column: str, wanted: set[str]) -> Bools:
    chosen = np.array([value in wanted for value in _values(kept, column)])
    return chosen[kept.holding(column).names[column].codes]


def _decided(kept: Kept, column: str) -> Kept:
    values = _values(kept, column)
    blank = _holding(kept, column, set(values) - set(classes.real(values, cells.MISSING)))
    if blank.any() and not kept.reading.drop_missing:
        raise kept.holding(column).fault(blank, column, Message("decision_missing", DROP))
    return kept.without(blank, Message("left_out_undecided"))


def _flagged(kept: Kept, column: str) -> Kept:
    frame, values = kept.holding(column), list(dict.fromkeys(_values(kept, column)))
    meanings = _meanings(kept, values)
    if odd := {value for value in values if value not in meanings}:
        bad = _holding(kept, column, odd)
        coded = frame.names[column]
        fault = Message("not_a_decision", text=coded.names[coded.codes[bad.argmax()]])
        raise frame.fault(bad, column, fault, Refusal)
    yes = tuple(value for value in values if meanings[value])
    note = Message("note_flags" if yes else "note_never_flags", column=column, values=yes)
    flags = {**kept.scores.flags, column: _holding(kept, column, set(yes))}
    scores = replace(kept.scores, flags=flags)
    labels = scores if kept.labels is kept.scores else kept.labels
    return replace(kept, scores=scores, labels=labels, notes=(*kept.notes, note))


def _meanings(kept: Kept, values: list[str]) -> Meanings:
    """As the label's classes if one of them flags; else whichever way explains most values."""
    as_labels = _as_labels(kept, kept.reading.scores[0], values)
    if len(as_labels) == len(values) and any(as_labels.values()):
        return as_labels
    plain = _as_yes_and_no(values)
    if not any(plain.get(value, flag) != flag for value, flag in as_labels.items()):
        return plain | as_labels
    return max(plain, as_labels, key=len)


def _as_labels(kept: Kept, score: Score, values: list[str]) -> Meanings:
    if truth.is_numeric(score):
        tests = list(filter(None, map(comparison, score.members)))
        numbers = {value: found[1] for value in values if (found := comparison(f">{value}"))}
        return {
            value: any(COMPARISONS[sign](number, limit) for sign, limit in tests)
            for value, number in numbers.items()
        }
    if kept.reading.counts:
        return {}
    names = classes.real(kept.labels.classes[score.label].names, cells.MISSING)
    positive = truth.members(score, names, kept.reading.exact_classes)
    known = {classes.key(name): name in positive for name in names}
    return {value: known[classes.key(value)] for value in values if classes.key(value) in known}


def _as_yes_and_no(values: list[str]) -> Meanings:
    """Beside 0, −1 is no second word for no: it usually marks a row that was not decided."""
    if yes := classes.obvious_positive(values):
        return {value: classes.key(value) == classes.key(yes) for value in values}
    clear = (value for value in values if not (value == "-1" and "0" in values))
    return {value: said for value in clear if (said := classes.polarity(value)) is not None}
