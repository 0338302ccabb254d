"""Finding the picture that a row names, and reading it at a size for the screen."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PureWindowsPath

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from prgui.core.decisions.pictured import SUFFIXES
from prgui.core.errors import Refusal, blaming, decoding
from prgui.core.frozen import frozen

FORMATS = ("JPEG", "PNG", "BMP", "WEBP", "TIFF", "GIF")
USUAL_FOLDERS = ("images", "pictures", "JPEGImages")
MOST_PIXELS = 64_000_000
LONGEST_SIDE = 1600
ON_ITS_SIDE = (5, 6, 7, 8)


@frozen(eq=False)
class Pixels:
    """`rgb` has three bytes for each pixel of `size`. Boxes are measured on the `full_size`."""

    rgb: bytes
    size: tuple[int, int]
    full_size: tuple[int, int]


def find(folder: Path, name: str, by_file: bool = False) -> Path:
    """The file of this name inside the folder, and never outside it, even by a link.

    Folders at the start of the name may be left off. All of them may be if pictures are known
    `by_file`, as a detector's are; otherwise `dogs/1.jpg` would be found among the cats.
    """
    home, parts, outside = folder.resolve(), PureWindowsPath(name).parts, False
    suffixes = ("", *SUFFIXES, *map(str.upper, SUFFIXES))
    for start in range(len(parts)):
        if 0 < start == len(parts) - 1 and not by_file and parts[start - 1] != folder.name:
            break
        tail = parts[start:]
        if ".." in tail or PureWindowsPath(*tail).anchor:
            outside = True
            continue
        for suffix in suffixes:
            with suppress(OSError, ValueError, RuntimeError):
                file = home.joinpath(*tail[:-1], tail[-1] + suffix).resolve()
                if not file.is_relative_to(home):
                    outside = True
                elif file.is_file():
                    return file
    raise Refusal("picture_outside" if outside else "picture_missing", picture=name)


def folder_beside(path: Path, names: Sequence[str], by_file: bool) -> Path | None:
    """The usual place near a truth or a table that holds any of these pictures, if one does."""
    for folder in filter(Path.is_dir, _usual_places(path.absolute())):
        for name in names:
            with suppress(Refusal):
                return find(folder, name, by_file) and folder
    return None


def images_for_labels(path: Path) -> Iterator[Path]:
    """YOLO's place for pictures, if the path has a `labels`: the last one becomes `images`."""
    for place in [place for place, part in enumerate(path.parts) if part == "labels"][-1:]:
        yield Path(*path.parts[:place], "images", *path.parts[place + 1 :])


def _usual_places(path: Path) -> Iterator[Path]:
    """COCO has `val2017` for `annotations/instances_val2017`."""
    yield from images_for_labels(path)
    home, split = path if path.is_dir() else path.parent, path.stem.rpartition("_")[2]
    for root in (home, home.parent) if path.is_dir() or home.name == "annotations" else (home,):
        yield from (root / name for name in (f"images/{split}", split, *USUAL_FOLDERS))
    yield home


def read_picture(file: Path) -> Pixels:
    """Turned upright as its EXIF says, which is how detectors see it."""
    too_big = Refusal("picture_too_big", limit=MOST_PIXELS // 1_000_000)
    with blaming(file.name), decoding():
        try:
            image = Image.open(file, formats=FORMATS)
        except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
            raise too_big from error
        except UnidentifiedImageError as error:
            raise Refusal("not_a_picture") from error
        with image:
            if image.width * image.height > MOST_PIXELS:
                raise too_big
            full_size = upright_size(image)
            image.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
            shown = _in_colour(ImageOps.exif_transpose(image))
    shown.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return Pixels(shown.tobytes(), shown.size, full_size)


def upright_size(image: Image.Image) -> tuple[int, int]:
    """Width and height once it is turned as its EXIF says."""
    # Pillow gives the size of a TIFF upright already. A PNG's own method would decode it all.
    turn = image.format != "TIFF" and Image.Image.getexif(image).get(ExifTags.Base.Orientation)
    return (image.height, image.width) if turn in ON_ITS_SIDE else image.size


def _in_colour(image: Image.Image) -> Image.Image:
    """Deep greys, as of an X-ray, are stretched: Pillow would clip them to white."""
    if image.mode.startswith(("I", "F")):
        levels = np.nan_to_num(np.asarray(image, np.float32), posinf=0, neginf=0)
        levels = (levels - levels.min()) * (255 / (np.ptp(levels) or 1))
        image = Image.fromarray(levels.astype(np.uint8))
    return image.convert("RGB")
