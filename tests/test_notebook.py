"""Tables in memory, Series and their indexes, and what a notebook shows."""

import datetime as dt
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn import metrics

import prgui


@pytest.fixture
def frame():
    rng = np.random.default_rng(0)
    fraud = (rng.random(300) < 0.3).astype(int)
    return pd.DataFrame({
        "fraud": fraud,
        "forest": 1 / (1 + np.exp(-rng.normal(2.0 * fraud))),
        "linear": 1 / (1 + np.exp(-rng.normal(1.0 * fraud))),
        "country": pd.Categorical(rng.choice(["fr", "de"], 300)),
        "day": pd.date_range("2026-03-01", periods=300),
        "patient": rng.integers(0, 60, 300),
    })  # fmt: skip


def ap(frame):
    return pytest.approx(metrics.average_precision_score(frame.fraud, frame.forest))


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.from_pandas, pa.table, pa.record_batch])
def test_a_table_gives_what_its_file_gives(frame, kind, tmp_path):
    frame.to_csv(tmp_path / "a.csv", index=False)
    options = {"group": "country", "time": "day", "cluster": "patient", "where": "day>=2026-04-01"}
    from_file = prgui.load(tmp_path / "a.csv", **options).to_dict()
    from_table = prgui.load(kind(frame), **options).to_dict()
    assert [model["name"] for model in from_table["models"]] == ["forest", "linear"]
    assert from_table["models"] == from_file["models"]
    assert from_table["sources"][0]["sha256"] is None


def test_a_lone_model_is_named_after_its_column_and_tuned_on_another_table(frame):
    tuning = frame[:150][["fraud", "forest"]].rename(columns={"forest": "score"})
    analysis = prgui.load(frame[150:][["fraud", "forest"]], tune_on=tuning)
    assert list(analysis) == ["forest"]
    assert analysis.point("forest").threshold == prgui.evaluate(*tuning.T.values).pick().threshold


def test_a_named_index_is_a_column_and_a_shuffled_one_is_no_score(frame):
    indexed = prgui.load(frame.set_index(["country", "day"]), group="country", time="day")
    assert {g["group"] for g in indexed.to_dict()["models"][0]["groups"]} == {"fr", "de"}
    assert list(prgui.load(frame.set_index("day", drop=False), time="day")) == ["forest", "linear"]
    assert list(prgui.load(frame.sample(frac=0.8, random_state=0))) == ["forest", "linear"]


def test_labels_are_matched_by_their_index(frame):
    some = frame.sample(200, random_state=0)
    assert prgui.load(some[["forest"]], labels=some.fraud.sort_index())["forest"].ap == ap(
        frame.loc[some.index]
    )


def test_stacked_frames_whose_indexes_repeat_alike_are_matched_by_position(frame):
    twice = pd.concat([frame, frame])
    assert prgui.load(twice[["forest"]], labels=twice.fraud)["forest"].ap == ap(twice)


def test_shuffled_labels_are_never_matched_by_position_unasked(frame):
    labels = frame.fraud.sample(frac=1, random_state=0)
    with pytest.raises(prgui.InputError, match="join='id'"):
        prgui.load(frame[["forest"]], labels=labels)
    assert prgui.load(frame[["forest"]], labels=labels, join="id")["forest"].ap == ap(frame)


@pytest.mark.parametrize("kind", [pd.Series, pl.Series, lambda s: pa.table({"y": s})])
def test_labels_in_memory_serve_a_file_of_scores(frame, kind, tmp_path):
    frame[["forest"]].to_csv(tmp_path / "a.csv", index=False)
    analysis = prgui.load(tmp_path / "a.csv", labels=kind(frame.fraud.to_numpy()))
    prgui.report(analysis, tmp_path / "a.prgui")
    assert prgui.load(tmp_path / "a.prgui")["a"].ap == ap(frame)


@pytest.mark.parametrize(
    ("column", "names"),
    [
        ([1, "b", 1, "b"], {"1", "b"}),
        (pd.Categorical([1, "b", 1, "b"]), {"1", "b"}),
        (pd.cut([1, 9, 1, 9], [0, 5, 10]), {"(0, 5]", "(5, 10]"}),
        (pd.PeriodIndex(["2026-01", "2026-02"] * 2, freq="M"), {"2026-01", "2026-02"}),
        ([dt.date(2026, 1, 1), dt.date(2026, 1, 2)] * 2, {"2026-01-01", "2026-01-02"}),
        (pd.arrays.SparseArray([0, 7, 0, 7]), {"0", "7"}),
        ([10**30, 1, 10**30, 1], {"1", str(10**30)}),
    ],
)
def test_any_column_can_name_groups(column, names):
    frame = pd.DataFrame({"y": [True, True, False, False], "kind": column, 5: [object()] * 4})
    frame["score"] = [0.9, "0.4", Decimal("0.6"), 0]
    [model] = prgui.load(frame, group="kind").to_dict()["models"]
    assert ({group["group"] for group in model["groups"]}, model["roc_auc"]) == (names, 0.75)


