"""COCO's own figures, beside ours."""

from prgui.content import detection, numbers
from prgui.content.language import _
from prgui.content.tables.table import Cell, Heading, Row, TextTable
from prgui.core.analysis import Analysis


def coco_figures(analysis: Analysis) -> list[TextTable]:
    """One table, or none if no detector is shown."""
    columns = (
        Heading("model", _("Model"), False),
        Heading("iou", _("Overlap")),
        Heading("macro_ap", _("Macro AP")),
        Heading("coco_map", _("COCO mAP"), hint=_("The mean over overlaps from 0.5 to 0.95.")),
        Heading("coco_map50", _("COCO mAP50")),
        Heading("coco_map75", _("COCO mAP75")),
    )
    rows = []
    for standing, own in detection.detectors(analysis):
        figures = standing.ap, own.coco_map, own.coco_map50, own.coco_map75
        cells = (Cell(numbers.decimal(figure), figure) for figure in figures)
        rows.append(Row((Cell(standing.name), Cell(numbers.exact(own.iou), own.iou), *cells)))
    table = TextTable(_("COCO's figures"), columns, tuple(rows), _(detection.WHY_COCO_DIFFERS))
    return [table] if rows else []
