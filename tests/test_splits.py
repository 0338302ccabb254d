"""Tuning on some rows and judging on others, and the model that is then recommended."""

from dataclasses import replace

import pytest

import prgui
from prgui import opening
from prgui.api import unwrap
from prgui.content import command
from prgui.content.report import document
from prgui.core import edits, findings
from prgui.core.progress import silent
from tests.prompt import words_of

# For full recall, validation puts the threshold of `a` at 0.6 and that of `b` at 0.3. On the test
# rows `a` then catches 2 of 4, though its AP is 1; `b` catches all, with one false alarm.
ROWS = [
    ("train", 1, 0.01, 0.01), ("train", 0, 0.02, 0.02),
    ("val", 1, 0.9, 0.8), ("val", 1, 0.6, 0.3), ("val", 0, 0.5, 0.2), ("val", 0, 0.1, 0.1),
    ("test", 1, 0.8, 0.9), ("test", 1, 0.7, 0.7), ("test", 1, 0.5, 0.5), ("test", 1, 0.4, 0.4),
    ("test", 0, 0.3, 0.6), ("test", 0, 0.2, 0.1),
]  # fmt: skip
HEADER = "split,label,a_score,b_score"
SPLIT = ("--where", "split=val,test", "--tune-where", "split=val", "--pick", "recall=1")
KEYWORDS = {"where": "split=val,test", "tune_where": "split=val", "pick": "recall=1"}
EXPECTED = {"a_score": (0.6, 2, 0, 2, 2), "b_score": (0.3, 4, 1, 0, 1)}


def table(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"


def points(found):
    keys = ("threshold", "tp", "fp", "fn", "tn")
    return {m.get("class", m["name"]): tuple(m[key] for key in keys) for m in found["models"]}


def warnings(found, code):
    return [warning["message"] for warning in found["warnings"] if warning["code"] == code]


def decision(analysis):
    report = document.build(analysis, findings.find(analysis, False), [], None)
    return [block.text for block in report.sections[0].blocks if hasattr(block, "text")]


@pytest.fixture
def path(write):
    return write(table(HEADER, ROWS))


def test_thresholds_come_from_one_side_and_figures_from_the_other(path, evaluate):
    found = evaluate(path, *SPLIT)
    assert points(found) == EXPECTED
    keys = ("n", "ap", "threshold_from", "tuned_where", "tuned_n")
    assert [found["models"][0][key] for key in keys] == [6, 1, "tuned_on", "split=val", 4]
    [source] = found["sources"]
    assert (source["rows_used"], source["rows_left_out"]) == (10, 2)
    assert '4 rows where "split=val" for tuning, and the other 6 for judging' in source["reading"]


def test_a_long_table_is_split_model_by_model(write, evaluate):
    rows = [(n, r[0], r[1], r[at]) for n, at in (("a_score", 2), ("b_score", 3)) for r in ROWS]
    assert points(evaluate(write(table("model,split,label,score", rows)), *SPLIT)) == EXPECTED


def test_the_split_may_be_in_a_file_of_labels_in_another_order(write, evaluate):
    scores = table("id,a_score,b_score", [(f"r{n}", *r[2:]) for n, r in enumerate(ROWS)])
    labels = table("id,split,label", [(f"r{n}", *r[:2]) for n, r in enumerate(ROWS)][::-1])
    found = evaluate(write(scores), "--labels", write(labels, "labels.csv"), *SPLIT)
    assert points(found) == EXPECTED


def test_a_column_of_0_and_1_may_mark_the_tuning_rows(write, evaluate):
    rows = [(int(split == "val"), *rest) for split, *rest in ROWS[2:]]
    path = write(table("early,sick,a_score,b_score", rows))
    assert points(evaluate(path, "--tune-where", "early=1", "--pick", "recall=1")) == EXPECTED


def test_each_class_is_tuned_and_one_miss_costs_the_recommendation(write, evaluate):
    rows = [
        ("val", "cat", 0.6, 0.2, 0.2), ("val", "dog", 0.2, 0.7, 0.1), ("val", "fox", 0.1, 0.1, 0.8),
        ("test", "cat", 0.7, 0.2, 0.1), ("test", "dog", 0.1, 0.8, 0.1),
        ("test", "fox", 0.3, 0.2, 0.5),
    ]  # fmt: skip
    found = evaluate(write(table("split,label,p_cat,p_dog,p_fox", rows)), *SPLIT)
    assert points(found) == {
        "cat": (0.6, 1, 0, 0, 2), "dog": (0.7, 1, 0, 0, 2), "fox": (0.8, 0, 0, 1, 2),
    }  # fmt: skip
    assert found["recommended"] is None


def test_the_split_outlives_saving_reloading_and_the_command(path, tmp_path, evaluate):
    loaded = prgui.load(path, **KEYWORDS)
    prgui.report(loaded, tmp_path / "kept.prgui")
    assert evaluate(tmp_path / "kept.prgui") == loaded.to_dict()
    analysis = unwrap(loaded)
    assert points(evaluate(*command.arguments(analysis))) == EXPECTED
    (tmp_path / "predictions.csv").write_text(table(HEADER, [*ROWS, ("val", 1, 0.55, 0.9)]))
    again = edits.reload(analysis, opening.reload(analysis, list(analysis.sources()), silent))
    assert [again.point(entry).threshold for entry in again.entries] == [0.55, 0.3]


def test_reversing_the_scores_reverses_the_tuning_rows_too(path):
    analysis = unwrap(prgui.load(path, **KEYWORDS))
    entry = analysis.entries[0]
    turned = edits.turn(analysis, entry.id, entry.predictions.flipped())
    assert turned.point(turned.entries[0]).threshold == 0.9


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--tune-where split=nope", "nothing to tune on"),
        ("--where split=test --tune-where split=val", "nothing to tune on"),
        ("--tune-where split!=nope", "none is left to judge"),
        ("--tune-where part=val", 'no column "part"'),
        ("--tune-where val", "is no condition"),
        ("--tune-where label=1", "cannot tune a threshold"),
        ("--tune-where a_score<0.85", "cannot judge a threshold"),
        ("--model split --tune-where split=val", "on one side"),
        ("--tune-where split=val --tune-on other.csv", "not on both"),
    ],
)
def test_a_split_that_cannot_work_is_refused_with_its_cause(path, run, arguments, cause):
    code, _, errors = run("eval", path, *arguments.split())
    assert code == 2
    assert cause in errors


