"""Two lines, from the terminal and from Python. Expected values are counted from the rows."""

import shlex
import sqlite3
from contextlib import closing

import duckdb
import numpy as np
import pandas as pd
import pytest

import prgui
from prgui.api import unwrap
from prgui.content.aims import origin
from prgui.content.command import arguments
from prgui.content.snippets import DIALECTS, PANDAS, flagging
from prgui.core import review

RNG = np.random.default_rng(3)
Y = RNG.random(600) < 0.2
ROWS = pd.DataFrame({
    "label": Y.astype(int),
    "a": RNG.normal(1.5 * Y).round(2),
    "b": RNG.normal(1.0 * Y).round(2),
    "w": RNG.integers(1, 5, 600),
    "part": np.where(np.arange(600) % 3, "test", "val"),
})  # fmt: skip
ROWS["low"] = -ROWS.a


@pytest.fixture
def path(tmp_path):
    ROWS.to_csv(tmp_path / "rows.csv", index=False)
    return tmp_path / "rows.csv"


def first(analysis):
    return analysis.to_dict()["models"][0]


def loosest(scores, threshold, budget, weights=None):
    weights = np.ones(len(scores)) if weights is None else weights
    below = scores < threshold
    return min(s for s in scores[below] if weights[below & (scores >= s)].sum() <= budget + 1e-9)


def between(rows, line, threshold, weights=1):
    inside = ((rows.a >= line) & (rows.a < threshold)) * weights
    return {"threshold": line, "rows": inside.sum(), "positives": (inside * rows.label).sum()}


@pytest.mark.parametrize(
    ("rule", "options", "budget", "weights"),
    [("top=50", {}, 50, 1), ("top=10%", {}, 60, 1), ("top=50", {"weight": "w"}, 50, ROWS.w)],
)
def test_a_budget_counts_the_rows_between_the_lines_alone(path, rule, options, budget, weights):
    found = first(prgui.load(path, score="a", threshold=1.5, review=rule, **options))
    line = loosest(ROWS.a, 1.5, budget, np.ones(600) * weights)
    assert found["review"] == between(ROWS, line, 1.5, weights)


def test_a_budget_follows_the_assumed_volume_and_prevalence(path):
    assumed = {"volume": "2000/day", "prevalence": 0.05}
    found = first(prgui.load(path, score="a", threshold=1.5, review="top=200", **assumed))
    worth = np.where(Y, 100 / Y.sum(), 1900 / (~Y).sum())
    line = loosest(ROWS.a, 1.5, 200, worth)
    expected = between(ROWS, line, 1.5, worth)
    assert found["review"] == between(ROWS, line, 1.5) | {
        "expected_rows": pytest.approx(expected["rows"]),
        "expected_positives": pytest.approx(expected["positives"]),
    }


def test_low_scores_mirror_high_ones(path):
    high = first(prgui.load(path, score="a", threshold=1.5, review="top=50"))["review"]
    low = first(prgui.load(path, low_score="low", threshold=-1.5, review="top=50"))["review"]
    assert low == high | {"threshold": -high["threshold"]}


def test_a_floor_is_for_blocks_and_reviews_together():
    found = first(prgui.compare(Y, {"a": ROWS.a}, pick="precision=0.8", review="recall=0.9"))
    assert found["review"]["threshold"] == prgui.evaluate(Y, ROWS.a).pick("recall=0.9").threshold
    assert found["tp"] + found["review"]["positives"] >= 0.9 * Y.sum()


@pytest.mark.parametrize("by_hand", [{}, {"threshold": 1.5}])
@pytest.mark.parametrize("way", ["where", "file"])
def test_the_review_line_is_tuned_on_the_tuning_rows(path, way, by_hand):
    val, test = ROWS[ROWS.part == "val"], ROWS[ROWS.part == "test"]
    options = {"tune_where": "part=val"}
    if way == "file":
        options = {"tune_on": path.with_name("val.csv")}
        val.to_csv(options["tune_on"], index=False)
        test.to_csv(path, index=False)
    found = first(prgui.load(path, score="a", review="top=30", **options, **by_hand))
    line = loosest(val.a, found["threshold"], 30)
    assert found["review"] == between(test, line, found["threshold"])


@pytest.mark.parametrize(
    ("given", "says"),
    [
        (["--score", "a", "--threshold", 1, "--review", 2], "--review a score ≤ 1.0"),
        (["--low-score", "low", "--threshold", -1, "--review", -2], "--review a score ≥ -1.0"),
        (["--score", "a", "--pick", "recall=0.9", "--review", "recall=0.2"], "a looser rule"),
        (["--score", "a", "--review", "tpo=3"], "such as top=200"),
    ],
)
def test_a_bad_review_line_is_refused_with_its_cure(path, given, says, capsys):
    from prgui.cli import main

    assert main(["eval", str(path), *map(str, given)]) == 2
    assert says in capsys.readouterr().err


def test_a_model_whose_threshold_already_meets_the_review_goal_gets_an_empty_band(path):
    found = prgui.load(path, score=["a", "b"], threshold={"a": -1, "b": 2}, review="recall=0.5")
    record = found.to_dict()
    assert record["models"][0]["review"] == {"threshold": -1, "rows": 0, "positives": 0}
    assert record["models"][1]["review"]["rows"] > 0
    assert [w["models"] for w in record["warnings"] if w["code"] == "review_empty"] == [["a"]]


def test_a_review_goal_out_of_reach_gives_no_numbers_and_a_warning():
    record = prgui.compare([0, 1, 0, 1], {"a": [4, 3, 2, 1]}, review="precision=0.9").to_dict()
    assert set(record["models"][0]["review"].values()) == {None}
    assert "review_not_met" in [warning["code"] for warning in record["warnings"]]


