import math

import numpy as np
import pandas as pd
import pytest

import prgui
from prgui.api import unwrap
from prgui.content.tables.panel import readouts
from prgui.core.curves import tally
from prgui.core.curves.counts import AS_IN_FILE
from prgui.core.curves.curve import Curve
from prgui.core.decisions.goal import Goal
from prgui.core.decisions.point import Point
from prgui.core.decisions.resampling import outlook
from prgui.core.uncertainty.intervals import ap_interval, roc_auc_interval
from prgui.core.uncertainty.sampling import Sampling
from prgui.core.uncertainty.stats import Z
from tests import reference


def clustered_rows(seed, most=80):
    y, s, _ = reference.random_rows(seed, most=most)
    rng = np.random.default_rng(seed)
    clusters = (rng.random(len(y)) ** 2 * rng.integers(2, len(y))).astype(int)
    return y, s + clusters % 3, clusters


def patients(count=40, scans=5, seed=0):
    """Half of the patients are ill, and each one's scans score much alike."""
    rng = np.random.default_rng(seed)
    patient = np.arange(count).repeat(scans)
    label = patient % 2
    a, b = (1.5 * label + rng.normal(rng.normal(size=count)[patient], 0.3) for _ in "ab")
    return pd.DataFrame({"patient": patient, "label": label, "a": a, "b": b})


@pytest.fixture
def load(tmp_path):
    def load(*tables, **options):
        paths = [tmp_path / f"{index}.csv" for index in range(len(tables))]
        for table, path in zip(tables, paths, strict=True):
            table.to_csv(path, index=False)
        return prgui.load(*paths, label="label", cluster="patient", **options)

    return load


def codes(record):
    return {warning["code"] for warning in record["warnings"]}


def error_of(pair, key):
    return (pair[f"{key}_diff_ci"][1] - pair[f"{key}_diff"]) / Z


def close(expected, **tolerance):
    return pytest.approx(expected, nan_ok=True, **(tolerance or {"abs": 1e-7}))


def shares(y, flagged):
    """Each proportion's hits and base."""
    every = np.ones(len(y), bool)
    return {
        "recall": (flagged, y),
        "precision": (y, flagged),
        "specificity": (~flagged, ~y),
        "fpr": (flagged, ~y),
        "npv": (~y, ~flagged),
        "accuracy": (y == flagged, every),
        "flagged_share": (flagged, every),
    }


@pytest.mark.parametrize("seed", range(20))
def test_every_interval_sums_the_influences_within_clusters(seed):
    y, s, clusters = clustered_rows(seed)
    low = bool(seed % 2)
    curve = Curve.of(y, -s if low else s, low=low, clusters=clusters)
    sampling = Sampling.of(curve)
    assert ap_interval(curve, sampling) == close(reference.ap_interval(y, s, clusters))
    assert roc_auc_interval(curve, sampling) == close(reference.roc_auc_interval(y, s, clusters))
    for cut in (s.min(), np.median(s), s.max(), math.inf):
        point, flagged = Point(curve, curve.turn(cut)), s >= cut
        for key, (hits, base) in shares(y, flagged).items():
            assert point.interval(key) == close(reference.share_interval(hits, base, clusters)), key
        overlap = reference.share_interval(y & flagged, y | flagged, clusters)
        assert point.interval("f1") == close([2 * end / (1 + end) for end in overlap])


@pytest.mark.parametrize("largest", [5, 700])
def test_running_sums_give_the_products_of_the_clusters_counts(largest, monkeypatch):
    monkeypatch.setattr(tally, "LISTED", 2)
    rng = np.random.default_rng(largest)
    clusters = np.repeat(np.arange(900), np.append(largest, rng.integers(1, 6, 899)))
    y, s = rng.random(len(clusters)) < 0.4, rng.normal(size=len(clusters)).round(1)
    curve = Curve.of(y, s, clusters=clusters)
    for cut in np.unique(s)[::5]:
        cells = (y & (s >= cut), ~y & (s >= cut), y & (s < cut), ~y & (s < cut))
        counts = np.array([np.bincount(clusters, cell) for cell in cells])
        found = tally.tally_at(curve, cut)
        assert found.listed.shape[1] <= 10
        assert (found.products + found.listed @ found.listed.T == counts @ counts.T).all()


