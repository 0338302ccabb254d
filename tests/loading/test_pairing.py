"""Rows of two files go together only where that is known."""

import numpy as np
import pytest
from sklearn.metrics import average_precision_score

import prgui
from tests.loading.test_layouts import NOISE

IDS = np.arange(100, 160)


def codes(result):
    return {warning["code"] for warning in result["warnings"]}


@pytest.mark.parametrize("odd", ["x" * 900, "é" * 200, str(2**63 + 1)])
def test_one_odd_id_does_not_turn_a_join_into_one_by_position(odd, clean, save, reads_as_clean):
    ids = [*map(str, IDS[:-1]), odd]
    labels = save({"id": ids[::-1], "label": clean.label[::-1]}, "y.csv")
    reads_as_clean(save({"id": ids, "score": clean.score}), labels=labels)


@pytest.mark.parametrize("spelling", ["{}.0", "00{}", "{}.jpg"])
def test_ids_match_across_spellings(spelling, clean, save, evaluate, reads_as_clean):
    spelt = [spelling.format(id) for id in IDS[::-1]]
    other = save({"id": spelt, "label": clean.label[::-1], "score": NOISE}, "b.csv")
    own = save({"id": IDS, **clean})
    result = evaluate(own, other)
    assert result["comparisons"][0]["paired_by"] == "id"
    assert ("ids matched without" in result["sources"][1]["reading"]) == (spelling != "{}.0")
    reads_as_clean(save({"id": IDS, "score": clean.score}), labels=other)


def test_two_columns_make_one_id(clean, save, reads_as_clean):
    keys = {"user": IDS // 8, "item": IDS % 8}
    labels = save({**{k: v[::-1] for k, v in keys.items()}, "label": clean.label[::-1]}, "y.csv")
    for id in (None, ["user", "item"]):
        reads_as_clean(save({**keys, "score": clean.score}), labels=labels, id=id)


def test_the_labels_file_wins_over_a_prediction_of_the_same_name(clean, save, reads_as_clean):
    scores = save({"id": IDS, "label": (clean.score > 0.5) * 1, "score": clean.score})
    for label in (None, "label"):
        reads_as_clean(scores, labels=save({"id": IDS, "label": clean.label}, "y.csv"), label=label)


@pytest.mark.parametrize("index", [False, True])
def test_files_that_were_each_sorted_are_not_paired(index, clean, write, evaluate):
    paths = [
        write(rows.sort_values(["label", "score"], ignore_index=True).to_csv(index=index), name)
        for rows, name in ((clean, "a.csv"), (clean.assign(score=NOISE), "b.csv"))
    ]
    result = evaluate(*paths)
    assert not result["comparisons"][0]["paired"]
    assert codes(result) & {"uncertain_pairing", "different_rows"} == {"uncertain_pairing"}


def test_drop_missing_pairs_two_files_on_the_ids_that_they_share(clean, save, evaluate):
    a = save(clean.assign(id=IDS)[:50], "a.csv")
    b = save(clean.assign(id=IDS, score=NOISE)[5:], "b.csv")
    assert not evaluate(a, b)["comparisons"][0]["paired"]
    result, shared = evaluate(a, b, "--drop-missing"), slice(5, 50)
    wanted = [average_precision_score(clean.label[shared], s[shared]) for s in (clean.score, NOISE)]
    assert [model["ap"] for model in result["models"]] == pytest.approx(wanted)
    assert [source["rows_left_out"] for source in result["sources"]] == [5, 10]
    assert result["comparisons"][0]["paired_by"] == "id"


def test_labels_that_lack_different_rows_are_still_compared_in_pairs(clean, save, evaluate):
    """With each label on rows of its own, the macro variance is a quarter of the two summed."""
    first = np.arange(60) < 30
    scores = {
        f"{m}_{tag}": s for m, s in (("prob", clean.score), ("risk", NOISE)) for tag in ("ab", "cd")
    }
    path = save(
        {"true_ab": clean.label.where(first), "true_cd": clean.label.where(~first), **scores}
    )

    def margin(*options):
        low, high = evaluate(path, "--drop-missing", *options)["comparisons"][0]["ap_diff_ci"]
        return high - low

    singly = margin("--positive", "ab"), margin("--positive", "cd")
    assert margin() == pytest.approx(np.hypot(*singly) / 2)


@pytest.mark.parametrize(
    ("own", "theirs", "keys", "more"),
    [
        ("sample", "patient", IDS, {}),
        ("prediction_id", "prediction_id", IDS, {}),
        ("stamp", "stamp", IDS + 0.5, {}),
        ("code", "code", IDS, {"id": range(60)}),
    ],
)
def test_the_same_values_in_another_order_stop_a_join_by_position(
    own, theirs, keys, more, clean, save, reads_as_clean
):
    scores = save({**more, own: keys, "score": clean.score})
    labels = save({**more, theirs: keys[::-1], "label": clean.label.to_numpy()[::-1]}, "y.csv")
    with pytest.raises(prgui.InputError, match=f"id='{own}'"):
        prgui.load(scores, labels=labels)
    reads_as_clean(scores, labels=labels, id=own)
    reads_as_clean(scores, labels=save({**more, theirs: keys, "label": clean.label}, "y.csv"))


def test_a_written_index_casts_no_doubt_on_ids(clean, save, write, reads_as_clean):
    table = clean.assign(id=range(1, 61))
    labels = write(table[["id", "label"]].to_csv(), "y.csv")
    reads_as_clean(write(table[["id", "score"]].to_csv()), labels=labels)


def test_a_prediction_named_as_the_label_is_no_key(clean, save, reads_as_clean):
    scores = save({"churn": (clean.score > 0.5) * 1, "score": clean.score})
    reads_as_clean(scores, labels=save({"churn": clean.label}, "y.csv"))
