"""Whether the same rows stand once for each model or setting, and so must not be pooled."""

from collections.abc import Sequence

import numpy as np

from prgui.core.arrays import Ints
from prgui.core.data import words
from prgui.core.data.words import Hint
from prgui.core.errors import Question
from prgui.core.messages import Cure
from prgui.loading.detect import ids
from prgui.loading.detect.column import Column, combinations_in, names_of
from prgui.loading.detect.profile import Profile
from prgui.loading.table import cells

STACK_NAMES = (
    "method", "variable", "approach", "system", "experiment", "variant", "config", "params", "方法",
)  # fmt: skip
"""Columns that may well name the model, but not beyond doubt."""
PART_NAMES = ("fold", "cv fold", "kfold", "split")
"""Columns that part the rows, and so are not worth a second pass through a large file."""
MOST_SETTINGS = 200
RUN = 1000
"""So many labels of a large file's second block are compared with those of its first."""


def ask_if_stacked(profile: Profile, labels: Sequence[Column]) -> None:
    """Ask about the columns that may tell the models of a long table apart."""
    model = [column for column in profile.columns if column.name in profile.reading.model]
    rest = [column for column in profile.free[:MOST_SETTINGS] if column not in labels]
    few = [
        column
        for column in rest
        if not column.suggests(Hint.OCCASION | words.ROLES)
        and len(np.unique(column.numbers()[:RUN])) <= MOST_SETTINGS
        and 1 < column.distinct <= min(MOST_SETTINGS, len(column.cells) / 3)
        and not (model and combinations_in(column, *model) == combinations_in(*model))
    ]
    found = [column for column in few if not model and _names_models(column)]
    label = [column for column in labels[:1] if not profile.is_apart]
    keys = [c for c in profile.columns if c.name in profile.reading.id] + ids.named_ids(rest)
    keys += [c for c in rest if few and not c.is_numeric and c.distinct > MOST_SETTINGS / 10]
    for key in keys[:4]:
        found = found or _settings(key, label, few, model)
    if found := found or [c for c in few if label and _repeats_labels(c, label[0])]:
        names = names_of(found)
        apart = max(found, key=lambda column: (column.distinct, not column.is_numeric))
        needed = (apart.name,) if combinations_in(*found) == apart.distinct else names
        known = () if profile.options.model else profile.reading.model
        split = Cure("model", *known, *needed)
        # Pooled, an id would stand twice, which a join does not allow.
        if (file := profile.reading.label_file) and file.id and not keys[0].is_unique:
            raise Question("is_stacked", split, columns=needed)
        raise Question("may_be_stacked", split, Cure("ignore", *names), columns=needed)


def _names_models(column: Column) -> bool:
    methods = (Hint.ALGORITHM in words.hints(name) for name in column.classes() or [""])
    return not column.is_numeric and (words.is_one_of(column.name, STACK_NAMES) or all(methods))


def _is_sampled_in_blocks(column: Column) -> bool:
    """Whether its values follow one another, so that the sample holds other rows of each."""
    return (
        not column.table.whole
        and int(np.count_nonzero(np.diff(column.codes()))) < 3 * column.distinct
    )


def _settings(
    key: Column, label: list[Column], few: list[Column], model: list[Column]
) -> list[Column]:
    """The columns under each of whose values nearly every id comes once, keeping its label."""
    rows, cases = len(key.cells), combinations_in(key, *model)
    if cases == rows or cases < 3 or combinations_in(key, *label, *model) != cases:
        return []

    def crosses(column: Column) -> bool:
        filled, count = combinations_in(key, column, *model), column.distinct
        sampled = _is_sampled_in_blocks(column) and filled == rows > cases + 5 * count
        return sampled or filled > 0.75 * cases * count

    crossed = [column for column in few if column is not key and crosses(column)]
    return crossed if crossed and combinations_in(key, *crossed, *model) == rows else []


def _repeats_labels(column: Column, label: Column) -> bool:
    """Whether each of the column's values goes with the very same irregular run of labels."""
    codes = column.codes()
    if _is_sampled_in_blocks(column):
        runs = [] if words.is_one_of(column.name, PART_NAMES) else _first_runs(column, label)
    elif np.ptp(np.bincount(codes)):
        return False
    else:
        runs = [label.codes()[codes == code] for code in range(column.distinct)]
    if not runs or not all(np.array_equal(run, runs[0]) for run in runs):
        return False
    run = runs[0]
    periods = range(1, len(run) // 2 + 1)[:20]
    cyclic = any(np.array_equal(run[period:], run[:-period]) for period in periods)
    return int(np.count_nonzero(run[1:] != run[:-1])) > 5 and not cyclic


def _first_runs(column: Column, label: Column) -> list[Ints]:
    """The labels with which the column's first two blocks start, from the file itself."""
    names = [column.name, label.name]
    blocks: dict[str, list[str]] = {}
    for chunk in () if column.conditions else column.table.read(names, names):
        values, labels = (cells.as_text(chunk.columns[name]) for name in names)
        encoded = values.dictionary_encode()
        for code, value in enumerate(encoded.dictionary[:2].to_pylist()):
            rows = np.flatnonzero(encoded.indices.to_numpy() == code)[:RUN]
            blocks.setdefault(value, []).extend(labels.take(rows).to_pylist())
        if len(runs := [run[:RUN] for run in blocks.values() if len(run) >= RUN][:2]) == 2:
            return list(np.unique(runs, return_inverse=True)[1].reshape(2, -1))
    return []
