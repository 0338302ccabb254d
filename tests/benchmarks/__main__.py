"""Print the table of `docs/performance.md`. Arguments, if any, name the parts to run, or "huge"."""

import os
import platform
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import QSettings

from tests.benchmarks import (
    boxes,
    calibration,
    classes,
    computing,
    dragging,
    many,
    money,
    slices,
    window,
)

SIZES = (10_000, 1_000_000, 10_000_000)


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, name)
        if sys.argv[1:] == ["huge"]:
            window.hundred_million(folder)
            return
        parts = {
            "ap": (SIZES, computing.average_precision),
            "eval": (SIZES, lambda n: computing.command_line(n, folder)),
            "clusters": (SIZES, lambda n: computing.clusters(n, folder)),
            "calibration": (SIZES, lambda n: calibration.beside_eval(n, folder)),
            "read": (SIZES, lambda n: computing.reading(n, folder)),
            "pairs": (SIZES[:2], computing.all_pairs),
            "drag": (SIZES, dragging.by_size),
            "release-drag": (SIZES, lambda n: dragging.beside_release(n, folder)),
            "compare-drag": (SIZES[:1], dragging.in_compare),
            "slices": (SIZES, lambda n: slices.command_line(n, folder)),
            "slice-drag": (SIZES, lambda n: dragging.over_slices(n, folder)),
            "clustered-drag": (SIZES, lambda n: dragging.with_clusters(n, folder)),
            "review-drag": (SIZES, dragging.with_review),
            "loss": (SIZES, lambda n: money.least_loss(n, folder)),
            "money-drag": (SIZES, lambda n: dragging.with_money(n, folder)),
            "classes": (SIZES[:1], lambda n: classes.thousand(folder)),
            "many": (SIZES[:1], lambda n: many.things(folder)),
            "stalls": (SIZES[2:], lambda n: window.stalls(n, folder)),
            "whole": (SIZES[1:2], lambda n: window.whole_files(n, folder)),
            "boxes": (SIZES[1:2], lambda n: boxes.beside_pycocotools(folder)),
            "launch": (SIZES[:1], lambda n: window.launch()),
        }
        print(
            f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}\n"
        )
        print("| Work | Beside |", " | ".join(f"{n:,} rows" for n in SIZES), "|")
        print("|---" * (2 + len(SIZES)) + "|")
        for sizes, measure in (parts[name] for name in sys.argv[1:] or parts):
            lines = {}
            for n in sizes:
                for work, peer, result, seconds in measure(n):
                    lines.setdefault((work, peer), {})[n] = f"{result} ({seconds * 1000:,.1f} ms)"
            for key, results in lines.items():
                print(
                    "|", " | ".join([*key, *(results.get(n, "") for n in SIZES)]), "|", flush=True
                )


main()
