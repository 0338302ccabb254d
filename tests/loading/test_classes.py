"""Each class gets its own column, and the positive class is what was meant."""

import json

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from scipy.special import softmax
from sklearn.metrics import average_precision_score

import prgui
from prgui.api import unwrap
from prgui.core.data.options import Options
from prgui.core.progress import silent
from prgui.loading.preview import preview
from tests.loading.test_layouts import NOISE
from tests.loading.test_pairing import codes

TRUTH = np.arange(60) * 7 % 11 % 3
LOGITS = np.random.default_rng(3).normal(size=(60, 3)) + 2 * np.eye(3)[TRUTH] + 5 * NOISE[:, None]
SHARES = softmax(LOGITS, axis=1)
APS = [average_precision_score(place == TRUTH, SHARES[:, place]) for place in range(3)]


def aps(result):
    return {model["class"]: model["ap"] for model in result["models"]}


@pytest.mark.parametrize("names", [("cat", "dog", "fox"), ("c", "C", "o"), ("1.1", "1.10", "2")])
@pytest.mark.parametrize(("stem", "values"), [("p", SHARES), ("logit", LOGITS)])
def test_columns_go_with_the_classes_that_they_name(names, stem, values, save, evaluate):
    columns = {f"{stem}_{names[place]}": values[:, place] for place in (2, 0, 1)}
    result = evaluate(save({"label": np.take(names, TRUTH), **columns}))
    assert aps(result) == pytest.approx(dict(zip(names, APS, strict=True)))
    assert ("softmax_applied" in codes(result)) == (stem == "logit")


def test_a_class_that_never_occurs_has_no_ap_and_does_not_shift_the_others(save, evaluate):
    columns = {"p0": 0.1, **{f"p{place + 1}": 0.9 * SHARES[:, place] for place in range(3)}}
    result = evaluate(save({"label": TRUTH + 1, **columns}))
    assert aps(result) == pytest.approx({"0": None, "1": APS[0], "2": APS[1], "3": APS[2]})
    assert result["models"][0]["macro_ap"] == pytest.approx(np.mean(APS))
    assert codes(result) & {"class_without_positives", "one_class", "goal_not_met"} == {
        "class_without_positives"
    }


def test_with_only_the_winners_confidence_other_classes_rank_last(save, evaluate):
    names, won = np.array(["cat", "dog", "fox"]), SHARES.argmax(axis=1)
    result = evaluate(
        save({"label": names[TRUTH], "predicted": names[won], "confidence": SHARES.max(axis=1)})
    )
    wanted = [average_precision_score(n == TRUTH, SHARES[:, n] * (won == n)) for n in range(3)]
    assert list(aps(result).values()) == pytest.approx(wanted)
    assert "top_class_only" in codes(result)


@pytest.mark.parametrize(
    ("positives", "negatives", "option"),
    [
        (["spam"], ["ham"], None),
        (["Malignant"], ["Benign"], None),
        (["4", "5"], ["1", "3"], ">=4"),
        (["attack_a", "attack_b"], ["normal", "idle"], "attack*"),
        (["dos", "probe"], ["normal"], ["dos", "probe"]),
        ([">50"], ["<=50"], ">50"),
    ],
)
def test_what_is_positive(positives, negatives, option, clean, save, reads_as_clean):
    label = np.where(clean.label, np.resize(positives, 60), np.resize(negatives, 60))
    reads_as_clean(save({"label": label, "score": clean.score}), positive=option)


def test_a_label_that_is_the_score_cut_is_doubted_unless_it_was_named(save, evaluate):
    path = save({"is_spam": NOISE > 0.5, "spam_probability": NOISE})
    assert "too_good" in codes(evaluate(path))
    assert "too_good" not in codes(evaluate(path, "--label", "is_spam"))


@pytest.mark.parametrize(
    "other",
    [
        lambda y, s: {"copy_score": s},
        lambda y, s: {"Quality Score": NOISE},
        lambda y, s: {"human_score": y + NOISE / 2},
    ],
)
def test_a_copy_a_feature_and_the_source_of_the_label_are_no_models(other, clean, save, evaluate):
    result = evaluate(save({**clean, **other(clean.label, clean.score)}))
    assert [score["column"] for score in result["sources"][0]["scores"]] == ["score"]
    assert "unused_column" in codes(result)


@pytest.mark.parametrize(
    "columns",
    [
        {"label": np.resize(list("abcde"), 60), "prediction": np.resize(list("abcdeab"), 60)},
        {"label": np.resize(["a", "b", "a;b", "b;c"], 60), "score": NOISE},
        {"label": np.resize([0, 1, 1, 0, 0, 0.5], 60), "score": NOISE},
    ],
)
def test_positive_is_not_advised_where_it_cannot_help(columns, save):
    with pytest.raises(prgui.InputError) as refusal:
        prgui.load(save(columns))
    assert "positive=" not in str(refusal.value)


