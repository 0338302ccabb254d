import json
import re

import numpy as np
import pytest

import prgui
from prgui.core.data.options import Options
from prgui.loading.load import load
from tests.prompt import words_of

NOISE = np.random.default_rng(1).random(60)


def yes_no(flags):
    return np.where(flags, "yes", "no")


LAYOUTS = {
    "a hard prediction": lambda y, s: {"y_true": y, "y_pred": s > 0.5, "y_prob": s},
    "ids, folds and features": lambda y, s: {
        "id": range(60),
        "fold": y.index % 2,
        "age": NOISE * 80,
        "churn": y,
        "proba": s,
    },
    "numbered classes": lambda y, s: {"p1": s, "p0": 1 - s, "actual": y},
    "named classes": lambda y, s: {".pred_no": 1 - s, ".pred_yes": s, "truth": yes_no(y)},
    "classes named otherwise": lambda y, s: {"prob_pos": s, "prob_neg": 1 - s, "target": y},
    "the winner's confidence": lambda y, s: {
        "actual": yes_no(y),
        "predicted": yes_no(s > 0.5),
        "confidence": np.maximum(s, 1 - s).round(4),
    },
    "a predicted label called label": lambda y, s: {
        "gold": y,
        "label": np.where(s > 0.5, "POSITIVE", "NEGATIVE"),
        "score": np.maximum(s, 1 - s).round(4),
    },
    "logits that echo": lambda y, s: {
        "label": y,
        "logit_0": NOISE - s,
        "logit_1": NOISE + s,
        "p0": 1 - s,
        "p1": s,
    },
    "a row counter called Obs": lambda y, s: {
        "Obs": y.index + 1,
        "outcome": y,
        "p_hat": s,
        "lcl": s / 2,
    },
    "numbered labels": lambda y, s: {
        "label": y,
        "pred": np.where(s > 0.5, "LABEL_1", "LABEL_0"),
        "score": np.maximum(s, 1 - s).round(4),
    },
    "a label before its confidence": lambda y, s: {
        "member": NOISE > 0.5,
        "bought": y,
        "Label": (s > 0.5) * 1,
        "Score": np.maximum(s, 1 - s).round(4),
    },
    "a label that the score is named after": lambda y, s: {
        "is_spam": NOISE > 0.5,
        "defaulted": y,
        "p_default": s,
    },
    "a label among features of yes and no": lambda y, s: {
        "smoker": NOISE > 0.5,
        "insured": NOISE > 0.2,
        "bmi": 20 + 9 * NOISE,
        "relapse": y,
        "prob": s,
    },
    "a label in two spellings": lambda y, s: {
        "true_name": np.where(y, "cat", "dog"),
        "true_label": y,
        "label_source": np.where(NOISE > 0.5, "a", "b"),
        "score": s,
    },
    "features named as scores": lambda y, s: {
        "balance": NOISE * 900,
        "device_risk": NOISE,
        "tenure": NOISE * 9,
        "EstimatedSalary": NOISE * 1e5,
        "rooms": NOISE * 4,
        "label": y,
        "p": s,
    },
    "one probability in several forms": lambda y, s: {
        "label": y,
        "prob": s,
        "log_odds": np.log(s / (1 - s)),
        "risk_pct": (100 * s).round(),
        "confidence": np.maximum(s, 1 - s),
    },
    "classes told apart by the prediction": lambda y, s: {
        "label": y,
        "p_cat": 1 - s,
        "p_dog": s,
        "pred": (s > 0.5) * 1,
    },
    "classes told apart by the label's name": lambda y, s: {
        "exited": y,
        "prob_stay": 1 - s,
        "prob_exit": s,
    },
    "a score known by the prediction cut from it": lambda y, s: {
        "label": y,
        "volts": NOISE * 9,
        "novelty": s,
        "pred": s > 0.6,
    },
    "an error that is a score": lambda y, s: {
        "label": y,
        "reconstruction_error": s,
        "abs_error": abs(y - s),
    },
    "names that run together": lambda y, s: {"truelabel": y, "MolLogP": NOISE * 5, "cnnscore": s},
    "other languages": lambda y, s: {"Classe prédite": s > 0.5, "Réel": y, "Probabilité": s},
    "thresholds as names": lambda y, s: {
        "y": y,
        "p": s,
        "pred": (s > 0.5) * 1,
        "0.1": (s > 0.1) * 1,
    },
    "scaled features": lambda y, s: {"a": NOISE, "b": NOISE[::-1], "label": y, "c": s},
    "a confidence beside its own score": lambda y, s: {
        "label": y,
        "pred": (s > 0.5) * 1,
        "score": s,
        "confidence": 0.5 + NOISE / 2,
    },
    "answers that were graded": lambda y, s: {"is_correct": y, "verifier_score": s},
    "a rounded copy": lambda y, s: {"label": y, "prob": s, "score": s.round(2)},
    "the probability of the true class": lambda y, s: {
        "label": y,
        "prob": s,
        "prob_true_class": np.where(y, s, 1 - s),
    },
    "no known names": lambda y, s: {"foo": y, "bar": s},
    "a spread beside the score": lambda y, s: {"label": y, "score": s, "score_std": NOISE / 10},
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_opens_with_no_option(name, clean, save, reads_as_clean):
    reads_as_clean(save(LAYOUTS[name](clean.label, clean.score)))


DOUBTS = {
    "classes 1 and 2": (lambda y, s: {"label": y + 1, "score": s}, "--positive"),
    "two labels": (lambda y, s: {"is_fraud": y, "churned": NOISE > 0.5, "score": s}, "--label"),
    "two labels, of which the score fits one": (
        lambda y, s: {"label_a": NOISE > 0.5, "label_b": y, "score": s},
        "--label",
    ),
    "features, but no label": (
        lambda y, s: {"age": NOISE * 80, "rooms": NOISE * 4, "member": NOISE > 0.5, "prob": s},
        "--label",
    ),
    "a label for only one of the scores": (
        lambda y, s: {"left_label": y, "right_label": NOISE > 0.5, "left_p": s, "other_p": s**2},
        "--label",
    ),
    "predictions that are named as labels": (
        lambda y, s: {"y_a": s > 0.5, "y_a_p": s, "y_b": NOISE > 0.5, "y_b_p": NOISE, "fell": y},
        "--label",
    ),
    "logits of unnamed classes": (
        lambda y, s: {"label": y, "logit_cat": 1 - 3 * s, "logit_dog": 3 * s + NOISE / 9},
        "--score",
    ),
    "a perfect model, or a prediction": (
        lambda y, s: {"label": s > 0.5, "class": NOISE > 0.5, "score": s},
        "--label",
    ),
    "markers": (lambda y, s: {"label": y, "crp": s * 50, "ldh": NOISE * 300}, "--score"),
    "p-values": (lambda y, s: {"label": y, "p_value": 1 - s}, "--low-score"),
    "unnamed classes": (lambda y, s: {"label": y, "p_cat": s, "p_dog": 1 - s}, "--score"),
    "only the negative class": (
        lambda y, s: {"label": yes_no(y), "prob_no": 1 - s},
        "--low-score",
    ),
    "stacked models": (
        lambda y, s: {"learned_by": ["a"] * 60 + ["b"] * 60, "y": [*y, *y], "p": [*s, *NOISE]},
        "--model",
    ),
    "stacked models in any order": (
        lambda y, s: {
            "entry": ["a"] * 60 + ["b"] * 60,
            "id": [*y.index, *y.index[::-1]],
            "y": [*y, *y[::-1]],
            "p": [*s, *NOISE],
        },
        "--model",
    ),
    "stacked settings named like a model": (
        lambda y, s: {"lr": np.repeat([0.1, 0.01], 60), "y": [*y, *y], "p": [*s, *NOISE]},
        "--model",
    ),
    "stacked models that are sorted by label": (
        lambda y, s: {
            "run": np.repeat(["rf", "svm"], 60),
            "y": [*sorted(y)] * 2,
            "p": [*s, *NOISE],
        },
        "--model",
    ),
    "stacked settings within each model": (
        lambda y, s: {
            "model": np.repeat(["a", "b"], 120),
            "depth": np.repeat([2, 5, 2, 5], 60),
            "y": [*y] * 4,
            "p": [*s, *NOISE] * 2,
        },
        "--model",
    ),
    "a rating among features": (
        lambda y, s: {"Quality Score": NOISE, "age": NOISE * 80, "label": y, "m1": s},
        "--score",
    ),
    "a feature that does not give the prediction": (
        lambda y, s: {
            **dict.fromkeys(("volts", "amps", "ohms"), NOISE * 9),
            "noise_score": NOISE,
            "label": y,
            "pred": (s > 0.5) * 1,
        },
        "--score",
    ),
    "several models of the negative class": (
        lambda y, s: {"label": y, "a_prob_0": 1 - s, "b_prob_0": NOISE},
        "--low-score",
    ),
    "the label denied": (lambda y, s: {"churn": y, "p_no_churn": 1 - s}, "--low-score"),
    "counts": (lambda y, s: {"score": s, "negatives": 3 - y, "positives": 2 * y}, "--counts"),
}


@pytest.mark.parametrize("name", DOUBTS)
def test_doubt_is_a_message_with_options_that_can_be_pasted(name, clean, save, run):
    layout, option = DOUBTS[name]
    path = save(layout(clean.label, clean.score))
    code, _, message = run("eval", path)
    offered = re.search(rf"{option} .*?(?= or |;| \(|\.$)", message.strip())
    assert (code, bool(offered)) == (2, True), message
    assert run("eval", path, *words_of(offered[0]))[0] == 0


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"fpr": [0, 0.1, 1], "tpr": [0, 0.6, 1], "threshold": [1, 0.5, 0]}, "points of a curve"),
        (
            {"predicted_label": [0, 1, 1], "score": [0.1, 0.8, 0.7]},
            "no column holds the true class",
        ),
        ({"pred": [0, 1], "correct": [1, 0], "p": [0.2, 0.7]}, "no column holds the true class"),
        ({"flag": NOISE > 0.5, "score": NOISE}, "not clear which column holds the true class"),
    ],
)
def test_a_file_without_the_truth_is_refused(columns, message, save):
    with pytest.raises(prgui.InputError, match=message):
        prgui.load(save(columns))


