"""Fifty slices and 36 periods, beside the same rows without them. Each yields rows of the table."""

import json
import statistics
import time

import numpy as np
import pyarrow as pa
import pyarrow.csv
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

import prgui
from prgui.api import unwrap
from prgui.gui import app
from tests.benchmarks import window as windows
from tests.benchmarks.computing import PRGUI
from tests.benchmarks.data import fastest, process, rows
from tests.benchmarks.window import LEFT, NONE


def write_csv(n, folder):
    """The model is worse at one site."""
    labels, scores, _ = rows(n)
    rng, path = np.random.default_rng(1), folder / f"sliced-{n}.csv"
    sites, days = rng.integers(50, size=n), np.datetime64("2023-01-01") + rng.integers(1096, size=n)
    scores = np.where((sites == 0) & (labels == 1), scores / 2, scores)
    names = pa.array([f"s{k}" for k in range(50)]).take(sites)
    table = pa.table({"label": labels, "score": scores, "site": names, "day": days})
    pyarrow.csv.write_csv(table, path)
    return path


def command_line(n, folder):
    plain = PRGUI, "eval", write_csv(n, folder), "--json"
    (ours, theirs), ((output, _), _) = fastest(
        lambda: process(*plain, "--group", "site", "--time", "day"),
        lambda: process(*plain),
        repeats=3,
    )
    model = json.loads(output)["models"][0]
    assert (len(model["groups"]), len(model["periods"])) == (50, 36)
    result = f"{ours / theirs:.2f} of the time"
    yield "`prgui eval` with 50 slices and 36 periods", "the same file without", result, ours


def frame_time(slider, frames=240):
    """The median time from a mouse move to the finished paint, with the handle held."""

    def at(share):
        return QPoint(8 + round(share * (slider.width() - 16)), slider.height() // 2)

    QTest.mousePress(slider, LEFT, NONE, at(slider.value() / slider.maximum()))
    times, places = [], set()
    for frame in range(frames):
        start = time.perf_counter()
        QTest.mouseMove(slider, at(0.2 + frame % 60 / 100))
        for _ in range(3):
            app.application().processEvents()
        times.append(time.perf_counter() - start)
        places.add(slider.value())
    QTest.mouseRelease(slider, LEFT, NONE, at(0.5))
    assert len(places) > 30, "the handle did not move"
    return statistics.median(times)


def drag(n, folder):
    plain, window = windows.our_frame(n), windows.open_window()
    window.store.start(unwrap(prgui.load(write_csv(n, folder), group="site", time="day")))
    window.store.look(tab="slices")
    tab = window.workspace.pages["slices"]
    for view, name in (("groups", "50 slices"), ("time", "36 periods")):
        tab.views[view].click()
        windows.settle(window)
        ours = frame_time(tab.bar.slider)
        result = f"{ours / plain:.2f} of the time"
        yield f"One drag frame, {name} in the Slices tab", "a plain frame", result, ours
    windows.settle(window)
    windows.close(window)
