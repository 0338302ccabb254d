"""The core and the command line, beside their peers. Each yields rows of the table."""

import json

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import rapidstats
from sklearn.metrics import average_precision_score, roc_auc_score

import prgui
from prgui.core.findings import contestants
from prgui.core.uncertainty.comparison import compare
from tests.benchmarks.data import KINDS, fastest, process, rows

PRGUI = "from prgui.cli import main; main()"
SCRIPT = """
import pandas as pd
from sklearn import metrics
table = pd.read_csv(sys.argv[1])
print(metrics.average_precision_score(table.label, table.score))
print(metrics.roc_auc_score(table.label, table.score))
metrics.precision_recall_curve(table.label, table.score)
"""
READERS = ("prgui.load", "pandas.read_csv")
TIMED = """
import time, pandas, prgui
{0}(sys.argv[1])  # A small file, for the imports.
start = time.perf_counter()
{0}(sys.argv[2])
print(time.perf_counter() - start)
"""


def average_precision(n):
    for kind in KINDS:
        y, s, w = rows(n, kind)
        (ours, sklearn, rapid), answers = fastest(
            lambda y=y, s=s, w=w: prgui.evaluate(y, s, sample_weight=w).ap,
            lambda y=y, s=s, w=w: average_precision_score(y, s, sample_weight=w),
            lambda y=y, s=s, w=w: rapidstats.metrics.average_precision(y, s, w),
        )
        np.testing.assert_allclose(answers, answers[0], rtol=1e-9)
        yield f"AP, {kind}", "scikit-learn", f"{sklearn / ours:.1f}× as fast", ours
        yield f"AP, {kind}", "rapidstats", f"{rapid / ours:.1f}× as fast", ours


def write_csv(n, folder):
    y, s, _ = rows(n)
    path = folder / f"{n}.csv"
    pyarrow.csv.write_csv(pa.table({"label": y, "score": s}), path)
    return path


def command_line(n, folder):
    path = write_csv(n, folder)
    (ours, theirs), ((output, our_peak), (printed, their_peak)) = fastest(
        lambda: process(PRGUI, "eval", path, "--json"),
        lambda: process(SCRIPT, path),
        repeats=3 if n > 10**6 else 9,
    )
    model = json.loads(output)["models"][0]
    np.testing.assert_allclose(
        [model["ap"], model["roc_auc"]], [*map(float, printed.split())], 1e-9
    )
    result = f"{theirs / ours:.1f}× as fast, {our_peak / their_peak:.2f} of the memory"
    yield "`prgui eval` on a CSV", "a script of pandas and scikit-learn", result, ours


def write_clustered_csv(n, folder):
    y, s, _ = rows(n)
    patient = np.random.default_rng(1).integers(0, n // 10, n)
    path = folder / "clusters.csv"
    pyarrow.csv.write_csv(pa.table({"label": y, "score": s, "patient": patient}), path)
    return path


def clusters(n, folder):
    path, plain = write_clustered_csv(n, folder), write_csv(n, folder)
    (ours, theirs), ((output, _), _) = fastest(
        lambda: process(PRGUI, "eval", path, "--cluster", "patient", "--json"),
        lambda: process(PRGUI, "eval", plain, "--json"),
        repeats=3,
    )
    assert json.loads(output)["models"][0]["clusters"] > 0.099 * n
    work = "`prgui eval` with a cluster for every ten rows"
    yield work, "the same without clusters", f"{ours / theirs:.2f} of the time", ours


def reading(n, folder):
    """The median of paired turns, each in a new process, whose allocator is not yet warm."""
    y, s, _ = rows(n)
    ids = pa.array(np.arange(n))
    tables = {
        "a CSV": {"label": y, "score": s},
        "the same with ids": {"id": ids, "label": y, "score": s},
        "the same with yes and no": {"label": pc.if_else(y == 1, "yes", "no"), "score": s},
    }
    tables["the same in quotes"] = tables["the same with yes and no"]
    path, small = folder / "read.csv", write_csv(100, folder)
    for kind, columns in tables.items():
        style = pyarrow.csv.WriteOptions(quoting_style="needed" if "quotes" in kind else "none")
        pyarrow.csv.write_csv(pa.table(columns), path, style)
        turns = [
            [float(process(TIMED.format(read), small, path)[0]) for read in READERS]
            for _ in range(11 if n > 1e6 else 3)
        ]
        ratio = np.median([ours / theirs for ours, theirs in turns])
        result = f"{ratio:.2f} of the time"
        yield f"`prgui.load` of {kind}", "`pandas.read_csv`", result, np.median(turns, axis=0)[0]


def all_pairs(n):
    y = rows(n)[0]
    rng = np.random.default_rng(1)
    scores = {f"m{k}": rng.normal(size=n) + (1.5 + k / 20) * y for k in range(10)}
    (ours, theirs), _ = fastest(
        lambda: compare(contestants(prgui.api.unwrap(prgui.compare(y, scores)))),
        lambda: [(average_precision_score(y, s), roc_auc_score(y, s)) for s in scores.values()],
        repeats=3,
    )
    yield (
        "All 45 pairs of 10 models",
        "scikit-learn's APs and AUCs alone",
        f"{ours / theirs:.2f} of the time",
        ours,
    )