def test_a_cluster_on_both_sides_is_named(write, evaluate):
    rows = [("ann" if n in (2, 7) else f"p{n}", *row) for n, row in enumerate(ROWS)]
    path = write(table(f"patient,{HEADER}", rows))
    [message] = warnings(evaluate(path, "--cluster", "patient", *SPLIT), "cluster_on_both_sides")
    assert '1 value of "patient", "ann", is in both' in message


def test_a_miss_heads_the_verdict_and_the_next_model_is_recommended(path, evaluate):
    found = evaluate(path, *SPLIT)
    assert found["verdict"].startswith(
        '"a_score" misses the goal on the judged rows: recall 50.0%, where 100% was asked.'
    )
    assert (found["warnings"][0]["code"], found["recommended"]) == ("goal_missed", "b_score")
    assert decision(unwrap(prgui.load(path, **KEYWORDS)))[0].startswith("Use b_score,")


@pytest.mark.parametrize(("floor", "kind"), [(0.8, "within_chance"), (0.9, "beyond_chance")])
def test_a_miss_is_within_chance_if_the_interval_reaches_the_floor(path, evaluate, floor, kind):
    # Wilson's interval for 2 of 4 ends at 0.850.
    found = evaluate(path, *SPLIT[:4], "--score", "a_score", "--pick", f"recall={floor}")
    assert (found["models"][0]["goal_missed"], found["recommended"]) == (kind, None)


@pytest.mark.parametrize(("floor", "luck"), [(0.8, True), (0.9, False)])
def test_a_recommendation_that_rests_on_chance_says_so(path, evaluate, floor, luck):
    found = evaluate(path, *SPLIT[:4], "--pick", f"recall={floor}")
    assert found["recommended"] == "b_score"
    assert ("may be luck, as a_score has a higher AP" in found["verdict"]) == luck


def test_a_floor_of_precision_is_watched_too(path, evaluate):
    found = evaluate(path, *SPLIT[:4], "--pick", "precision=0.9")
    [message] = warnings(found, "goal_missed")
    assert message.startswith('"b_score" misses the goal on the judged rows: precision 80.0%')


def test_a_chosen_model_that_misses_is_not_put_forward_for_use(path):
    analysis = unwrap(prgui.load(path, **KEYWORDS))
    chosen = replace(analysis, chosen=analysis.entries[0].id)
    assert decision(chosen)[0] == "a_score misses the goal on the judged rows."


@pytest.mark.parametrize("rows", [ROWS[6:], ROWS[8:]], ids=["other prevalence", "same prevalence"])
def test_the_file_that_gave_a_threshold_which_missed_is_not_recommended(write, rows):
    files = write(table(HEADER, ROWS[2:6]), "val.csv"), write(table(HEADER, rows), "test.csv")
    analysis = unwrap(prgui.load(*files, score="a_score", pick="recall=1"))
    analysis = edits.tune_on(analysis, analysis.entries[1].id, analysis.entries[0].id)
    assert analysis.recommended() is None
    assert decision(analysis)[0] == "test misses the goal on the judged rows."


def test_under_a_cost_the_cheapest_model_is_recommended(path, evaluate):
    # Two misses cost `a` 20, and one false alarm costs `b` 1.
    found = evaluate(path, *SPLIT[:4], "--pick", "cost=1:10")
    assert (found["models"][0]["name"], found["recommended"]) == ("a_score", "b_score")


@pytest.mark.parametrize("saved", [False, True])
def test_another_file_tunes_alike_and_a_saved_one_brings_its_goal(write, tmp_path, evaluate, saved):
    tuning = [write(table(HEADER, ROWS[2:6]), "val.csv"), "--pick", "recall=1"]
    if saved:
        prgui.report(prgui.load(tuning[0], pick="recall=1"), tmp_path / "val.prgui")
        (tmp_path / "val.csv").unlink()
        tuning = [tmp_path / "val.prgui"]
    found = evaluate(write(table(HEADER, ROWS[6:])), "--tune-on", *tuning)
    assert points(found) == EXPECTED
    assert (found["warnings"][0]["code"], found["recommended"]) == ("goal_missed", "b_score")


@pytest.mark.parametrize("more", [(), ("--group", "split")])
def test_the_offered_split_works_as_typed(path, evaluate, more):
    [offer] = warnings(evaluate(path, *more), "split_column")
    assert 'leave out "train"' in offer
    found = evaluate(path, *more, *words_of(offer.split(" add ")[1][:-1]), "--pick", "recall=1")
    assert points(found) == EXPECTED
    assert not warnings(found, "split_column")


def test_a_column_with_other_values_is_no_split(write, evaluate):
    path = write(table(HEADER, ROWS).replace("val,", "bus,").replace("split", "means"))
    assert not warnings(evaluate(path), "split_column")
