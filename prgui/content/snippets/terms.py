"""A model's score, and the tests that pick its rows, as expressions on the file's own columns."""

import math
import re
from collections.abc import Callable, Iterator, Sequence

from prgui.content import numbers
from prgui.content.language import _
from prgui.content.snippets.cutoff import cutoff
from prgui.content.snippets.languages import Language
from prgui.core.data.conditions import COMPARISONS, Condition
from prgui.core.data.predictions import Predictions
from prgui.core.data.reading import Derivation
from prgui.core.data.spelling import Spelling

SOFTMAX_ERROR, COMPLEMENT_ERROR = 1e-12, 1e-15
"""How far rounding may move a softmax, relative to it; and 1 − x, relative to the 1."""
_NUMBER = re.compile(r"\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*", re.IGNORECASE)
_TRUTHS = {"true": "1", "false": "0"}


class Terms:
    """`cautions` gathers, as terms are asked for, what they need that the file does not give."""

    def __init__(self, predictions: Predictions, language: Language) -> None:
        self._predictions, self._language = predictions, language
        self._score, self._source = predictions.score, predictions.source
        self._spellings = {spelling.name: spelling for spelling in self._source.spellings}
        self.cautions: list[str] = []

    def score(self) -> str:
        return _DERIVATIONS[self._score.derivation](self)

    def reaches(self, threshold: float) -> str:
        """The test that the score is at `threshold` or beyond it."""
        return self._against(threshold, "<=" if self._score.low else ">=")

    def falls_short(self, threshold: float) -> str:
        """The opposite, but for a row with no score, which meets neither."""
        return self._against(threshold, ">" if self._score.low else "<")

    def _against(self, threshold: float, sign: str) -> str:
        errors = {
            "softmax": SOFTMAX_ERROR * abs(threshold),
            "confidence": COMPLEMENT_ERROR * self._whole(),
        }
        curve, error = self._predictions.curve(), errors.get(self._score.derivation, 0)
        widens = self._language.widens and self._score.derivation != "hard"
        if (value := cutoff(curve, threshold, error, widens)) is None:
            value = threshold
            self.cautions.append(
                _(
                    "Some scores are so near the threshold that rounding may put them on either "
                    "side."
                )
            )
        return f"{self.score()} {sign} {self._literal(value)}"

    def rows(self) -> Iterator[str]:
        """The tests that a row is this model's, meets the conditions, and has a score."""
        reading, name = self._source.reading, self._predictions.name
        if len({score.model for score in reading.scores}) > 1:
            name = name.removesuffix(f" / {self._score.model}")
        for column in reading.model:
            yield self._stands_for(column, name, name)
        for text in reading.where:
            yield from self._meets(text)
        if reading.drop_missing and self._language.present:
            yield from (self._language.present.format(self._column(n)) for n in self._inputs())

    def _inputs(self) -> Sequence[str]:
        """The columns of numbers that the score is made of."""
        score = self._score
        if score.derivation == "softmax":
            return self._source.reading.rivals_of(score.column)
        return [name for name in (score.column, score.other) if name and name != score.predicted]

    def _plain(self) -> str:
        return self._number(self._score.column, self._language.number)

    def _hard(self) -> str:
        return self._language.indicator.format(self._predicts())

    def _confidence(self) -> str:
        value = self._double(self._score.column)
        other = f"{self._whole()} - {value}"
        return self._language.choice.format(test=self._predicts(), then=value, otherwise=other)

    def _top_class(self) -> str:
        least = self._literal(-math.inf if self._predictions.scores.min() < 0 else 0)
        value = self._plain()
        return self._language.choice.format(test=self._predicts(), then=value, otherwise=least)

    def _difference(self) -> str:
        return f"{self._double(self._score.column)} - {self._double(str(self._score.other))}"

    def _softmax(self) -> str:
        own = self._score.column
        rivals = (name for name in self._source.reading.rivals_of(own) if name != own)
        gaps = (f"{self._double(name)} - {self._double(own)}" for name in rivals)
        return f"1 / ({' + '.join(['1', *map(self._language.exp.format, gaps)])})"

    def _whole(self) -> int:
        return 100 if max(map(abs, self._predictions.curve().extremes())) > 1 else 1

    def _predicts(self) -> str:
        score = self._score
        likely = score.predicted_as or score.positive
        return self._stands_for(str(score.predicted), score.positive, likely)

    def _stands_for(self, column: str, meaning: str, likely: str) -> str:
        """`likely` is the text to look for where the file's own was not saved."""
        spelling = self._spellings.get(column)
        if spelling and meaning in (known := dict(spelling.cells)):
            return self._among(spelling, known[meaning])
        self.cautions.append(
            _('The line guesses how the file spells "{value}". Reload the file to be sure.').format(
                value=likely
            )
        )
        guess = Spelling(column, (column,), "numbers" if _NUMBER.fullmatch(likely) else "text")
        return self._among(guess, [likely])

    def _meets(self, text: str) -> Iterator[str]:
        condition, language = Condition.parse(text), self._language
        spelling = next((s for s in self._spellings.values() if text in dict(s.cells)), None)
        if spelling is None:
            caution = _("The line leaves out {condition}, whose column is not beside the scores.")
            self.cautions.append(caution.format(condition=text))
        elif not dict(spelling.cells)[text]:
            caution = _(
                "The line leaves out {condition}, since each engine has its own way with dates."
            )
            self.cautions.append(caution.format(condition=text))
        elif condition.sign in COMPARISONS:
            value = self._number(spelling.name, language.number)
            limit = self._literal(float(dict(spelling.cells)[text][0]))
            yield f"{value} {condition.sign} {limit}"
        else:
            among = self._among(spelling, dict(spelling.cells)[text])
            yield among if condition.sign == "=" else language.negation.format(among)

    def _among(self, spelling: Spelling, texts: Sequence[str]) -> str:
        language, column = self._language, self._column(spelling.name)
        if spelling.holds == "numbers":
            value = language.number.format(column)
            wanted = [self._literal(float(text)) for text in texts if _NUMBER.fullmatch(text)]
        elif spelling.holds == "truths":
            # A database may keep true as a boolean, as 1, or as the word.
            value, words = language.lower_text.format(column), [text.lower() for text in texts]
            words += [_TRUTHS[word] for word in words if word in _TRUTHS]
            wanted = list(map(language.text, words))
        else:
            value, wanted = language.exact_text.format(column), list(map(language.text, texts))
        listed = ", ".join(dict.fromkeys(wanted))
        test = language.among.format(value, listed) if wanted else language.never
        return (
            language.either.format(test, language.missing.format(column)) if "" in texts else test
        )

    def _double(self, name: str) -> str:
        return self._number(name, self._language.double)

    def _number(self, name: str, pattern: str) -> str:
        spelling = self._spellings.get(name)
        if spelling and spelling.holds == "truths":
            return self._language.indicator.format(self._among(spelling, ["true"]))
        if spelling and (limit := spelling.above or spelling.below):
            caution = _(
                '"{column}" has values written as a limit, which the line cannot read. First '
                "replace each by a number just beyond it, such as {number} for {written}."
            )
            number = numbers.exact(limit[1])
            self.cautions.append(caution.format(column=name, number=number, written=limit[0]))
        elif spelling and spelling.holds == "text":
            caution = _('"{column}" is not written as plain numbers. Convert it first.')
            self.cautions.append(caution.format(column=name))
        return pattern.format(self._column(name))

    def _column(self, name: str) -> str:
        """Where the language cannot reach a column, it goes by prgui's name, and so fails aloud."""
        language, spelling = self._language, self._spellings.get(name)
        first, *inner = (spelling.address if spelling else (name,)) or (None,)
        reachable = all(language.item if isinstance(s, int) else language.field for s in inner)
        if isinstance(first, str) and reachable:
            trimmed = language.trims and self._source.reading.form.separator
            term = language.column.format(language.name(first.strip() if trimmed else first))
        elif isinstance(first, int) and language.place and reachable:
            term = language.place.format(first)
        else:
            self.cautions.append(_unreachable(name, isinstance(first, int) and not inner))
            return language.column.format(language.name(name))
        for step in inner:
            if isinstance(step, int):
                term = language.item.format(term, from_0=step, from_1=step + 1)
            else:
                term = language.field.format(term, language.name(step))
        return term

    def _literal(self, value: float) -> str:
        if math.isinf(value):
            return "-" * (value < 0) + self._language.infinity
        text = numbers.exact(value)
        # SQL would read many digits as a DECIMAL, and round them on the way.
        is_long = len(text) > 15 and "e" not in text
        return self._language.long_number.format(text) if is_long else text


def _unreachable(column: str, is_nameless: bool) -> str:
    text = (
        _('The file has no name of its own for the column "{column}". Give it that name first.')
        if is_nameless
        else _('"{column}" lies inside another column. Make it a column of that name first.')
    )
    return text.format(column=column)


_DERIVATIONS: dict[Derivation, Callable[[Terms], str]] = {
    "plain": Terms._plain,
    "hard": Terms._hard,
    "confidence": Terms._confidence,
    "top_class": Terms._top_class,
    "difference": Terms._difference,
    "softmax": Terms._softmax,
}
