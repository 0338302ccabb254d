"""How often each interval holds the true value."""

import math

from prgui.content.glossary import METRIC_TERMS
from prgui.core.curves.counts import Assumptions
from prgui.core.curves.curve import Curve
from prgui.core.curves.metrics import METRICS
from prgui.core.decisions.point import Point
from prgui.core.uncertainty.intervals import ap_interval, delong_interval, roc_auc_interval
from prgui.core.uncertainty.sampling import Sampling
from tests.simulation.table import Table
from tests.simulation.worlds import CLUSTERED, INDEPENDENT, World

THRESHOLD, ASSUMED = 2.0, 0.005


def holds(interval, value):
    return None if math.isnan(interval[0]) else interval[0] <= value <= interval[1]


def curves(world, runs):
    for sample in world.samples(runs):
        scores = world.scores(sample)
        yield Curve.of(sample.labels, scores, sample.weights, clusters=sample.clusters)


def areas(world, runs):
    ap, auc = world.true_ap(), world.true_roc_auc()
    for curve in curves(world, runs):
        yield "AP", holds(ap_interval(curve, Sampling.of(curve)), ap)
        yield "ROC AUC", holds(roc_auc_interval(curve, Sampling.of(curve)), auc)
        if not world.clusters:
            yield "ROC AUC, plain DeLong", holds(delong_interval(curve), auc)


def proportions(world, runs, prevalence=None):
    for curve in curves(world, runs):
        point = Point(curve, THRESHOLD, Assumptions(prevalence))
        for key, metric in METRICS.items():
            if metric.trials and not (prevalence and metric.within_class):
                truth = world.truth(key, THRESHOLD, prevalence)
                yield METRIC_TERMS[key].label, holds(point.interval(key), truth)


def every_figure(world, runs):
    yield from areas(world, runs)
    yield from proportions(world, runs)
    for sample in world.samples(runs if world.clusters else 0):
        point = Point(Curve.of(sample.labels, world.scores(sample)), THRESHOLD)
        truth = world.truth("recall", THRESHOLD)
        yield "Recall, if the clusters are not named", holds(point.interval("recall"), truth)


def at_a_prevalence(world, runs):
    ap = world.true_ap(ASSUMED)
    for curve in curves(world, runs):
        yield "AP", holds(ap_interval(curve, Sampling.of(curve, Assumptions(ASSUMED))), ap)
    yield from proportions(world, runs, ASSUMED)


def _by_roc_auc(size, unit):
    return [
        World(f"{auc}, {size} {unit}", apart=apart, **{unit: size})
        for auc, apart in ((0.76, 1), (0.993, 3.5))
    ]


WEIGHTED = [World(f"{n} weighted positives", positives=n, uneven=True) for n in (20, 200)]
TABLES = (
    Table("Interval", every_figure, (*INDEPENDENT, *WEIGHTED)),
    Table("Interval", every_figure, CLUSTERED),
    Table(
        "True ROC AUC",
        areas,
        [*_by_roc_auc(20, "positives"), *_by_roc_auc(200, "positives")],
    ),
    Table("True ROC AUC", areas, [*_by_roc_auc(30, "clusters"), *_by_roc_auc(200, "clusters")]),
    Table("At 0.5% assumed", at_a_prevalence, INDEPENDENT),
)
