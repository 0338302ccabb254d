"""Telling detections and their truth from tables, by a glance at the start."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Literal

from prgui.core.errors import Refusal, decoding
from prgui.loading.formats import packing

Kind = Literal["coco_detections", "yolo_detections", "coco_truth", "yolo_truth", "voc_truth"]
DETECTIONS = ("coco_detections", "yolo_detections")
TRUTHS = ("coco_truth", "yolo_truth", "voc_truth")
NAME_LISTS = ("classes.txt", "labels.txt")
GLANCE = 1 << 16
FILES_TRIED = 200

_YOLO_LINE = re.compile(rb"\s*\d+(\.0*)?([ \t]+[-+]?[\d.]+(e[-+]?\d+)?){4,}[ \t]*(\r|\n|$)")


def kind_of(path: str) -> Kind | None:
    """None for anything else, and for what cannot be read: the reader of tables will say why."""
    with suppress(Refusal), decoding():
        if Path(path).is_dir():
            return _of_folder(Path(path))
        if Path(path).is_file():
            return _of_json(_start(Path(path)))
    return None


def truth_among(paths: Sequence[str]) -> str | None:
    """The one of several files that is the truth of detections among the others."""
    kinds = {path: kind_of(path) for path in paths}
    truths = [path for path, kind in kinds.items() if kind in TRUTHS]
    return truths[0] if len(truths) == 1 and set(DETECTIONS) & {*kinds.values()} else None


def box_files(folder: Path, suffix: str) -> list[Path]:
    """A file for each picture. Ultralytics keeps them a level down, in `labels`."""
    for home in (folder, folder / "labels", folder / "Annotations"):
        files = (file for file in home.glob(f"*{suffix}") if not file.name.startswith("."))
        if found := sorted(file for file in files if file.name not in NAME_LISTS):
            return found
    return []


def _start(file: Path) -> bytes:
    with packing.unpacked(file) as (content, _):
        return content.read(GLANCE).removeprefix(b"\xef\xbb\xbf").lstrip()


def _of_json(start: bytes) -> Kind | None:
    keys = set(re.findall(rb'"(\w+)"\s*:', start)) if start[:1] in (b"[", b"{") else set()
    shaped = bool(keys & {b"bbox", b"segmentation"}) and {b"image_id", b"category_id"} <= keys
    if start.startswith(b"["):
        return "coco_detections" if shaped else None
    # A large truth shows only its pictures at a glance, and so may a classifier's records.
    pictured = {b"images", b"id", b"file_name", b"width", b"height"} <= keys and not any(
        re.search(rb"score|prob|pred|conf|label", key) for key in keys
    )
    return "coco_truth" if pictured or (shaped and b"annotations" in keys) else None


def _of_folder(folder: Path) -> Kind | None:
    if any(b"<annotation" in _start(f) for f in box_files(folder, ".xml")[:1] if f.is_file()):
        return "voc_truth"
    texts = (f for f in box_files(folder, ".txt") if f.is_file() and not f.name.startswith("part-"))
    start = next(filter(None, map(_start, islice(texts, FILES_TRIED))), b"")
    if line := _YOLO_LINE.match(start):
        return "yolo_detections" if len(line[0].split()) == 6 else "yolo_truth"
    return None
