"""What the import dialog shows of a file before it is read."""

from functools import partial

from prgui.core.data.options import Options
from prgui.core.errors import Question, blaming
from prgui.core.frozen import frozen
from prgui.core.progress import Progress, awaited
from prgui.loading import detect
from prgui.loading.formats import sheets_of
from prgui.loading.load import guessing, open_profile
from prgui.loading.table import cells

ROWS = 30
MOST_COLUMNS = 200


@frozen()
class Preview:
    """The first cells of each column, and the options that the guess amounts to.

    `label_columns` are those of a separate file of labels; `classes` are the label's values.
    """

    columns: dict[str, list[str]]
    label_columns: list[str]
    sheets: list[str]
    classes: list[str]
    suggestion: Options
    is_text: bool


def preview(path: str, options: Options, progress: Progress) -> Preview:
    with blaming(path):
        sheets = sheets_of(path, progress)
        try:
            profile, table, labels = open_profile(path, options, progress)
        except Question as question:
            # The columns must show all the same, for the question to be answered.
            offered = (c.values[0] for c in question.message.cures if c.option == "sheet")
            sheet = next(offered, options.sheet)
            bare = Options(
                labels=options.labels, join="position", sheet=sheet, encoding=options.encoding
            )
            profile, table, labels = open_profile(path, bare, progress)
        suggestion, classes = awaited(partial(detect.suggestion, profile), guessing(path, progress))
    # In a very wide file, what may be the label comes first, then the scores; the rest is cut.
    scores = {*suggestion.score, *suggestion.low_score}
    ranked = sorted(
        profile.columns, key=lambda c: (c.is_continuous, c.name not in scores, not c.hints)
    )
    kept = {*suggestion.label[:MOST_COLUMNS], *(column.name for column in ranked[:MOST_COLUMNS])}
    return Preview(
        {n: cells.as_text(c[:ROWS]).to_pylist() for n, c in table.sample.items() if n in kept},
        list(labels.sample) if labels else [],
        sheets,
        classes,
        suggestion,
        any(each and each.form.encoding for each in (table, labels)),
    )
