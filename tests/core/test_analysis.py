"""Pairing, naming, ranking, and the edits, seen through files."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score

import prgui
from prgui import opening
from prgui.api import unwrap
from prgui.core import edits
from prgui.core.progress import silent


@pytest.fixture
def table():
    rng = np.random.default_rng(0)
    label = (rng.random(300) < 0.3).astype(int)
    a = rng.normal(2.0 * label)
    return pd.DataFrame(
        {
            "id": rng.permutation(300) + 50,
            "label": label,
            "score_a": a,
            "score_b": a + rng.normal(size=300),
        }
    )


@pytest.fixture
def save(write):
    return lambda frame, name: write(frame.to_csv(index=False), name)


def codes(result):
    return {warning["code"] for warning in result["warnings"]}


def test_rows_in_another_order_are_paired_by_id(table, save, evaluate):
    [together] = evaluate(save(table, "both.csv"))["comparisons"]
    a, b = table.drop(columns="score_b"), table.drop(columns="score_a").sort_values("score_b")
    [apart] = evaluate(save(a, "a.csv"), save(b, "b.csv"))["comparisons"]
    assert (together["paired_by"], apart["paired_by"]) == ("id", "id")
    assert apart["ap_diff_ci"] == pytest.approx(together["ap_diff_ci"])
    assert apart["roc_auc_p"] == pytest.approx(together["roc_auc_p"])


def test_equal_labels_with_other_ids_are_other_rows(table, save, evaluate):
    a, b = table.drop(columns="score_b"), table.drop(columns="score_a").assign(id=table.id + 1000)
    result = evaluate(save(a, "a.csv"), save(b, "b.csv"))
    [pair], (first, second) = result["comparisons"], result["models"]
    margins = [m["roc_auc_delong_ci"][1] - m["roc_auc"] for m in (first, second)]
    assert (pair["paired"], codes(result)) == (False, {"different_rows"})
    assert pair["roc_auc_diff_ci"][1] - pair["roc_auc_diff"] == pytest.approx(np.hypot(*margins))


def test_different_prevalences_have_no_winner_until_one_is_assumed(table, save, evaluate):
    fewer = table[(table.label == 0) | (table.index % 2 == 0)]
    files = (
        save(table.drop(columns="score_b"), "a.csv"),
        save(fewer.drop(columns="score_a"), "b.csv"),
    )
    apart, common = evaluate(*files), evaluate(*files, "--prevalence", 0.2)
    assert "different_prevalence" in codes(apart) - codes(common)
    assert [m["standing"] for m in apart["models"]] == ["not_comparable"] * 2
    assert common["models"][0]["standing"] == "best"


def test_a_counts_table_is_tested_as_the_rows_that_it_stands_for(table, save, evaluate):
    rounded = table.round().drop(columns="id")
    counts = rounded.groupby(["score_a", "score_b"]).label.agg(
        pos="sum", neg=lambda y: (1 - y).sum()
    )
    counted = evaluate(save(counts.reset_index(), "counts.csv"), "--counts", "pos", "neg")
    plain = evaluate(save(rounded, "rows.csv"))
    for key in ("ap_diff_ci", "roc_auc_diff_ci"):
        assert counted["comparisons"][0][key] == pytest.approx(plain["comparisons"][0][key])
    for key in ("n", "ap_ci", "roc_auc_ci", "recall_ci"):
        assert counted["models"][0][key] == pytest.approx(plain["models"][0][key])


def test_groups_are_judged_at_the_common_threshold(table, save, evaluate):
    table["site"] = np.where(table.index < 10, "site 10", "site 9")
    table.loc[table.site == "site 10", "label"] = 0
    [model] = evaluate(
        save(table, "t.csv"), "--group", "site", "--score", "score_a", "--threshold", 1
    )["models"]
    big, rows = model["groups"][0], table[table.site == "site 9"]
    assert [(g["group"], g["caveat"]) for g in model["groups"]] == [
        ("site 9", None),
        ("site 10", "one_class"),
    ]
    assert (
        big["ap"]
        == model["mean_group_ap"]
        == pytest.approx(average_precision_score(rows.label, rows.score_a))
    )
    assert big["precision"] == pytest.approx(rows.label[rows.score_a >= 1].mean())


def test_classes_are_not_rivals_but_their_models_are(save, evaluate):
    rng = np.random.default_rng(0)
    truth = rng.choice(["cat", "dog", "fox"], 300)
    columns = {
        f"{model}_prob_{name}": rng.random(300) + skill * (truth == name)
        for model, skill in (("weak", 0.2), ("strong", 0.7))
        for name in ("cat", "dog", "fox")
    }
    result = evaluate(save(pd.DataFrame({"truth": truth, **columns}), "animals.csv"))
    aps = [
        average_precision_score(truth == n, columns[f"strong_prob_{n}"])
        for n in ("cat", "dog", "fox")
    ]
    assert [(m["rank"], m["class"]) for m in result["models"][:4]] == [
        (1, "cat"),
        (1, "dog"),
        (1, "fox"),
        (2, "cat"),
    ]
    assert result["models"][0]["macro_ap"] == pytest.approx(np.mean(aps))
    assert [(c["a"], c["b"]) for c in result["comparisons"]] == [("strong_prob", "weak_prob")]


def test_thresholds_are_tuned_on_validation_and_judged_on_test(table, save, evaluate):
    validation, test = save(table[:150], "val.csv"), save(table[150:], "test.csv")
    tuned, judged = (
        evaluate(validation)["models"],
        evaluate(test, "--tune-on", validation)["models"],
    )
    assert {m["name"]: m["threshold"] for m in judged} == {m["name"]: m["threshold"] for m in tuned}
    assert (judged[0]["threshold_from"], judged[0]["tuned_on"]) == ("tuned_on", "score_a (val)")


def test_validation_is_not_joined_to_the_labels_of_the_test_rows(table, save, evaluate):
    validation = save(table[:150][["label", "score_a"]], "val.csv")
    test, labels = save(table[150:][["score_a"]], "test.csv"), save(table[150:][["label"]], "y.csv")
    [judged] = evaluate(test, "--labels", labels, "--tune-on", validation)["models"]
    assert judged["threshold"] == evaluate(validation)["models"][0]["threshold"]


def test_names_that_clash_gain_their_file_or_folder(table, save):
    single = table.drop(columns="score_b")
    assert set(prgui.load(save(single, "x/run.csv"), save(single, "y/run.csv"))) == {
        "x/run",
        "y/run",
    }
    assert "score_a (new)" in prgui.load(save(table, "old.csv"), save(table, "new.csv"))
    assert len(prgui.load(*[save(single, "same.csv")] * 2)) == 2


def test_reloading_keeps_what_the_user_did(table, save):
    path = save(table.assign(score_c=-table.score_a), "t.csv")
    analysis = unwrap(prgui.load(path))
    a, b, c = analysis.entries
    analysis = edits.turn(analysis, c.id, c.predictions.flipped())
    analysis = edits.set_threshold(
        edits.rename(edits.remove(analysis, b.model), a.model, "mine"), c.id, -1.0
    )
    save(table.assign(score_c=-table.score_a, score_d=0.5)[:200], "t.csv")
    source = a.predictions.source
    after = edits.reload(analysis, opening.reload(analysis, [source], silent))
    assert [(e.name, e.curve.low, e.override, e.curve.total) for e in after.entries] == [
        ("mine", False, None, 200), ("score_c", True, -1, 200),
    ]  # fmt: skip


def test_in_a_crowd_only_the_best_few_have_colours(table):
    scores = {f"m{k}": table.score_b + k / 10 * table.label for k in range(12)}
    shown = unwrap(prgui.compare(table.label, scores)).shown()
    assert [entry.colour for entry in shown] == [0, 1, 2, 3, 4] + [None] * 7
