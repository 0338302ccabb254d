"""A frame of a drag, beside others. Each yields rows of the table."""

import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from shutil import unpack_archive

import numpy as np
from PySide6.QtTest import QTest
from sklearn.metrics import precision_recall_curve

import prgui
from tests.benchmarks import money, slices
from tests.benchmarks.computing import write_clustered_csv
from tests.benchmarks.data import rows
from tests.benchmarks.frames import frame_time, on_canvas, plain, side_by_side, typical

ROOT = Path(__file__).parents[2]
RELEASE = "2d20357"
"""The commit of 1.0.0, whose own benchmark drags in the same way."""
OPENING = """
import os, sys
from PySide6.QtCore import QSettings
QSettings.setDefaultFormat(QSettings.Format.IniFormat)
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, {settings!r})
import prgui
assert os.path.samefile(prgui.__path__[0], "prgui")
"""
OURS = """
from tests.benchmarks.frames import frames_of, plain
with frames_of(plain({n})) as frame:
    for _ in sys.stdin:
        print(frame(), flush=True)
"""
ITS = """
from tests.benchmarks.window import *
y, s, _ = rows({n})
window = open_window()
window.store.start(unwrap(prgui.compare(y, dict(model=s))))
window.store.show_strip("scores")
plot = window.workspace.threshold.plot
for _ in sys.stdin:
    window.raise_()
    settle(window)
    QTest.qWait(100)
    print(frame_time(plot.canvas, plot.line, 60), flush=True)
close(window)
"""
LIVE = "One drag frame, every panel live"


def _pyqtgraph_frame(n):
    import pyqtgraph as pg

    precision, recall, _ = precision_recall_curve(*rows(n)[:2])
    canvas = pg.PlotWidget()
    canvas.plot(recall, precision)
    line = canvas.addLine(x=0.5, movable=True)
    canvas.resize(640, 480)
    canvas.show()
    QTest.qWaitForWindowExposed(canvas)
    QTest.qWait(100)
    found = frame_time(canvas.viewport(), on_canvas(canvas, line.getViewBox()), line.value, 15)
    canvas.close()
    return found


def by_size(n):
    ours, small = side_by_side([plain(n)], [plain(10_000)])
    yield LIVE, "the same at 10,000 rows", f"{ours / small:.2f} of the time", ours
    yield LIVE, "pyqtgraph with every point", f"{_pyqtgraph_frame(n) / ours:.1f}× as fast", ours


def _unpack_release(tree):
    """Returns whether that could be done."""
    archive = tree.with_suffix(".zip")
    try:
        command = ["git", "archive", "--output", archive, RELEASE]
        subprocess.run(command, cwd=ROOT, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return False
    unpack_archive(archive, tree)
    return True


@contextmanager
def _frames_in(tree, drags, n, settings):
    """A function that has the source in `tree` time a drag, in a process of its own."""
    code = OPENING.format(settings=str(settings)) + drags.format(n=n)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", code], cwd=tree, **pipes) as child:

        def frame():
            print(file=child.stdin, flush=True)
            return float(child.stdout.readline())

        yield frame


def beside_release(n, folder):
    tree = folder / "release"
    if not (tree.exists() or _unpack_release(tree)):
        print(f"Skipped at {n:,} rows: git has no commit {RELEASE} (1.0.0) here.", file=sys.stderr)
        return
    with (
        _frames_in(ROOT, OURS, n, folder / "our-settings") as our_frame,
        _frames_in(tree, ITS, n, folder / "its-settings") as its_frame,
    ):
        ours, theirs = typical(our_frame, its_frame)
    yield LIVE, "release 1.0.0", f"{theirs / ours:.1f}× as fast", ours


def _beside_plain(n, cases):
    """`cases` has the arguments of `frames_of` for each kind of work."""
    usual, *found = side_by_side([plain(n)], *cases.values())
    for work, ours in zip(cases, found, strict=True):
        yield f"One drag frame {work}", "a plain one", f"{ours / usual:.2f} of the time", ours


def with_clusters(n, folder):
    analysis = prgui.load(write_clustered_csv(n, folder), cluster="patient")
    return _beside_plain(n, {"with a cluster for every ten rows": (analysis,)})


def with_review(n):
    """The threshold is dragged, so the review line's budget is spent afresh on every frame."""
    return _beside_plain(n, {"with a review band": (plain(n, review="top=5%"),)})


def with_money(n, folder):
    load = partial(prgui.load, money.write_payments(n, folder), amount="amount", pick=money.LOSS)
    cases = {"with money": (load(),), "with money and both lines": (load(review="top=2%"),)}
    return _beside_plain(n, cases)


def over_slices(n, folder):
    columns = {"group": "site", "time": "day"}
    sliced = prgui.load(slices.write_csv(n, folder), **columns)
    clustered = prgui.load(slices.write_csv(n, folder, True), cluster="patient", **columns)
    return _beside_plain(n, {
        "of 50 slices": (sliced, "slices", "groups"),
        "of 36 periods": (sliced, "slices", "time"),
        "of 50 slices with clusters": (clustered, "slices", "groups"),
        "of 36 periods with clusters": (clustered, "slices", "time"),
    })  # fmt: skip


def models(n, count):
    y, s, _ = rows(n)
    noise = np.random.default_rng(1).normal(size=(count, n))
    return prgui.compare(y, {f"model {k}": s + noise[k] * (k + 1) / count for k in range(count)})


def in_compare(n):
    counts = 10, 100, 300
    few, *found = side_by_side(*((models(n, count), "compare") for count in counts))
    for count, ours in zip(counts[1:], found, strict=True):
        work = f"One drag frame in Compare, {count} models"
        yield work, "the same with 10", f"{ours / few:.2f} of the time", ours
