"""A report's section on slices and periods."""

from collections.abc import Iterator

from prgui.content import review, slice_verdict
from prgui.content.figures import slices as figures
from prgui.content.language import N_, _, sentences
from prgui.content.report.blocks import Block, Paragraph
from prgui.content.tables import slices as tables
from prgui.core.analysis import Analysis
from prgui.core.findings import Findings

METHOD = N_(
    "A slice or period differs when its recall or false positive rate differs from that of its "
    "column's other rows, by Fisher's mid-p test at 5% shared among all the tests. Precision and "
    "AP move with prevalence, so they are not tested. A small slice may be failing without "
    "differing: see its interval."
)
METHOD_FOR_BOXES = N_(
    "An object counts under the size of its own box, and a false alarm under that of the "
    "detection. A slice differs when its recall differs from that of the other sizes, by Fisher's "
    "mid-p test at 5% shared among the tests."
)


def warning(analysis: Analysis, findings: Findings) -> Iterator[Block]:
    """For the decision: where the recommended model does worse, if it does anywhere."""
    entry = analysis.featured()
    found = findings.slices.get(entry.id)
    if found and any(oddity.is_worse for oddity in found.oddities or ()):
        yield Paragraph(slice_verdict.headline(entry.title, found), "warning")


def section(analysis: Analysis, findings: Findings) -> Iterator[Block]:
    """Each of `findings` has its sentence and tables. The recommended one has plots too."""
    recommended = analysis.featured().id
    for id in sorted(findings.slices, key=lambda id: id != recommended):
        entry, found = analysis.entry(id), findings.slices[id]
        yield Paragraph(slice_verdict.headline(entry.title, found))
        plots = [figures.forest] if found.slicing.groups else []
        plots += [figures.over_time] if found.slicing.periods else []
        for plot, table in zip(plots, tables.tables(analysis, entry, found), strict=True):
            if id == recommended and not found.pooled.shortfall:
                yield plot(found)
            yield table
    if findings.slices:
        of_boxes = all(found.slicing.whole.pictures for found in findings.slices.values())
        band = review.blocked_only(analysis, analysis.featured())
        yield Paragraph(sentences(band, _(METHOD_FOR_BOXES if of_boxes else METHOD)), "quiet")
