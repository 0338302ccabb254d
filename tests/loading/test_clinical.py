import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2_contingency
from sklearn.metrics import average_precision_score, roc_auc_score

import prgui
from prgui.api import unwrap
from prgui.content.snippets import PANDAS, flagging

PARTIAL = "--drop-missing", "--keep-partial"
TESTS = [f"{figure}_{key}" for figure in ("ap", "roc_auc") for key in ("diff", "diff_ci", "p")]


def warned(result):
    return {warning["code"]: warning["message"] for warning in result["warnings"]}


@pytest.mark.parametrize(
    ("low", "high", "mark"),
    [
        ("<0.01", ">100", "."),
        ("≤ 0.01", "≥ 100", "."),
        ("<= 0,01", ">=100", ","),
        ("＜.01", ">1e2", "."),
    ],
)
def test_a_limit_ranks_beyond_itself_and_is_counted(write, evaluate, low, high, mark):
    rows = [(0, low), (0, low), (1, f"0{mark}01"), (0, f"3{mark}5"), (0, "100"), (1, high)]
    result = evaluate(write("label;crp\n" + "".join(f"{y};{x}\n" for y, x in rows)))
    [model] = result["models"]
    assert (model["n"], model["roc_auc"]) == (6, (2 + 4) / 8)
    assert "3 scores" in warned(result)["beyond_limit"]


def test_a_lone_limit_far_down_is_found_and_the_copied_line_says_so(write):
    rows = "".join(f"{n % 2},{n % 89 + n % 2 * 9}.5\n" for n in range(150_001))
    analysis = unwrap(prgui.load(write(f"label,score\n{rows}1,>100\n")))
    assert analysis.entries[0].predictions.scores[-1] == 100.0001
    [caution] = flagging(analysis, analysis.entries[0], PANDAS).cautions
    assert "100.0001 for >100" in caution


@pytest.mark.parametrize(
    ("threshold", "unknown"), [(0.005, True), (0.01, False), (100, False), (150, True)]
)
def test_a_threshold_beyond_a_limit_is_pointed_out(write, evaluate, tmp_path, threshold, unknown):
    analysis = prgui.load(write("label,score\n0,<0.01\n0,0.5\n1,7.5\n1,>100\n"))
    prgui.report(analysis, saved := tmp_path / "a.prgui")
    result = evaluate(saved, "--threshold", threshold)
    assert ("threshold_past_limit" in warned(result)) == unknown


def test_a_condition_sees_limits_and_rows_left_out_are_not_counted(write, evaluate):
    path = write("label,score\n0,<0.01\n0,0.5\n1,7.5\n1,>100\n")
    result = evaluate(path, "--where", "score>0.1")
    assert result["models"][0]["n"] == 3 and "1 score " in warned(result)["beyond_limit"]


def test_limits_alone_are_classes_and_a_weight_must_be_a_number(write, evaluate, run):
    path = write("label,score,w\n<30,0.9,1\n>30,0.2,>5\n<30,0.7,1\n>30,0.4,2\n")
    asked = path, "--label", "label", "--score", "score", "--positive", "<30"
    assert run("eval", *asked, "--weight", "w")[0] == 2
    assert "beyond_limit" not in warned(evaluate(write("label,score,age\n1,.9,<18\n0,.2,>65\n")))


@pytest.fixture
def markers():
    """The second marker is missing mostly for the healthy, so its prevalence is far higher."""
    random = np.random.default_rng(5)
    label = (random.random(600) < 0.3).astype(int)
    table = pd.DataFrame({"id": [f"p{n}" for n in range(600)], "label": label})
    table["ward"] = np.arange(600) // 6
    for name, gap, lost in (("score_a", 2.5, 0.05), ("score_b", 0.8, np.where(label, 0.05, 0.5))):
        table[name] = (random.normal(size=600) + gap * label).round(4)
        table.loc[random.random(600) < lost, name] = np.nan
    return table


def layouts(table):
    long = table.melt(["id", "label", "ward"], var_name="model", value_name="score")
    apart = [table.drop(columns=other) for other in ("score_b", "score_a")]
    return {
        "wide": [table],
        "no ids": [table.drop(columns="id")],
        "long": [long.sample(frac=1, random_state=1)],
        "files": [apart[0], apart[1].sample(frac=1, random_state=1)],
    }


