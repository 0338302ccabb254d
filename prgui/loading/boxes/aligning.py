"""Bringing detections onto their truth's pictures, units and classes.

Ids alone can mislead: classes that are off by one may all be valid. So the surest detections are
laid over the objects, whatever their classes, and the pairs that overlap are the evidence.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from prgui.core.arrays import Floats, Ints
from prgui.core.errors import Refusal
from prgui.core.frozen import frozen
from prgui.core.messages import Message
from prgui.loading.boxes.drawn import Detections, Drawn, Truth
from prgui.loading.boxes.overlaps import Contest

WITNESSES = 2000
FEWEST_WITNESSES = 5
UNKNOWN = -1
COCO_IDS = sorted({*range(1, 91)} - {12, 26, 29, 30, 45, 66, 68, 69, 71, 83})
"""The ids of COCO's 80 classes, among the 91 that were planned."""
_NOTES = {
    "by_name": "note_classes_by_name",
    "one_lower": "note_classes_one_lower",
    "one_higher": "note_classes_one_higher",
    "of_80": "note_classes_of_80",
    "of_91": "note_classes_of_91",
    "in_order": "note_classes_in_order",
}
_FAULTS = {
    "same": "classes_misnamed",
    "one_lower": "classes_one_lower",
    "one_higher": "classes_one_higher",
    "of_80": "classes_of_80",
    "of_91": "classes_of_91",
    "in_order": "classes_in_order",
}
"""What is said when a way of numbering the classes is taken, and when it is refused."""


@frozen()
class Aligned:
    """`truth` has gained any pictures and classes that only the detections could tell of."""

    truth: Truth
    found: Drawn
    notes: tuple[Message, ...]


def align(detections: Detections, truth: Truth, names: dict[int, str]) -> Aligned:
    """`names` are those that go with the detections, if any do."""
    if not truth.complete:
        truth = _with_empty_pictures(truth, detections.pictures)
    ways = [_in_units(detections, truth, places) for places in _picture_places(detections, truth)]
    laid = [(found, _witnesses(truth, found, detections.scores)) for found in ways]
    found, witnesses = max(laid, key=lambda pair: len(pair[1][0]))
    ids, which = np.unique(found.classes, return_inverse=True)
    way, numbering = _numbering(ids.tolist(), witnesses, detections, truth, names)
    unknown = [id for id in ids.tolist() if id not in numbering]
    if unknown and _names_its_classes(truth):
        shown = tuple(names.get(id, str(id)) for id in unknown)
        raise Refusal("unknown_classes", ids=shown, known=tuple(map(str, truth.classes)))
    # A class that has no object gets no entry, so all such can share one number.
    classes = np.array([numbering.get(id, len(truth.classes)) for id in ids.tolist()])[which]
    if unknown:
        truth = replace(truth, classes=truth.classes | {UNKNOWN: ""})
    notes = (Message(_NOTES[way]),) if way in _NOTES else ()
    return Aligned(truth, replace(found, classes=classes), notes)


def _names_its_classes(truth: Truth) -> bool:
    return truth.dialect != "yolo" or any(str(id) != name for id, name in truth.classes.items())


def _spellings(name: str) -> tuple[str, ...]:
    """Ever looser: without the folder, the suffix, and the zeros that Ultralytics drops."""
    file = re.split(r"[/\\]", name)[-1]
    stem = re.sub(r"\.(jpe?g|png|bmp|webp|tiff?)$", "", file, flags=re.I)
    return name, file, stem, stem.lstrip("0") if stem.isdecimal() else stem


def _by_name(wanted: Sequence[str], listed: Sequence[str]) -> Ints:
    """The place of each, by the strictest spelling that just one of those listed has."""
    places, asked = np.full(len(wanted), UNKNOWN), list(map(_spellings, wanted))
    for looseness, spelt in enumerate(zip(*map(_spellings, listed), strict=True)):
        uses = Counter(spelt)
        known = {name: place for place, name in enumerate(spelt) if uses[name] == 1}
        found = [known.get(name[looseness], UNKNOWN) for name in asked]
        places = np.where(places == UNKNOWN, found, places)
    return places


def _with_empty_pictures(truth: Truth, pictures: Sequence[str]) -> Truth:
    """YOLO's truth has no file for a picture without objects. But some picture must be in both."""
    unknown = _by_name(pictures, truth.pictures) == UNKNOWN
    empty = () if unknown.all() else (pictures[place] for place in unknown.nonzero()[0].tolist())
    return replace(truth, pictures=(*truth.pictures, *empty))


