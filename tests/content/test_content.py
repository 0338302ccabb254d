import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score, roc_auc_score

import prgui
from prgui.api import unwrap
from prgui.content import aims, assuming, numbers, verdict, wording
from prgui.content.figures import curves
from prgui.content.figures.figure import Line
from prgui.core.curves.curve import Curve
from tests.reference import random_rows


@given(
    st.lists(st.floats(allow_nan=False) | st.floats(0, 1), min_size=1, max_size=20),
    st.booleans(),
    st.booleans(),
)
def test_the_shown_threshold_flags_the_same_rows(values, low, single):
    with np.errstate(over="ignore"):
        kept = np.array(values, np.float32 if single else float)
        kept = np.append(kept, np.nextafter(kept, kept.dtype.type(0)))
        scores = kept.astype(float)
        curve = Curve.of(np.arange(len(scores)) % 2 == 0, scores, low=low)
        for threshold in scores.tolist():
            shown = float(numbers.threshold(threshold, curve))
            for column in (scores, kept):
                flagged = column <= shown if low else column >= shown
                assert (
                    flagged.tolist()
                    == (scores <= threshold if low else scores >= threshold).tolist()
                )


def test_numbers_never_round_to_a_perfect_score():
    assert [numbers.decimal(v) for v in (0.99996, 1.0, 0.00002, math.nan)] == [
        "0.99996",
        "1.000",
        "0.00002",
        "–",
    ]
    assert [numbers.percent(v) for v in (0.9996, 1.0, 0.84, 0.0002)] == [
        "99.96%",
        "100%",
        "84%",
        "0.02%",
    ]


@pytest.mark.parametrize("seed", range(10))
def test_the_drawn_areas_are_ap_and_roc_auc(seed):
    y, s, w = random_rows(seed, "real")
    curve = Curve.of(y, s, w)
    for line, area in (
        (curves.pr_line(curve, None, 0), average_precision_score),
        (curves.roc_line(curve, 0), roc_auc_score),
    ):
        x, height = line.vertices(0, 1, 1000)
        assert np.trapezoid(height, x) == pytest.approx(area(y, s, sample_weight=w))


def test_thinning_keeps_every_spike_and_a_zoom_brings_back_every_point():
    x, y = np.linspace(0, 1, 100_001), np.full(100_001, 0.5)
    y[[123, 77_777]] = 0, 1
    line = Line(x, y, 0)
    thin_x, thin_y = line.vertices(0, 1, 100)
    assert len(thin_x) <= 400
    assert (thin_x[thin_y.argmin()], thin_x[thin_y.argmax()]) == pytest.approx(
        (0.00123, 0.77777), abs=0.011
    )
    assert set(x[50_000:50_100]) <= set(line.vertices(0.5, 0.501, 100)[0])


SCORES = np.random.default_rng(0).random(200)
LABELS = (np.random.default_rng(1).random(200) < SCORES) * 1


@pytest.mark.parametrize(
    ("scores", "code"),
    [
        (-SCORES, "reversed"),
        (SCORES * 0, "at_chance"),
        ((SCORES > 0.5) * 1, "hard_predictions"),
        (SCORES, None),
    ],
)
def test_a_suspect_model_is_warned_of(scores, code):
    warnings = prgui.compare(LABELS, {"m": scores}).to_dict()["warnings"]
    assert [(w["code"], w["models"]) for w in warnings] == ([(code, ["m"])] if code else [])


def test_the_sentences_give_the_file_and_the_assumed_world():
    y, s = [1] * 10 + [0] * 90, [1] * 8 + [0] * 2 + [1] * 9 + [0] * 81
    analysis = unwrap(prgui.compare(y, {"m": s}, threshold=1, prevalence=0.01))
    point = analysis.point(analysis.entries[0])
    assert "17 of 100 rows: catches 80% of the positives, and 47% of the flags" in wording.sentence(
        point
    )
    assert (
        "10,700 alerts: 800 right and 9,900 false alarms. Positives missed: 200"
        in assuming.assumed_sentence(point)
    )


def test_it_is_said_when_the_best_ap_is_not_the_best_at_the_goal():
    y = [1, 1, 1, 1, 0, 0, 0, 0]
    scores = {"early": [9, 8, 7, 0, 4, 3, 2, 1], "steady": [8, 7, 6, 5, 9, 3, 2, 1]}
    assert verdict.at_the_goal(unwrap(prgui.compare(y, scores, pick="top=3"))) == ""
    said = verdict.at_the_goal(unwrap(prgui.compare(y, scores, pick="recall=1")))
    assert "steady catches 100.0% at 80.0% precision, while early catches 100.0% at 50.0%" in said


def test_it_is_explained_when_the_guaranteed_threshold_is_the_stricter():
    # Of 100 positives the guarantee takes the 5th weakest; the plain goal takes all, at no cost.
    labels, scores = [0] + [1] * 100, range(101)
    analysis = unwrap(prgui.compare(labels, {"m": scores}, pick="recall=0.9", guarantee=0.95))
    [entry] = analysis.entries
    assert analysis.point(entry).threshold == 5
    assert "Any looser one does too, such as 1," in aims.guarantee_note(analysis, entry)


def test_one_of_a_thing_is_singular():
    analysis = unwrap(
        prgui.compare([1, 0, 1, 0], {"m": [0.9, 0.4, 0.3, 0.1]}, threshold=0.4, volume=4)
    )
    [entry] = analysis.entries
    point = analysis.point(entry)
    assert "the same number caught, 1 more false alarm;" in wording.pin_sentence(
        point, analysis.pinned(entry)
    )
    assert "2 alerts: 1 right and 1 false alarm." in assuming.assumed_sentence(point)


def test_only_the_json_names_an_option_in_a_warning(tmp_path):
    analysis = prgui.compare(LABELS, {"m": -SCORES})
    assert "--low-score" in analysis.to_dict()["warnings"][0]["message"]
    prgui.report(analysis, tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "the scores look reversed" in page
    assert "--low-score" not in page
