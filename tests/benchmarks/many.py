"""Many models, classes and groups, each beside few, in CPU time. Yields rows of the table."""

import os

import numpy as np
import pandas as pd

from tests.benchmarks.classes import write_classes
from tests.benchmarks.computing import PRGUI
from tests.benchmarks.data import process

ROWS = 10_000
REPORTS = (".pdf", ".html", ".docx", ".xlsx", ".csv", ".json")


def _models(count, rows):
    rng = np.random.default_rng(0)
    y = (rng.random(rows) < 0.1).astype(int)
    logits = rng.normal(size=(count, rows)) + np.linspace(1, 2, count)[:, None] * y - 2
    scores = pd.DataFrame((1 / (1 + np.exp(-logits))).round(6).T).add_prefix("score_")
    return scores.assign(label=y)


def _saved(table, path):
    table.to_csv(path, index=False)
    return path


def _cost(*arguments):
    """The command's CPU seconds and peak MB."""
    before = os.times()
    _, peak = process(PRGUI, *arguments)
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4]), peak


def _row(work, peer, ours, theirs):
    result = f"{ours[0] / theirs[0]:.1f} times the CPU time, in {ours[1]:,.0f} MB"
    return work, peer, result, ours[0]


def things(folder):
    files = [_saved(_models(n, ROWS), folder / f"{n} models.csv") for n in (100, 10)]
    for suffix in REPORTS:
        costs = (_cost("report", file, "-o", folder / f"report{suffix}") for file in files)
        yield _row(f"A `{suffix}` report of 100 models", "one of 10", *costs)

    few, *more = (
        _cost("report", write_classes(folder, n, ROWS), "-o", folder / "report.pdf")
        for n in (10, 100, 1000)
    )
    for n, cost in zip((100, 1000), more, strict=True):
        yield _row(f"A PDF of {n:,} classes", "one of 10", cost, few)

    def grouped(n):
        table = _models(1, 100 * ROWS).assign(site=np.arange(100 * ROWS) % n)
        return _cost("eval", _saved(table, folder / "groups.csv"), "--group", "site")

    work = "`prgui eval` of 2,000 groups in a million rows"
    yield _row(work, "20 groups", grouped(2000), grouped(20))

    def long(n):
        table = _models(n, 100).assign(id=range(100))
        table = table.melt(["id", "label"], var_name="model", value_name="score")
        return _cost("eval", _saved(table, folder / "long.csv"))

    work = "`prgui eval` of a long table of 2,000 models by 100 rows"
    yield _row(work, "200 models", long(2000), long(200))
