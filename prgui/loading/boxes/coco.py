"""COCO's JSON: a list of detections, and a data set that is their truth."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

import msgspec
import numpy as np

from prgui.core.arrays import Floats, Ints
from prgui.core.errors import Refusal
from prgui.core.messages import Message
from prgui.core.progress import unwatched
from prgui.loading.boxes.drawn import Detections, Drawn, Truth
from prgui.loading.formats import packing

Shape = TypeVar("Shape")
GROWTH = 5


class _Box(msgspec.Struct, gc=False):
    image_id: int | str
    category_id: int
    bbox: tuple[float, float, float, float]


class _Result(_Box, gc=False):
    score: float
    file_name: str = ""


class _Annotation(_Box, gc=False):
    iscrowd: int | bool = 0


class _Image(msgspec.Struct, gc=False):
    id: int | str
    file_name: str = ""
    width: float | None = None
    height: float | None = None


class _Category(msgspec.Struct):
    id: int
    name: str = ""


class _DataSet(msgspec.Struct):
    images: list[_Image]
    annotations: list[_Annotation]
    categories: list[_Category]


def read_detections(path: Path) -> Detections:
    results = _decoded(path, list[_Result])
    by_name = all(result.file_name for result in results)
    named = [result.file_name if by_name else result.image_id for result in results]
    places = {name: place for place, name in enumerate(dict.fromkeys(named))}
    found = Drawn(
        np.array([places[name] for name in named]),
        np.array([result.category_id for result in results], np.int64),
        _boxes(results),
    )
    found.check(lambda index: Message("at_detection", number=index + 1))
    scores = np.array([result.score for result in results], float)
    if not np.isfinite(scores).all():
        number = int(np.isfinite(scores).argmin()) + 1
        raise Refusal("box_not_finite", place=Message("at_detection", number=number))
    return Detections("coco", found, scores, tuple(map(str, places)), by_name)


def read_truth(path: Path) -> Truth:
    data = _decoded(path, _DataSet)
    images, boxes = data.images, data.annotations
    categories = sorted(data.categories, key=lambda category: category.id)
    ids = tuple(str(image.id) for image in images)
    objects = Drawn(
        _places([str(box.image_id) for box in boxes], ids, "image_id"),
        _places([box.category_id for box in boxes], [c.id for c in categories], "category_id"),
        _boxes(boxes),
    )
    objects.check(lambda index: Message("at_annotation", number=index + 1))
    names = tuple(image.file_name for image in images)
    return Truth(
        "coco",
        objects,
        names if all(names) and len(set(names)) == len(names) else ids,
        np.array([(image.width or 0, image.height or 0) for image in images], float),
        {category.id: category.name or str(category.id) for category in categories},
        crowds=np.array([box.iscrowd for box in boxes], bool),
        difficult=np.zeros(len(boxes), bool),
        picture_ids=ids,
    )


def _decoded(path: Path, shape: type[Shape]) -> Shape:
    text = b"".join(packing.whole(path, 1 << 24, GROWTH, unwatched)).removeprefix(b"\xef\xbb\xbf")
    try:
        # Not strict, since a class that comes from a tensor is often written as 3.0.
        return msgspec.json.decode(text, type=shape, strict=False)
    except msgspec.DecodeError as error:
        raise Refusal("not_coco", cause=str(error)) from error


def _boxes(boxes: Iterable[_Box]) -> Floats:
    return np.array([box.bbox for box in boxes], float).reshape(-1, 4)


def _places(used: Sequence[Hashable], listed: Sequence[Hashable], field: str) -> Ints:
    places = {id: place for place, id in enumerate(listed)}
    if len(places) < len(listed):
        raise Refusal("coco_id_twice", field=field, id=str(Counter(listed).most_common(1)[0][0]))
    if unknown := [str(id) for id in dict.fromkeys(used) if id not in places]:
        raise Refusal("coco_id_unlisted", field=field, id=unknown[0])
    return np.array([places[id] for id in used], np.intp)
