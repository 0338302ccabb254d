"""The names of numbered classes, from the data.yaml or classes.txt that goes with a folder."""

from pathlib import Path

import msgspec

from prgui.core.errors import blaming, decoding
from prgui.loading.boxes.kinds import NAME_LISTS

LEVELS_UP = 2
"""A data set keeps data.yaml above labels/val, or above val/labels."""


class _DataYaml(msgspec.Struct):
    names: list[str] | dict[int, str]


def class_names(path: Path) -> dict[int, str]:
    """Those in the nearest such file, by number; none if there is no such file."""
    path = path.resolve()
    for home in (path / "labels", path, *path.parents[:LEVELS_UP]):
        for file in (home / name for name in ("data.yaml", "dataset.yaml", *NAME_LISTS)):
            if file.is_file() and (file.name != "labels.txt" or home == path):
                with blaming(str(file)), decoding():
                    return _names_in(file)
    return {}


def _names_in(file: Path) -> dict[int, str]:
    text = file.read_text("utf-8-sig")
    if file.suffix == ".txt":
        return dict(enumerate(line.strip() for line in text.strip().splitlines()))
    import yaml

    # This loader makes nothing but text, so a class named "no" or "007" keeps its name.
    names = msgspec.convert(yaml.load(text, yaml.BaseLoader), _DataYaml, strict=False).names
    return dict(enumerate(names) if isinstance(names, list) else sorted(names.items()))
