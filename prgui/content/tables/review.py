"""Each model's review band, as a row of a table."""

from prgui.content import numbers, wording
from prgui.content import review as words
from prgui.content.language import _, pgettext, sentences
from prgui.content.palette import model_colour
from prgui.content.tables.table import Cell, Heading, Row, TextTable
from prgui.core import review
from prgui.core.analysis import Analysis


def bands(analysis: Analysis) -> list[TextTable]:
    """One table, or none if no shown entry has a band."""
    rows, origins = [], []
    for entry in analysis.shown():
        if band := review.band_of(analysis, entry):
            reviewed, outer = band.counts(), band.outer.counts()
            counts = band.inner.counts().flagged, reviewed.rows, reviewed.positives, outer.fn
            cells = (
                Cell(entry.title, swatch=model_colour(entry.colour)),
                Cell(wording.bound(analysis, entry), band.inner.threshold),
                Cell(words.bound(analysis, entry), band.outer.threshold),
                *(Cell(numbers.count(amount), amount) for amount in counts),
            )
            rows.append(Row(cells, entry.id))
            origins.append(words.origin(analysis, entry))
    columns = (
        Heading("model", _("Model"), False),
        Heading("threshold", pgettext("the threshold to", "Block")),
        Heading("review_threshold", pgettext("the threshold to", "Review")),
        Heading("blocked", _("Blocked")),
        Heading("review_rows", _("To review")),
        Heading("review_positives", _("Positives in review")),
        Heading("passed_positives", _("Positives passed")),
    )
    note = sentences(*dict.fromkeys(origins))
    return [TextTable(_("Review bands"), columns, tuple(rows), note)] if rows else []
