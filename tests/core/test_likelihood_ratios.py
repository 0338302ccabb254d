import math

import numpy as np
import pytest

from prgui.core.curves.counts import Assumptions
from prgui.core.curves.curve import Curve
from prgui.core.decisions.point import Point


def point(tp, fp, fn, tn, **more):
    cells = [tp, fp, fn, tn]
    labels, scores = np.repeat([True, False] * 2, cells), np.repeat([1.0, 1, 0, 0], cells)
    return Point(Curve.of(labels, scores, **more), 1.0)


def log_interval(centre, variance):
    factor = math.exp(1.959964 * math.sqrt(variance))
    return pytest.approx((centre / factor, centre * factor), rel=1e-6)


def test_the_ratios_have_log_intervals():
    found = point(40, 10, 10, 90)
    assert found.value("lr_positive") == pytest.approx(8)
    assert found.interval("lr_positive") == log_interval(8, 1 / 40 - 1 / 50 + 1 / 10 - 1 / 100)
    assert found.interval("lr_negative") == log_interval(2 / 9, 1 / 10 - 1 / 50 + 1 / 90 - 1 / 100)
    assumed = Point(found.curve, 1.0, Assumptions(0.01))
    assert assumed.interval("lr_positive") == found.interval("lr_positive")


def test_with_no_false_alarm_the_ratio_is_infinite_and_json_says_inf(write, evaluate):
    rows = "label,score\n" + "1,.9\n" * 4 + "1,.1\n" + "0,.1\n" * 9
    [model] = evaluate(write(rows), "--threshold", 0.5)["models"]
    low = 15 / math.exp(1.959964 * math.sqrt(1 / 4.5 - 1 / 6 + 1 / 0.5 - 1 / 10))
    assert model["lr_positive"] == "inf"
    assert model["lr_positive_ci"] == [pytest.approx(low), "inf"]


@pytest.mark.parametrize("cells", [(0, 0, 3, 3), (3, 0, 3, 0), (0, 3, 0, 3)])
def test_with_no_flag_or_one_class_there_is_no_ratio(cells):
    found = point(*cells)
    assert np.isnan([found.value("lr_positive"), *found.interval("lr_positive")]).all()


def test_heavier_rows_are_no_more_evidence():
    heavy = point(40, 10, 10, 90, weights=np.full(150, 7.0)).interval("lr_positive")
    assert heavy == pytest.approx(point(40, 10, 10, 90).interval("lr_positive"))


@pytest.mark.parametrize("sign", [1, -1])
def test_the_interval_covers_when_a_cluster_moves_both_classes(sign):
    rng, covered = np.random.default_rng(0), 0
    clusters, labels = np.arange(60).repeat(20), np.tile([True, False], 600)
    for _ in range(300):
        shift = rng.uniform(-0.3, 0.3, 60)[clusters]
        flags = rng.random(1200) < np.where(labels, 0.6 + shift, 0.3 + sign * shift)
        low, high = Point(Curve.of(labels, flags * 1.0, clusters=clusters), 1).interval(
            "lr_positive"
        )
        covered += low <= 2 <= high
    assert covered / 300 > 0.93
