import math
from functools import partial

import numpy as np
import pytest
from sklearn import metrics as oracle

import prgui
from prgui.core import parallel
from prgui.core.curves import areas
from prgui.core.curves.counts import Assumptions
from prgui.core.curves.curve import Curve
from prgui.core.curves.distribution import histograms
from prgui.core.curves.metrics import METRICS
from prgui.core.decisions.point import Point
from tests import reference
from tests.reference import random_rows

SEEDS = range(40)
exactly = partial(pytest.approx, abs=1e-12, nan_ok=True)


def likelihood_ratio(y, result, sample_weight):
    positives, negatives = (np.average(result[c], weights=sample_weight[c]) for c in (y, ~y))
    return positives / negatives if negatives else math.inf


ORACLES = {
    "lr_positive": likelihood_ratio,
    "lr_negative": lambda y, flags, **k: likelihood_ratio(y, ~flags, **k),
    "precision": oracle.precision_score,
    "recall": oracle.recall_score,
    "f1": oracle.f1_score,
    "specificity": lambda *a, **k: oracle.recall_score(*a, pos_label=0, **k),
    "fpr": lambda *a, **k: 1 - oracle.recall_score(*a, pos_label=0, **k),
    "mcc": oracle.matthews_corrcoef,
    "flagged_share": lambda y, flags, sample_weight: np.average(flags, weights=sample_weight),
    "accuracy": oracle.accuracy_score,
    "baseline_accuracy": lambda y, flags, **k: oracle.accuracy_score(y, flags & False, **k),
    "npv": lambda *a, **k: oracle.precision_score(*a, pos_label=0, **k),
    "balanced_accuracy": oracle.balanced_accuracy_score,
    "lift": lambda y, flags, sample_weight: (
        oracle.precision_score(y, flags, sample_weight=sample_weight)
        / np.average(y, weights=sample_weight)
    ),
}


@pytest.mark.parametrize("weights", [None, "real"])
def test_areas_agree_with_scikit_learn(weights):
    for seed in SEEDS:
        y, s, w = random_rows(seed, weights, most=400)
        curve = prgui.evaluate(y, s, sample_weight=w)
        precision, recall, _ = oracle.precision_recall_curve(y, s, sample_weight=w)
        assert curve.ap == exactly(oracle.average_precision_score(y, s, sample_weight=w))
        assert curve.roc_auc == exactly(oracle.roc_auc_score(y, s, sample_weight=w))
        assert curve.trapezoid_area == exactly(oracle.auc(recall, precision))


@pytest.mark.parametrize("weighted", [False, True])
def test_the_threaded_path_agrees_with_scikit_learn(weighted):
    rng = np.random.default_rng(0)
    y = rng.random(700_000) < 0.45
    s = np.where(rng.random(len(y)) < 0.3, 1.0, 1 + rng.normal(y) * 1e-11)
    w = rng.integers(1, 4, len(y)) if weighted else None
    curve = prgui.evaluate(y, s, sample_weight=w)
    assert curve.ap == exactly(oracle.average_precision_score(y, s, sample_weight=w))


@pytest.mark.parametrize("distinct", [1, 3, 10**9])
def test_the_fast_sort_and_search_agree_with_numpy(distinct):
    rng = np.random.default_rng(0)
    values, wanted = rng.integers(0, distinct, 1_500_000).astype(float), rng.random(1_500_000) < 0.8
    found, keys = parallel.sorted_where(values, wanted), np.sort(values[~wanted])
    assert np.array_equal(found, np.sort(values[wanted]))
    assert np.array_equal(parallel.search(found, keys), found.searchsorted(keys))
    beyond = np.sort([*rng.uniform(-distinct, 2 * distinct, 99_000), -np.inf, np.inf])
    assert np.array_equal(parallel.search(found, beyond), found.searchsorted(beyond))


@pytest.mark.parametrize("low", [False, True])
@pytest.mark.parametrize("weights", [None, "real"])
def test_counts_and_ap_agree_with_the_slow_reference(weights, low):
    for seed in SEEDS:
        y, s, w = random_rows(seed, weights)
        curve = Curve.of(y, s, w, low=low)
        assert areas.average_precision(curve, None) == exactly(
            reference.average_precision(y, s, w, low)
        )
        for threshold in [*s[:5], s[0] + 0.01, None, math.inf, -math.inf]:
            found = curve.counts_at(threshold)
            assert (found.tp, found.fp, found.fn, found.tn) == exactly(
                reference.counts(y, s, threshold, w, low)
            )


