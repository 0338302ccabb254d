"""The report, as one value that every format renders."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import PurePath

from prgui import __version__
from prgui.content import provenance, verdict, wording
from prgui.content.figures import curves
from prgui.content.messages import Audience, say
from prgui.content.notices import notices
from prgui.content.numbers import ASSUMED, count, decimal, exact_percent, expected, percent, plural
from prgui.content.report.blocks import Block, Fact, Facts, Paragraph, Portrait, Section
from prgui.content.report.record import Record, record
from prgui.content.tables import comparison as tables
from prgui.content.tables import panel
from prgui.core.analysis import Analysis, Entry
from prgui.core.curves import areas
from prgui.core.findings import Findings
from prgui.core.uncertainty.intervals import ap_interval

MOST_PAIRS = 15

METHODS = (
    "A row is flagged when its score is at or beyond the threshold. Equal scores are never split. "
    "Average precision (AP) is the area under the steps of the precision-recall curve, as in "
    "scikit-learn; the trapezoid area, which some tools call PR AUC, is given only for matching "
    "their output.",
    "Intervals are at 95%: Wilson's for proportions and F1, the logit interval of Boyd, Eng and "
    "Page for AP, and DeLong's for ROC AUC. They assume independent rows. Differences are tested "
    "through each row's influence (DeLong's test for ROC AUC), with Holm's adjustment at 5%.",
    "A threshold flatters itself on the rows that it was tuned on. The figures to expect on new "
    "data come from seeded resamples: the threshold is picked again on each, and scored on the "
    "rows that were left out.",
    "A guarantee is a one-sided promise from exact binomial tests: on new rows like these, the "
    "floor holds with the stated confidence. It leaves a margin for chance, so these rows show "
    "more than the floor.",
)


@dataclass(frozen=True)
class Report:
    """`analysis` is there for the formats that hold more than a reader would want in print."""

    title: str
    subtitle: str
    sections: tuple[Section, ...]
    record: Record
    analysis: Analysis


def build(
    analysis: Analysis, findings: Findings, output: Sequence[str], saved_as: str | None
) -> Report:
    """`output` are the arguments that name the file, for the command that makes it again."""
    sections = {
        "Decision": chain(_decision(analysis, findings), _pointer_to_warnings(analysis)),
        "Notes": (Paragraph(text) for text in analysis.notes.split("\n\n") if text.strip()),
        "Ranking": _ranking(analysis, findings),
        "Models": (
            block for entry in analysis.shown() for block in _model(analysis, entry, findings)
        ),
        "Groups": (
            tables.groups(analysis, analysis.entry(id), found)
            for id, found in findings.groups.items()
        ),
        "Assumptions and warnings": _cautions(analysis),
        "Methods": (Paragraph(text, "quiet") for text in METHODS),
        "Provenance": _provenance(analysis, output, saved_as),
    }
    filled = (Section(title, tuple(blocks)) for title, blocks in sections.items())
    files = [source.name for source in analysis.sources()]
    named = ", ".join(files) if len(files) < 4 else plural(len(files), "file")
    return Report(
        analysis.title or "Classifier evaluation",
        f"{plural(len(analysis.ranking()), 'model')} from {named}",
        tuple(section for section in filled if section.blocks),
        record(analysis, findings),
        analysis,
    )


def _decision(analysis: Analysis, findings: Findings) -> Iterator[Block]:
    entry = analysis.recommended()
    point = analysis.point(entry)
    summary = verdict.verdict(analysis, findings.comparisons)
    goal = f"Goal: {wording.goal_text(analysis.goal, analysis.assumptions)}."
    if not analysis.can_have_a_winner() and analysis.chosen != entry.id:
        yield Paragraph("No model can be named the best.", "lead")
        yield Paragraph(f"{summary} {goal} Each model's own threshold is in the tables below.")
        return
    if entry.class_name is not None:
        yield Paragraph(f"Use {entry.name}, with a threshold for each class.", "lead")
        yield Paragraph(f"{summary} {goal}")
        table = tables.models(analysis, findings.comparisons).only("", *tables.POINTS)
        yield table.where({e.id for e in analysis.entries if e.model == entry.model})
        return
    if point.shortfall:
        yield Paragraph(f"{entry.name} cannot meet the goal.", "lead")
        yield Paragraph(f"{goal} {say(point.shortfall.message, Audience.REPORT)}")
    else:
        rule = wording.condition(analysis, entry)
        action = rule if point.threshold is None else f"flag when {rule}"
        yield Paragraph(f"Use {entry.name}, and {action}.", "lead")
        yield Paragraph(f"{wording.origin(analysis, entry)}. {wording.sentence(point)}")
        yield _facts(analysis, entry)
    outlook = entry.id in findings.outlooks and wording.outlook_sentence(
        point, findings.outlooks[entry.id]
    )
    several = len(analysis.ranking()) > 1
    texts = (
        wording.guarantee_note(analysis, entry),
        wording.assumed_sentence(point),
        outlook,
        several and summary,
        verdict.at_the_goal(analysis),
    )
    yield from (Paragraph(text) for text in texts if text)


def _pointer_to_warnings(analysis: Analysis) -> Iterator[Block]:
    if found := notices(analysis):
        yield Paragraph(
            f"Read the {plural(len(found), 'warning')} below before relying on this.", "warning"
        )


def _facts(analysis: Analysis, entry: Entry) -> Facts:
    point, mark = analysis.point(entry), wording.mark(analysis.assumptions)

    def proportion(label: str, key: str) -> Fact:
        low, high = (percent(end, 1) for end in point.interval(key))
        return Fact(label, percent(point.value(key), 1), f"95% interval {low} to {high}")

    if analysis.assumptions:
        counts = point.in_use()
        cost = Fact(
            f"False alarms{ASSUMED}", expected(counts.fp), wording.volume_text(analysis.assumptions)
        )
    else:
        cost = Fact("False alarms", count(point.counts().fp), f"in {count(entry.curve.total)} rows")
    low, high = map(decimal, ap_interval(entry.curve, point.sampling))
    ap = Fact(
        f"Average precision{mark}", decimal(analysis.ap(entry)), f"95% interval {low} to {high}"
    )
    caught = proportion("Positives caught", "recall")
    return Facts((caught, proportion(f"Flags that are right{mark}", "precision"), cost, ap))


def _ranking(analysis: Analysis, findings: Findings) -> Iterator[Block]:
    table, comparisons = tables.models(analysis, findings.comparisons), findings.comparisons
    yield table.only("", *tables.RANKING)
    if len(table.rows) > 1:
        yield curves.overlay(analysis, roc=False)
        yield table.only("Operating points", *tables.POINTS)
    if len(comparisons) > MOST_PAIRS:
        best = [pair for pair in comparisons if pair.a == comparisons[0].a]
        leaders = tables.pairs(analysis, best)
        more = (
            f"Only the leader's are shown; the workbook and the JSON hold all {len(comparisons)}."
        )
        yield replace(leaders, note=f"{leaders.note} {more}")
    elif comparisons:
        yield tables.pairs(analysis, comparisons)


def _model(analysis: Analysis, entry: Entry, findings: Findings) -> Iterator[Block]:
    point, prevalence = analysis.point(entry), analysis.assumptions.prevalence
    trapezoid = areas.trapezoid_area(entry.curve, prevalence)
    parts = [
        f"{wording.size(entry)}. {curves.ap_text(analysis, entry)}; "
        f"ROC {curves.auc_text(analysis, entry)}; "
        f"trapezoid area{wording.mark(analysis.assumptions)} {decimal(trapezoid)}.",
        f"{wording.origin(analysis, entry)} ({wording.condition(analysis, entry)}).",
        wording.sentence(point),
        wording.assumed_sentence(point),
    ]
    if entry.id in findings.outlooks:
        parts.append(wording.outlook_sentence(point, findings.outlooks[entry.id]))
    yield Portrait(
        entry.title,
        " ".join(filter(None, parts)),
        curves.pr_figure(analysis, entry, findings.groups.get(entry.id, {}).values()),
        panel.matrix(point, entry.predictions),
        panel.metric_table(point),
    )


def _cautions(analysis: Analysis) -> Iterator[Block]:
    prevalence, volume = analysis.assumptions.prevalence, analysis.assumptions.volume
    if prevalence:
        yield Paragraph(
            f"Figures marked {ASSUMED} assume that {exact_percent(prevalence)} of rows are "
            "positive in real use, and that each class scores there as it does here. The matrices "
            "hold the real counts."
        )
    if volume:
        yield Paragraph(f"Expected counts, and any review budget, are for {count(volume)} rows.")
    if not analysis.assumptions:
        yield Paragraph(
            "Every figure is for these rows as they are. It holds for new rows that are like them."
        )
    yield from (Paragraph(notice.message, "warning") for notice in notices(analysis))


def _provenance(analysis: Analysis, output: Sequence[str], saved_as: str | None) -> Iterator[Block]:
    for source, entries in analysis.sources().items():
        yield Paragraph(provenance.reading_line(source, entries))
        digests = (
            (source.name, source.digest),
            (PurePath(source.options.labels or "").name, source.labels_digest),
        )
        yield from (
            Paragraph(f"SHA-256 {digest}  {name}", "code") for name, digest in digests if digest
        )
    lead, command = provenance.command(analysis, output, saved_as)
    yield Paragraph(f"Made with prgui {__version__}. {lead}")
    yield Paragraph(command, "code")
