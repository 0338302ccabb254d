"""The report, as one value that every format renders."""

import math
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from itertools import chain
from pathlib import PurePath

from prgui.content import (
    aims,
    assuming,
    detection,
    gate,
    planning,
    provenance,
    review,
    verdict,
    wording,
)
from prgui.content.classes import own_goals
from prgui.content.clustering import allowance
from prgui.content.command import command
from prgui.content.figures import curves
from prgui.content.figures.figure import Figure
from prgui.content.language import _, language_tag, ngettext, pgettext, sentences
from prgui.content.messages import Audience, say
from prgui.content.numbers import (
    ASSUMED,
    apart,
    count,
    decimal,
    exact_percent,
    expected,
    model_count,
    percent,
    rounded,
    unit_count,
)
from prgui.content.repeats import told
from prgui.content.report import (
    brevity,
    changes,
    classes,
    duels,
    methods,
    probabilities,
    slices,
    study,
)
from prgui.content.report import money as report_money
from prgui.content.report.blocks import Beside, Block, Fact, Facts, Paragraph, Portrait, Section
from prgui.content.report.dating import made_at
from prgui.content.report.record import outcomes
from prgui.content.tables import comparison, panel
from prgui.content.tables.classes import averages
from prgui.content.tables.detection import coco_figures
from prgui.content.tables.review import bands
from prgui.content.tables.table import TextTable
from prgui.core import pages
from prgui.core.analysis import Analysis, Entry
from prgui.core.curves import areas
from prgui.core.findings import Findings
from prgui.core.frozen import frozen
from prgui.core.review import is_on, known_band
from prgui.core.uncertainty.intervals import ap_interval
from prgui.core.uncertainty.stats import Interval
from prgui.version import __version__


@frozen()
class Report:
    """`analysis` and `findings` are there for a format that holds more than is fit to print."""

    title: str
    subtitle: str
    sections: tuple[Section, ...]
    analysis: Analysis
    findings: Findings
    made: datetime
    results: TextTable | None = None

    @property
    def figure_count(self) -> int:
        blocks = (block for section in self.sections for block in section.blocks)
        return sum(
            len(block.figures)
            if isinstance(block, Beside)
            else isinstance(block, Figure | Portrait)
            for block in blocks
        )


def build(
    analysis: Analysis, findings: Findings, output: Sequence[str], saved_as: str | None
) -> Report:
    """`output` are the arguments that name the file, for the command that makes it again."""
    results = study.whole(analysis, findings)
    paged = pages.paged(analysis, findings.pages)
    at_length = brevity.narrowed(analysis, findings, paged)
    sections = {
        pgettext("section of a report", "Decision"): chain(
            _decision(analysis, findings),
            _requirements(analysis),
            duels.finding(analysis, findings),
            slices.warning(analysis, findings),
            _pointer_to_warnings(analysis),
        ),
        _("Notes"): (Paragraph(text) for text in analysis.notes.split("\n\n") if text.strip()),
        _("Classes"): classes.section(analysis, findings),
        _("Money"): report_money.section(analysis),
        _("Before and now"): changes.section(analysis),
        _("Ranking"): _ranking(analysis, findings),
        _("Against what is in use"): duels.section(analysis, findings),
        _("Results table"): study.section(results),
        _("Models"): chain(
            brevity.unpaged(analysis, paged), *(_model(analysis, e, findings) for e in paged)
        ),
        probabilities.title(at_length): probabilities.section(analysis, at_length),
        _("Slices"): slices.section(analysis, at_length),
        _("Assumptions and warnings"): _cautions(analysis),
        _("Methods"): _methods(analysis, findings),
        _("Provenance"): _provenance(analysis, output, saved_as),
    }
    filled = (Section(title, tuple(blocks)) for title, blocks in sections.items())
    files = [source.name for source in analysis.sources()]
    named = _(", ").join(files)
    if len(files) > 3:
        named = ngettext("{n} file", "{n} files", len(files)).format(n=count(len(files)))
    made, models = made_at(), model_count(len(analysis.ranking()))
    return Report(
        analysis.title
        or (
            _("Detector evaluation")
            if detection.detectors(analysis)
            else _("Classifier evaluation")
        ),
        _("{models} from {files} · {date}").format(models=models, files=named, date=made.date()),
        tuple(section for section in filled if section.blocks),
        analysis,
        findings,
        made,
        results=results,
    )


