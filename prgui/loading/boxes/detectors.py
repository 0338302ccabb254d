"""Reading one detector: `Predictions` for each class that has objects, and all there is to say."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from prgui.core import limits
from prgui.core.arrays import Ints
from prgui.core.data.boxes import SIZE, USUAL_IOU, Detection
from prgui.core.data.options import Options
from prgui.core.data.predictions import Predictions
from prgui.core.data.reading import LabelFile, Reading, Score
from prgui.core.data.source import Omission, Remark, Source
from prgui.core.errors import Refusal, blaming, decoding
from prgui.core.messages import Cure, Message
from prgui.loading.boxes import coco, voc, yolo
from prgui.loading.boxes.aligning import Aligned, align
from prgui.loading.boxes.drawn import Detections, Truth
from prgui.loading.boxes.kinds import DETECTIONS, TRUTHS, kind_of
from prgui.loading.boxes.names import class_names
from prgui.loading.boxes.overlaps import IGNORED, Contest
from prgui.loading.boxes.rows import rows_by_class

OPTIONS = ("labels", "iou", "group")
FEW_FOUND = 0.02
BACKGROUND = "nothing"


def read(source: Source) -> list[Predictions]:
    """The source has its paths and options. All else about it is found out anew."""
    options = source.options
    iou = _check(options)
    with decoding():
        detections, truth, names = _files(str(source.path), options.labels)
        aligned = align(detections, truth, names)
        contest = Contest.of(aligned.truth, aligned.found, detections.scores)
        matches, figures = contest.matches(iou), contest.coco_figures()
    truth = aligned.truth
    classes = list(
        rows_by_class(truth, aligned.found, detections.scores, matches, bool(options["group"]))
    )
    scores = tuple(
        Score("score", "class", name, "detector", class_name=name) for name, *_ in classes
    )
    ignored = int((matches == IGNORED).sum())
    judged = sum(np.count_nonzero(rows.numbers) for _, rows, *_ in classes)
    idle = Omission(Message("of_class_without_objects"), len(matches) - ignored - int(judged), 0)
    source = replace(
        source,
        reading=Reading(scores, options.roles, label_file=LabelFile(str(options.labels))),
        rows=sum(len(rows.numbers) for _, rows, *_ in classes),
        models=(source.stem,),
        unit="record",
        omissions=(idle,) * bool(idle.rows),
        notes=aligned.notes + (Message("note_ignored_boxes", n=ignored),) * bool(ignored),
        remarks=tuple(_remarks(aligned, matches, iou)),
        detection=Detection(iou, len(truth.pictures), truth.sizes is not None, *figures),
    )
    return [
        Predictions(source.stem, taken >= 0, levels, rows, score, BACKGROUND, source)
        for score, (_, rows, taken, levels) in zip(scores, classes, strict=True)
    ]


def _check(options: Options) -> float:
    """Refuse what is meant for tables, and give the overlap."""
    for given in options.given():
        if given.option not in OPTIONS:
            raise Refusal("option_not_for_boxes", given)
    if others := [name for name in options["group"] if name != SIZE]:
        raise Refusal("boxes_have_no_column", Cure("group", SIZE), column=others[0])
    try:
        iou = USUAL_IOU if options.iou is None else float(options.iou)
    except ValueError:
        iou = 0
    if not 0 < iou <= 1:
        raise Refusal("iou_out_of_range", given=str(options.iou))
    return iou


def _files(path: str, labels: str | None) -> tuple[Detections, Truth, dict[int, str]]:
    """Also the names of the classes as the detector numbers them, where a file says."""
    kind = kind_of(path)
    if kind not in DETECTIONS:
        Path(path).stat()
        raise Refusal("truth_for_detections" if kind else "not_detections")
    if not labels:
        raise Refusal("boxes_need_truth")
    names = class_names(Path(path)) if kind == "yolo_detections" else {}
    with blaming(labels), decoding():
        truth = _truth(Path(labels), Path(path))
    reader = yolo if kind == "yolo_detections" else coco
    return reader.read_detections(Path(path)), truth, names


def _truth(path: Path, detections: Path) -> Truth:
    path.stat()
    kind = kind_of(str(path))
    if kind == "voc_truth":
        truth = voc.read_truth(path, class_names(detections) or class_names(path))
    elif kind in TRUTHS or (kind is None and path.suffix == ".json"):
        truth = (yolo if kind == "yolo_truth" else coco).read_truth(path)
    else:
        raise Refusal("not_a_truth")
    present = len(np.unique(truth.objects.classes[~(truth.crowds | truth.difficult)]))
    if not present:
        raise Refusal("truth_without_objects")
    if present > limits.CATEGORIES:
        raise Refusal("too_many_box_classes", limit=limits.CATEGORIES)
    return truth


def _remarks(aligned: Aligned, matches: Ints, iou: float) -> Iterator[Remark]:
    objects = aligned.truth.objects
    if (matches >= 0).sum() < FEW_FOUND * min(len(matches), len(objects.boxes)):
        yield Remark("boxes_do_not_match", Message("boxes_do_not_match", iou=iou))
    held = np.unique(objects.pictures)
    unseen = len(np.setdiff1d(held, aligned.found.pictures))
    if 2 * unseen > len(held):
        message = Message("pictures_without_detections", unseen=unseen, pictures=len(held))
        yield Remark("pictures_without_detections", message)
