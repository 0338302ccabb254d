"""The methods paragraph says what was done, and nothing else."""

import numpy as np
import pandas as pd
import pytest

import prgui
from prgui.api import unwrap
from prgui.content.report import criteria, methods
from prgui.core import findings
from prgui.core.decisions.rules import RULES

rng = np.random.default_rng(0)
LABEL = np.arange(240) % 3 == 0
TABLE = pd.DataFrame(
    {
        "label": LABEL * 1,
        **{name: rng.normal(2.0 * LABEL) for name in "abc"},
        "patient": np.arange(240) // 2,
        "part": np.where(np.arange(240) < 90, "val", "test"),
        "w": rng.uniform(0.5, 2, 240),
        "worth": rng.uniform(1, 90, 240),
        "reader": (rng.normal(2.0 * LABEL) > 1) * 1,
    }
)
ONLY_IF_DONE = (
    "cluster", "weight", "assumed", "Holm", "paired", "McNemar", "Fisher", "gamma", "binomial",
    "by hand", "second", "Calibration", "Excluded", "partial", "earlier", "amount",
)  # fmt: skip


def written(analysis):
    return methods.paragraph(unwrap(analysis), findings.find(unwrap(analysis), resample=True))


def test_a_plain_analysis_claims_nothing_more():
    text = written(prgui.load(TABLE, score="a"))
    assert text.startswith("We evaluated 1 model on 240 observations (80 positive). No rows were")
    assert "on the same observations on which it was evaluated" in text
    assert "The criterion was the highest F1 score." in text and "200 bootstrap resamples" in text
    assert text.endswith(f"prgui {prgui.__version__}.")
    assert [word for word in ONLY_IF_DONE if word in text] == []


@pytest.mark.parametrize(
    ("options", "said", "unsaid"),
    [
        ({"score": ["a", "b"]}, "These tests were paired.", "Holm"),
        ({"score": ["a", "b", "c"]}, "Holm's method over the 3 pairs", "unpaired"),
        ({"threshold": 1}, "The threshold was set by hand.", "criterion"),
        ({"score": ["a", "b"], "threshold": {"b": 1}}, 'For "b": The threshold was set', "kept"),
        ({"tune_where": "part=val"}, 'a further 90 observations, those with "part=v', "bootstrap"),
        ({"where": "part=test"}, '90 rows not matching "part=test" (30 positive)', "No rows"),
        ({"pick": "recall=0.8", "guarantee": 0.95}, "95% confidence of a sensitivity", "highest"),
        ({"pick": "recall=0.999", "guarantee": 0.95}, "No threshold met", "optimistic"),
        ({"cluster": "patient"}, 'clustering by "patient"', "taken to be independent"),
        ({"cluster": "patient", "per_cluster": "mean"}, "on 120 observations", "clustering"),
        ({"cluster": "patient", "weight": "w"}, "No confidence intervals or tests", "Wilson"),
        ({"weight": "w"}, 'weighted by "w"', "cluster"),
        ({"prevalence": 0.003}, "assumed prevalence of 0.3%", "cluster"),
        ({"amount": "worth", "pick": "loss=5"}, "Fay and Feuer", "bootstrap"),
        ({"decision": "reader"}, "McNemar", "normal test"),
        ({"decision": "reader", "cluster": "patient"}, "normal test", "McNemar"),
        ({"decision": "reader"}, 'paired, against "reader", and unadjusted', "Holm"),
        ({"group": "part"}, 'In subgroups by "part"', "earlier"),
        ({"review": "top=20"}, "second threshold was chosen on the evaluated", "by hand"),
        ({"score": (), "low_score": "a"}, "at or below the threshold", "above"),
    ],
)
def test_each_choice_brings_its_own_sentence(options, said, unsaid):
    text = written(prgui.load(TABLE, **{"score": "a"} | options))
    assert said in text and unsaid not in text


def test_a_threshold_from_elsewhere_names_its_file(tmp_path):
    val, test, saved = (tmp_path / name for name in ("val.csv", "test.csv", "val.prgui"))
    TABLE[:90].to_csv(val, index=False)
    TABLE[90:].to_csv(test, index=False)
    assert "on 90 observations from val.csv" in written(prgui.load(test, score="a", tune_on=val))
    prgui.report(prgui.load(val, score="a"), saved)
    text = written(prgui.load(test, like=saved))
    assert "fixed in an earlier analysis, of val.csv" in text and "Fisher" in text
    assert "criterion" not in text and "bootstrap" not in text


def test_every_rule_has_its_criterion():
    assert set(criteria.CRITERIA) == set(RULES)
    assert set(criteria.GUARANTEES) == {key for key, rule in RULES.items() if rule.guarantee}


def test_laboratory_values_and_missing_markers_are_owned_up_to(write):
    file = write("label,a,b\n1,>9,3\n1,5,\n0,<1,1\n0,2,4\n1,1.5,5\n0,6,2\n1,7,1.5\n")
    text = written(prgui.load(file, score=["a", "b"], drop_missing=True, keep_partial=True))
    assert "ranked just beyond it" in text and "observations that both models had" in text
    assert "No rows were excluded" not in text


@pytest.mark.parametrize(("vocabulary", "tied"), [("standard", True), ("clinical", False)])
def test_its_terms_are_tied_to_those_of_the_tables_where_they_differ(vocabulary, tied):
    text = written(prgui.load(TABLE, score="a", vocabulary=vocabulary))
    assert ("Sensitivity is reported as" in text) == ("as recall" in text) == tied
