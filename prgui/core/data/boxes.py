"""What a detector's rows have that a classifier's lack.

A row is a detection, which is positive if it found an object; or an object that none found, which
is a positive with the score `UNFOUND`. Its picture's name is in the cluster column.
"""

import numpy as np

from prgui.core.arrays import Bools, Floats, Ints
from prgui.core.frozen import frozen

USUAL_IOU = 0.5
PICTURE, SIZE = "picture", "size"
"""The titles of the two columns that such rows can have."""

PIXEL_BANDS = (32**2, 96**2), ("small (<32²)", "medium", "large (≥96²)")
SHARE_BANDS = (0.0025, 0.0225), ("small (<0.25%)", "medium", "large (≥2.25%)")
"""COCO's areas, and the same as shares of a picture of 640 by 640."""


@frozen()
class Detection:
    """How a file of detections was judged, on so many `pictures`, and COCO's figures for it."""

    iou: float
    pictures: int
    in_pixels: bool
    coco_map: float
    coco_map50: float
    coco_map75: float


@frozen(eq=False)
class Boxes:
    """Each row's left, top, width and height: in pixels, or else in shares of the picture.

    A missed object has zeros for its `detected` box, and a false alarm for its `actual` one.
    """

    detected: Floats
    actual: Floats

    def subset(self, index: Ints) -> "Boxes":
        return Boxes(self.detected[index], self.actual[index])

    def shown(self, labels: Bools) -> Floats:
        """The object's box, or for a false alarm its own."""
        return np.where(labels[:, None], self.actual, self.detected)


def size_bands(boxes: Boxes, labels: Bools, in_pixels: bool) -> tuple[Ints, tuple[str, ...]]:
    """Each row's band by the area of its box, and the bands' names."""
    cuts, names = PIXEL_BANDS if in_pixels else SHARE_BANDS
    return np.searchsorted(cuts, boxes.shown(labels)[:, 2:].prod(axis=1), "right"), names