def fixed_words() -> dict[str, str]:
    """What the templates say around the blocks. They fill in the fields of `page` themselves."""
    return {
        "language": language_tag(),
        "actual": _("Actual"),
        "page": _("{page} of {pages}"),
    }


def _decision(analysis: Analysis, findings: Findings) -> Iterator[Block]:
    entry = analysis.featured()
    point, lead = analysis.point(entry), _lead(analysis)
    summary = verdict.of_ranking(analysis, findings.comparisons)
    reasons = verdict.missed(analysis), verdict.recommendation(analysis)
    asked = aims.goal_text(analysis.goal, analysis, is_on(analysis))
    goal = _("Goal: {goal}.").format(goal=asked)
    origin = wording.full_stop(aims.origin(analysis, entry))
    yield Paragraph(lead, "lead")
    if any(reasons):
        yield Paragraph(sentences(*reasons), "warning" if reasons[0] else "plain")
    if not (analysis.can_have_a_winner() or analysis.recommended()):
        yield Paragraph(
            sentences(summary, goal, _("Each model's own threshold is in the tables below."))
        )
        return
    if entry.class_name is not None:
        common = entry.predictions.tuning and entry.class_name not in analysis.own_goals()
        yield Paragraph(sentences(summary, origin if common else goal, *own_goals(analysis)))
        yield from filter(None, [averages(analysis)])
        return
    if point.shortfall:
        said = origin if analysis.tuning(entry) else goal
        yield Paragraph(sentences(said, say(point.shortfall.message, Audience.REPORT)))
    else:
        second = review.origin(analysis, entry)
        yield Paragraph(sentences(origin, second, review.sentence(analysis, entry)))
        yield _facts(analysis, entry)
        yield from report_money.facts(analysis, entry)
    texts = (
        review.reach(known_band(analysis, entry)),
        allowance([entry]),
        aims.guarantee_note(analysis, entry),
        review.assumed_sentence(analysis, entry),
        _outlook(analysis, entry, findings),
        summary if len(analysis.ranking()) > 1 else "",
        verdict.at_the_goal(analysis),
    )
    yield from (Paragraph(text) for text in texts if text)


def _lead(analysis: Analysis) -> str:
    """It says "use" only of a model that meets the goal."""
    entry = analysis.featured()
    standing = next(s for s in analysis.ranking() if s.model == entry.model)
    if analysis.missing(entry.model):
        text = _("{model} misses the goal on the judged rows.")
    elif not (analysis.can_have_a_winner() or analysis.recommended()):
        text = _("No model can be named the best.")
    elif not analysis.meets_goal(standing):
        text = _("{model} cannot meet the goal.")
    elif standing.has_classes:
        text = _("Use {model}, with a threshold for each class.")
    elif both_lines := review.instruction(analysis, entry):
        return both_lines
    elif analysis.point(entry).threshold is None:
        text = _("Use {model}, and flag nothing.")
    else:
        text = _("Use {model}, and flag when {condition}.")
    return text.format(model=entry.name, condition=wording.condition(analysis, entry))


def _outlook(analysis: Analysis, entry: Entry, findings: Findings) -> str:
    if entry.id not in findings.outlooks:
        return ""
    return wording.outlook_sentence(analysis.point(entry), findings.outlooks[entry.id])


def _requirements(analysis: Analysis) -> Iterator[Block]:
    if found := outcomes(analysis):
        text = sentences(gate.headline(found), *map(gate.sentence, found))
        yield Paragraph(text, "plain" if all(outcome.met for outcome in found) else "warning")


def _pointer_to_warnings(analysis: Analysis) -> Iterator[Block]:
    if found := len(told(analysis)):
        text = ngettext(
            "Read the warning below before relying on this.",
            "Read the {n} warnings below before relying on this.",
            found,
        )
        yield Paragraph(text.format(n=count(found)), "warning")


