import numpy as np
import pytest

import prgui
from prgui.core import parallel
from prgui.core.curves import order
from prgui.core.curves.amounts import Amounts
from prgui.core.curves.clusters import cluster_sums
from prgui.core.curves.curve import Curve
from prgui.core.curves.tally import tally_at

LARGEST = np.finfo(float).max
AWKWARD = np.array([np.inf, LARGEST, 1.79e308, np.nextafter(1, 2), 1, 1e-310, 5e-324, 0])
SCORES = {
    "smooth": lambda rng, n: rng.normal(size=n),
    "awkward": lambda rng, n: rng.choice([*AWKWARD, *-AWKWARD], n),
    "all close": lambda rng, n: 1 + rng.normal(size=n) * 1e-14,
    "close groups": lambda rng, n: rng.integers(-300, 300, n) * (1 + rng.random(n) * 1e-15),
    "denormal": lambda rng, n: rng.integers(-9000, 9000, n) * 5e-324,
    "half precision": lambda rng, n: rng.normal(size=n).astype(np.float16).astype(float),
    "one decimal": lambda rng, n: rng.normal(size=n).round(1),
    "constant": lambda rng, n: np.full(n, -0.5),
    "falling": lambda rng, n: 1 - np.arange(n) * 1e-16,
    "a column of a table": lambda rng, n: rng.normal(size=(n, 2))[:, 0],
}


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    """So that a few thousand rows take every path that millions do."""
    monkeypatch.setattr(order, "FEW_ROWS", 50)
    monkeypatch.setattr(order, "LONG_RUN", 16)
    sizes = {"THREADS": 4, "WORTH_A_THREAD": 100, "PIECE": 200, "SAMPLE_STRIDE": 37}
    for name, value in sizes.items():
        monkeypatch.setattr(parallel, name, value)


def samples(kind):
    for seed, n in enumerate([1, 90, 700, 4095, 4096, 4097]):
        rng = np.random.default_rng(seed)
        yield rng.random(n) < rng.choice([0.05, 0.5, 1]), SCORES[kind](rng, n), rng.random(n) + 0.1


@pytest.mark.parametrize("kind", SCORES)
def test_the_order_is_that_of_a_plain_argsort(kind):
    for wanted, scores, _ in samples(kind):
        before, numbers = scores.tobytes(), np.arange(len(scores), dtype=np.int32)
        levels, (absent, index) = order.in_order(scores, wanted, None, numbers)
        expected = numbers[wanted][scores[wanted].argsort(kind="stable")]
        assert np.array_equal(levels, scores[expected])
        assert levels.tobytes() == scores[index].tobytes()
        assert np.array_equal(index[np.lexsort((index, levels))], expected)
        assert absent is None
        assert scores.tobytes() == before


@pytest.mark.parametrize("low", [False, True])
@pytest.mark.parametrize("kind", SCORES)
def test_weights_are_summed_by_level_and_then_by_weight_to_the_last_bit(kind, low):
    for labels, scores, weights in samples(kind):
        curve, levels = Curve.of(labels, scores, weights, low=low), -scores if low else scores
        for side, rows in zip(curve.sides, (labels, ~labels), strict=True):
            falling = weights[rows][np.lexsort((weights[rows], levels[rows]))][::-1]
            assert np.array_equal(side.levels, np.sort(levels[rows]))
            assert np.array_equal(side.weights[::-1], [0, *falling.cumsum()])
            assert np.array_equal(side.squares[::-1], [0, *(falling**2).cumsum()])


@pytest.mark.parametrize("low", [False, True])
@pytest.mark.parametrize("kind", SCORES)
def test_amounts_are_those_of_the_flagged_rows(kind, low):
    for labels, scores, weights in samples(kind):
        values, levels = (weights * 1000).round(), -scores if low else scores
        sums, ascending = Amounts(labels, scores, low, values).sums(True), np.sort(levels[labels])
        for level in levels[::100]:
            flagged = values[labels & (levels >= level)]
            assert sums.amounts[ascending.searchsorted(level)] == flagged.sum()


def test_a_comparison_is_untouched_by_later_changes_to_its_weights():
    weights = np.array([1.0, 3.0, 1.0])
    analysis = prgui.compare([1, 0, 1], {"model": [0.9, 0.8, 0.7]}, sample_weight=weights)
    weights[:] = 1
    assert analysis["model"].ap == pytest.approx((1 + 2 / 5) / 2)
    assert prgui.api.unwrap(analysis).shown()[0].predictions.rows.weights.tolist() == [1, 3, 1]


@pytest.mark.parametrize("clusters", [3, 400])
@pytest.mark.parametrize("kind", ["smooth", "one decimal"])
def test_clusters_are_counted_and_summed_rightly_across_pieces(kind, clusters):
    rng = np.random.default_rng(0)
    labels, scores = rng.random(3000) < 0.3, SCORES[kind](rng, 3000)
    numbers = rng.integers(0, clusters, 3000)
    curve = Curve.of(labels, scores, clusters=numbers)
    sums = cluster_sums(curve, *(side.levels.__getitem__ for side in curve.sides))
    assert sums == pytest.approx(np.bincount(numbers, scores))
    for threshold in scores[:5]:
        flagged, tally = scores >= threshold, tally_at(curve, threshold)
        cells = flagged & labels, flagged & ~labels, ~flagged & labels, ~flagged & ~labels
        counts = np.array([np.bincount(numbers, cell) for cell in cells])
        assert np.array_equal(tally.products + tally.listed @ tally.listed.T, counts @ counts.T)