def test_one_correction_for_the_unlisted_clusters_barely_moves_an_interval(monkeypatch):
    monkeypatch.setattr(tally, "LISTED", 20)
    rng = np.random.default_rng(0)
    clusters = rng.integers(0, 300, 1200)
    y = rng.random(1200) < 0.4
    s = rng.normal(y + clusters % 3)
    point = Point(Curve.of(y, s, clusters=clusters), 1.5)
    for key, (hits, base) in shares(y, s >= 1.5).items():
        assert point.interval(key) == close(
            reference.share_interval(hits, base, clusters), abs=2e-5
        )


def test_clusters_of_one_row_are_independent_rows():
    y, s, _ = reference.random_rows(3)
    plain, single = Curve.of(y, s), Curve.of(y, s, clusters=np.arange(len(y)))
    for interval in (ap_interval, roc_auc_interval):
        assert interval(single, Sampling.of(single)) == close(interval(plain, Sampling.of(plain)))
    assert Point(single, 0.0).interval("f1") == close(Point(plain, 0.0).interval("f1"))


def test_the_curve_of_some_rows_keeps_their_clusters(load):
    table = patients()
    [entry] = unwrap(load(table, score="a")).entries
    late = table[table.patient >= 30]
    expected = reference.share_interval(
        (late.a >= 1).to_numpy(), (late.label == 1).to_numpy(), late.patient.to_numpy()
    )
    curve = entry.predictions.curve_of(late.index.to_numpy())
    assert Point(curve, 1.0).interval("recall") == close(expected)


FIGURES = {
    "ap": (reference.ap_influences, lambda y: y),
    "roc_auc": (reference.roc_auc_influences, reference.rarer),
}


def expected_error(table, key, *scores):
    influences, base = FIGURES[key]
    y = table.label.to_numpy() == 1
    first, *others = (influences(y, table[score].to_numpy()) for score in scores)
    return reference.error_of_difference(first - sum(others), base(y), table.patient.to_numpy())


@pytest.mark.parametrize("key", FIGURES)
def test_a_paired_test_allows_for_clusters_in_one_file_or_two(load, key, monkeypatch):
    monkeypatch.setattr("prgui.core.uncertainty.paired.ROWS_AT_A_TIME", 50)
    table = patients().sample(170, random_state=0).assign(id=lambda t: "s" + t.index.astype(str))
    apart = table.drop(columns="b"), table.drop(columns="a").sample(frac=1, random_state=1)
    for analysis in (load(table, score=["a", "b"], id="id"), load(*apart, id="id")):
        [pair] = analysis.to_dict()["comparisons"]
        assert pair["paired"]
        assert error_of(pair, key) == close(expected_error(table, key, "a", "b"))


@pytest.mark.parametrize("key", FIGURES)
def test_an_unpaired_test_adds_the_clustered_variances(load, key):
    one, other = patients().drop(columns="b"), patients(30, seed=1).drop(columns="a")
    [pair] = load(one, other).to_dict()["comparisons"]
    errors = expected_error(one, key, "a"), expected_error(other, key, "b")
    assert not pair["paired"]
    assert error_of(pair, key) == close(math.hypot(*errors))


def test_copying_every_row_does_not_sharpen_a_test_of_macro_figures(load):
    rng = np.random.default_rng(0)
    truth, tables = rng.integers(0, 3, 150), []
    for _ in "ab":
        odds = np.exp(rng.normal(np.eye(3)[truth]))
        table = pd.DataFrame(odds / odds.sum(1, keepdims=True), columns=["p_x", "p_y", "p_z"])
        tables.append(table.assign(label=np.array([*"xyz"])[truth], patient=range(150)))
    [once] = load(*tables).to_dict()["comparisons"]
    [copied] = load(*(pd.concat([table] * 6) for table in tables)).to_dict()["comparisons"]
    for key in FIGURES:
        assert 1 <= error_of(copied, key) / error_of(once, key) < 1.06


