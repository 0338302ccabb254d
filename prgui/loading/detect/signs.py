"""Statistics of the sample. They change with a model's quality, so they only raise questions."""

from collections.abc import Sequence
from itertools import product
from math import sqrt

import numpy as np
import pyarrow.compute as pc

from prgui.core.arrays import Floats, Ints
from prgui.core.data.words import Hint
from prgui.core.errors import Question
from prgui.core.messages import Cure
from prgui.loading.detect import shapes
from prgui.loading.detect.column import Column
from prgui.loading.detect.families import Family
from prgui.loading.detect.models import no_score, possible_scores, predictions
from prgui.loading.detect.profile import Profile
from prgui.loading.table import cells

AMPLE_ROWS = 60
"""With fewer, a real link may not show."""
SIGNIFICANT = 2.3
"""Standard errors, for about one false alarm in fifty."""


def _errors(x: Floats, y: Floats) -> float:
    """Spearman's correlation, in standard errors."""
    return float(np.corrcoef(_ranks(x), _ranks(y))[0, 1]) * sqrt(len(x))


def _ranks(values: Floats) -> Floats:
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.take(counts.cumsum() - counts / 2, places)


def opposes(x: Floats, y: Floats) -> bool:
    return _errors(x, -y) > max(SIGNIFICANT, 0.3 * sqrt(len(x)))


def link(scores: Sequence[Column], label: Column) -> float | None:
    """How clearly any of the scores goes with the label; None if the rows could not show it."""
    pairs = [pair for score in scores if (pair := shapes.paired(score, label))]
    ample = pairs and len(label.cells) >= AMPLE_ROWS
    return max(abs(_errors(*pair)) for pair in pairs) if ample else None


def _forecasts(probabilities: Floats, flags: Floats) -> bool:
    """Whether they are about right on average, and beat the base rate in squared error."""
    rate = float(flags.mean())
    slack = min(rate, 1 - rate) / 5 + 2 * sqrt(rate * (1 - rate) / len(flags))
    error = np.mean((probabilities - flags) ** 2)
    return bool(abs(probabilities.mean() - rate) < slack and error < flags.var())


def ask_if_features(profile: Profile, label: Column, positive: str, columns: list[Column]) -> None:
    """Probabilities with no telling name may be features that were scaled to lie from 0 to 1."""
    numeric, some = (
        possible_scores(profile, [label], label.classes()),
        columns[: shapes.MOST_COMPARED],
    )
    if len(numeric) == 1 or (
        any(shapes.relates(_forecasts, c, label, positive) for c in some) and len(columns) == 1
    ):
        return
    links = [found for column in some if (found := link([column], label)) is not None]
    mostly_noise = 2 * sum(found > SIGNIFICANT for found in links) < len(links)
    among_others = not all(column.is_probability for column in numeric)
    if mostly_noise or (
        among_others and not any(shapes.relates(_forecasts, c, label, positive) for c in some)
    ):
        raise no_score(profile, [label])


def _partners(profile: Profile, label: Column) -> Ints:
    """For each row of the sample, its place in the label's; -1 where that is not known."""
    file, rows = profile.reading.label_file, np.arange(len(profile.columns[0].cells))
    if file is None or not file.id:
        same = file is None or (label.table.whole and len(label.cells) == len(rows))
        return rows if same else np.full(len(rows), -1)
    own = next(column for column in profile.columns if column.name == profile.reading.id[0])
    theirs = cells.as_text(label.table.sample[file.id[0]])
    if len(file.id) > 1 or len(theirs) != len(label.cells):
        return np.full(len(rows), -1)
    return np.asarray(pc.index_in(cells.as_text(own.cells), theirs).fill_null(-1))


def ask_if_classes_are_swapped(
    profile: Profile, label: Column, family: Family, one_class: bool
) -> None:
    """Columns that were matched to classes by counting must not fit other classes far better."""
    names, columns, partners = list(family.members), family.columns, _partners(profile, label)
    winners = np.nan_to_num(shapes.stacked(columns), nan=-np.inf).argmax(axis=0)
    hard = [c for c in predictions(profile, label, names) if c.suggests(Hint.PREDICTED)]
    for witness, (place, name) in product([label, *hard[:1]], enumerate(names)):
        own = witness.holds(name)[partners if witness is label else slice(None)] == 1
        known = partners >= 0 if witness is label else True
        votes, elsewhere = (
            np.bincount(winners[rows & known], minlength=len(names)) for rows in (own, ~own)
        )
        other = int(votes.argmax())
        clear = votes[other] - votes[place] > 3 * sqrt(votes[other] + votes[place])
        # A predicted class is the winner in every row, so that a few rows are enough.
        always = witness is not label and other != place and votes[other] == own.sum() > 1
        # A rare class loses to a common one in its own rows too, but is not that one's main source.
        if (clear or always) and votes[other] > elsewhere[other]:
            cures = (
                [Cure("score", c.name) for c in columns] if one_class else [Cure("positive", name)]
            )
            raise Question(
                "class_order", *cures,
                name=name, assumed=columns[place].name, better=columns[other].name,
            )  # fmt: skip
