"""A model against a reader or a rule, from the file to every output."""

import html
import re

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import prgui
from prgui import cli, opening
from prgui.core.duels import Duel
from prgui.core.progress import silent
from prgui.core.uncertainty.discordance import Gain, gain
from prgui.core.uncertainty.stats import wilson
from prgui.saved.outline import Outline
from tests.prompt import words_of

# Label, score, the rule's answer, and how many such rows there are.
KINDS = [
    (1, 0.9, 1, 20), (1, 0.8, 0, 12), (1, 0.3, 1, 2), (1, 0.1, 0, 6),
    (0, 0.85, 1, 3), (0, 0.8, 0, 5), (0, 0.4, 1, 5), (0, 0.2, 0, 47),
]  # fmt: skip
MATCHED = "--decision", "rule", "--pick", "match=rule"
CELLS = "tp", "fp", "fn", "tn"


def table(answers=("0", "1"), labels=("0", "1")):
    lines = (f"{labels[y]},{s},{answers[d]}\n" * n for y, s, d, n in KINDS)
    return "label,score,rule\n" + "".join(lines)


def cells(record):
    return [record[key] for key in CELLS]


def test_matching_takes_the_best_recall_within_the_false_alarms(write, evaluate):
    found = evaluate(write(table()), *MATCHED)
    [model], [rule], [duel] = found["models"], found["decisions"], found["point_comparisons"]
    assert (model["threshold"], cells(model), cells(rule)) == (0.8, [32, 8, 8, 52], [22, 8, 18, 52])
    mid_p = 2 * stats.binom.cdf(2, 14, 0.5) - stats.binom.pmf(2, 14, 0.5)
    assert (duel["recall_diff"], duel["recall_p"]) == pytest.approx((0.25, mid_p))
    assert (duel["specificity_diff"], duel["specificity_p"], duel["result"]) == (0, 1, "better")
    assert "tuned on these rows, which favours the model" in found["verdict"]


def test_the_interval_is_newcombes():
    """His method 10 (Statistics in Medicine 17:2635), for the cells 20, 12, 2 and 16."""
    first, second = (
        np.repeat(right, [20, 12, 2, 16]) > 0 for right in ([1, 1, 0, 0], [1, 0, 1, 0])
    )
    found = gain((first, second), (wilson(32 / 50, 50), wilson(22 / 50, 50)))
    assert found.interval == pytest.approx((0.0562, 0.3292), abs=5e-5)


@pytest.mark.parametrize(
    ("answers", "labels"),
    [
        (("no", "Yes"), ("0", "1")),
        (("FALSE", "TRUE"), ("ham", "spam")),
        (("ham", "spam"), ("ham", "spam")),
        (("normal", "abnormal"), ("0", "1")),
        (("-1", "1.0"), ("no", "yes")),
    ],
)
def test_yes_and_no_may_be_spelt_any_way(answers, labels, write, evaluate):
    found = evaluate(write(table(answers, labels)), "--decision", "rule")
    assert cells(found["decisions"][0]) == [22, 8, 18, 52]


def test_the_labels_classes_follow_the_positive_one_and_the_reading_says_so(write, evaluate):
    path = write(table(("1", "0"), ("1", "0")))
    found = evaluate(path, "--decision", "rule", "--positive", "0")
    assert cells(found["decisions"][0]) == [22, 8, 18, 52]
    assert '"rule" flags where it says "0"' in found["sources"][0]["reading"]


@pytest.mark.parametrize("cell", ["", "NA", "maybe", "2", "0.5", "-1"])
def test_a_blank_or_odd_decision_is_refused_by_its_line(cell, write, run):
    code, _, errors = run("eval", write(f"{table()}1,0.5,{cell}\n"), "--decision", "rule")
    assert code == 2
    assert 'line 102, column "rule"' in errors