def test_every_column_named_as_a_score_is_a_model(clean, save):
    names = ["score_focal_loss", "score_1", "score_0", "prob_large_size", "xgb"]
    columns = {"label": clean.label, "score_constant": 0.3}
    columns |= {name: clean.score**power for power, name in enumerate(names, 1)}
    assert set(prgui.load(save(columns))) == {*names, "score_constant"}


def test_the_positive_class_may_be_named_in_either_spelling(clean, save, reads_as_clean):
    path = save({**clean, "label_name": np.where(clean.label, "cat", "dog")})
    for positive in (None, "cat", "1"):
        reads_as_clean(path, positive=positive)


def test_models_are_known_by_their_company(clean, save):
    y, s = clean.label, clean.score
    models = {"p_forest": s, "p_tree": (s > 0.5) * 1.0, "mixed": (s + NOISE / 4) / 1.25}
    models |= {"DecisionTree": (s > 0.6) * 1.0, "deep net seed 2": s**2}
    found = prgui.load(save({"share": NOISE, "label": y, **models}))
    assert set(found) == set(models)


def test_models_that_are_named_only_by_their_methods(clean, save):
    models = {"Elo only": clean.score, "Logistic": NOISE}
    assert set(prgui.load(save({"season": 2024, "win": clean.label, **models}))) == set(models)


