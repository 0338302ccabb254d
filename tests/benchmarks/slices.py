"""Fifty slices and 36 periods, beside the same rows without them. Each yields rows of the table."""

import json

import numpy as np
import pyarrow as pa
import pyarrow.csv

from tests.benchmarks.computing import PRGUI
from tests.benchmarks.data import fastest, process, rows


def write_csv(n, folder, clustered=False):
    """The model is worse at one site. If `clustered`, there is a patient for every ten rows."""
    labels, scores, _ = rows(n)
    rng, path = np.random.default_rng(1), folder / f"sliced-{n}.csv"
    sites, days = rng.integers(50, size=n), np.datetime64("2023-01-01") + rng.integers(1096, size=n)
    scores = np.where((sites == 0) & (labels == 1), scores / 2, scores)
    names = pa.array([f"s{k}" for k in range(50)]).take(sites)
    table = pa.table({"label": labels, "score": scores, "site": names, "day": days})
    if clustered:
        table = table.append_column("patient", [rng.integers(n // 10, size=n)])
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
