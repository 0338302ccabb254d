"""Calibration, beside the `prgui eval` that it is a part of. It yields rows of the table."""

import json
import time

import pytest

from prgui.core.calibration.summary import calibration
from prgui.core.curves.curve import Curve
from prgui.core.uncertainty.sampling import Sampling
from tests.benchmarks.computing import PRGUI, write_csv
from tests.benchmarks.data import fastest, process, rows


def beside_eval(n, folder):
    path, (labels, scores, _) = write_csv(n, folder), rows(n)
    [whole], [(output, _)] = fastest(lambda: process(PRGUI, "eval", path, "--json"), repeats=3)
    times = []
    for _ in range(3):
        curve = Curve.of(labels == 1, scores)  # A curve remembers its calibration.
        start = time.perf_counter()
        found = calibration(curve, Sampling.of(curve))
        times.append(time.perf_counter() - start)
    assert found.line.slope.value == pytest.approx(
        json.loads(output)["models"][0]["calibration"]["slope"]
    )
    ours = min(times)
    yield (
        "Calibration",
        "the rest of `prgui eval`",
        f"{ours / (whole - ours):.2f} of the time",
        ours,
    )
