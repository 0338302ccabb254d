import numpy as np
import pytest
from scipy import stats

import prgui
from prgui.core.curves.counts import Assumptions
from prgui.core.curves.curve import Curve
from prgui.core.decisions.goal import Goal
from prgui.core.decisions.resampling import outlook
from prgui.core.decisions.rules import RULES
from tests import reference
from tests.reference import random_rows

DEFAULTS = [
    str(Goal(key, tuple(p.default for p in rule.parameters)))
    for key, rule in RULES.items()
    if not rule.role
]
EXAMPLES = [
    *DEFAULTS,
    "fbeta=0.5",
    "recall=1",
    "precision=0.75",
    "top=1",
    "top=7",
    "top=35%",
    "specificity=0.5",
    "specificity=1",
    "cost=1:1",
    "cost=9:1",
]


def picked(rule, curve, *assumptions):
    point = Goal.parse(rule).point(curve, Assumptions(*assumptions))
    return "unmet" if point.shortfall else point.threshold


@pytest.mark.parametrize("rule", EXAMPLES)
def test_a_rule_agrees_with_brute_force(rule):
    for seed in range(90):
        y, s, w = random_rows(seed, [None, "whole", "real"][seed % 3], most=30)
        low = seed % 2 == 1
        assert picked(rule, Curve.of(y, s, w, low=low)) == reference.pick(rule, y, s, w, low), seed


@pytest.mark.parametrize("rule", EXAMPLES)
def test_a_rule_follows_the_assumptions(rule):
    for seed in range(20):
        y, s, _ = random_rows(seed, most=30)
        in_use = 50 * np.where(y, 0.1 / y.sum(), 0.9 / (~y).sum())
        assert picked(rule, Curve.of(y, s), 0.1, 50) == reference.pick(rule, y, s, in_use), seed


@pytest.mark.parametrize("rule", ["top=10%", "top=7%", "top=0.35%", "top=100%", "top=0%"])
def test_a_share_of_the_rows_is_spelt_as_it_was_given(rule):
    assert str(Goal.parse(rule)) == rule


def test_a_share_of_the_rows_is_rounded_down():
    point = prgui.evaluate([0, 1] * 29 + [1], range(59)).pick("top=10%")
    assert point.tp + point.fp == 5


@pytest.mark.parametrize(
    ("rule", "warned"), [("top=8", True), ("top=40%", True), ("top=3", False), ("top=13", False)]
)
def test_a_tie_that_leaves_a_budget_unused_is_told(tmp_path, rule, warned):
    scores = [0.9, 0.8, 0.7] + [0.5] * 10 + [0.1] * 7
    file = tmp_path / "tied.csv"
    file.write_text("label,score\n" + "".join(f"{i % 2},{s}\n" for i, s in enumerate(scores)))
    warnings = prgui.load(file, pick=rule).to_dict()["warnings"]
    told = [w["message"] for w in warnings if w["code"] == "budget_in_tie"]
    assert len(told) == warned
    assert all("only 3 where the budget allows 8, because the next 10 rows" in t for t in told)


def test_an_unmet_goal_gives_the_best_that_can_be_reached():
    point = prgui.evaluate([0, 1, 1], [0.9, 0.6, 0.3]).pick("precision=0.9")
    assert point.threshold is None
    assert np.isnan(point.tp)
    assert "66.6%" in point.shortfall


@pytest.mark.parametrize(
    "rule", ["best", "recall", "recall=90", "f1=2", "cost=1", "top=-1", "top=x", "top=101%"]
)
def test_a_malformed_rule_is_refused(rule):
    with pytest.raises(prgui.InputError):
        Goal.parse(rule)


@pytest.mark.parametrize(("floor", "needed"), [(0.9, 29), (0.95, 59), (0.99, 299)])
def test_a_recall_guarantee_needs_enough_positives(floor, needed):
    def guaranteed(positives):
        return prgui.evaluate([0] + [1] * positives, range(positives + 1)).pick(
            f"recall={floor}", 0.95
        )

    assert guaranteed(needed).threshold == 1
    assert (
        f"needs {needed} positives; this file has {needed - 1}" in guaranteed(needed - 1).shortfall
    )


@pytest.mark.parametrize("positives", [40, 333, 20_000])
def test_guaranteed_recall_is_the_kth_weakest_positive(positives):
    k = int((stats.binom.cdf(np.arange(positives), positives, 0.1) <= 0.05).sum())
    curve = prgui.evaluate([0] + [1] * positives, range(positives + 1))
    assert curve.pick("recall=0.9", guarantee=0.95).threshold == k


def test_guaranteed_precision_passes_its_exact_test():
    rng = np.random.default_rng(0)
    y = rng.random(20_000) < 0.05
    curve = prgui.evaluate(y, rng.normal(2.5 * y))
    point, plain = curve.pick("precision=0.8", guarantee=0.95), curve.pick("precision=0.8")
    assert stats.binom.sf(point.tp - 1, point.tp + point.fp, 0.8) <= 0.05 / 4
    assert 0.7 * plain.recall < point.recall < plain.recall


def test_guarantees_are_refused_where_they_would_not_hold():
    y, s = np.arange(200) >= 100, np.arange(200.0)
    recall, precision = Goal("recall", (0.9,), 0.95), Goal("precision", (0.8,), 0.95)
    assert (
        recall.point(Curve.of(y, s, np.full(200, 2.0))).shortfall.message.code
        == "guarantee_with_weights"
    )
    assert (
        precision.point(Curve.of(y, s), Assumptions(0.1)).shortfall.message.code
        == "guarantee_at_prevalence"
    )
    assert recall.point(Curve.of(y, s, np.full(200, 2.0), counted=True)).shortfall is None


@pytest.mark.parametrize("weighted", [False, True])
def test_the_outlook_agrees_with_a_plain_bootstrap_of_rows(weighted):
    rng = np.random.default_rng(1)
    y = rng.random(6000) < 0.01
    s, w = rng.normal(2.0 * y), rng.uniform(1, 2, len(y)) if weighted else np.ones(len(y))
    pooled = np.zeros((2, 2))
    for _ in range(300):
        drawn = rng.integers(0, len(y), len(y))
        threshold = prgui.evaluate(y[drawn], s[drawn], sample_weight=w[drawn]).pick().threshold
        out = np.bincount(drawn, minlength=len(y)) == 0
        pooled += [
            [w[out & side & (s >= threshold)].sum(), w[out & side].sum()] for side in (y, ~y)
        ]
    curve = Curve.of(y, s, w if weighted else None)
    found = outlook(curve, Goal(), Assumptions())
    assert (found.rates.tp, found.rates.fp) == pytest.approx(pooled[:, 0] / pooled[:, 1], rel=0.15)
    assert found == outlook(curve, Goal(), Assumptions())


def test_the_best_that_can_be_had_is_not_rounded_down_too_far():
    curve = prgui.evaluate([0] * 8 + [1, 0, 0], [0.9] * 8 + [0.5, 0.1, 0.1])
    assert "is 20.0%" in curve.pick("specificity=0.95").shortfall  # 2 of 10 negatives
