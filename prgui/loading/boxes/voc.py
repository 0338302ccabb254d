"""Pascal VOC's XML: a file for each picture, whose objects have names and corners in pixels."""

from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
from defusedxml import DefusedXmlException, ElementTree

from prgui.core import limits
from prgui.core.errors import Refusal, blaming, decoding
from prgui.core.messages import Message
from prgui.loading.boxes.drawn import Drawn, Truth
from prgui.loading.boxes.kinds import box_files


class _Object(NamedTuple):
    picture: int
    name: str
    corners: list[float]
    difficult: bool


def read_truth(folder: Path, names: dict[int, str]) -> Truth:
    """`names` are the classes as the detector numbers them."""
    if not names:
        raise Refusal("voc_needs_names")
    files, objects, sizes, pictures = box_files(folder, ".xml"), list[_Object](), [], []
    for place, file in enumerate(files):
        with blaming(str(file)), decoding():
            root = _parsed(file)
            objects += [_object(place, element) for element in root.findall("object")]
            sizes.append([float(root.findtext(f"size/{key}") or 0) for key in ("width", "height")])
        # Tools leave a stale name here when a picture is renamed, so only its suffix is taken.
        pictures.append(file.stem + (Path(root.findtext("filename", "").strip()).suffix or ".jpg"))
    places = {name: place for place, name in enumerate(names.values())}
    if unknown := tuple(dict.fromkeys(each.name for each in objects if each.name not in places)):
        raise Refusal("voc_name_unlisted", names=unknown)
    corners = np.array([each.corners for each in objects]).reshape(-1, 4)
    drawn = Drawn(
        np.array([each.picture for each in objects], np.intp),
        np.array([places[each.name] for each in objects], np.intp),
        np.hstack([corners[:, :2], corners[:, 2:] - corners[:, :2]]),
    )
    drawn.check(lambda index: Message("at_object", file=files[objects[index].picture].name))
    difficult = np.array([each.difficult for each in objects], bool)
    return Truth(
        "voc", drawn, tuple(pictures), np.array(sizes), names, np.zeros_like(difficult), difficult
    )


def _parsed(file: Path) -> Element:
    if not file.is_file():
        raise Refusal("pipe_or_device")
    limits.check_memory(30 * file.stat().st_size)
    try:
        return ElementTree.fromstring(file.read_bytes())
    except DefusedXmlException as error:
        raise Refusal("xml_with_entities") from error


def _object(picture: int, element: Element) -> _Object:
    def text(path: str) -> str:
        if found := element.findtext(path, "").strip():
            return found
        raise Refusal("voc_lacks_element", element=path)

    corners = [float(text(f"bndbox/{key}")) for key in ("xmin", "ymin", "xmax", "ymax")]
    difficult = element.findtext("difficult", "").strip().lower() in ("1", "true")
    return _Object(picture, text("name"), corners, difficult)
