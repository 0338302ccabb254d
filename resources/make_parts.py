"""Remake the simulated detection sample in `samples/`: drawn parts, and a detector that is dice."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

SAMPLES = Path(__file__).parent / "samples"
PICTURES, WIDTH, HEIGHT, CELL = 60, 480, 360, 120
NAMES = ("bolt", "nut", "washer")
BELT, STRIPE, STAIN, METAL, EDGE = range(5)
COLOURS = (226, 224, 216, 216, 214, 205, 190, 180, 160, 140, 148, 158, 84, 92, 102)
STAINS = 2
Box = list[int]


def places(rng: np.random.Generator) -> Iterator[Box]:
    """Squares that do not touch, small and large."""
    across = WIDTH // CELL
    for cell in rng.permutation(across * (HEIGHT // CELL))[: STAINS + rng.integers(3, 8)].tolist():
        side = int(rng.choice([rng.integers(22, 32), rng.integers(40, 80), rng.integers(97, 108)]))
        left, top = rng.integers(4, CELL - side - 3, 2).tolist()
        yield [cell % across * CELL + left, cell // across * CELL + top, side, side]


def draw_part(pen: ImageDraw.ImageDraw, name: str, box: Box) -> None:
    left, top, side, _ = box
    middle = left + side / 2, top + side / 2
    if name == "bolt":
        pen.rectangle((left + side * 0.3, top, left + side * 0.7, top + side), METAL, EDGE)
        pen.rectangle((left, top, left + side, top + side * 0.28), METAL, EDGE)
        return
    if name == "nut":
        pen.regular_polygon((*middle, side / 2), 6, fill=METAL, outline=EDGE)
    else:
        pen.circle(middle, side / 2, METAL, EDGE)
    pen.circle(middle, side / 5, BELT, EDGE)


def detections(
    rng: np.random.Generator, kind: int | None, box: Box
) -> Iterator[tuple[int, list[float], float]]:
    """Of a part, or with no `kind`, of a stain. Small parts are hard, and nuts like washers."""
    guesses = [(int(rng.integers(len(NAMES))), 0.8, (2, 4))]
    if kind is not None:
        guesses = [(kind, 0.75, (3, 3)) if box[2] < 32 else (kind, 0.97, (6, 2))]
        guesses += [(len(NAMES) - kind, 0.25, (2, 3))] * bool(kind)
    for guess, chance, shape in guesses:
        if rng.random() < chance:
            moved = np.add(box, rng.normal(0, 0.05 * box[2], 4))
            yield guess, moved.round(1).tolist(), round(rng.beta(*shape), 3)


def main() -> None:
    rng = np.random.default_rng(17)
    images, objects, found = [], [], []
    (SAMPLES / "pictures").mkdir(exist_ok=True)
    for id in range(1, PICTURES + 1):
        name, image = f"simulated-{id:02}.png", Image.new("P", (WIDTH, HEIGHT), BELT)
        image.putpalette(COLOURS)
        pen = ImageDraw.Draw(image)
        for top in range(0, HEIGHT, 40):
            pen.rectangle((0, top, WIDTH, top + 3), STRIPE)
        for number, box in enumerate(places(rng)):
            kind = None if number < STAINS else int(rng.integers(len(NAMES)))
            if kind is None:
                pen.ellipse((box[0], box[1], box[0] + box[2], box[1] + 0.8 * box[3]), STAIN)
            else:
                draw_part(pen, NAMES[kind], box)
                objects.append({"image_id": id, "category_id": kind + 1, "bbox": box})
            found += [
                {"image_id": id, "category_id": guess + 1, "bbox": moved, "score": score}
                for guess, moved, score in detections(rng, kind, box)
            ]
        image.save(SAMPLES / "pictures" / name, optimize=True)
        images.append({"id": id, "file_name": name, "width": WIDTH, "height": HEIGHT})
    truth = {
        "images": images,
        "annotations": [each | {"id": id} for id, each in enumerate(objects, 1)],
        "categories": [{"id": id, "name": name} for id, name in enumerate(NAMES, 1)],
    }
    for name, value in {"simulated-parts": found, "simulated-parts-truth": truth}.items():
        packed = gzip.compress(json.dumps(value).encode(), mtime=0)
        (SAMPLES / f"{name}.json.gz").write_bytes(packed)


if __name__ == "__main__":
    main()
