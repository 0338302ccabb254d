"""The analysis as text in a terminal. Users' text is never read as markup."""

import sys

from rich import box, console, table, text
from rich.cells import cell_len

from prgui.cli.terminal import harmless, readings, warning
from prgui.content import (
    aims,
    calibration,
    changes,
    classes,
    duel_verdict,
    messages,
    money,
    planning,
    review,
    slice_verdict,
    verdict,
    wording,
)
from prgui.content.language import _, sentences
from prgui.content.repeats import told
from prgui.content.tables import comparison, duels, slices
from prgui.content.tables import money as money_tables
from prgui.content.tables.changes import before_and_now
from prgui.content.tables.classes import averages
from prgui.content.tables.detection import coco_figures
from prgui.content.tables.review import bands
from prgui.content.tables.table import TextTable
from prgui.core.analysis import Analysis
from prgui.core.findings import Findings, calibration_of
from prgui.core.review import known_band

PIPED_WIDTH = 160
GAP = "  "


def print_analysis(analysis: Analysis, findings: Findings) -> None:
    out = console.Console(width=None if sys.stdout.isatty() else PIPED_WIDTH, highlight=False)

    def say(words: str, style: str = "") -> None:
        if words:
            out.print(text.Text(harmless(words), style), soft_wrap=True)

    def show(content: TextTable) -> None:
        out.print()
        say(content.title, "bold")
        _print_grid(out, content)
        say(content.note, "dim")

    for line in readings(analysis):
        say(line, "dim")
    if not analysis.shown():
        say(_("No model is shown in this analysis."))
        return
    models, entry = comparison.models(analysis, findings.comparisons), analysis.featured()
    show(models.only(_("Ranking"), *comparison.RANKING))
    common = (e for e in analysis.shown() if e.class_name not in analysis.own_goals())
    origins = dict.fromkeys(aims.origin(analysis, shown) for shown in common)
    *others, last = _("Operating points"), *origins
    show(models.only(sentences(*map(wording.full_stop, others), last), *comparison.POINTS))
    say(sentences(*classes.own_goals(analysis)))
    if overall := averages(analysis):
        show(overall)
        for standing, together in classes.overalls(analysis):
            say(classes.confusions(standing.name, together.confusion) if together.confusion else "")
    for further in (*bands(analysis), *coco_figures(analysis)):
        show(further)
    if costs := money_tables.of_models(analysis):
        show(costs)
    for against in duels.tables(analysis, findings.duels):
        show(against)
    if headline := changes.headline(analysis):
        show(before_and_now(analysis))
        say(headline, "bold")
    for id, found in findings.slices.items():
        for sliced in slices.tables(analysis, analysis.entry(id), found):
            show(sliced)
        say(slice_verdict.headline(analysis.entry(id).title, found), "bold")
    out.print()
    say(verdict.verdict(analysis, findings.comparisons), "bold")
    for line in duel_verdict.lines(analysis, findings.duels):
        say(line, "bold")
    say(verdict.at_the_goal(analysis))
    say(
        _("{model}: {sentence}").format(
            model=entry.title, sentence=review.sentence(analysis, entry)
        )
    )
    say(review.reach(known_band(analysis, entry)))
    say(review.assumed_sentence(analysis, entry))
    say(money.sentence(analysis.point(entry), analysis.goal_of(entry)))
    say(money.caveats(analysis, entry), "dim")
    if calibrated := calibration_of(analysis, entry):
        say(calibration.titled_sentence(analysis, entry))
        say(calibration.details(analysis, calibrated), "dim")
    say(planning.advice(analysis.point(entry)), "dim")
    for notice in told(analysis):
        say(warning(messages.say(notice.message, messages.Audience.TERMINAL)), "yellow")


def _print_grid(out: console.Console, content: TextTable) -> None:
    """Rich takes a millisecond a row, so it is given only a table whose cells it must fold."""
    rows = [[harmless(cell.text) for cell in row.cells] for row in content.rows]
    titles = [column.title for column in content.columns]
    widths = [max(map(cell_len, texts)) for texts in zip(titles, *rows, strict=True)]
    whole = sum(widths) + len(GAP) * (len(widths) - 1)

    def line(texts: list[str]) -> str:
        pads = (" " * (width - cell_len(own)) for own, width in zip(texts, widths, strict=True))
        cells = zip(content.columns, texts, pads, strict=True)
        return GAP.join(pad + own if column.numeric else own + pad for column, own, pad in cells)

    if whole <= out.width and not out.options.ascii_only:
        out.out(line(titles), style="bold")
        out.out("─" * whole, *map(line, rows), sep="\n")
        return
    grid = table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column in content.columns:
        grid.add_column(
            column.title, justify="right" if column.numeric else "left", overflow="fold"
        )
    for row in rows:
        grid.add_row(*map(text.Text, row))
    out.print(grid)
