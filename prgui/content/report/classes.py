"""A report's summary of models with classes."""

from collections.abc import Iterator

from prgui.content import classes
from prgui.content.figures import class_matrix
from prgui.content.language import _, sentences
from prgui.content.report.blocks import Block, Paragraph
from prgui.content.tables import classes as tables
from prgui.content.tables import comparison
from prgui.content.tables.review import bands
from prgui.core import multiclass
from prgui.core.analysis import Analysis
from prgui.core.findings import Findings

LISTED_CONFUSIONS = 5


def section(analysis: Analysis, findings: Findings) -> Iterator[Block]:
    """The featured model's confusions, and the threshold of each of its classes."""
    entry = analysis.featured()
    if entry.class_name is None:
        return
    own = multiclass.classes_of(multiclass.siblings(analysis, entry))
    if confusion := multiclass.confusion(own):
        said = classes.accuracy(entry.name, confusion), classes.confusions(entry.name, confusion)
        method = _("This is by each row's highest score, whatever the thresholds.")
        yield Paragraph(sentences(*said, method))
        yield class_matrix.figure(confusion)
        if confusion.commonest(LISTED_CONFUSIONS) and len(own) > class_matrix.WITH_SHARES:
            yield tables.commonest(confusion, LISTED_CONFUSIONS)
    points = comparison.models(analysis, findings.comparisons)
    points = points.only(_("A threshold for each class"), *comparison.POINTS)
    ids = {sibling.id for sibling in multiclass.siblings(analysis, entry)}
    yield from (whole.where(ids) for whole in (points, *bands(analysis)))
