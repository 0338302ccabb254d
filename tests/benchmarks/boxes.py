"""Opening detections, beside pycocotools. It yields rows of the table."""

import json

import numpy as np

from tests.benchmarks.computing import PRGUI
from tests.benchmarks.data import fastest, process
from tests.scenes import simulated

PYCOCOTOOLS = """
from tests.scenes import by_pycocotools
print(by_pycocotools(*sys.argv[1:]).stats[0])
"""


def beside_pycocotools(folder, pictures=5000):
    """COCO's shape: 80 classes, 7 objects a picture, and 100 detections."""
    scene = simulated(pictures=pictures, names=tuple(map(str, range(80))), each=7)
    scene = scene.detected(1, strays=94)
    del scene.detections[100 * pictures :]
    detections, truth = scene.coco(folder)
    (ours, theirs), ((output, _), (expected, _)) = fastest(
        lambda: process(PRGUI, "eval", detections, "--labels", truth, "--json"),
        lambda: process(PYCOCOTOOLS, detections, truth),
        repeats=1,
    )
    assert np.isclose(json.loads(output)["detection"][0]["coco_map"], float(expected))
    work = f"`prgui eval` on {len(scene.detections):,} detections in {pictures:,} pictures"
    yield work, "pycocotools", f"{theirs / ours:.1f} times as fast", ours
