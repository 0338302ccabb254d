import numpy as np
import pandas as pd
import pytest

import prgui

SCORES = [0.1, 0.4, 0.35, 0.8]


@pytest.mark.parametrize(
    ("labels", "positive"),
    [
        ([0, 0, 1, 1], None),
        (np.array([-1.0, -1, 1, 1]), None),
        (pd.Series([False, False, True, True], dtype="boolean"), 1),
        (pd.Series(["No", "no ", "YES", "yes"], dtype="category"), None),
        (["cat", "fox", "dog", "dog"], "dog"),
        ([[2], [2], [1], [1]], 1),
    ],
)
def test_labels_come_in_many_forms(labels, positive):
    assert prgui.evaluate(labels, pd.Series(SCORES), positive).ap == pytest.approx(5 / 6)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([1, 1, 2, 2], SCORES), "Pass pos_label"),
        (([0, 1, 2, 1], SCORES), "more than two"),
        (([0, 1, None, 1], SCORES, 1), "missing at index 2"),
        (([0, 1, np.nan, 1], SCORES), "missing at index 2"),
        (([0, 1, 0, 1], SCORES, 7), "pos_label is"),
        (([0, 1], SCORES), "4 values"),
        (([0, 1], [0.5, np.nan]), "missing at index 1"),
        (([0, 1], [[0.5, 0.5], [0.1, 0.9]]), "predict_proba"),
        (([0, 1], ["a", "b"]), "must hold numbers"),
        (([0, 1], [0, 1], None, [1, -1]), "negative"),
        (([], []), "one value a row"),
    ],
)
def test_bad_input_raises_the_public_error(arguments, message):
    with pytest.raises(ValueError, match=message) as raised:
        prgui.evaluate(*arguments)
    assert isinstance(raised.value, prgui.InputError)


def test_inputs_are_neither_changed_nor_held(tmp_path):
    labels, scores = np.array([False, False, True, True]), np.array(SCORES)
    analysis = prgui.compare(labels, {"m": scores})
    assert scores.tolist() == SCORES
    labels[:], scores[:] = True, 0
    prgui.report(analysis, tmp_path / "a.prgui")
    assert prgui.load(tmp_path / "a.prgui")["m"].ap == pytest.approx(5 / 6)


def test_an_analysis_maps_names_to_curves_best_first():
    analysis = prgui.compare(
        [0, 0, 1, 1], pd.DataFrame({"a": SCORES, "b": [1, 2, 3, 4]}), pick="top=1"
    )
    assert list(analysis) == ["b", "a"]
    assert (analysis.point("a").threshold, analysis["a"].pick().threshold) == (0.8, 0.35)
    with pytest.raises(KeyError, match='There is "b", "a"'):
        analysis["c"]


def test_a_bad_volume_is_named_as_the_keyword_that_it_is():
    with pytest.raises(prgui.InputError, match=r"^volume needs a number"):
        prgui.compare([0, 1], {"a": [0.1, 0.9]}, volume="abc")