def _picture_places(detections: Detections, truth: Truth) -> Iterator[Ints]:
    """Each way to find every picture in the truth: by its id, or by its file's name."""
    ways = [_by_name(detections.pictures, truth.pictures)]
    if truth.picture_ids and not detections.by_name:
        known = {id: place for place, id in enumerate(truth.picture_ids)}
        by_id = np.array([known.get(id, UNKNOWN) for id in detections.pictures])
        ways = [by_id] if np.array_equal(by_id, ways[0]) else [by_id, *ways]
    unknown = min((np.flatnonzero(way == UNKNOWN) for way in ways), key=len)
    if len(unknown):
        raise Refusal(
            "unknown_pictures", n=len(unknown), example=detections.pictures[unknown[0]],
            known=truth.pictures[0],
        )  # fmt: skip
    return (way for way in ways if UNKNOWN not in way)


def _in_units(detections: Detections, truth: Truth, places: Ints) -> Drawn:
    found = replace(detections.found, pictures=places[detections.found.pictures])
    if detections.dialect != "yolo":
        if truth.sizes is None:
            raise Refusal("pixels_against_shares")
        if found.boxes.max() <= 1 < truth.objects.boxes[:, 2:].max() / 2:
            raise Refusal("shares_for_pixels")
        return found
    if truth.sizes is None:
        return found
    unsized = ~(truth.sizes[found.pictures] > 0).all(axis=1)
    if unsized.any():
        picture = truth.pictures[found.pictures[unsized.argmax()]]
        raise Refusal("picture_without_size", picture=picture)
    return found.scaled(truth.sizes)


def _witnesses(truth: Truth, found: Drawn, scores: Floats) -> tuple[Ints, Ints]:
    """For sure detections that lie on an object: their own class, and the object's."""
    sure = np.argsort(-scores, kind="stable")[:WITNESSES]
    objects = replace(truth.objects, classes=np.zeros_like(truth.objects.classes))
    alike = Drawn(found.pictures[sure], np.zeros(len(sure), int), found.boxes[sure])
    matches = Contest.of(replace(truth, objects=objects), alike, scores[sure]).matches(0.5)
    return found.classes[sure[matches >= 0]], truth.objects.classes[matches[matches >= 0]]


def _numbering(
    ids: list[int],
    witnesses: tuple[Ints, Ints],
    detections: Detections,
    truth: Truth,
    names: dict[int, str],
) -> tuple[str, dict[int, int]]:
    """The way in which the detections number the classes, and the truth's place for each number.

    Files of one dialect must agree. Between dialects no way is the rule, so the evidence decides.
    """
    same = {id: place for place, id in enumerate(truth.classes)}
    places = {name: place for place, name in enumerate(truth.classes.values())}
    named = {id: places[name] for id, name in names.items() if name in places}
    ways = {
        "same": same,
        "one_lower": {id - 1: place for id, place in same.items()},
        "one_higher": {id + 1: place for id, place in same.items()},
        "of_80": {n: same[id] for n, id in enumerate(COCO_IDS) if id in same},
        "of_91": {id: same[n] for n, id in enumerate(COCO_IDS) if n in same},
        "in_order": dict(enumerate(same.values())),
    }
    usual = "same"
    if named and detections.dialect == "yolo" and named != same:
        usual, ways = "by_name", {"by_name": named} | ways
    pairs = list(zip(*(side.tolist() for side in witnesses), strict=True))
    votes = {way: sum(own.get(id) == place for id, place in pairs) for way, own in ways.items()}
    fitting = [way for way in ways if ways[way].keys() >= set(ids) or not _names_its_classes(truth)]
    best = max(fitting or [usual], key=votes.__getitem__)
    plain = votes[best] > max(2 * votes[usual], len(pairs) / 2)
    if detections.dialect != truth.dialect and usual == "same":
        settled = plain or (usual not in fitting and votes[best] >= votes[usual])
        return (best, ways[best]) if settled else (usual, ways[usual])
    if best != usual and (
        (plain and votes[best] >= FEWEST_WITNESSES)
        or (usual not in fitting and votes[best] > votes[usual])
    ):
        raise Refusal(_FAULTS[best])
    return usual, ways[usual]
