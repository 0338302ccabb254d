"""The threshold as a line of code that flags the very same rows."""

from dataclasses import dataclass

from prgui.content import wording
from prgui.content.snippets.languages import DIALECTS, PANDAS, Language
from prgui.content.snippets.terms import Terms
from prgui.core.analysis import Analysis, Entry

__all__ = ["DIALECTS", "PANDAS", "Language", "Snippet", "flagging"]


@dataclass(frozen=True)
class Snippet:
    """`cautions` say why the line may not run on the file as it is, or not flag the same rows."""

    line: str
    cautions: tuple[str, ...] = ()


def flagging(analysis: Analysis, entry: Entry, language: Language) -> Snippet:
    if analysis.point(entry).threshold is None:
        return Snippet(language.line.format(language.never))
    terms = Terms(entry.predictions, language)
    tests = [*terms.rows(), terms.reaches(float(wording.threshold_text(analysis, entry)))]
    line = language.line.format(language.all_of(tests))
    return Snippet(line, tuple(dict.fromkeys(terms.cautions)))
