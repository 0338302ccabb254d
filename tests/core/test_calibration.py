import math

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss

from prgui.core.calibration.summary import calibration
from prgui.core.curves.counts import Assumptions
from prgui.core.curves.curve import Curve
from prgui.core.uncertainty.sampling import Sampling

Z = 1.959963984540054


def of(labels, scores, weights=None, prevalence=None, **more):
    curve = Curve.of(np.asarray(labels, bool), np.asarray(scores, float), weights, **more)
    return calibration(curve, Sampling.of(curve, Assumptions(prevalence)))


def honest(n, centre=-1.0, seed=0):
    """Labels, and the logits of their true chances."""
    rng = np.random.default_rng(seed)
    logits = rng.normal(centre, 1.5, n)
    return rng.random(n) < expit(logits), logits


def figures(found):
    return found.brier, found.ece, found.line.intercept.value, found.line.slope.value


def test_two_tied_scores_give_the_figures_worked_by_hand():
    found = of([0, 0, 0, 1, 0, 1, 1, 1], np.repeat([0.2, 0.9], 4))
    assert [(b.mean_score, b.share, b.trials) for b in found.bins] == [
        (0.2, 0.25, 4),
        (0.9, 0.75, 4),
    ]
    assert found.brier == pytest.approx((3 * 0.04 + 0.64 + 0.81 + 3 * 0.01) / 8)
    assert found.ece == pytest.approx((0.2 + 0.6) / 8)
    assert found.ece_noise == pytest.approx(math.sqrt(2 / math.pi) * (0.8 + 0.6) / 8)
    assert found.observed_expected == pytest.approx(4 / 4.4)
    run = math.log(9) + math.log(4)
    assert found.line.slope.value == pytest.approx(2 * math.log(3) / run)
    assert found.line.slope.error == pytest.approx(math.sqrt(2 / 0.75) / run)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(("n", "squeeze"), [(60, 1), (100_000, 0.7), (5000, 3000)])
def test_the_line_agrees_with_a_fit_to_every_row(n, squeeze, weighted):
    y, x = honest(n)
    s, w = expit(x / squeeze), np.random.default_rng(1).lognormal(size=n) if weighted else None
    found, weights = of(y, s, w), w if weighted else np.ones(n)
    oracle = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)
    slope = oracle.fit(x[:, None], y, w).coef_.item() * squeeze
    shift = brentq(lambda a: weights @ (y - expit(logit(s) + a)), -9, 9, xtol=1e-13)
    assert found.line.slope.value == pytest.approx(slope, rel=1e-7)
    assert found.line.intercept.value == pytest.approx(shift, abs=1e-9)
    assert found.brier == pytest.approx(brier_score_loss(y, s, sample_weight=w))


def test_a_table_of_counts_gives_what_its_rows_give():
    y, x = honest(400)
    counts = np.random.default_rng(1).integers(1, 9, 400)
    table = of(y, expit(x), counts.astype(float), counted=True)
    rows = of(y.repeat(counts), expit(x).repeat(counts))
    assert figures(table) == pytest.approx(figures(rows))
    assert table.line.slope.interval == pytest.approx(rows.line.slope.interval)
    assert table.ece_noise == pytest.approx(rows.ece_noise)


def test_an_assumed_prevalence_is_a_weight_on_each_class():
    y, x = honest(2000)
    weights = np.where(y, 0.01 / y.mean(), 0.99 / (1 - y.mean()))
    assumed = of(y, expit(x), prevalence=0.01)
    assert figures(assumed) == pytest.approx(figures(of(y, expit(x), weights)))
    assert (of(y, expit(x)).verdict, assumed.verdict) == ("calibrated", "too_high")


def test_rare_positives_are_spread_over_the_bins():
    y, x = honest(100_000, centre=-7)
    bins = of(y, expit(x)).bins
    assert [b.expected for b in bins] == pytest.approx([expit(x).sum() / 10] * 10, rel=0.02)
    assert min(b.observed for b in bins) > 10