@pytest.mark.parametrize(
    ("given", "said"),
    [
        (pl.LazyFrame({"y": [0, 1]}), r"LazyFrame .* collect\(\)"),
        (np.zeros((3, 2)), "ndarray, which is neither a path nor a table"),
        (pd.DataFrame(), "no rows"),
        (pl.DataFrame({"y": [], "score": []}), "no rows"),
        (pd.DataFrame({"y": [0, 1, 1], "score": [0.1, None, 0.3]}), "row 1, .*drop_missing=True"),
        (pd.DataFrame({"label": list("abab"), "score": [0.1, 0.2, 0.3, 0.4]}), "positive='a'"),
    ],
)
def test_a_refusal_speaks_of_keywords_and_positions(given, said):
    with pytest.raises(prgui.InputError, match=said):
        prgui.load(given)


@pytest.mark.parametrize("kind", [lambda a: pd.DataFrame(a, copy=False), pa.table, pl.DataFrame])
def test_a_table_and_its_analysis_leave_each_other_alone(frame, kind, tmp_path):
    arrays = {name: frame[name].to_numpy(copy=True) for name in ("fraud", "forest", "patient")}
    arrays |= {"w": np.ones(300), "id": np.arange(300) * 2}
    before = {name: array.copy() for name, array in arrays.items()}
    options = {"score": "forest", "weight": "w", "cluster": "patient"}
    analysis = prgui.load(kind(arrays), **options)
    assert all((arrays[name] == before[name]).all() for name in arrays)
    for array in arrays.values():
        array[:] = 0
    assert analysis.to_dict() == prgui.load(kind(before), **options).to_dict()


def test_it_is_saved_and_reported_with_no_file_behind_it(frame, tmp_path):
    analysis = prgui.load(frame, group="country")
    for name in ("a.prgui", "a.html"):
        prgui.report(analysis, tmp_path / name)
    assert prgui.load(tmp_path / "a.prgui").to_dict() == analysis.to_dict()
    assert "&lt;table&gt;: label" in (tmp_path / "a.html").read_text("utf-8")


def test_the_table_has_every_threshold(frame):
    table = prgui.load(frame)["forest"].table()
    fpr, recall, thresholds = metrics.roc_curve(frame.fraud, frame.forest, drop_intermediate=False)
    precision = metrics.precision_recall_curve(frame.fraud, frame.forest)[0][-2::-1]
    expected = {"threshold": thresholds[1:], "recall": recall[1:], "fpr": fpr[1:]}
    for key, values in (expected | {"precision": precision}).items():
        np.testing.assert_allclose(table[key], values)
    assert (table["tp"] + table["fp"] + table["fn"] + table["tn"] == 300).all()


def test_the_table_keeps_the_direction_and_the_assumed_prevalence():
    frame = pd.DataFrame({"y": [1, 0, 1, 0], "p": [1, 2, 2, 3]})
    table = prgui.load(frame, label="y", low_score="p", prevalence=0.1)["p"].table()
    assert (list(table["threshold"]), list(table["fp"])) == ([1, 2, 3], [0, 1, 2])
    assert list(table["precision"]) == pytest.approx([1, 0.1 / 0.55, 0.1])


@pytest.mark.parametrize("kind", [int, float, str])
def test_clusters_count_as_in_a_table(frame, kind, tmp_path):
    expected, cluster = prgui.load(frame, cluster="patient"), frame.patient.astype(kind)
    interval = prgui.evaluate(frame.fraud, frame.forest, cluster=cluster).ap_ci
    assert interval == pytest.approx(expected["forest"].ap_ci)
    assert interval != pytest.approx(prgui.evaluate(frame.fraud, frame.forest).ap_ci)
    analysis = prgui.compare(frame.fraud, frame[["forest", "linear"]], cluster=cluster)
    prgui.report(analysis, tmp_path / "a.prgui")
    p = prgui.load(tmp_path / "a.prgui").to_dict()["comparisons"][0]["ap_p"]
    assert p == pytest.approx(expected.to_dict()["comparisons"][0]["ap_p"])


def test_a_missing_cluster_is_refused():
    with pytest.raises(prgui.InputError, match="cluster is missing at index 1"):
        prgui.evaluate([0, 1], [0.1, 0.2], cluster=["a", None])


@pytest.mark.parametrize("name", ["y_score", "sample_weight", "cluster"])
def test_a_series_in_another_order_is_refused_and_the_cure_works(frame, name):
    given = {"y_score": frame.forest, "sample_weight": frame.linear, "cluster": frame.patient}
    shuffled = given[name].sample(frac=1, random_state=0)
    with pytest.raises(prgui.InputError, match=rf"{name}\.reindex\(y_true\.index\)"):
        prgui.evaluate(frame.fraud, **given | {name: shuffled})
    cured = prgui.evaluate(frame.fraud, **given | {name: shuffled.reindex(frame.index)})
    assert cured.ap == prgui.evaluate(frame.fraud, **given).ap


def test_series_with_different_labels_are_matched_by_position(frame):
    some = frame.sample(100, random_state=0)
    assert prgui.evaluate(some.fraud, some.forest.reset_index(drop=True)).ap == ap(some)


def test_the_html_has_the_figures_and_keeps_names_as_text(frame):
    scores = {"<b>a</b>": frame.forest, **{f"m{n}": frame.linear + n for n in range(13)}}
    analysis = prgui.compare(frame.fraud, scores)
    html = analysis._repr_html_()
    assert "&lt;b&gt;a&lt;/b&gt;" in html and "<b>" not in html
    assert f"{analysis['m0'].ap:.3f}" in html and "2 more rows are not shown" in html
