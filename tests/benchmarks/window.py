"""The window's launch and its stalls. Each yields rows of the table."""

import gc
import resource
import subprocess
import sys
import time
from functools import partial
from itertools import pairwise

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from PySide6.QtCore import QEventLoop, Qt, QTimer

from prgui import export
from tests.benchmarks.computing import write_csv
from tests.benchmarks.data import fastest, rows
from tests.benchmarks.frames import close, line_frame, open_window, settle

PAINTED = """
import os
from PySide6.QtCore import QEvent, QObject, QTimer
class Watch(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, lambda: print("painted", flush=True))
        return False
watch = Watch()
"""
OURS = f"""{PAINTED}
from PySide6.QtWidgets import QApplication
from prgui.cli import main
run = QApplication.exec
QApplication.exec = lambda app: app.installEventFilter(watch) or run()
main()
"""
EMPTY = f"""{PAINTED}
import pyqtgraph as pg
app = pg.mkQApp()
window = pg.PlotWidget()
window.viewport().installEventFilter(watch)
window.show()
app.exec()
"""


def launch():
    def until_painted(code):
        with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as child:
            assert child.stdout.readline().strip() == b"painted"
            child.kill()

    (ours, theirs), _ = fastest(lambda: until_painted(OURS), lambda: until_painted(EMPTY))
    yield (
        "Launch to the first paint",
        "an empty pyqtgraph window",
        f"{ours / theirs:.2f} of the time",
        ours,
    )


def longest_stall(window, start):
    """The longest gap between the ticks of a 5 ms timer, during the work that `start` begins."""
    ticks = [time.perf_counter()]
    timer = QTimer(interval=5)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    start()
    settle(window)
    ticks.append(time.perf_counter())
    timer.stop()
    return max(b - a for a, b in pairwise(ticks)), ticks[-1] - ticks[0]


def stalls(n, folder):
    window, path = open_window(), str(write_csv(n, folder))
    store = window.store

    def write_pdf():
        analysis, paths = store.analysis, [folder / "report.pdf"]
        store.run(
            "", lambda progress: export.write(analysis, paths, export.Style(), None, progress), list
        )

    for work, start in {
        "opening two files": lambda: window.opener.open([path, path]),
        "comparing": lambda: store.look(tab="compare"),
        "listing the rows": lambda: store.show_rows(("tn",)),
        "writing a PDF": write_pdf,
    }.items():
        stall, whole = longest_stall(window, start)
        yield (
            f"Longest stall while {work}",
            "the whole of that work",
            f"{stall / whole:.2f} of the time",
            stall,
        )
    close(window)


def whole_files(n, folder):
    """Formats that are parsed whole: how the window fares, and how soon Cancel takes effect."""
    table = pd.DataFrame(dict(zip(["label", "score"], rows(n), strict=False)))
    writers = {
        "a workbook": ("a.xlsx", partial(table.to_excel, index=False, engine="xlsxwriter")),
        "JSON records": ("a.json", partial(table.to_json, orient="records")),
    }
    for kind, (name, write) in writers.items():
        write(folder / name)
        gc.collect()  # Or the window would stall on what the writer left behind.
        window = open_window()
        start = partial(window.opener.open, [str(folder / name)])
        stall, whole = longest_stall(window, start)
        wait = max(wait_after_cancel(window, start, whole * tenth / 10) for tenth in (1, 3, 5, 7))
        close(window)
        for work, seconds in (("Longest stall", stall), ("Longest wait for Cancel", wait)):
            share = f"{seconds / whole:.2f} of the time"
            yield f"{work} while opening {kind}", "the whole of that work", share, seconds


def wait_after_cancel(window, start, delay):
    loop, due = QEventLoop(), time.perf_counter() + delay
    timer = QTimer(timerType=Qt.TimerType.PreciseTimer, timeout=loop.quit)
    timer.start(int(1000 * delay))
    start()
    loop.exec()
    window.store.jobs.cancel()
    settle(window)
    return time.perf_counter() - due


def hundred_million(folder):
    """Open a Parquet file in the window and drag. Run it alone: the peak is the process's."""
    path = folder / "huge.parquet"
    with pq.ParquetWriter(path, pa.schema({"label": pa.int8(), "score": pa.float64()})) as file:
        for seed in range(100):
            labels, scores, _ = rows(1_000_000, seed=seed)
            file.write_table(pa.table({"label": labels.astype("int8"), "score": scores}))
    window, start = open_window(), time.perf_counter()
    shown = []
    window.store.changed.connect(lambda: shown.append(time.perf_counter() - start))
    stall, whole = longest_stall(window, lambda: window.opener.open([str(path)]))
    frame = line_frame(window.workspace.pages["threshold"].plot, 120)
    print(
        f"{window.store.entry.curve.total:,.0f} rows: shown after {shown[0]:.1f} s, all done in "
        f"{whole:.1f} s; longest stall {stall * 1000:.0f} ms; drag frame {frame * 1000:.1f} ms; "
        f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:.1f} GB"
    )
    close(window)
