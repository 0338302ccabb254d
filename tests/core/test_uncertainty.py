import math

import numpy as np
import pytest
from scipy import special, stats
from sklearn.metrics import average_precision_score

import prgui
from prgui.core.curves.curve import Curve
from prgui.core.uncertainty.influence import Masses, bands_of, on_ap
from prgui.core.uncertainty.stats import binomial_cdf, holm, student
from tests import reference
from tests.reference import random_rows

Z = stats.norm.ppf(0.975)


def wilson(successes, trials):
    return tuple(stats.binomtest(successes, trials).proportion_ci(method="wilson"))


def pair(y, a, b, **options):
    [found] = prgui.compare(y, {"a": a, "b": b}, **options).to_dict()["comparisons"]
    return found


def error_of(found, key):
    return (found[f"{key}_diff_ci"][1] - found[f"{key}_diff"]) / Z


def test_proportions_have_wilson_intervals():
    point = prgui.evaluate([1] * 12 + [0] * 8, [1] * 5 + [0] * 7 + [1] * 3 + [0] * 5).at(1)
    assert point.precision_ci == pytest.approx(wilson(5, 8))
    assert point.recall_ci == pytest.approx(wilson(5, 12))
    assert point.f1_ci == pytest.approx([2 * j / (1 + j) for j in wilson(5, 15)])


def test_equal_weights_leave_the_intervals_as_they_are():
    y, s, _ = random_rows(2)
    plain, heavy = prgui.evaluate(y, s), prgui.evaluate(y, s, sample_weight=[7.5] * len(y))
    assert heavy.pick().precision_ci == pytest.approx(plain.pick().precision_ci)
    assert heavy.ap_ci + heavy.roc_auc_ci == pytest.approx(plain.ap_ci + plain.roc_auc_ci)


def test_a_perfect_ap_has_wilsons_interval_on_the_positives():
    assert prgui.evaluate([0, 1, 1], [0, 1, 2]).ap_ci == pytest.approx(wilson(2, 2))


@pytest.mark.parametrize("seed", range(10))
def test_ap_and_roc_auc_have_wilsons_interval_on_an_effective_size(seed):
    y, s, _ = random_rows(seed)
    curve = prgui.evaluate(y, s)
    assert curve.ap_ci == pytest.approx(reference.ap_interval(y, s, None))
    assert curve.roc_auc_ci == pytest.approx(reference.roc_auc_interval(y, s, None))


def test_a_perfect_roc_auc_has_an_interval_where_delongs_is_a_point():
    y = [0] * 30 + [1] * 10
    [model] = prgui.compare(y, {"m": range(40)}).to_dict()["models"]
    assert model["roc_auc_delong_ci"] == [1, 1]
    trials = 0.5 / ((1 / 10 + 1 / 30) / 3)
    assert model["roc_auc_ci"] == pytest.approx([trials / (trials + Z**2), 1])


@pytest.mark.parametrize(("freedom", "error"), [(2, 0.04), (5, 0.002), (30, 1e-5)])
def test_students_point_agrees_with_scipy(freedom, error):
    assert student(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=error)


def test_precision_at_another_prevalence_has_an_interval_from_the_real_counts():
    y, s = [1] * 10 + [0] * 100, [1] * 8 + [0] * 2 + [1] * 5 + [0] * 95
    point = prgui.compare(y, {"m": s}, prevalence=0.01)["m"].at(1)
    logit, margin = math.log(0.01 * 0.8 / (0.99 * 0.05)), Z * math.sqrt(0.2 / 8 + 0.95 / 5)
    assert point.precision_ci == pytest.approx(special.expit([logit - margin, logit + margin]))
    no_false_alarms = prgui.compare(y, {"m": y}, prevalence=0.01)["m"].at(1)
    low = special.expit(math.log(0.01 / (0.99 * 0.005)) - Z * math.sqrt(0.995 / 0.5))
    assert no_false_alarms.precision_ci == pytest.approx((low, 1))


@pytest.mark.parametrize("seed", range(10))
def test_the_test_of_roc_auc_is_delongs(seed):
    y, a, _ = random_rows(seed)
    b = (a + np.random.default_rng(seed).normal(size=len(a))).round()
    sides = zip(reference.placements(y, a), reference.placements(y, b), strict=True)
    variance = sum(np.var(one - other, ddof=1) / len(one) for one, other in sides)
    assert error_of(pair(y, a, b), "roc_auc") == pytest.approx(math.sqrt(variance))


@pytest.mark.parametrize("prevalence", [None, 0.02])
@pytest.mark.parametrize("seed", range(5))
def test_a_rows_influence_is_the_derivative_of_ap_by_its_weight(seed, prevalence):
    y, s, w = random_rows(seed, "real", most=25)

    def ap(weights):
        if prevalence:
            weights = weights * np.where(
                y, prevalence / weights[y].sum(), (1 - prevalence) / weights[~y].sum()
            )
        return reference.average_precision(y, s, weights)

    curve = Curve.of(y, s, w)
    influence = on_ap(Masses.of(curve), prevalence)[1].by_band()[bands_of(curve, y, s)]
    slopes = [(ap(w + nudge) - ap(w - nudge)) / 2e-6 for nudge in 1e-6 * np.eye(len(y))]
    assert influence == pytest.approx(slopes, abs=1e-7)


def test_the_error_of_an_ap_difference_agrees_with_a_paired_bootstrap():
    rng = np.random.default_rng(0)
    y = rng.random(800) < 0.2
    a = rng.normal(1.5 * y)
    b = a + rng.normal(size=len(y))
    resamples = rng.integers(0, len(y), (500, len(y)))
    differences = [
        average_precision_score(y[r], a[r]) - average_precision_score(y[r], b[r]) for r in resamples
    ]
    assert error_of(pair(y, a, b), "ap") == pytest.approx(np.std(differences), rel=0.08)


def test_identical_rankings_have_a_p_value_of_one():
    y, s, _ = random_rows(1)
    found = pair(y, s, 3 * s)
    assert (found["ap_p"], found["roc_auc_p"], found["ap_diff"]) == (1, 1, 0)


def test_holms_adjustment():
    assert holm([0.04, 0.01, math.nan, 0.03]) == pytest.approx(
        [0.06, 0.03, math.nan, 0.06], nan_ok=True
    )


@pytest.mark.parametrize("trials", [1, 30, 5000, 10**8])
def test_the_binomial_distribution_agrees_with_scipy(trials):
    for deviations in (-6, -1.6, 0, 2):
        k = int(trials * 0.1 + deviations * math.sqrt(trials * 0.09))
        assert binomial_cdf(k, trials, 0.1) == pytest.approx(
            stats.binom.cdf(k, trials, 0.1), rel=1e-5
        )