@pytest.mark.parametrize("clusters", [("--ignore", "ward"), ("--cluster", "ward")])
@pytest.mark.parametrize("layout", ["wide", "no ids", "long", "files"])
def test_each_model_keeps_its_rows_and_pairs_are_tested_on_those_they_share(
    markers, write, evaluate, tmp_path, layout, clusters
):
    parts = enumerate(layouts(markers)[layout])
    files = [write(part.to_csv(index=False), f"{n}.csv") for n, part in parts]
    result = evaluate(*files, *PARTIAL, *clusters)
    for model, column in zip(result["models"], ("score_a", "score_b"), strict=True):
        own = markers.dropna(subset=column)
        assert model["n"] == len(own)
        assert model["ap"] == pytest.approx(average_precision_score(own.label, own[column]))
    both, [pair] = markers.dropna(), result["comparisons"]
    [complete] = evaluate(write(both.to_csv(index=False)), *clusters)["comparisons"]
    assert (pair["paired"], pair["shared_rows"], complete["shared_rows"]) == (True, len(both), None)
    assert pair["roc_auc_diff"] == pytest.approx(
        roc_auc_score(both.label, both.score_a) - roc_auc_score(both.label, both.score_b)
    )
    for key in TESTS:
        assert pair[key] == pytest.approx(complete[key], rel=1e-9, abs=0)
    assert not {"different_prevalence", "different_rows"} & warned(result).keys()
    assert result["models"][0]["standing"] == "best" and f"{len(both)} rows" in result["verdict"]


def test_partial_rows_survive_saving_and_stand_in_the_reports_command(markers, write, tmp_path):
    path = write(markers.to_csv(index=False))
    analysis = prgui.load(path, ignore="ward", drop_missing=True, keep_partial=True)
    for name in ("a.prgui", "r.html", "r.xlsx"):
        prgui.report(analysis, tmp_path / name)
    assert prgui.load(tmp_path / "a.prgui").to_dict() == analysis.to_dict()
    assert "--keep-partial" in (tmp_path / "r.html").read_text("utf-8")


def test_models_that_lack_different_rows_are_not_paired_by_their_labels(write, evaluate):
    path = write("label,score_a,score_b\n1,,.9\n1,.8,\n0,.3,.6\n1,.7,.5\n0,.1,.2\n1,.9,.7\n")
    assert evaluate(path, *PARTIAL)["comparisons"][0]["shared_rows"] == 4


def test_shared_rows_of_one_class_give_no_test(write, evaluate):
    path = write("label,score_a,score_b\n1,,.9\n1,.8,\n0,.3,.6\n0,.1,.2\n")
    [pair] = evaluate(path, *PARTIAL)["comparisons"]
    assert (pair["shared_rows"], pair["ap_diff"], pair["ap_p"]) == (2, None, None)


def test_a_leader_that_loses_on_the_shared_rows_is_not_called_the_best(write, evaluate):
    random, label = np.random.default_rng(1), np.arange(3000) % 2
    easy = np.arange(3000) >= 400
    table = pd.DataFrame(
        {
            "label": label,
            "score_a": random.normal(size=3000) + 6 * label * easy,
            "score_b": np.where(easy, np.nan, random.normal(size=3000) + 1.5 * label),
        }
    )
    result = evaluate(write(table.to_csv(index=False)), *PARTIAL)
    assert result["models"][0]["name"] == "score_a" and result["comparisons"][0]["ap_diff"] < 0
    assert {model["standing"] for model in result["models"]} == {"not_comparable"}
    assert "clearly worse than score_b" in result["verdict"]
    assert result["recommended"] == "score_b"


@pytest.mark.parametrize("positives", [62, 78, 79, 100])
def test_prevalences_differ_only_beyond_chance(write, evaluate, positives):
    def file(name, n):
        rows = "".join(f"{int(row < n)},{0.9 - row / 999 - row % 7 / 99}\n" for row in range(200))
        return write(f"label,score\n{rows}", name)

    result = evaluate(file("a.csv", 60), file("b.csv", positives))
    p = chi2_contingency([[60, 140], [positives, 200 - positives]], correction=False).pvalue
    assert ("different_prevalence" in warned(result)) == (p < 0.05)
    assert (result["recommended"] is None) == (p < 0.05)
