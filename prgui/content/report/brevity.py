"""What a report leaves out when there are many models, and how it says so."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from prgui.content import verdict
from prgui.content.figures import curves
from prgui.content.figures.figure import Figure
from prgui.content.language import N_, _, ngettext, sentences
from prgui.content.numbers import count
from prgui.content.report.blocks import Block, Paragraph
from prgui.content.tables import comparison
from prgui.core.analysis import Analysis, Entry
from prgui.core.findings import Findings
from prgui.core.pages import PAGED_MODELS
from prgui.core.uncertainty.comparison import Comparisons

LEADERS = 6
"""So many are shown against one another, in 15 pairs."""
MOST_CURVES = 30
HOW_TO_ADD = N_('To add one, tick it under "Pages for" in Export, or name it with --page-for.')


def narrowed(analysis: Analysis, findings: Findings, paged: Collection[Entry]) -> Findings:
    """With the slices of just these. Calibration is a row, which every model of yes and no has."""
    ids = {entry.id for entry in paged}
    listed = ids | {entry.id for entry in analysis.shown() if entry.class_name is None}
    return replace(
        findings,
        slices={id: found for id, found in findings.slices.items() if id in ids},
        calibrated=tuple(id for id in findings.calibrated if id in listed),
    )


def unpaged(analysis: Analysis, paged: Collection[Entry]) -> Iterator[Block]:
    ids = {entry.id for entry in paged}
    if n := sum(e.class_name is None and e.id not in ids for e in analysis.shown()):
        text = ngettext(
            "The first {leaders} models and the recommended one are shown at length, with any "
            "slices. {n} other is only in the tables.",
            "The first {leaders} models and the recommended one are shown at length, with any "
            "slices. {n} others are only in the tables.",
            n,
        )
        said = text.format(leaders=PAGED_MODELS, n=count(n))
        yield Paragraph(sentences(said, _(HOW_TO_ADD)), "quiet", of_pictures=True)


def telling_pairs(analysis: Analysis, findings: Findings) -> tuple[Comparisons, str]:
    """The pairs that are worth reading; and if those are not all, a note that says so."""
    judged = verdict.by_ap(analysis, findings.comparisons)
    shown = judged.of_leaders([standing.model for standing in analysis.ranking()], LEADERS)
    if len(shown) == len(judged):
        return shown, ""
    text = _(
        "The first {leaders} models are compared with one another, and the rest with the first. "
        "The adjustment counts the pairs that are not shown, too. A JSON export holds all {n}."
    )
    return shown, text.format(leaders=LEADERS, n=count(len(findings.comparisons)))


def differences(analysis: Analysis, findings: Findings) -> Iterator[Block]:
    shown, note = telling_pairs(analysis, findings)
    if shown:
        table = comparison.pairs(analysis, shown)
        title = _("Differences among the leaders, and from the best") if note else table.title
        yield replace(table, title=title, note=sentences(table.note, note))


def overlay(analysis: Analysis, roc: bool) -> tuple[Figure, str]:
    """The curves together; and if those are not all, a note that says so."""
    figure, shown = curves.overlay(analysis, roc), analysis.shown()
    if len(shown) <= MOST_CURVES:
        return figure, ""
    drawn = {e.id for e in sorted(shown, key=lambda e: e.colour is None)[:MOST_CURVES]}
    lines = tuple(line for line in figure.lines if line.entry is None or line.entry in drawn)
    text = _(
        "Of the {n} curves, {drawn} are drawn: those in colour, and the first of the others. A "
        "picture export draws them all."
    )
    return replace(figure, lines=lines), text.format(n=count(len(shown)), drawn=MOST_CURVES)
