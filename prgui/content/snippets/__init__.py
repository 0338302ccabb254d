"""The threshold as a line of code that flags the very same rows, or names their actions."""

from prgui.content import review, wording
from prgui.content.language import N_, _
from prgui.content.quoting import quoted
from prgui.content.snippets.languages import DIALECTS, PANDAS, Language
from prgui.content.snippets.terms import Terms
from prgui.core.analysis import Analysis, Entry
from prgui.core.data.roles import having
from prgui.core.frozen import frozen

__all__ = ["DIALECTS", "PANDAS", "Language", "Snippet", "flagging"]

PER_CLUSTER = {
    "max": N_("The line flags rows. A {column} is flagged if any of its rows is."),
    "mean": N_(
        "The threshold is for the mean score of each {column}: take that mean before you compare."
    ),
}


@frozen()
class Snippet:
    """`cautions` say why the line may not run on the file as it is, or not flag the same rows."""

    line: str
    cautions: tuple[str, ...] = ()


def flagging(analysis: Analysis, entry: Entry, language: Language) -> Snippet:
    blocks, second = analysis.point(entry).threshold is not None, review.line_text(analysis, entry)
    if not (blocks or second):
        return Snippet(language.line.format(language.never))
    terms = Terms(entry.predictions, language)
    rows = list(terms.rows())
    tests = [
        terms.reaches(float(wording.threshold_text(analysis, entry))) if blocks else language.never
    ]
    if second:
        tests += [terms.reaches(float(second)), terms.falls_short(float(second))]
    pattern = language.outcomes if second else language.line
    line = pattern.format(*(language.all_of([*rows, test]) for test in tests))
    if way := entry.predictions.source.reading.per_cluster:
        column = having(entry.predictions.source.reading.roles, "cluster")[0]
        terms.cautions.insert(0, _(PER_CLUSTER[way]).format(column=quoted(column)))
    return Snippet(line, tuple(dict.fromkeys(terms.cautions)))
