"""Money, beside the same rows without it. Each yields rows of the table."""

import json

import numpy as np
import pyarrow as pa
import pyarrow.csv

from tests.benchmarks.computing import PRGUI, write_csv
from tests.benchmarks.data import fastest, process, rows

LOSS = "loss=8:0.1"


def write_payments(n, folder):
    y, s, _ = rows(n)
    amount = np.random.default_rng(1).lognormal(4, 1.2, n).round(2)
    path = folder / "payments.csv"
    pyarrow.csv.write_csv(pa.table({"label": y, "score": s, "amount": amount}), path)
    return path


def least_loss(n, folder):
    path, plain = write_payments(n, folder), write_csv(n, folder)
    (ours, theirs), ((output, _), _) = fastest(
        lambda: process(PRGUI, "eval", path, "--amount", "amount", "--pick", LOSS, "--json"),
        lambda: process(PRGUI, "eval", plain, "--json"),
        repeats=3,
    )
    model = json.loads(output)["models"][0]
    assert model["cost"] < model["cost_flagging_nothing"]
    work = "`prgui eval` with the least loss"
    yield work, "the same without amounts", f"{ours / theirs:.2f} of the time", ours
