"""What the whole columns mean as labels, scores, weights, models and groups."""

import re
from dataclasses import dataclass

import numpy as np

from prgui.core.arrays import Bools, Floats, Ints
from prgui.core.data import classes
from prgui.core.data.inputs import impossible_weights
from prgui.core.data.predictions import Groups
from prgui.core.data.reading import Options, Reading, Remark, Score
from prgui.core.errors import Doubt, InputError, listed, quoted
from prgui.loading.columns import Coded
from prgui.loading.frame import Frame, Match
from prgui.loading.guess_labels import to_paste
from prgui.loading.profile import real_classes

DROP = "Mend it, or give --drop-missing to leave such rows out."


@dataclass(frozen=True)
class Truth:
    """Which rows are of one class, which have no label, and what the other rows are called."""

    positive: Bools
    missing: Bools
    negative: str

    def at(self, match: Match) -> "Truth":
        """The same in the order of the file of scores."""
        positive = self.positive[match.index] & ~match.unlabelled
        return Truth(positive, self.missing[match.index], self.negative)


def truths(
    frame: Frame, reading: Reading, options: Options
) -> tuple[dict[Score, Truth], list[Remark]]:
    """The truth for each score. Scores that are judged alike share one."""
    found: dict[tuple[str, str], Truth] = {}
    remarks = []
    for label, coded in frame.labels.items():
        names = real_classes(coded.names)
        wanted = list(dict.fromkeys(s.positive for s in reading.scores if s.label == label))
        missing = coded.holds([name for name in coded.names if name not in names])
        if missing.any() and not options.drop_missing:
            raise Doubt(frame.fault(missing, label, "the label is missing."), DROP, "missing")
        remarks += _check_classes(frame, label, names, wanted, options.positive is not None)
        for positive in wanted:
            spelled = [name for name in names if classes.key(name) == classes.key(positive)]
            found[label, positive] = Truth(
                coded.holds(spelled), missing, classes.rest(positive, names)
            )
    return {score: found[score.label, score.positive] for score in reading.scores}, remarks


def _check_classes(
    frame: Frame, label: str, names: list[str], wanted: list[str], chosen: bool
) -> list[Remark]:
    """Refuse a class that has no place in the reading, unless one was chosen against the rest."""
    coded, keys = frame.labels[label], {classes.key(name) for name in wanted}
    others = [name for name in names if classes.key(name) not in keys]
    if chosen:
        text = f"{quoted(wanted[0])} is judged against all the other classes: {listed(others)}."
        return [Remark("one_vs_rest", text)] if len(others) > 1 else []
    strays = others
    if len(wanted) == 1:
        opposites = [name for name in others if classes.obvious_positive([*wanted, name])]
        commonest = max(
            opposites, key=lambda name: np.count_nonzero(coded.holds([name])), default=None
        )
        strays = [name for name in others if name != commonest]
    if strays:
        expected = [name for name in names if name not in strays]
        bad = coded.holds(strays)
        stray = quoted(coded.names[coded.codes[bad.argmax()]])
        raise Doubt(
            frame.fault(bad, label, f"the label {stray} is not one of {listed(expected)}."),
            f"Mend or remove such rows, or give {to_paste('--positive', wanted[:1])} to count "
            "every other label as negative.",
            "positive",
        )
    return []


def score_values(frame: Frame, score: Score) -> Floats:
    """The positive class's score in each row, NaN where it is missing."""
    if score.hard:
        return _predicted(frame, score.column, score.positive)
    values = frame.numbers[score.column]
    if score.minus:
        with np.errstate(invalid="ignore", over="ignore"):
            return values - frame.numbers[score.minus]
    if score.predicted is None:
        return values
    whole = 100 if np.count_nonzero(values > 1) > len(values) / 2 else 1
    impossible = (values < whole / 2) | (values > whole)
    if impossible.any():
        fault = (
            f"{values[impossible][0]:g} cannot be the confidence in the class that "
            f"{quoted(score.predicted)} names."
        )
        cure = f"If it scores the positive class, give {to_paste('--ignore', [score.predicted])}."
        raise Doubt(frame.fault(impossible, score.column, fault), cure)
    flagged = _predicted(frame, score.predicted, score.positive)
    # 1 − 0.5878 is not quite the float 0.4122. Where the file has few digits, restore that.
    short = np.array_equal(values.round(12), values, equal_nan=True)
    other = (whole - values).round(12) if short else whole - values
    return np.where(np.isnan(flagged), np.nan, np.where(flagged == 1, values, other))


def _predicted(frame: Frame, column: str, positive: str) -> Floats:
    """1 where a column of predicted classes names the positive class, and 0 for the other."""
    coded = frame.predicted[column]
    names = real_classes(coded.names)
    side = classes.counterpart(positive, names)
    known = {classes.key(name) for label in frame.labels.values() for name in label.names}
    strays = [n for n in names if classes.key(n) not in known and classes.polarity(n) is None]
    if side is None or (strays and len(names) > 2):
        bad = coded.holds(strays or names)
        text = (
            f"{quoted((strays or names)[0])} is neither a number nor one of the classes. Mend it."
        )
        raise InputError(frame.fault(bad, column, text))
    return np.where(coded.holds(names), coded.holds([side]), np.nan)


def weights_of(frame: Frame, column: str, whole: bool = False) -> Floats:
    weights = frame.numbers[column]
    bad = impossible_weights(weights)
    if whole:
        bad |= (weights != weights.round()) | (weights > 2**53)
    if bad.any():
        value = weights[bad][0]
        weight_rule = "a weight is 0, or a number from 1e-60 to 1e60"
        wanted = "a count is a whole number from 0 up" if whole else weight_rule
        found = "the cell is empty" if np.isnan(value) else f"this is {value:g}"
        raise InputError(frame.fault(bad, column, f"{wanted}, but {found}. Mend it."))
    return weights


def model_rows(frame: Frame, reading: Reading) -> dict[str, Ints]:
    """The rows of each model of a long table, by the model's name."""
    if not reading.model:
        return {}
    columns = [frame.categories[name] for name in reading.model]
    for name, coded in zip(reading.model, columns, strict=True):
        if "" in coded.names:
            raise InputError(
                frame.fault(coded.holds([""]), name, "the model has no name. Mend it.")
            )
    order = np.lexsort([coded.codes for coded in columns[::-1]])
    changes = np.logical_or.reduce([c.codes[order[1:]] != c.codes[order[:-1]] for c in columns])
    parts = np.split(order, np.flatnonzero(changes) + 1)
    return {" / ".join(c.names[c.codes[rows[0]]] for c in columns): rows for rows in parts}


def groups_of(coded: Coded) -> Groups:
    """Groups in natural order, so that fold 10 follows fold 9."""

    def natural(code: int) -> list[str | int]:
        return [
            int(p) if n % 2 else p
            for n, p in enumerate(re.split(r"([0-9]{1,18})", coded.names[code]))
        ]

    order = sorted(range(len(coded.names)), key=natural)
    codes = np.argsort(order).astype(coded.codes.dtype)[coded.codes]
    return Groups(codes, tuple(coded.names[code] or "(empty)" for code in order))
