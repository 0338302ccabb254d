import csv
import json

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import prgui
from prgui.api import unwrap
from prgui.content.command import command
from prgui.content.figures.named import picture
from tests.prompt import words_of

NAMES = ["cat", "dog", "fox", "owl"]


def animals(seed=0, n=300):
    rng = np.random.default_rng(seed)
    truth, logits = rng.choice(4, n, p=[0.4, 0.3, 0.2, 0.1]), rng.normal(size=(n, 4))
    logits[np.arange(n), truth] += 1.5
    scores = (np.exp(logits) / np.exp(logits).sum(axis=1, keepdims=True)).round(2)
    table = pd.DataFrame(scores, columns=[f"p_{name}" for name in NAMES])
    return table.assign(truth=np.array(NAMES)[truth])


@pytest.fixture
def path(write):
    return write(animals().to_csv(index=False), "animals.csv")


def by_class(record):
    return {model["class"]: model for model in record["models"]}


@pytest.mark.parametrize("case", ["plain", "weights", "low", "no score", "no positives"])
def test_the_matrix_and_the_averages_are_scikit_learns(case):
    table, options, names = animals(), {}, NAMES
    if case == "no positives":
        table = table[table.truth != "owl"]
    if case == "no score":
        table, names = table.drop(columns="p_owl"), NAMES[:3]
    columns = [f"p_{name}" for name in names]
    scores, weights = table[columns].to_numpy(), None
    if case == "weights":
        weights = np.random.default_rng(1).uniform(0.5, 3, len(table))
        table, options = table.assign(w=weights), {"weight": "w"}
    if case == "low":
        table, options = table.assign(**{c: -table[c] for c in columns}), {"low_score": columns}
    [found] = prgui.load(table, label="truth", **options).to_dict()["multiclass"]
    highest, labels = np.array(names)[scores.argmax(1)], table.truth.to_numpy()[:, None] == names
    assert found["classes"] == NAMES
    expected = metrics.confusion_matrix(table.truth, highest, labels=NAMES, sample_weight=weights)
    assert np.allclose(found["confusion"], expected)
    assert found["accuracy"] == pytest.approx(expected.trace() / expected.sum())
    for average in ("macro", "weighted", "micro"):
        kept = labels.any(axis=0) | (average == "micro")
        ap = metrics.average_precision_score(
            labels[:, kept], scores[:, kept], average=average, sample_weight=weights
        )
        assert found[f"{average}_ap"] == pytest.approx(ap)


def test_a_file_of_top_classes_keeps_its_predictions():
    table = animals()
    scores = table.drop(columns="truth").to_numpy()
    table = table[["truth"]].assign(
        predicted=np.array(NAMES)[scores.argmax(1)], confidence=scores.max(1)
    )
    [found] = prgui.load(table).to_dict()["multiclass"]
    assert found["classes"] == NAMES
    assert found["confusion"] == metrics.confusion_matrix(table.truth, table.predicted).tolist()


def test_several_labels_have_averages_and_goals_but_no_matrix():
    rng = np.random.default_rng(0)
    labels = rng.random((200, 2)) < 0.3
    scores = rng.random((200, 2)) + labels / 2
    columns = ["toxic", "threat", "toxic_score", "threat_score"]
    table = pd.DataFrame(np.hstack([labels, scores]), columns=columns)
    record = prgui.load(table, label=columns[:2], pick_for={"threat": "recall=1"}).to_dict()
    micro = metrics.average_precision_score(labels, scores, average="micro")
    assert "multiclass" not in record
    assert record["averages"][0]["micro_ap"] == pytest.approx(micro)
    assert by_class(record)["threat"]["threshold"] == scores[labels[:, 1], 1].min()


def test_a_class_follows_its_own_goal_and_the_others_the_common_one(path, evaluate):
    both = by_class(evaluate(path, "--pick", "recall=0.5", "--pick-for", "OWL", "recall=0.9"))
    for name, rule in (("cat", "recall=0.5"), ("owl", "recall=0.9")):
        assert both[name] == by_class(evaluate(path, "--pick", rule))[name]


def test_a_guarantee_goes_to_the_goals_that_have_a_floor(path, evaluate):
    found = by_class(evaluate(path, "--pick-for", "cat", "recall=0.8", "--guarantee", "0.9"))
    assert [found[name]["goal"]["guarantee"] for name in ("cat", "dog")] == [0.9, None]


def test_an_unknown_class_is_refused_with_the_known_ones(path, run):
    code, _, errors = run("eval", path, "--pick-for", "emu", "f1")
    assert (code, '"emu"' in errors, '"owl"' in errors) == (2, True, True)


def test_own_goals_are_saved_and_in_the_command(path, tmp_path, evaluate):
    analysis = prgui.load(path, pick_for={"owl": "recall=0.8"}, guarantee=0.9)
    prgui.report(analysis, tmp_path / "saved.prgui")
    arguments = words_of(command(unwrap(analysis), [], None)[1])[2:]
    assert "--pick-for" in arguments
    for again in (evaluate(tmp_path / "saved.prgui"), evaluate(*arguments)):
        assert again["models"] == analysis.to_dict()["models"]


@pytest.mark.parametrize("option", ["like", "tune_on"])
def test_a_class_misses_its_own_floor_on_other_rows(option, path, write, tmp_path):
    prgui.report(prgui.load(path, pick_for={"owl": "recall=0.9"}), tmp_path / "saved.prgui")
    later = animals(1)
    later.loc[later.truth == "owl", "p_owl"] /= 4
    later = write(later.to_csv(index=False), "later.csv")
    found = by_class(prgui.load(later, **{option: tmp_path / "saved.prgui"}).to_dict())
    assert [name for name in NAMES if found[name]["goal_missed"]] == ["owl"]


def test_every_threshold_is_exported_in_one_file(path, run, evaluate, tmp_path):
    goal, out = ("--pick-for", "owl", "recall=0.9"), tmp_path / "out"
    outputs = "-o", f"{out}.json", "-o", f"{out}.csv"
    assert run("report", path, *goal, "--only-thresholds", *outputs)[0] == 0
    expected = {name: m["threshold"] for name, m in by_class(evaluate(path, *goal)).items()}
    lines = out.with_suffix(".csv").read_text("utf-8-sig").splitlines()
    as_json = json.loads(out.with_suffix(".json").read_text("utf-8"))["thresholds"]
    for records in (as_json, list(csv.DictReader(lines))):
        assert {record["class"]: float(record["threshold"]) for record in records} == expected
        assert [record["goal"] for record in records] == ["f1", "f1", "f1", "recall=0.9"]


def test_a_report_gives_pages_only_to_the_chosen_classes(path, tmp_path):
    def page(**options):
        prgui.report(prgui.load(path), tmp_path / "report.html", **options)
        return (tmp_path / "report.html").read_text("utf-8")

    bare, chosen = page(), page(page_for=["owl", "fox"])
    assert "Micro AP" in bare
    assert [text.count("; trapezoid area") for text in (bare, chosen)] == [0, 2]
    assert "--page-for owl --page-for fox" in chosen


def test_the_picture_of_confusion_is_class_by_class(path):
    analysis = prgui.load(path)
    counts = np.ravel(analysis.to_dict()["multiclass"][0]["confusion"]).tolist()
    assert [int(tile.value) for tile in picture("confusion", unwrap(analysis)).tiles] == counts
