"""Boxes as a file gives them, before detections and truth are brought together."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

import numpy as np

from prgui.core.arrays import Bools, Floats, Ints
from prgui.core.errors import Refusal
from prgui.core.frozen import frozen
from prgui.core.messages import Message

BoxFormat = Literal["coco", "yolo", "voc"]
FARTHEST = 1e9


@frozen()
class Drawn:
    """Box i is its left, top, width and height, on picture `pictures[i]`, of class `classes[i]`."""

    pictures: Ints
    classes: Ints
    boxes: Floats

    def scaled(self, sizes: Floats) -> "Drawn":
        """From shares to pixels, given each picture's width and height."""
        return replace(self, boxes=self.boxes * np.tile(sizes[self.pictures], 2))

    def check(self, place: Callable[[int], Message]) -> None:
        """Refuse what is no box. `place` says where in the file box i stands."""
        faults = {
            "box_not_finite": ~(np.abs(self.boxes) < FARTHEST).all(axis=1),
            "box_of_negative_size": (self.boxes[:, 2:] < 0).any(axis=1),
        }
        for code, faulty in faults.items():
            if faulty.any():
                raise Refusal(code, place=place(int(faulty.argmax())))


@frozen()
class Truth:
    """The objects' pictures and classes are places among `pictures` and `classes`.

    `sizes` has each picture's width and height, or 0 where they are not known. Without any, the
    boxes are shares of their pictures. YOLO's text alone is not `complete`: it need not list a
    picture that has no object, nor name its classes. `crowds` and `difficult` objects need not be
    found, and finding one is no false alarm.
    """

    dialect: BoxFormat
    objects: Drawn
    pictures: tuple[str, ...]
    sizes: Floats | None
    classes: dict[int, str]
    crowds: Bools
    difficult: Bools
    picture_ids: tuple[str, ...] = ()
    complete: bool = True


@frozen()
class Detections:
    """Their pictures are places among `pictures`, and their classes the file's own numbers.

    Pictures are known `by_name` for sure, or else by an id that may be a name. YOLO's boxes are
    shares of their pictures.
    """

    dialect: BoxFormat
    found: Drawn
    scores: Floats
    pictures: tuple[str, ...]
    by_name: bool