@pytest.mark.parametrize(
    ("verdict", "scores"),
    [
        ("calibrated", lambda x: expit(x)),
        ("calibrated", lambda x: expit(x + 0.1)),
        ("too_high", lambda x: expit(x + 0.5)),
        ("too_low", lambda x: expit(x - 0.5)),
        ("too_extreme", lambda x: expit(2 * x)),
        ("too_extreme", lambda x: x > 0),
        ("too_timid", lambda x: expit(x / 2)),
        ("reversed", lambda x: expit(-x)),
        ("uneven", lambda x: expit(x + 0.5 * np.sin(3 * x))),
    ],
)
def test_the_verdict_names_the_fault(verdict, scores):
    y, x = honest(50_000, centre=0)
    assert of(y, scores(x)).verdict == verdict


def test_few_rows_settle_nothing():
    y, x = honest(60)
    assert of(y, expit(x)).verdict == "unknown"


def test_what_cannot_be_worked_out_is_left_out():
    assert of([0, 1], [0.5, 7]) is None
    assert of([0, 1], [0.5, 0.2], low=True) is None
    assert of([0, 0], [0.5, 0.2], prevalence=0.1) is None
    assert math.isnan(of([0, 0, 1, 1], [0.1, 0.4, 0.4, 0.9]).line.slope.value)
    assert math.isnan(of([0, 0], [0.1, 0.4]).line.intercept.value)
    assert math.isnan(of([0, 1], [0.2, 0.6], prevalence=0.1).line.intercept.error)
    assert math.isnan(of([0, 1], [0, 0]).observed_expected)


@pytest.mark.parametrize("more", [{"weights": np.full(500, 2.0)}, {"prevalence": 0.1}])
def test_no_interval_ignores_the_clusters(more):
    y, x = honest(500)
    found = of(y, expit(x), clusters=np.arange(500) // 5, **more)
    errors = found.line.slope.error, found.line.intercept.error, found.line.ratio_error
    assert np.isnan([*errors, found.ece_noise, *(b.trials for b in found.bins)]).all()
    assert found.verdict == "unknown"


def sample(kind, seed):
    """Scores that are right in the world from which the rows are drawn."""
    y, x = honest(1200, seed=seed)
    rng = np.random.default_rng(seed + 10_000)
    if kind == "clustered":
        copies = rng.integers(1, 8, 200)
        own = np.arange(200).repeat(copies)
        return of(y[own], expit(x[own]), clusters=own)
    if kind == "weighted":
        kept = y | (rng.random(1200) < 0.3)
        weights = np.where(y, 1, 1 / 0.3) * rng.lognormal(0, 0.5, 1200)
        return of(y[kept], expit(x[kept]), weights[kept])
    if kind == "assumed":
        kept, grid = y | (rng.random(1200) < 0.3), np.linspace(-8, 8, 999)
        share = np.average(expit(-1 + 1.5 * grid), weights=np.exp(-(grid**2) / 2))
        return of(y[kept], expit(x[kept]), prevalence=share)
    return of(y, expit(x))


@pytest.mark.parametrize("kind", ["plain", "weighted", "clustered", "assumed"])
def test_right_scores_are_seldom_faulted_and_the_intervals_hold(kind):
    runs = [sample(kind, seed) for seed in range(200)]
    truths = {
        "intercept": [abs(r.line.intercept.value) < Z * r.line.intercept.error for r in runs],
        "slope": [abs(r.line.slope.value - 1) < Z * r.line.slope.error for r in runs],
        "ratio": [abs(math.log(r.observed_expected)) < Z * r.line.ratio_error for r in runs],
        "bins": [b.interval[0] <= b.mean_score <= b.interval[1] for r in runs for b in r.bins],
        "verdict": [r.verdict in ("calibrated", "unknown") for r in runs],
    }
    assert min(map(np.mean, truths.values())) >= 0.91
    ratio = np.mean([r.ece for r in runs]) / np.mean([r.ece_noise for r in runs])
    assert 0.75 < ratio < 1.1
