"""YOLO's text: a file for each picture, with a line for each box, in shares of the picture."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from prgui.core import limits
from prgui.core.arrays import Floats
from prgui.core.decisions.pictured import SUFFIXES
from prgui.core.errors import Refusal, blaming, decoding
from prgui.core.messages import Message
from prgui.loading.boxes.drawn import Detections, Drawn, Truth
from prgui.loading.boxes.kinds import box_files
from prgui.loading.boxes.names import class_names
from prgui.loading.pictures import images_for_labels, upright_size

LARGEST_SHARE = 2
"""A box may stick out of its picture, but a number beyond this counts pixels."""


def read_detections(folder: Path) -> Detections:
    files = box_files(folder, ".txt")
    found, numbers = _read(files, 6)
    return Detections("yolo", found, numbers[:, 5].copy(), tuple(f.stem for f in files), True)


def read_truth(folder: Path) -> Truth:
    """With the pictures at hand, it lists those without objects too, and is in pixels."""
    files, names = box_files(folder, ".txt"), class_names(folder)
    objects, _ = _read(files, 5)
    numbers = np.unique(objects.classes).tolist()
    if names and (unnamed := [str(number) for number in numbers if number not in names]):
        raise Refusal("class_without_name", ids=tuple(unnamed), n=len(names))
    classes = names or {number: str(number) for number in numbers}
    objects = replace(objects, classes=np.searchsorted(list(classes), objects.classes))
    none, stems = np.zeros(len(objects.boxes), bool), tuple(file.stem for file in files)
    truth = Truth("yolo", objects, stems, None, classes, none, none, complete=False)
    pictures = _pictures_beside(files[0].parent)
    if not pictures.keys() >= set(stems):
        return truth
    ordered = [pictures[stem] for stem in dict.fromkeys([*stems, *pictures])]
    sizes = np.array([_size(picture) for picture in ordered], float)
    listed = tuple(picture.name for picture in ordered)
    return replace(
        truth, objects=objects.scaled(sizes), pictures=listed, sizes=sizes, complete=True
    )


def _read(files: Sequence[Path], fields: int) -> tuple[Drawn, Floats]:
    """The boxes, and all the numbers of their lines."""
    tables, lines = zip(*(_lines(file, fields) for file in files), strict=True)
    numbers, line = np.concatenate(tables), np.concatenate(lines)
    pictures = np.repeat(np.arange(len(files)), list(map(len, tables)))

    def place(index: int) -> Message:
        return Message("at_line", file=files[pictures[index]].name, number=int(line[index]))

    classes, centres, sizes = numbers[:, 0], numbers[:, 1:3], numbers[:, 3:5]
    faults = {
        "box_not_finite": ~np.isfinite(numbers).all(axis=1),
        "class_not_whole": (classes != classes.round()) | (classes < 0) | (classes > 2**31),
        "pixels_for_shares": (numbers[:, 1:5] > LARGEST_SHARE).any(axis=1),
    }
    for code, faulty in faults.items():
        if faulty.any():
            raise Refusal(code, place=place(int(faulty.argmax())))
    drawn = Drawn(pictures, classes.astype(np.int64), np.hstack([centres - sizes / 2, sizes]))
    drawn.check(place)
    return drawn, numbers


def _lines(file: Path, fields: int) -> tuple[Floats, list[int]]:
    """The numbers of each line that has any, and where those lines stand."""
    with blaming(str(file)), decoding():
        if not file.is_file():
            raise Refusal("pipe_or_device")
        limits.check_memory(30 * file.stat().st_size)
        split = enumerate(map(str.split, file.read_text("utf-8-sig").splitlines()), 1)
        lines = {number: words for number, words in split if words}
        for number, words in lines.items():
            if len(words) != fields:
                code = "not_a_yolo_object" if fields == 5 else "not_a_yolo_detection"
                raise Refusal(code, line=number, n=len(words))
        return np.array(list(lines.values()), float).reshape(-1, fields), list(lines)


def _pictures_beside(labels: Path) -> dict[str, Path]:
    """By stem. YOLO keeps them where the path has `images` for `labels`, or among the text."""
    for home in (*images_for_labels(labels.resolve()), labels):
        files = (file for file in sorted(home.glob("[!.]*")) if file.is_file())
        if found := {file.stem: file for file in files if file.suffix.lower() in SUFFIXES}:
            return found
    return {}


def _size(picture: Path) -> tuple[int, int]:
    with blaming(str(picture)), decoding(), Image.open(picture) as image:
        return upright_size(image)