@pytest.mark.parametrize("key", METRICS)
class TestEveryMetric:
    def cases(self):
        """Rows with whole weights, and a threshold that leaves rows on both sides."""
        for seed in range(12):
            y, s, w = random_rows(seed, "whole")
            yield y, s, w, np.unique(s)[len(np.unique(s)) // 2]

    def test_agrees_with_its_oracle(self, key):
        for y, s, w, t in self.cases():
            assert Point(Curve.of(y, s, w), t).value(key) == exactly(
                ORACLES[key](y, s >= t, sample_weight=w)
            )

    def test_ignores_the_order_of_rows(self, key):
        for y, s, w, t in self.cases():
            order = np.random.default_rng(0).permutation(len(y))
            shuffled = Curve.of(y[order], s[order], w[order])
            assert Point(shuffled, t).value(key) == exactly(Point(Curve.of(y, s, w), t).value(key))

    def test_ignores_increasing_transforms_and_declared_reversal(self, key):
        for y, s, w, t in self.cases():
            value = Point(Curve.of(y, s, w), t).value(key)
            assert Point(Curve.of(y, 2 * s + 1, w), 2 * t + 1).value(key) == exactly(value)
            assert Point(Curve.of(y, -s, w, low=True), -t).value(key) == exactly(value)

    def test_takes_whole_weights_for_repeated_rows(self, key):
        for y, s, w, t in self.cases():
            repeated = Point(Curve.of(y.repeat(w.astype(int)), s.repeat(w.astype(int))), t)
            counted = Point(Curve.of(y, s, w, counted=True), t)
            assert Point(Curve.of(y, s, w), t).value(key) == exactly(repeated.value(key))
            assert counted.interval(key) == exactly(repeated.interval(key))

    def test_reads_another_prevalence_as_reweighted_classes(self, key):
        for y, s, w, t in self.cases():
            reweighted = w * np.where(y, 0.03 / w[y].sum(), 0.97 / w[~y].sum())
            assumed = Point(Curve.of(y, s, w), t, Assumptions(0.03))
            assert assumed.value(key) == pytest.approx(
                ORACLES[key](y, s >= t, sample_weight=reweighted)
            )


def test_undefined_figures_are_nan():
    no_positives = prgui.evaluate([0, 0], [0.2, 0.7])
    assert np.isnan([no_positives.ap, no_positives.roc_auc, no_positives.at(0.5).recall]).all()
    assert no_positives.pick().threshold is None
    assert math.isnan(prgui.evaluate([0, 1], [0.2, 0.7]).at(0.9).precision)
    assert prgui.evaluate([1, 1], [0.2, 0.7]).ap == 1


def test_infinite_scores_are_scores():
    curve = prgui.evaluate([1, 0, 1, 0], [math.inf, 2, 1, -math.inf])
    assert curve.ap == exactly((1 + 2 / 3) / 2)
    assert (curve.at(math.inf).tp, curve.at(-math.inf).fp) == (1, 2)
    assert curve.pick("top=0").tp == 0


def test_mcc_does_not_overflow():
    curve = Curve.of(
        np.array([1, 1, 0, 0], bool),
        np.array([1.0, 0, 1, 0]),
        np.array([3e9, 1e9, 1e9, 3e9]),
        counted=True,
    )
    assert Point(curve, 1).value("mcc") == exactly(0.5)


@pytest.mark.parametrize("low", [False, True])
def test_stepping_reaches_every_threshold(low):
    y, s, _ = random_rows(3)
    curve, thresholds = Curve.of(y, s, low=low), sorted(set(s), reverse=not low)
    walked = [curve.stepped(None, 1)]
    while len(walked) < len(thresholds):
        walked.append(curve.stepped(walked[-1], 1))
    assert walked == thresholds
    assert curve.stepped(thresholds[-1], 1) == thresholds[-1]
    assert curve.stepped(thresholds[3], -10) == thresholds[0]


@pytest.mark.parametrize("low", [False, True])
def test_histograms_agree_with_numpy(low):
    rng = np.random.default_rng(0)
    y, s = rng.random(500) < 0.2, rng.normal(size=500)
    edges, positives, _ = histograms(Curve.of(y, s, low=low))
    assert positives == exactly(np.histogram(s[y], edges)[0] / y.sum())
