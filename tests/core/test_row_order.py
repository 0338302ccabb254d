import numpy as np
import pytest

from prgui.core import parallel
from prgui.core.curves.counts import AS_IN_FILE
from prgui.core.curves.curve import Curve
from prgui.core.decisions.goal import Goal
from prgui.core.decisions.resampling import outlook


def rows(n, seed):
    """The same rows whatever the `seed`, which only shuffles them. Many scores are tied."""
    rng = np.random.default_rng(0)
    labels = rng.random(n) < 0.4
    scores, weights = (rng.normal(size=n) + labels).round(2), rng.integers(1, 30, n) / 10
    order = np.random.default_rng(seed).permutation(n)
    return labels[order], scores[order], weights[order]


def test_resampling_with_weights_does_not_depend_on_the_order_of_rows():
    first, second = (outlook(Curve.of(*rows(300, seed)), Goal(), AS_IN_FILE) for seed in (1, 2))
    assert first is not None
    assert first == second


@pytest.mark.parametrize("n", [300, 3 * parallel.WORTH_A_THREAD])
def test_tied_rows_stand_in_the_order_of_their_weights(n):
    labels, scores, weights = rows(n, 1)
    ordered = weights[~labels][np.lexsort((weights[~labels], scores[~labels]))]
    running = Curve.of(labels, scores, weights).negatives.weights
    assert np.array_equal(running[-2::-1], ordered[::-1].cumsum())
