"""What the import dialog shows of a file before it is read."""

from contextlib import suppress
from dataclasses import dataclass, replace

from prgui.core.data.reading import Options
from prgui.core.errors import Doubt, InputError, Question, blaming, decoding
from prgui.core.progress import Progress
from prgui.loading import formats, guess_labels
from prgui.loading.load import open_guess
from prgui.loading.table import cells

ROWS = 30
MOST_COLUMNS = 200


@dataclass(frozen=True)
class Preview:
    """The first cells of each column, and the options that the guess amounts to.

    `label_columns` are those of a separate file of labels; `classes` are the label's values.
    """

    columns: dict[str, list[str]]
    label_columns: list[str]
    sheets: list[str]
    classes: list[str]
    suggestion: Options


def preview(path: str, options: Options, progress: Progress) -> Preview:
    with blaming(path), decoding():
        sheets = formats.sheets_of(path, progress)
    try:
        guess = open_guess(path, options, progress)
    except (Doubt, Question):
        guess = open_guess(path, replace(options, sheet=sheets[0]), progress)
    suggestion = replace(guess.suggestion(), sheet=guess.columns[0].table.form.sheet)
    classes: list[str] = []
    with suppress(InputError):
        classes = guess_labels.all_classes(guess.labels[0]) if len(guess.labels) == 1 else []
    # In a very wide file, the columns that have a role come first and the rest are cut.
    named = {*suggestion.label, *suggestion.score, *suggestion.low_score}
    kept = set(
        sorted(guess.columns, key=lambda c: (c.name not in named, not c.hints))[:MOST_COLUMNS]
    )
    return Preview(
        {c.name: cells.as_text(c.cells[:ROWS]).to_pylist() for c in guess.columns if c in kept},
        [column.name for column in guess.labelled] if options.labels else [],
        sheets,
        classes,
        suggestion,
    )
