"""Proposing a `Reading` for a table. Options always win, and real doubt is raised as `Doubt`."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from prgui.core.data import words
from prgui.core.data.reading import Options, Reading, Remark
from prgui.core.data.words import Hint
from prgui.core.errors import Doubt, InputError, quoted
from prgui.loading import guess_ids, guess_models, guess_scores
from prgui.loading.families import SCORE_LIKE
from prgui.loading.guess_labels import guess_labels, to_paste
from prgui.loading.profile import Column, find, names_of, profile
from prgui.loading.table import Table


@dataclass
class Guess:
    """Gives the columns their roles, one role after another.

    `labelled` are the columns among which the labels are: those of the file of labels if there is
    one, else `columns` again.
    """

    columns: list[Column]
    labelled: list[Column]
    options: Options
    taken: set[Column] = field(default_factory=set)
    found: Reading = field(default_factory=lambda: Reading(()))
    labels: list[Column] = field(default_factory=list)

    @classmethod
    def of(cls, table: Table, labels_table: Table | None, options: Options) -> "Guess":
        columns = profile(table)
        return cls(columns, profile(labels_table) if labels_table else columns, options)

    def reading(self) -> Reading:
        self.taken, options = set(), self.options
        self.labels = self._claim(self.labelled, options.label, "--label")
        high = self._claim(self.columns, self._with_items(options.score), "--score")
        low = self._claim(self.columns, self._with_items(options.low_score), "--low-score")
        counts = self._claim(self.columns, options.counts, "--counts")
        self.taken |= {find(self.everywhere, name, "--ignore") for name in options.ignore}
        self._describe_rows()
        if not (counts or self.labels):
            self._refuse_summaries()
            self.labels = guess_labels(
                self._free(self.labelled),
                [*self._free(self.columns), *high, *low],
                options.positive,
            )
            self.taken |= set(self.labels)
        if self.labels and not self.found.model:
            guess_ids.refuse_stacked(self._free(self.columns), self.labels[0])
        pool = guess_scores.Pool(self._free(self.columns), [*high, *low], low)
        if counts:
            scores = guess_scores.for_counts(counts[0], pool)
        elif len(self.labels) > 1:
            scores = guess_scores.for_several_labels(self.labels, pool, options.positive)
        else:
            scores = guess_scores.for_one_label(self.labels[0], pool, options.positive)
        return replace(self.found, scores=tuple(scores), counts=tuple(c.name for c in counts))

    def suggestion(self) -> Options:
        """The options with as much of the guess filled in as can be had."""
        suggested = self.options
        if not (suggested.score or suggested.low_score):
            numeric = guess_scores.Pool(self.columns, (), ()).numeric()
            suggested = replace(
                suggested, score=tuple(c.name for c in numeric if c.suggests(SCORE_LIKE))
            )
        with suppress(InputError):
            scores = self.reading().scores
            one_class = len({score.positive for score in scores}) == 1
            suggested = replace(
                suggested,
                positive=self.options.positive or (scores[0].positive if one_class else None),
                score=tuple(
                    name for s in scores if not s.low for name in (s.column, s.minus) if name
                ),
                low_score=tuple(score.column for score in scores if score.low),
            )
        found, labels = self.found, tuple(column.name for column in self.labels)
        spoken_for = {*labels, *self.options.ignore} if self.labelled is self.columns else set()
        return replace(
            suggested, label=labels, id=found.id, weight=found.weight, group=found.group,
            model=found.model,
            score=tuple(name for name in suggested.score if name not in spoken_for),
        )  # fmt: skip

    def remarks(self, reading: Reading) -> Iterator[Remark]:
        """What was passed over or rewritten, where the user might have meant otherwise."""
        for label in () if self.options.label else self.labels[:1]:
            rivals = any(c.is_yes_or_no for c in self._free(self.labelled) if not c.hints)
            if rivals and not label.suggests(Hint.TRUTH | Hint.LABEL):
                yield Remark(
                    "label_guessed",
                    f"Of several columns of yes and no, {quoted(label.name)} goes best with the "
                    "scores, and was taken for the true class.",
                    "If it is another, name that with --label.",
                )
        used = {name for score in reading.scores for name in (score.column, score.minus)}
        free = [c for c in self._free(self.everywhere) if c.is_numeric and c.name not in used]
        # A column called "weight" may weigh rows, or patients.
        if (weights := [c.name for c in free if c.suggests(Hint.WEIGHT)]) and not reading.weight:
            cure = f"If it holds row weights, give {to_paste('--weight', weights[:1])}."
            yield Remark("unused_column", f"Column {quoted(weights[0])} is not used.", cure)
        models = [c for c in self.columns if c.name in used]
        scores = [c for c in free if guess_models.might_be_a_model(c, models)]
        if scores and not (self.options.score or self.options.low_score):
            cure = "To judge one, name every model's column with --score."
            yield Remark("unused_column", f"Not taken for models: {names_of(scores)}.", cure)
        for score in reading.scores:
            if score.predicted:
                yield Remark(
                    "score_rebuilt",
                    f"{quoted(score.column)} is the confidence in the class that "
                    f"{quoted(score.predicted)} names, so it is reversed where that class is not "
                    "positive.",
                    f"To take it as it is, give {to_paste('--ignore', [score.predicted])}.",
                )

    @property
    def everywhere(self) -> list[Column]:
        """The columns of both files. Where names clash, the file of scores counts."""
        names = {column.name for column in self.columns}
        return self.columns + [column for column in self.labelled if column.name not in names]

    def _free(self, columns: Sequence[Column]) -> list[Column]:
        return [column for column in columns if column not in self.taken]

    def _with_items(self, names: Sequence[str]) -> list[str]:
        """A column of lists was spread into `name[0]`, `name[1]`…; its own name means them all."""
        items = {n: [c.name for c in self.columns if c.name.startswith(f"{n}[")] for n in names}
        return [item for name in names for item in items[name] or [name]]

    def _claim(self, among: Sequence[Column], names: Sequence[str], option: str) -> list[Column]:
        claimed = list(dict.fromkeys(find(among, name, option) for name in names))
        for column in claimed:
            if column in self.taken:
                raise Doubt(f"column {quoted(column.name)} is given two roles.", "Give it one.")
        self.taken |= set(claimed)
        return claimed

    def _describe_rows(self) -> None:
        """Find the columns that say which row this is, what it weighs, and whose it is."""
        options = self.options

        def given(name: str | None, option: str) -> list[Column]:
            return self._claim(self.everywhere, [name] if name else [], option)

        def called(names: set[str]) -> list[Column]:
            return [c for c in self._free(self.columns) if " ".join(words.words(c.name)) in names]

        weight, group = given(options.weight, "--weight"), given(options.group, "--group")
        model = (
            self._claim(self.columns, options.model, "--model")
            or [
                column
                for column in called(words.MODEL_NAMES)
                if not column.is_numeric or column.is_whole
            ][:1]
        )
        if not (weight or options.counts):
            weight = [column for column in called(words.ROW_WEIGHT_NAMES) if column.is_numeric][:1]
        self.taken |= {*weight, *model}
        named = find(self.columns, options.id, "--id") if options.id else None
        if self.labelled is self.columns:
            id, labels_id = named or guess_ids.own_id(self._free(self.columns), not model), None
        else:
            id, labels_id = guess_ids.joining_ids(
                self._free(self.columns), self._free(self.labelled), named
            )
        self.taken |= {column for column in (id, labels_id) if column}
        self.found = Reading(
            (),
            id=id.name if id else None,
            labels_id=labels_id.name if labels_id else None,
            weight=weight[0].name if weight else None,
            group=group[0].name if group else None,
            model=tuple(column.name for column in model),
            sheet=self.columns[0].table.form.sheet,
        )

    def _refuse_summaries(self) -> None:
        """Tables of curve points or of counts have no row for each case."""
        free = [column for column in self._free(self.columns) if column.is_numeric]
        if any(
            words.names_a_role(c.name) and c.suggests(Hint.TRUTH | Hint.LABEL)
            for c in self.labelled
        ):
            return
        points = [column for column in free if column.suggests(Hint.CURVE)]
        if len(points) > 1:
            raise InputError(
                f"it holds the points of a curve ({names_of(points)}), from which the rows cannot "
                "be recovered. Open the labels and scores that the curve was made from."
            )
        counts = [column for column in free if column.suggests(Hint.COUNT) and column.is_whole]
        if len(counts) == 2:
            names = sorted(
                (column.name for column in counts), key=lambda name: "neg" in name.lower()
            )
            raise Doubt(
                "it looks like a table of counts at each score.",
                f"If it is, give --counts {shlex.join(names)}.",
                "counts",
            )