def test_a_guess_that_rests_on_content_is_said(clean, save, evaluate):
    columns = {"smoker": NOISE > 0.5, "relapse": clean.label, "prob": clean.score}
    warnings = evaluate(save({**columns, "spare": clean.score**2}))["warnings"]
    said = {warning["code"]: warning["message"] for warning in warnings}
    assert '"relapse"' in said["label_guessed"]
    assert '"spare"' in said["unused_column"]


def test_each_confidence_goes_with_its_own_prediction(clean, save):
    columns = {"label": clean.label}
    for name, score in (("a", clean.score), ("b", NOISE)):
        columns |= {f"pred_{name}": (score > 0.5) * 1, f"conf_{name}": np.maximum(score, 1 - score)}
    a, b = load(save(columns), Options())
    assert (a.scores, b.scores) == (pytest.approx(clean.score), pytest.approx(NOISE))
    assert [remark.code for remark in a.source.doubts] == ["score_rebuilt"] * 2
    [kept] = load(save(columns), Options(low_score=("conf_a",)))
    assert kept.scores.tolist() == columns["conf_a"].tolist()


def test_two_logits_give_their_difference(clean, save):
    [model] = load(
        save(
            {"label": clean.label, "logit_0": NOISE - 4 * clean.score, "logit_1": 4 * clean.score}
        ),
        Options(),
    )
    assert model.scores == pytest.approx(8 * clean.score - NOISE)