def test_the_label_is_found_and_shown_beyond_the_columns_that_the_dialog_has_room_for(save):
    classes = np.arange(600) % 300
    shares = (np.eye(300)[classes] + 0.01) / 4
    path = save(
        {**{f"p_c{n}": shares[:, n] for n in range(300)}, "label": [f"c{n}" for n in classes]}
    )
    shown = preview(path, Options(), silent)
    assert (shown.suggestion.label, "label" in shown.columns, len(shown.columns)) == (
        ("label",),
        True,
        200,
    )
    assert len(prgui.load(path)) == 300


@pytest.mark.parametrize(
    ("names", "columns"),
    [
        (["H", "D", "A"], ["net_home", "net_draw", "net_away"]),
        (["0", "1", "2"], ["p_fox", "p_cat", "p_dog"]),
        (["ok", "error", "price"], ["p_ok", "p_error", "p_price"]),
    ],
)
def test_columns_go_with_initials_numbers_and_any_word(names, columns, save, evaluate):
    result = evaluate(
        save({"label": np.take(names, TRUTH), **dict(zip(columns, SHARES.T, strict=True))})
    )
    assert aps(result) == pytest.approx(dict(zip(names, APS, strict=True)))


def test_raw_outputs_are_logits_and_a_second_copy_is_no_model(save, evaluate):
    columns = {f"{stem}_{n}": LOGITS[:, n] for stem in ("output", "logit") for n in range(3)}
    result = evaluate(save({"label": TRUTH, **columns}))
    assert [model["ap"] for model in result["models"]] == pytest.approx(APS)


def test_columns_go_with_the_names_that_a_file_gives_its_numbered_classes(tmp_path, evaluate):
    names, path = ["fox", "cat", "dog"], tmp_path / "t.parquet"
    table = pa.table({"label": TRUTH, **{f"p_{names[n]}": SHARES[:, n] for n in (1, 2, 0)}})
    info = {"info": {"features": {"label": {"names": names, "_type": "ClassLabel"}}}}
    pq.write_table(table.replace_schema_metadata({"huggingface": json.dumps(info)}), path)
    assert aps(evaluate(path)) == pytest.approx(dict(zip("012", APS, strict=True)))
    assert [m["ap"] for m in evaluate(path, "--positive", "cat")["models"]] == pytest.approx(
        [APS[1]]
    )


def test_the_order_of_classes_is_checked_against_labels_in_another_file(save):
    label = np.take(["low", "mid", "high"], TRUTH)
    labels = save({"id": range(60)[::-1], "label": label[::-1]}, "y.csv")
    scores = save({"id": range(60), **{f"p{n}": SHARES[:, n] for n in range(3)}})
    with pytest.raises(prgui.InputError, match="in doubt"):
        prgui.load(scores, labels=labels)


def test_names_and_predictions_overrule_the_order_of_columns(save, evaluate):
    names = np.array(["cat", "dog", "fox"])
    columns = {"target": TRUTH, **{f"p_{names[n]}": SHARES[:, n] for n in (1, 2, 0)}}
    result = evaluate(save({**columns, "animal": names[TRUTH]}))
    assert aps(result) == pytest.approx(dict(zip(names, APS, strict=True)))
    few = {name: cells[:12] for name, cells in (columns | {"pred": SHARES.argmax(1)}).items()}
    with pytest.raises(prgui.InputError, match="in doubt"):
        prgui.load(save(few))


def test_a_class_that_never_occurs_is_spelt_as_its_column_spells_it(save, evaluate):
    columns = {f"p_C{place}": 0.9 * SHARES[:, place] for place in range(3)}
    result = evaluate(save({"label": [f"C{n}" for n in TRUTH], **columns, "p_C30": 0.1}))
    assert list(aps(result)) == ["C0", "C1", "C2", "C30"]


def test_a_winner_that_is_never_true_is_wrong_for_every_class(save, evaluate):
    names, won = np.array(["cat", "dog", "fox", "owl"]), SHARES.argmax(axis=1)
    won[:4] = 3
    columns = {"label": names[TRUTH], "predicted": names[won], "confidence": SHARES.max(axis=1)}
    wanted = [average_precision_score(n == TRUTH, SHARES[:, n] * (won == n)) for n in range(3)]
    assert list(aps(evaluate(save(columns))).values()) == pytest.approx(wanted)


@pytest.mark.parametrize(("yes", "no"), [("True", "False"), ("TRUE", "FALSE"), ("true", "false")])
def test_both_truth_values_keep_the_files_capitals(yes, no, write):
    (entry,) = unwrap(prgui.load(write(f"label,score\n{yes},0.9\n{no},0.2\n"))).entries
    assert (entry.predictions.score.positive, entry.predictions.negative) == (yes, no)
