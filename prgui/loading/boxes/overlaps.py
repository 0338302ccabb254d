"""Which detection finds which object, and COCO's own figures. Both are hotcoco's work."""

import math

import hotcoco
import numpy as np

from prgui.core.arrays import Floats, Ints
from prgui.core.frozen import frozen
from prgui.loading.boxes.drawn import Drawn, Truth

FALSE_ALARM, IGNORED = -1, -2
LARGEST_AREA = 1e10
"""COCO ignores an object whose area is beyond this, which is how a difficult one is marked."""


@frozen()
class Contest:
    """Detections and their truth, with pictures and classes numbered alike."""

    truth: hotcoco.COCO
    found: hotcoco.COCO
    count: int

    @classmethod
    def of(cls, truth: Truth, found: Drawn, scores: Floats) -> "Contest":
        objects = truth.objects
        # COCO settles ties of score in the order of the pictures' ids.
        ids = _ranks(truth.picture_ids) if truth.picture_ids else np.arange(len(truth.pictures))
        known = hotcoco.COCO.from_arrays(
            [{"id": id, "width": 0, "height": 0, "file_name": ""} for id in range(len(ids))],
            [{"id": id, "name": str(id)} for id in range(len(truth.classes))],
            ids[objects.pictures], objects.classes, objects.boxes,
            ids=np.arange(1, len(objects.boxes) + 1),
            area=np.where(truth.difficult, 2 * LARGEST_AREA, objects.boxes[:, 2:].prod(axis=1)),
            iscrowd=truth.crowds,
        )  # fmt: skip
        table = np.column_stack([ids[found.pictures], found.boxes, scores, found.classes])
        return cls(known, known.load_res(table), len(scores))

    def matches(self, iou: float) -> Ints:
        """The object that each detection finds, or `FALSE_ALARM`, or `IGNORED`. None is capped."""
        run = hotcoco.COCOeval(self.truth, self.found, "bbox")
        # With COCO's ten overlaps and four sizes, fetching the matches takes ten times as long.
        run.params.iou_thrs, run.params.max_dets = [iou], [max(self.count, 1)]
        run.params.area_rng, run.params.area_rng_lbl = [[0, LARGEST_AREA]], ["all"]
        run.evaluate()
        told = run.image_diagnostics(iou, -math.inf)
        matches = np.full(self.count + 1, IGNORED)
        matches[list(told["dt_status"])] = FALSE_ALARM
        matches[list(told["dt_match"])] = np.array(list(told["dt_match"].values()), int) - 1
        return matches[1:]

    def coco_figures(self) -> tuple[float, float, float]:
        """mAP over the overlaps from 0.5 to 0.95, at 0.5, and at 0.75."""
        run = hotcoco.COCOeval(self.truth, self.found, "bbox")
        run.evaluate()
        run.accumulate()
        run.summary_lines()
        figures = run.get_results()
        return figures["AP"], figures["AP50"], figures["AP75"]


def _ranks(ids: tuple[str, ...]) -> Ints:
    whole = all(id.isdecimal() for id in ids)
    order = sorted(range(len(ids)), key=lambda n: (len(ids[n]) * whole, ids[n]))
    return np.argsort(order)