def test_a_long_table_drops_a_missing_row_for_every_model(write, evaluate):
    rows = "model,id,label,score\na,1,1,0.9\na,2,0,0.2\na,3,1,0.4\nb,3,1,\nb,1,1,0.6\nb,2,0,0.7\n"
    result = evaluate(write(rows), "--drop-missing")
    assert [(m["name"], m["n"], m["ap"]) for m in result["models"]] == [("a", 2, 1), ("b", 2, 0.5)]
    assert (result["comparisons"][0]["paired_by"], result["sources"][0]["rows_left_out"]) == (
        "id",
        2,
    )


def test_labels_are_joined_on_ids_in_any_order(clean, save, write, reads_as_clean):
    ids = [f"case {n}" for n in range(60)]
    labels = write(json.dumps(dict(zip(ids[::-1], clean.label[::-1], strict=True))), "truth.json")
    reads_as_clean(save({"case_id": ids, "target": clean.score}), labels=labels)
    reads_as_clean(save({"target": clean.score}), labels=save({"y": clean.label}, "y.csv"))


def test_ids_without_a_partner_are_named_or_counted(write, evaluate):
    scores, labels = (
        write("id,score\n1,0.9\n2,0.1\n3,0.5\n"),
        write("id,label\n2,0\n1,1\n44,1\n", "y.csv"),
    )
    with pytest.raises(prgui.InputError, match=r'not in y.csv: "3", on line 4'):
        prgui.load(scores, labels=labels)
    [warning] = [
        w
        for w in evaluate(scores, "--labels", labels, "--drop-missing")["warnings"]
        if w["code"] == "rows_dropped"
    ]
    assert warning["message"].count("1 row") == 2
    assert "(1 positive)" in warning["message"]
    with pytest.raises(prgui.InputError, match=r'line 3.*"1" also stands on line 2'):
        prgui.load(write("id,score\n1,0.9\n1,0.1\n2,0.3\n"), labels=labels)
    with pytest.raises(prgui.InputError, match="cannot be matched by position"):
        prgui.load(write("score\n0.9\n0.1\n"), labels=labels)


def test_several_labels_a_row_open_as_classes(clean, save, evaluate):
    path = save(
        {
            "true_cat": clean.label,
            "true_dog": NOISE > 0.3,
            "prob_dog": clean.score,
            "prob_cat": NOISE,
        }
    )
    found = {m["class"]: m["positives"] for m in evaluate(path)["models"]}
    assert found == {"cat": clean.label.sum(), "dog": (NOISE > 0.3).sum()}
    assert [m.get("class") for m in evaluate(path, "--positive", "dog")["models"]] == [None]


def test_weights_are_used_only_when_their_name_leaves_no_doubt(write, evaluate):
    rows = "\n1,0.9,2\n0,0.95,0\n0,0.5,1\n"
    [weighted] = evaluate(write(f"label,score,sample_weight{rows}"))["models"]
    plain = evaluate(write(f"label,score,weight{rows}"))
    assert (weighted["n"], weighted["tp"], weighted["ap"]) == (2, 2, 1)
    assert "--weight weight" in plain["warnings"][0]["message"]


@pytest.mark.parametrize("with_ids", [False, True])
def test_stacked_settings_are_found_in_a_file_that_is_larger_than_its_sample(with_ids, save):
    rng = np.random.default_rng(2)
    rows = np.concatenate([rng.permutation(30_000) if with_ids else range(30_000) for _ in "ab"])
    label = (rng.random(30_000) < 0.3)[rows]
    columns = {"depth": np.repeat([2, 5], 30_000), "label": label, "score": rng.random(60_000)}
    with pytest.raises(prgui.InputError, match="model='depth'"):
        prgui.load(save(columns | ({"id": rows} if with_ids else {})))
    assert len(prgui.load(save(columns | {"label": rng.permutation(label)}))) == 1