def test_rows_without_a_decision_can_be_left_out(write, evaluate):
    found = evaluate(write(f"{table()}1,0.5,\n"), "--decision", "rule", "--drop-missing")
    assert (found["sources"][0]["rows_left_out"], found["models"][0]["n"]) == (1, 100)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--pick", "match=rule"], "Add --decision rule"),
        (["--decision", "rule", "--pick", "match=rul"], 'There is "rule"'),
        (["--decision", "rule", "--pick", "match"], "match=NAME"),
    ],
)
def test_a_match_needs_a_decision_of_that_name(options, said, write, run):
    code, _, errors = run("eval", write(table()), *options)
    assert code == 2
    assert said in errors


def test_a_table_of_counts_gives_what_its_rows_would(write, evaluate):
    lines = "".join(f"{s},{d},{n * y},{n * (1 - y)}\n" for y, s, d, n in KINDS)
    counted = evaluate(write(f"score,rule,pos,neg\n{lines}"), "--counts", "pos", "neg", *MATCHED)
    plain = evaluate(write(table()), *MATCHED)
    assert counted["point_comparisons"] == plain["point_comparisons"]


def test_heavy_weights_are_no_more_evidence(write, evaluate):
    def weighing(weight):
        path = write(table().replace("\n", f",{weight}\n").replace(f"rule,{weight}", "rule,w"))
        return evaluate(path, "--weight", "w", *MATCHED)["point_comparisons"][0]

    light, heavy = weighing(0.5), weighing(1000)
    assert heavy["recall_p"] == pytest.approx(2 * stats.norm.sf(10 / 14**0.5))
    assert heavy["recall_diff_ci"] == pytest.approx(light["recall_diff_ci"])


def test_copies_of_a_row_in_one_cluster_are_no_more_evidence(write, evaluate):
    lines = table().splitlines()[1:]
    path = write(
        "label,score,rule,case\n" + "".join(f"{r},c{n}\n" * 5 for n, r in enumerate(lines))
    )
    [duel] = evaluate(path, "--cluster", "case", *MATCHED)["point_comparisons"]
    assert duel["recall_p"] == pytest.approx(2 * stats.norm.sf(10 / 14**0.5))
    judged = evaluate(path, "--cluster", "case", "--per-cluster", "max", *MATCHED)
    assert cells(judged["decisions"][0]) == [22, 8, 18, 52]


def test_a_threshold_matched_on_other_rows_takes_their_false_alarms(write, evaluate):
    tuning = "".join(f"{y},{s},1,val\n" * n for y, s, _, n in KINDS)
    path = write(table().replace("\n", ",test\n").replace("rule,test", "rule,split") + tuning)
    found = evaluate(path, "--tune-where", "split=val", *MATCHED)
    assert (found["models"][0]["threshold"], cells(found["decisions"][0])) == (0.1, [22, 8, 18, 52])
    assert "favours" not in found["verdict"]


def test_a_decision_that_files_share_stands_once(write, evaluate):
    lines = [f"c{n},{line}\n" for n, line in enumerate(table().splitlines()[1:])]
    a, b = ("id,label,score,rule\n" + "".join(order) for order in (lines, lines[::-1]))
    found = evaluate(write(a, "a.csv"), write(b, "b.csv"), *MATCHED)
    assert [(c["a"], c["b"]) for c in found["point_comparisons"]] == [("a", "rule"), ("b", "rule")]


@pytest.mark.parametrize(
    ("recall", "specificity", "result"),
    [
        ((0.2, 0.01), (0.0, 1.0), "better"),
        ((0.2, 0.01), (-0.05, 0.3), "trade"),
        ((0.2, 0.01), (-0.2, 0.01), "trade"),
        ((-0.01, 0.9), (-0.2, 0.01), "worse"),
        ((0.1, 0.5), (0.1, 0.06), "cannot_tell_apart"),
        ((0.2, 0.01), (0.0, np.nan), "not_tested"),
    ],
)
def test_better_is_ahead_on_one_figure_and_not_behind_on_the_other(recall, specificity, result):
    assert Duel(*(Gain(value, p=p) for value, p in (recall, specificity))).result == result


