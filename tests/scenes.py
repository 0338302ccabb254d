"""Simulated pictures with objects and detections, written in each format that prgui reads."""

import contextlib
import io
import json
from dataclasses import dataclass, replace

import numpy as np

WIDTH, HEIGHT = 640, 480
NAMES = ("bolt", "nut", "washer")


@dataclass(frozen=True)
class Scene:
    """An object is (picture, class, box, crowd), and a detection (picture, class, box, score)."""

    pictures: int
    objects: list
    detections: list
    names: tuple = NAMES

    def detected(self, seed, found=0.8, jitter=0.08, strays=2):
        """The same objects, as another detector sees them."""
        rng, detections = np.random.default_rng(seed), []
        for picture, kind, box, _ in self.objects:
            for _ in range((rng.random() < found) * (1 + (rng.random() < 0.2))):
                moved = np.array(box) + rng.normal(0, jitter, 4).clip(-0.5, 0.5) * (box[2:] * 2)
                detections.append((picture, kind, moved.tolist(), round(rng.beta(4, 2), 2)))
        for picture in rng.integers(self.pictures, size=strays * self.pictures).tolist():
            kind = int(rng.integers(len(self.names)))
            detections.append((picture, kind, _box(rng), round(rng.beta(2, 4), 2)))
        return replace(self, detections=detections)

    def coco_truth(self, path, ids=None):
        ids = ids or range(1, len(self.names) + 1)
        images = [
            {"id": n + 1, "file_name": f"frame{n}.jpg", "width": WIDTH, "height": HEIGHT}
            for n in range(self.pictures)
        ]
        annotations = [
            {"id": n, "image_id": picture + 1, "category_id": ids[kind], "bbox": box}
            | {"area": box[2] * box[3], "iscrowd": int(crowd)}
            for n, (picture, kind, box, crowd) in enumerate(self.objects, 1)
        ]
        categories = [{"id": id, "name": name} for id, name in zip(ids, self.names, strict=True)]
        return _dumped(
            path, {"images": images, "annotations": annotations, "categories": categories}
        )

    def coco_detections(self, path, ids=None, image_id=lambda picture: picture + 1):
        ids = ids or range(1, len(self.names) + 1)
        results = [
            {"image_id": image_id(picture), "category_id": ids[kind], "bbox": box, "score": score}
            for picture, kind, box, score in self.detections
        ]
        return _dumped(path, results)

    def yolo_truth(self, folder):
        return _yolo(folder, [(*each[:3], "") for each in self.objects])

    def yolo_detections(self, folder):
        return _yolo(folder, self.detections)

    def voc_truth(self, folder):
        """A crowd is written as a difficult object."""
        folder.mkdir(parents=True)
        (folder / "classes.txt").write_text("\n".join(self.names))
        for n in range(self.pictures):
            objects = "".join(
                f"<object><name>{self.names[kind]}</name><difficult>{int(hard)}</difficult><bndbox>"
                f"<xmin>{x}</xmin><ymin>{y}</ymin><xmax>{x + w}</xmax><ymax>{y + h}</ymax>"
                "</bndbox></object>"
                for picture, kind, (x, y, w, h), hard in self.objects
                if picture == n
            )
            size = f"<size><width>{WIDTH}</width><height>{HEIGHT}</height></size>"
            (folder / f"frame{n}.xml").write_text(f"<annotation>{size}{objects}</annotation>")
        return str(folder)

    def coco(self, folder, name="detector"):
        """The paths of the detections and of the truth."""
        return self.coco_detections(folder / f"{name}.json"), self.coco_truth(folder / "truth.json")


def simulated(seed=0, pictures=60, crowds=0.0, names=NAMES, each=3):
    rng = np.random.default_rng(seed)
    objects = [
        (picture, int(rng.integers(len(names))), _box(rng), bool(rng.random() < crowds))
        for picture in range(pictures)
        for _ in range(rng.poisson(each))
    ]
    return Scene(pictures, objects, [], names).detected(seed + 1)


def by_pycocotools(detections, truth, iou=None):
    """Its finished evaluation: the usual one, or at one overlap."""
    from pycocotools.coco import COCO
    from pycocotools.cocoeval import COCOeval

    with contextlib.redirect_stdout(io.StringIO()):
        known = COCO(truth)
        run = COCOeval(known, known.loadRes(detections), "bbox")
        if iou:
            run.params.iouThrs, run.params.areaRng = np.array([iou]), [[0, 1e10]]
        run.evaluate()
        if not iou:
            run.accumulate()
            run.summarize()
    return run


def _box(rng):
    return [
        *rng.uniform(0, 300, 2).tolist(),
        *np.exp(rng.uniform(2.7, 5.1) + rng.normal(0, 0.1, 2)).tolist(),
    ]


def _dumped(path, value):
    path.write_text(json.dumps(value))
    return str(path)


def _yolo(folder, boxes):
    folder.mkdir(parents=True)
    for picture, kind, (x, y, w, h), score in boxes:
        shares = (x + w / 2) / WIDTH, (y + h / 2) / HEIGHT, w / WIDTH, h / HEIGHT
        with (folder / f"frame{picture}.txt").open("a") as file:
            print(kind, *shares, score, file=file)
    return str(folder)
