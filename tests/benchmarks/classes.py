"""A thousand classes by 50,000 rows, beside pandas and scikit-learn. Yields rows of the table."""

import json
import math

import numpy as np
import pandas as pd

import prgui
from tests.benchmarks.computing import PRGUI
from tests.benchmarks.data import fastest, process
from tests.benchmarks.frames import plain, side_by_side

CLASSES, ROWS = 1_000, 50_000
SCRIPT = """
import numpy as np, pandas as pd
from sklearn import metrics
table = pd.read_parquet(sys.argv[1])
truth = table.pop("label").to_numpy()
names, scores = np.array([column[2:] for column in table]), table.to_numpy()
labels = pd.get_dummies(truth)[names].to_numpy()
aps = []
for y, s in zip(labels.T, scores.T):
    aps.append(metrics.average_precision_score(y, s))
    metrics.roc_auc_score(y, s)
    precision, recall, thresholds = metrics.precision_recall_curve(y, s)
    thresholds[np.argmax((precision * recall / (precision + recall + 1e-12))[:-1])]
metrics.confusion_matrix(truth, names[scores.argmax(axis=1)], labels=names)
print(np.mean(aps), metrics.average_precision_score(labels, scores, average="micro"))
"""


def write_classes(folder, classes=CLASSES, rows=ROWS):
    rng = np.random.default_rng(0)
    truth, logits = rng.integers(0, classes, rows), rng.standard_normal((rows, classes), "f4")
    logits[np.arange(rows), truth] += 3
    odds = np.exp(logits)
    names = [f"p_c{n}" for n in range(classes)]
    table = pd.DataFrame(odds / odds.sum(axis=1, keepdims=True), columns=names)
    table.assign(label=[f"c{n}" for n in truth]).to_parquet(path := folder / "classes.parquet")
    return path


def thousand(folder):
    path, size = write_classes(folder), f"{CLASSES:,} classes by {ROWS:,} rows"
    (ours, theirs), ((output, _), (expected, _)) = fastest(
        lambda: process(PRGUI, "eval", path, "--json"), lambda: process(SCRIPT, path), repeats=1
    )
    [found] = json.loads(output)["multiclass"]
    for key, value in zip(("macro_ap", "micro_ap"), expected.split(), strict=True):
        assert math.isclose(found[key], float(value), rel_tol=1e-6)
    share = f"{ours / theirs:.2f} of the time"
    yield f"`prgui eval` of {size}", "pandas and scikit-learn", share, ours
    ours, usual = side_by_side([prgui.load(path)], [plain(ROWS)])
    share = f"{ours / usual:.2f} of the time"
    yield f"One drag frame with {size}", "one of a lone model", share, ours