@pytest.mark.parametrize("goal", ["recall=0.99", "top=1000", "cost=1:100", "top=3"])
def test_no_goal_moves_an_unmarked_rule_and_ap_does_not_rank_it(goal, write, evaluate):
    found = evaluate(write(table()), "--score", "score", "--score", "rule", "--pick", goal)
    rule = found["models"][1]
    assert (cells(rule), rule["standing"]) == ([22, 8, 18, 52], "not_comparable")
    assert "clearly better" not in found["verdict"]
    assert [c["b"] for c in (*found["comparisons"], *found["point_comparisons"])] == ["rule"] * 2


def test_a_fixed_point_that_misses_the_goal_is_not_recommended(write, evaluate):
    path = write(table())
    met, missed = (evaluate(path, "--score", "rule", "--pick", f"recall={r}") for r in (0.5, 0.9))
    assert (met["recommended"], missed["recommended"]) == ("predictions", None)
    assert "goal_not_met" in [warning["code"] for warning in missed["warnings"]]


def test_the_saved_file_and_the_reports_command_give_it_again(write, evaluate, tmp_path):
    analysis = prgui.load(write(table()), decision="rule", pick="match=rule")
    for name in ("kept.prgui", "report.html"):
        prgui.report(analysis, tmp_path / name)
    text = (tmp_path / "report.html").read_text("utf-8")
    command = words_of(html.unescape(re.search("prgui report [^<]*", text)[0]))
    assert "is better than rule" in text
    for again in (evaluate(tmp_path / "kept.prgui"), evaluate(*command[2:-2])):
        for key in ("goal", "decisions", "point_comparisons"):
            assert again[key] == analysis.to_dict()[key]
    assert analysis["predictions"].pick("match=rule").threshold == 0.8


def test_recovery_brings_back_the_decision_and_the_match(write):
    outline = Outline.of(
        prgui.api.unwrap(prgui.load(write(table()), decision="rule", pick="match=rule"))
    )
    again = outline.filled(
        {source: opening.read_again(source, silent) for source in outline.sources}
    )
    assert (str(again.goal), again.point(again.entries[0]).threshold) == ("match=rule", 0.8)


def test_a_decision_has_its_cost(write, evaluate):
    found = evaluate(write(table()), "--decision", "rule", "--pick", "cost=1:10")
    assert found["decisions"][0]["cost"] == 8 + 10 * 18
    # The cheapest is to flag every row, with 60 false alarms.
    assert "It costs 60 against 188; that difference is not tested." in found["verdict"]
    found = evaluate(
        write(table()), "--decision", "rule", "--pick", "cost=1:10", "--threshold", 0.9
    )
    assert "In money it does worse, at 200 against 188;" in found["verdict"]


def test_a_decision_on_one_models_rows_is_named_for_it(write, evaluate):
    rows = ["1,0.9,,1", "1,0.8,0.7,0", "0,,0.3,0", "0,0.2,0.4,1", "0,0.1,0.2,0", "1,0.3,0.9,1"]
    path = write("label,a_score,b_score,rule\n" + "\n".join(rows))
    found = evaluate(
        path, "--decision", "rule", "--drop-missing", "--keep-partial", "--table", "against=rule"
    )
    assert {d["name"]: cells(d) for d in found["decisions"]} == {
        "rule (a_score)": [2, 1, 1, 1],
        "rule (b_score)": [1, 1, 1, 2],
    }


def test_the_csv_report_has_a_row_for_a_decision(write, tmp_path):
    cli.main(["report", str(write(table())), *MATCHED, "-o", str(path := tmp_path / "out.csv")])
    _, rule = pd.read_csv(path).to_dict("records")
    assert (rule["name"], cells(rule)) == ("rule", [22, 8, 18, 52])
    assert np.isnan([rule["rank"], rule["ap"]]).all()