def _facts(analysis: Analysis, entry: Entry) -> Facts:
    point, mark = analysis.point(entry), assuming.mark(analysis.assumptions)

    def between(ends: Interval, write: Callable[[float, int], str]) -> str:
        if math.isnan(ends[0]):
            return _("no interval")
        low, high = apart(ends, write)
        return _("95% interval {low} to {high}").format(low=low, high=high)

    def proportion(label: str, key: str) -> Fact:
        ends = between(point.interval(key), lambda share, more: percent(share, 1, more))
        return Fact(label, percent(point.value(key), 1), ends)

    if analysis.assumptions:
        volume = assuming.volume_text(analysis.assumptions, entry.curve.merged)
        cost = Fact(_("False alarms") + ASSUMED, expected(point.in_use().fp), volume)
    else:
        rows = _("in {rows}").format(rows=wording.total_text(point))
        cost = Fact(_("False alarms"), count(point.counts().fp), rows)
    ap = Fact(
        _("Average precision") + mark,
        decimal(analysis.ap(entry)),
        between(ap_interval(entry.curve, point.sampling), decimal),
    )
    caught = proportion(_("Positives caught"), "recall")
    return Facts((caught, proportion(_("Flags that are right") + mark, "precision"), cost, ap))


def _ranking(analysis: Analysis, findings: Findings) -> Iterator[Block]:
    table = comparison.models(analysis, findings.comparisons)
    yield from coco_figures(analysis)
    yield table.only("", *comparison.RANKING)
    if len(table.rows) > 1:
        figure, note = brevity.overlay(analysis, roc=False)
        yield figure
        if note:
            yield Paragraph(note, "quiet", of_pictures=True)
    if len(analysis.ranking()) > 1:
        yield table.only(_("Operating points"), *comparison.POINTS)
        yield from bands(analysis)
    yield from brevity.differences(analysis, findings)


def _model(analysis: Analysis, entry: Entry, findings: Findings) -> Iterator[Block]:
    point, prevalence = analysis.point(entry), analysis.assumptions.prevalence
    trapezoid = areas.trapezoid_area(entry.curve, prevalence)
    summary = sentences(
        wording.full_stop(wording.size(entry)),
        (
            _("{ap}; {auc}; trapezoid area{mark} {trapezoid}.")
            if entry.curve.has_true_negatives
            else _("{ap}; trapezoid area{mark} {trapezoid}.")
        ).format(
            ap=curves.ap_text(analysis, entry),
            auc=curves.auc_text(analysis, entry),
            mark=assuming.mark(analysis.assumptions),
            trapezoid=decimal(trapezoid),
        ),
        _("{origin} ({condition}).").format(
            origin=aims.origin(analysis, entry), condition=review.condition(analysis, entry)
        ),
        review.origin(analysis, entry),
        review.sentence(analysis, entry),
        review.reach(known_band(analysis, entry)),
        review.assumed_sentence(analysis, entry),
        _outlook(analysis, entry, findings),
    )
    sliced = findings.slices.get(entry.id)
    yield Portrait(
        entry.title,
        summary,
        curves.pr_figure(analysis, entry, sliced.slicing.groups if sliced else ()),
        panel.matrix(point, entry.predictions, known_band(analysis, entry)),
        panel.metric_table(point),
    )


def _cautions(analysis: Analysis) -> Iterator[Block]:
    prevalence, volume = analysis.assumptions.prevalence, analysis.assumptions.volume
    if prevalence:
        text = _(
            "Figures marked {mark} assume that {share} are positive in real use, and that "
            "each class scores there as it does here. The matrices hold the real counts."
        )
        yield Paragraph(text.format(mark=ASSUMED, share=exact_percent(prevalence)))
    if volume:
        text = _("Expected counts, and any review budget, are for {rows}.")
        yield Paragraph(text.format(rows=unit_count(rounded(volume), analysis.judges_clusters())))
    if not analysis.assumptions:
        yield Paragraph(
            _(
                "Every figure is for these rows as they are. It holds for new rows that are like "
                "them."
            )
        )
    if advice := planning.advice(analysis.point(analysis.featured())):
        yield Paragraph(advice)
    warnings = [notice.message for notice in told(analysis)]
    yield from (Paragraph(say(warning, Audience.REPORT), "warning") for warning in warnings)
    if any(warning.code == "repeated" for warning in warnings):
        yield Paragraph(_("A JSON export lists every warning."), "quiet")


def _methods(analysis: Analysis, findings: Findings) -> Iterator[Block]:
    yield Paragraph(methods.paragraph(analysis, findings))
    text = _("The trapezoid area, which some tools call PR AUC, is given only for matching them.")
    yield Paragraph(text, "quiet")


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
    lead, line = command(analysis, output, saved_as)
    yield Paragraph(sentences(_("Made with prgui {version}.").format(version=__version__), lead))
    yield Paragraph(line, "command")
