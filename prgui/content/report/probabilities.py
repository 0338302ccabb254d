"""A report's section on the ROC curve and on calibration."""

from collections.abc import Iterator

from prgui.content import assuming, calibration
from prgui.content.figures import reliability
from prgui.content.language import _, sentences
from prgui.content.palette import model_colour
from prgui.content.report import brevity
from prgui.content.report.blocks import Beside, Block, Paragraph
from prgui.content.tables.table import Cell, Heading, Row, TextTable
from prgui.core.analysis import Analysis
from prgui.core.findings import Findings, calibration_of


def title(findings: Findings) -> str:
    return _("ROC and calibration") if findings.calibrated else _("ROC")


def section(analysis: Analysis, findings: Findings) -> Iterator[Block]:
    """Every model has its figures in the table. The recommended one has the plot of calibration."""
    entry, plots = analysis.featured(), []
    if entry.class_name is not None:  # Of its classes, the first that has a page.
        own = (e for e in map(analysis.entry, findings.calibrated) if e.model == entry.model)
        entry = next(own, entry)
    caption = ""
    if any(shown.curve.has_roc for shown in analysis.shown()):
        figure, caption = brevity.overlay(analysis, roc=True)
        plots.append(figure)
    if entry.id in findings.calibrated:
        plots.append(reliability.figure(analysis, entry))
        caption = sentences(
            caption,
            _(
                "The plot of calibration is of {model}, with a 95% interval on each bin. Scores "
                "that mean what they say lie on the diagonal."
            ).format(model=entry.title),
            reliability.key(plots[-1].marks),
        )
    if plots:
        yield Beside(tuple(plots), caption)
    paged = entry.class_name in (None, *findings.pages)
    if paged and (said := calibration.titled_sentence(analysis, entry)):
        yield Paragraph(said)
    if findings.calibrated:
        yield table(analysis, findings)


def table(analysis: Analysis, findings: Findings) -> TextTable:
    mark = assuming.mark(analysis.assumptions)
    titles = {
        "observed_expected": _("Observed / expected"),
        "intercept": _("Intercept"),
        "slope": _("Slope"),
        "brier": _("Brier"),
        "ece": _("ECE"),
        "ece_noise": _("Noise"),
    }
    columns = (
        Heading("model", _("Model"), False),
        *(Heading(k, t + mark) for k, t in titles.items()),
    )
    rows = []
    for entry in map(analysis.entry, findings.calibrated):
        found = calibration_of(analysis, entry)
        assert found
        shown = calibration.readings(found)
        name = Cell(entry.title, swatch=model_colour(entry.colour))
        rows.append(Row((name, *(Cell(shown[key]) for key in titles)), entry.id))
    note = _(
        "Ideally observed / expected is 1, the intercept 0 and the slope 1; their intervals are at "
        "95%. Intercept and slope are from logistic regressions on the score's logit, the first "
        "with the slope fixed at 1. ECE is the mean gap between score and share of positives in "
        "ten bins of equal size, and noise is the ECE that chance alone would give."
    )
    return TextTable(
        "", columns, tuple(rows), sentences(note, assuming.assumption_note(analysis.assumptions))
    )
