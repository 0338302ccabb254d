"""Net benefit, gains, the partial ROC area, the positives needed, and calibration's words."""

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.metrics import roc_auc_score

import prgui
from prgui.api import unwrap
from prgui.content import planning
from prgui.content.command import arguments
from prgui.content.figures.named import picture
from prgui.core.curves.areas import partial_roc_auc
from prgui.core.curves.benefit import net_benefit
from prgui.core.curves.curve import Curve
from prgui.core.uncertainty.planning import positives_needed
from tests.reference import random_rows

LABELS = np.array([1, 1, 0, 1, 0, 0, 1, 0, 0, 0], bool)
SCORES = np.array([0.9, 0.8, 0.7, 0.5, 0.45, 0.3, 0.25, 0.2, 0.1, 0.05])
ROWS = "label,score\n" + "".join(f"{y:d},{s}\n" for y, s in zip(LABELS, SCORES, strict=True))


def drawn(key, labels=LABELS, scores=SCORES, **settings):
    return picture(key, unwrap(prgui.compare(labels, {"m": scores}, **settings)))


@pytest.mark.parametrize(
    ("prevalence", "model", "everything"),
    [
        (None, [0.3, 0.2, 0.2], [0.25, -0.2, -1.4]),
        (0.1, [-0.05, -0.075, 0.05], [-0.125, -0.8, -2.6]),
    ],
)
def test_net_benefit_is_that_worked_by_hand_and_by_dcurves(prevalence, model, everything):
    found = net_benefit(Curve.of(LABELS, SCORES), np.array([0.2, 0.5, 0.75]), prevalence)
    assert found == (pytest.approx(model), pytest.approx(everything))


def test_the_decision_curve_needs_probabilities():
    assert [line.label for line in drawn("decision").lines] == ["Flag none", "Flag all", "m"]
    refused = drawn("decision", scores=SCORES * 9)
    assert not refused.lines
    assert "scores from 0 to 1" in refused.remark


def test_the_gains_chart_gives_the_recall_of_the_top_rows():
    figure = drawn("gains")
    own = figure.lines[-1]
    assert np.interp([0.1, 0.3, 0.4, 0.7], own.x, own.y) == pytest.approx([0.25, 0.5, 0.75, 1])
    assert figure.remark == "The top 10% of the rows hold 25% of the positives."


@pytest.mark.parametrize(("review", "counts"), [(None, "3 1 1 5"), (0.2, "3 1 0 1 3 2")])
def test_the_picture_of_the_matrix_has_its_counts_row_by_row(review, counts):
    tiles = drawn("confusion", threshold=0.5, review=review).tiles
    assert [t.value for t in sorted(tiles, key=lambda t: (-t.y, t.x))] == counts.split()


def test_rare_positives_are_plotted_on_log_axes_and_none_as_a_hollow_dot():
    labels = np.repeat([0, 1, 0], [100_000, 10, 990])
    figure = drawn("calibration", labels, np.repeat([1e-4, 0.01], [100_000, 1000]))
    assert [name for _, name in figure.x.ticks] == ["0.00001", "0.0001", "0.001", "0.01", "0.1"]
    assert [(round(dot.x), round(dot.y), dot.hollow) for dot in figure.marks.dots] == [
        (-4, -5, True),
        (-2, -2, False),
    ]


@pytest.mark.parametrize("weights", [None, "real"])
@pytest.mark.parametrize("limit", [0.01, 0.25, 1])
def test_the_partial_area_agrees_with_scikit_learn(weights, limit):
    for seed in range(20):
        y, s, w = random_rows(seed, weights)
        assert partial_roc_auc(Curve.of(y, s, w), limit) == pytest.approx(
            roc_auc_score(y, s, sample_weight=w, max_fpr=limit), abs=1e-12
        )


def test_the_limit_of_the_partial_area_is_saved_and_in_the_command(write, evaluate, tmp_path):
    analysis = prgui.load(write(ROWS), max_fpr=0.5)
    prgui.report(analysis, tmp_path / "a.prgui")
    [model] = evaluate(tmp_path / "a.prgui")["models"]
    assert model["partial_roc_auc"] == pytest.approx((1 + (1 / 3 - 1 / 8) / (3 / 8)) / 2)
    assert arguments(unwrap(analysis))[-2:] == ["--max-fpr", "0.5"]


@pytest.mark.parametrize("limit", [0, 10, -0.1])
def test_a_limit_that_is_no_share_is_refused(write, limit):
    with pytest.raises(prgui.InputError, match="For 10%, give"):
        prgui.load(write(ROWS), max_fpr=limit)


def test_the_positives_needed_are_the_fewest_that_give_the_width():
    def width(hits, trials):
        low, high = binomtest(hits, trials).proportion_ci(method="wilson")
        return high - low

    assert positives_needed(0.9, 0.05) == 141
    assert width(126, 140) > 0.1 > width(135, 150)
    assert positives_needed(0.5, 0.1) == 93
    assert width(46, 92) > 0.2 > width(47, 94)


def test_more_positives_are_advised_only_when_there_are_too_few():
    def advice(copies):
        labels, scores = [1] * 10 + [0], [1] * 9 + [0, 0]
        analysis = unwrap(prgui.compare(labels * copies, {"m": scores * copies}, threshold=1))
        return planning.advice(analysis.point(analysis.featured()))

    assert advice(14).endswith("90% to within ±5% would take 141 positives; this sample has 140.")
    assert advice(15) == ""


def test_every_output_says_whether_the_scores_are_probabilities(write, run, evaluate, tmp_path):
    path = write("label,score\n" + "1,0.5\n" * 20 + "0,0.5\n" * 180)
    said = "too high to be read as probabilities: they average 50.0%, and 10.0% are"
    assert said in " ".join(run("eval", path)[1].split())
    run("report", path, "-o", tmp_path / "r.html")
    assert said in (tmp_path / "r.html").read_text("utf-8")
    assert evaluate(path)["models"][0]["calibration"]["verdict"] == "too_high"


def test_other_scores_have_a_roc_curve_in_the_report_and_no_calibration(write, run, tmp_path):
    run("report", write("label,score\n1,7\n0,3\n1,2\n0,1\n"), "-o", tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "<h2>ROC</h2>" in page
    assert "Brier" not in page


def test_a_figure_of_calibration_can_be_required(write):
    found = prgui.load(write(ROWS), require="calibration_brier<0.1").to_dict()
    [outcome] = found["requirements"]
    assert (outcome["value"], outcome["met"]) == (pytest.approx(0.16975), False)
