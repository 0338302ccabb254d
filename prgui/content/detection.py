"""What is said of a detector where a classifier's words would mislead."""

from collections.abc import Iterable
from pathlib import PurePath

from prgui.content.language import N_, _, ngettext
from prgui.content.numbers import count, decimal, exact, percent
from prgui.core.analysis import Analysis, Entry, Standing
from prgui.core.curves.curve import Curve
from prgui.core.curves.metrics import METRICS
from prgui.core.data.boxes import Detection
from prgui.core.data.source import Source
from prgui.core.decisions.band import Band
from prgui.core.decisions.point import Point

ALARMS = "false_alarms_per_picture"
ALARMS_LABEL = N_("False alarms a picture")
ALARMS_MEANING = N_("False detections at this threshold, divided by the number of pictures.")
NO_TRUE_NEGATIVES = N_(
    "A detector has no true negatives, so there is no specificity, accuracy, ROC or calibration."
)
WHY_COCO_DIFFERS = N_(
    "COCO's figures differ from AP because they read an interpolated curve at 101 recalls, keep "
    "100 detections of a class in a picture, and have overlaps of their own."
)
METHOD = N_(
    "Within each picture and class, in falling order of confidence, each detection took the free "
    "object that it overlapped most, as in COCO's evaluation. One that took none was a false "
    "alarm, unless it lay on a crowd or a difficult object. Objects that no detection took "
    "counted as missed at every threshold. There are no true negatives."
)

_OF_CLASSIFIERS = frozenset({
    *(key for key, metric in METRICS.items() if metric.needs_true_negatives),
    "tn", "n", "prevalence",
    "partial_roc_auc", "roc_auc", "roc_auc_ci", "roc_auc_diff", "roc_auc_p",
})  # fmt: skip


def withheld(curves: Iterable[Curve]) -> frozenset[str]:
    """The keys of the figures that none of these curves has, for a table to leave out."""
    kinds = {curve.has_true_negatives for curve in curves}
    return (
        frozenset()
        if len(kinds) > 1
        else _OF_CLASSIFIERS
        if False in kinds
        else frozenset({ALARMS})
    )


def detectors(analysis: Analysis) -> list[tuple[Standing, Detection]]:
    """The shown models that are detectors, best first."""
    found = ((s, s.entries[0].predictions.source.detection) for s in analysis.ranking())
    return [(standing, detection) for standing, detection in found if detection]


def fields(analysis: Analysis) -> dict[str, object]:
    """For the top of the JSON; nothing if there is no detector."""
    found = [
        {
            "name": standing.name, "iou": own.iou, "pictures": own.pictures,
            "coco_map": own.coco_map, "coco_map50": own.coco_map50, "coco_map75": own.coco_map75,
        }
        for standing, own in detectors(analysis)
    ]  # fmt: skip
    return {"detection": found} if found else {}


def coco_line(source: Source) -> str:
    """Empty for a classifier."""
    if (own := source.detection) is None:
        return ""
    return _("Over all classes, COCO mAP is {all}, mAP50 {half} and mAP75 {strict}.").format(
        all=decimal(own.coco_map), half=decimal(own.coco_map50), strict=decimal(own.coco_map75)
    )


def picture_count(n: int) -> str:
    return ngettext("{n} picture", "{n} pictures", n).format(n=count(n))


def _object_count(n: float) -> str:
    return ngettext("{n} object", "{n} objects", n).format(n=count(n))


def size(entry: Entry) -> str:
    curve = entry.curve
    return _("{objects} in {pictures}").format(
        objects=_object_count(curve.positives.total), pictures=picture_count(curve.pictures or 0)
    )


def reading(source: Source, detection: Detection) -> str:
    return _(
        "detections on {pictures}, matched to the objects of {file} at an overlap of {iou}"
    ).format(
        pictures=picture_count(detection.pictures),
        file=PurePath(source.options.labels or "").name,
        iou=exact(detection.iou),
    )


def sentence(point: Point) -> str:
    """What a detector's threshold does to its pictures."""
    counts = point.counts()
    objects = _object_count(counts.positives)
    if not counts.flagged:
        return _("Keeps no detection, so it finds none of the {objects}.").format(objects=objects)
    return ngettext(
        "Keeps {n} detection: finds {recall} of {objects}, {precision} are right, and false "
        "alarms come to {alarms} a picture.",
        "Keeps {n} detections: finds {recall} of {objects}, {precision} are right, and false "
        "alarms come to {alarms} a picture.",
        counts.flagged,
    ).format(
        n=count(counts.flagged), objects=objects, alarms=decimal(point.alarms_a_picture),
        recall=percent(point.value("recall")), precision=percent(point.value("precision")),
    )  # fmt: skip


def banded_sentence(band: Band) -> str:
    kept, reviewed = band.inner.counts(), band.counts()
    return _(
        "Detections kept: {kept} ({caught} right). Sent to review: {reviewed} ({found} right). "
        "Objects missed: {missed}."
    ).format(
        kept=count(kept.flagged), caught=count(kept.tp), reviewed=count(reviewed.rows),
        found=count(reviewed.positives), missed=count(band.outer.counts().fn),
    )  # fmt: skip


def ceiling(curve: Curve) -> str:
    """Why the curve ends short of a recall of 1; empty if it does not."""
    if not curve.unfound:
        return ""
    return ngettext(
        "{n} object is not found at any confidence, so recall ends at {recall}.",
        "{n} objects are not found at any confidence, so recall ends at {recall}.",
        curve.unfound,
    ).format(n=count(curve.unfound), recall=percent(1 - curve.unfound / curve.positives.total, 1))
