"""Which rows are positive, which have no label, and whether every label has a place."""

from collections.abc import Iterator

import numpy as np

from prgui.core.arrays import Bools
from prgui.core.data import classes
from prgui.core.data.conditions import COMPARISONS, Condition, comparison
from prgui.core.data.reading import Reading, Score
from prgui.core.data.source import Remark
from prgui.core.errors import Question
from prgui.core.frozen import frozen
from prgui.core.messages import Cure, Message
from prgui.loading.build.frame import Frame
from prgui.loading.table import cells

OPPOSITE_SIGNS = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}


@frozen()
class ClassRows:
    """Which rows are of one class, and what the other rows are called."""

    positive: Bools
    negative: str


def is_numeric(score: Score) -> bool:
    """Whether its label is compared as a number, as by `>=4`."""
    return bool(score.members) and all(map(comparison, score.members))


def unlabelled(frame: Frame, label: str) -> Bools:
    if label not in frame.classes:
        return np.isnan(frame.numbers[label])
    coded = frame.classes[label]
    real = set(classes.real(coded.names, cells.MISSING))
    missing = [name for name in coded.names if name not in real]
    return coded.holds(missing) if missing else np.zeros(len(frame), bool)


def truth_of(frame: Frame, score: Score, reading: Reading) -> ClassRows:
    if is_numeric(score):
        tests = list(filter(None, map(comparison, score.members)))
        met = [COMPARISONS[sign](frame.numbers[score.label], number) for sign, number in tests]
        others = (f"{OPPOSITE_SIGNS[sign]}{number:g}" for sign, number in tests)
        return ClassRows(np.logical_or.reduce(met), ", ".join(others))
    coded = frame.classes[score.label]
    names = classes.real(coded.names, cells.MISSING)
    own = members(score, names, reading.exact_classes)
    return ClassRows(
        coded.holds(own), classes.rest(score.positive, [n for n in names if n not in own])
    )


def members(score: Score, names: list[str], exact: bool) -> list[str]:
    """Those of a column's classes that are the score's positive one."""
    if exact:
        return [name for name in names if name == score.positive]
    if score.members:
        return classes.chosen(score.members, names)
    same = [name for name in names if classes.key(name) == classes.key(score.positive)]
    # Saved again, a file may spell 1 as TRUE.
    yes = classes.polarity(score.positive) and classes.obvious_positive(names)
    return same or [name for name in names if name == yes]


def remarks_on_classes(frame: Frame, reading: Reading) -> Iterator[Remark]:
    """Refuses a class that has no place in the reading."""
    by_label: dict[str, dict[str, Score]] = {}
    for score in reading.scores:
        if score.label in frame.classes and not reading.counts:
            by_label.setdefault(score.label, {})[score.positive] = score
    for label, scores in by_label.items():
        names = classes.real(frame.classes[label].names, cells.MISSING)
        scored = {n for s in scores.values() for n in members(s, names, reading.exact_classes)}
        others, positive = tuple(name for name in names if name not in scored), next(iter(scores))
        if len(scores) > 1:
            if others:
                yield Remark("class_without_score", Message("class_without_score", classes=others))
        elif not reading.against_the_rest:
            _refuse_strays(frame, label, positive, names, others)
        elif len(others) > 1 and not scored:
            cures = (Cure("positive", name) for name in others)
            raise Question("no_such_class", *cures, wanted=positive, column=label, classes=others)
        elif len(others) > 1:
            yield Remark("one_vs_rest", Message("one_vs_rest", positive=positive, classes=others))


def _refuse_strays(
    frame: Frame, label: str, positive: str, names: list[str], others: tuple[str, ...]
) -> None:
    coded = frame.classes[label]
    opposites = [
        n for n in others if classes.obvious_positive([positive, n]) or classes.polarity(n) is False
    ]
    if len(opposites) > 1:
        opposites.sort(key=lambda name: -np.count_nonzero(coded.holds([name])))
    if strays := [name for name in others if name not in opposites[:1]]:
        bad = coded.holds(strays)
        expected = tuple(name for name in names if name not in strays)
        leave_out = Cure("where", str(Condition(label, "=", expected)))
        stray = coded.names[coded.codes[bad.argmax()]]
        if "." in stray and comparison(f">{stray}"):
            raise frame.fault(
                bad, label, Message("undecided_label", leave_out, label=stray, classes=expected)
            )
        fault = Message(
            "stray_label", Cure("positive", positive), leave_out, label=stray, classes=expected
        )
        raise frame.fault(bad, label, fault)
