"""Each row's score for the positive class, from the columns that hold it. NaN is a missing one."""

from collections.abc import Callable

import numpy as np

from prgui.core.arrays import Floats
from prgui.core.data import classes
from prgui.core.data.reading import Derivation, Reading, Score
from prgui.core.errors import Refusal
from prgui.core.frozen import frozen
from prgui.core.memo import memo
from prgui.core.messages import Cure, Message
from prgui.loading.build import truth
from prgui.loading.build.collectors import Coded
from prgui.loading.build.frame import Frame
from prgui.loading.table import cells


@frozen(eq=False)
class Scorer:
    """`labels` is the frame that holds the labels, which may be `frame` itself."""

    frame: Frame
    labels: Frame
    reading: Reading

    def values(self, score: Score) -> Floats:
        with np.errstate(invalid="ignore", over="ignore"):
            return _DERIVATIONS[score.derivation](self, score)

    def _plain(self, score: Score) -> Floats:
        return self.frame.numbers[score.column]

    def _difference(self, score: Score) -> Floats:
        return self._plain(score) - self.frame.numbers[str(score.other)]

    def _softmax(self, score: Score) -> Floats:
        return np.exp(self._plain(score) - self._log_total(self.reading.rivals_of(score.column)))

    @memo
    def _log_total(self, logits: tuple[str, ...]) -> Floats:
        total = self.frame.numbers[logits[0]].copy()
        for name in logits[1:]:
            np.logaddexp(total, self.frame.numbers[name], out=total)
        return total

    def _hard(self, score: Score) -> Floats:
        return self._predicts(score, score.column)

    def _top_class(self, score: Score) -> Floats:
        values, flagged = self._plain(score), self._predicts(score, str(score.other))
        below_all = 0.0 if not (values <= 0).any() else -np.inf
        return np.where(
            np.isnan(flagged) | np.isnan(values), np.nan, np.where(flagged, values, below_all)
        )

    def _confidence(self, score: Score) -> Floats:
        values, predicted = self._plain(score), str(score.other)
        whole = 100 if np.count_nonzero(values > 1) > len(values) / 2 else 1
        if (impossible := (values < whole / 2) | (values > whole)).any():
            value = float(values[impossible][0])
            fault = Message(
                "no_confidence", Cure("ignore", predicted), value=value, predicted=predicted
            )
            raise self.frame.fault(impossible, score.column, fault)
        flagged = self._predicts(score, predicted)
        # 1 − 0.5878 is not quite the float 0.4122. Where the file has few digits, restore that.
        short = np.array_equal(values.round(12), values, equal_nan=True)
        other = (whole - values).round(12) if short else whole - values
        return np.where(np.isnan(flagged), np.nan, np.where(flagged == 1, values, other))

    def _predicts(self, score: Score, column: str) -> Floats:
        """1 where a column of predicted classes names the positive class, and else 0."""
        coded = self.frame.classes[column]
        names = classes.real(coded.names, cells.MISSING)
        label = self.labels.classes.get(score.label)
        known = set(map(classes.key, label.names if label else ()))
        strays = [n for n in names if classes.key(n) not in known and classes.polarity(n) is None]
        if strays and len(names) > 2 and len(known) < 3:
            fault = Message("not_a_class", text=strays[0])
            raise self.frame.fault(coded.holds(strays), column, fault, Refusal)
        own = predicting(score, coded, self.reading.exact_classes)
        return np.where(truth.unlabelled(self.frame, column), np.nan, coded.holds(own))


_DERIVATIONS: dict[Derivation, Callable[[Scorer, Score], Floats]] = {
    "plain": Scorer._plain,
    "hard": Scorer._hard,
    "confidence": Scorer._confidence,
    "top_class": Scorer._top_class,
    "difference": Scorer._difference,
    "softmax": Scorer._softmax,
}


def predicting(score: Score, predicted: Coded, exact: bool) -> list[str]:
    """Those of the predicted classes that are the score's positive one."""
    names = classes.real(predicted.names, cells.MISSING)
    twin = classes.counterpart(score.positive, names) if len(names) > 1 else None
    return truth.members(score, names, exact) or [name for name in names if name == twin]


def columns_for(reading: Reading) -> tuple[list[str], list[str]]:
    """The columns of numbers that the scores need, and those of predicted classes."""
    numbers = [name for logits in reading.logits for name in logits]
    predicted: list[str] = []
    for score in reading.scores:
        (predicted if score.derivation == "hard" else numbers).append(score.column)
        if score.other:
            (numbers if score.derivation == "difference" else predicted).append(score.other)
    return list(dict.fromkeys(numbers)), list(dict.fromkeys(predicted))