def test_a_tie_that_leaves_the_review_budget_unused_is_told():
    scores = {"a": [9] * 10 + [5] + [1] * 9}
    record = prgui.compare([1, 0] * 10, scores, threshold=9, review="top=3").to_dict()
    [told] = [w["message"] for w in record["warnings"] if w["code"] == "budget_in_tie"]
    assert "only 1 to review where the budget allows 3" in told


@pytest.mark.parametrize("line", ["top=40", -0.25])
def test_the_saved_file_and_the_reports_command_give_the_same_bands(path, line, evaluate):
    analysis = prgui.load(path, score=["a", "b"], pick="precision=0.6", review=line)
    prgui.report(analysis, path.with_suffix(".prgui"))
    models = analysis.to_dict()["models"]
    assert all(model["review"]["rows"] for model in models)
    assert prgui.load(path.with_suffix(".prgui")).to_dict()["models"] == models
    assert evaluate(*shlex.split(shlex.join(arguments(unwrap(analysis)))))["models"] == models


def test_lines_that_one_option_cannot_say_leave_the_command_to_the_saved_file(path):
    analysis = unwrap(prgui.load(path, score=["a", "b"], review="top=40"))
    assert arguments(review.move(analysis, analysis.entries[0].id, -1)) is None


@pytest.mark.parametrize("column", ["score", "low_score"])
@pytest.mark.parametrize("pick", ["top=40", "top=0"])
def test_copied_code_names_each_rows_action_and_none_for_rows_left_out(path, column, pick):
    rows = ROWS.assign(a=ROWS.a.mask(ROWS.index == 1), low=ROWS.low.mask(ROWS.index == 1))
    rows.to_csv(path, index=False)
    reading = {column: "a" if column == "score" else "low", "where": "part=test"}
    analysis = prgui.load(path, pick=pick, review="top=70", drop_missing=True, **reading)
    found, sign = first(analysis), 1 if column == "score" else -1
    threshold = np.inf if found["threshold"] is None else sign * found["threshold"]
    line = sign * found["review"]["threshold"]
    wanted = [
        None if part != "test" or np.isnan(a)
        else "block" if a >= threshold else "review" if a >= line else "pass"
        for a, part in zip(rows.a, rows.part, strict=True)
    ]  # fmt: skip

    def code(language):
        return flagging(unwrap(analysis), unwrap(analysis).entries[0], language).line

    scope = {"df": rows, "pd": pd, "np": np}
    exec(code(PANDAS), scope)
    assert [None if pd.isna(action) else action for action in scope["action"]] == wanted
    duck = duckdb.sql(f"SELECT {code(DIALECTS['duckdb'])} FROM '{path}'").fetchall()
    with closing(sqlite3.connect(":memory:")) as lite:
        rows.to_sql("t", lite)
        assert lite.execute(f"SELECT {code(DIALECTS['sqlite'])} FROM t").fetchall() == duck
    assert [action for (action,) in duck] == wanted


def test_a_review_line_can_match_the_false_alarms_of_a_decision(path):
    ROWS.assign(reader=(ROWS.b > 0.5).astype(int)).to_csv(path, index=False)
    reading = {"label": "label", "score": "a", "decision": "reader"}
    matched = first(prgui.load(path, pick="match=reader", **reading))["threshold"]
    prgui.report(
        prgui.load(path, threshold=2, review="match=reader", **reading),
        saved := path.with_suffix(".prgui"),
    )
    assert first(prgui.load(saved))["review"] == between(ROWS, matched, 2)


def test_new_rows_keep_the_saved_review_line_and_the_report_says_so(path):
    saved = prgui.load(path, score="a", threshold=1.5, review="top=50")
    prgui.report(saved, path.with_suffix(".prgui"))
    ROWS[:200].to_csv(path, index=False)
    later = prgui.load(path, like=path.with_suffix(".prgui"))
    assert first(later)["review"] == between(ROWS[:200], first(saved)["review"]["threshold"], 1.5)
    prgui.report(later, path.with_suffix(".html"))
    assert "Review line kept from the saved" in path.with_suffix(".html").read_text("utf-8")


def test_a_budget_for_the_threshold_is_worded_as_one_of_blocks(path):
    analysis = unwrap(prgui.load(path, score="a", pick="top=20", review="top=50"))
    assert origin(analysis, analysis.entries[0]) == "Goal: Block at most 20 of this file's rows"


def test_each_class_has_its_own_band(path):
    rng = np.random.default_rng(0)
    truth = rng.integers(3, size=300)
    scores = rng.normal(size=(300, 3)) + 2 * np.eye(3)[truth]
    names = np.array(["cat", "dog", "fox"])
    pd.DataFrame(scores, columns=names).assign(label=names[truth]).to_csv(path, index=False)
    models = prgui.load(path, review="top=25").to_dict()["models"]
    for model, own in zip(models, scores.T, strict=True):
        line = np.sort(own[own < model["threshold"] - 1e-12])[-25]
        assert model["review"]["threshold"] == pytest.approx(line)
        assert model["review"]["rows"] == 25


def test_the_report_gives_all_three_outcomes(path):
    analysis = prgui.load(path, score="a", threshold=1.5, review=0.5)
    prgui.report(analysis, path.with_suffix(".html"))
    page, band = path.with_suffix(".html").read_text("utf-8"), between(ROWS, 0.5, 1.5)
    assert "block when score ≥ 1.5, otherwise review when score ≥ 0.5" in page
    assert f"sends {band['rows']} to review ({band['positives']} positive)" in page
    assert f"To review<b>{band['positives']}</b>" in page