def test_a_recall_guarantee_counts_clusters(load):
    table = patients(60)
    weakest = np.sort(table.a[table.label == 1])
    # Of 30 trials that each miss one time in five, 2 or fewer miss with a chance of 0.044.
    [model] = load(table, score="a", pick="recall=0.8", guarantee=0.95).to_dict()["models"]
    assert model["threshold"] == pytest.approx(weakest[2 * 5])
    refused = load(table, score="a", pick="recall=0.95", guarantee=0.95).to_dict()["warnings"]
    assert "needs 59 clusters with positives; this file's are worth 30" in refused[0]["message"]


def test_a_precision_guarantee_is_refused(load):
    record = load(patients(400), score="a", pick="precision=0.6", guarantee=0.9).to_dict()
    assert record["models"][0]["threshold"] is None
    assert "cannot be guaranteed on clustered rows" in record["warnings"][0]["message"]


@pytest.mark.parametrize("goal", [Goal(), Goal("recall", (0.7,), 0.9)], ids=str)
@pytest.mark.parametrize("weighted", [False, True])
def test_resampling_draws_whole_clusters(goal, weighted):
    table = patients(160, scans=1)
    y, s = table.label.to_numpy() == 1, table.a.to_numpy()
    goal = Goal() if weighted else goal
    copies = Curve.of(
        y.repeat(20), s.repeat(20), np.full(3200, 2.0) if weighted else None,
        clusters=np.arange(160).repeat(20),
    )  # fmt: skip
    once, copied = (outlook(curve, goal, AS_IN_FILE) for curve in (Curve.of(y, s), copies))
    assert (copied.rates.tp, copied.rates.fp) == close((once.rates.tp, once.rates.fp), abs=0.025)
    assert copied.spread == close(once.spread, abs=0.15)


def test_positives_in_one_cluster_have_no_interval_and_the_reason_is_given(load):
    table = patients().assign(patient=lambda t: t.patient.where(t.label == 0, 1))
    analysis = load(table, score=["a", "b"], threshold=0.5)
    record = analysis.to_dict()
    model = record["models"][0]
    assert [model[f"{key}_ci"] for key in ("ap", "roc_auc", "recall")] == [None] * 3
    assert model["specificity_ci"] and model["clusters"] == 21
    assert record["comparisons"][0]["ap_p"] is None and model["standing"] == "not_tested"
    assert "one_cluster" in codes(record)
    point = unwrap(analysis).point(unwrap(analysis).entries[0])
    assert {r.key for r in readouts(point) if r.detail == "one cluster"} == {"recall"}


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        ({"weight": "w"}, set()),
        (
            {"prevalence": 0.1},
            {
                f"{key}_ci"
                for key in ("recall", "specificity", "fpr", "roc_auc", "lr_positive", "lr_negative")
            },
        ),
    ],
)
def test_no_interval_or_test_ignores_the_clusters(load, options, kept):
    record = load(patients().assign(w=2.0), score=["a", "b"], **options).to_dict()
    model, [pair] = record["models"][0], record["comparisons"]
    assert {key for key in model if key.endswith("_ci") and model[key]} == kept
    assert pair["ap_p"] is None and (pair["roc_auc_p"] is not None) == bool(kept)
    assert "no_intervals" in codes(record)


def test_the_warnings_allow_for_clusters(load):
    table = patients(16, scans=40).assign(a=lambda t: t.a - 2 * t.label, w=2.0)
    assert "reversed" in codes(prgui.compare(table.label, {"a": table.a}).to_dict())
    assert codes(load(table, score="a").to_dict()) >= {"at_chance", "few_positives"}
    assert "reversed" in codes(load(table, score="a", weight="w").to_dict())
