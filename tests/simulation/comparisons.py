"""How often a test finds a difference: where there is none, and where there is one."""

import math
from dataclasses import replace

import numpy as np

from prgui.core.uncertainty.comparison import Contestant, compare
from prgui.core.uncertainty.sampling import Sampling
from tests.simulation.table import Table
from tests.simulation.worlds import CLUSTERED, INDEPENDENT

WORSE_BY = 0.3


def verdicts(kind, *models):
    """Each model is a tuple of its classes' predictions."""
    able = all(p.curve().has_both_classes for model in models for p in model)
    contestants = [Contestant(i, m, Sampling.of(m[0].curve())) for i, m in enumerate(models)]
    for pair in compare(contestants) if able else ():
        for name, difference in (("AP", pair.ap), ("ROC AUC", pair.roc_auc)):
            yield f"{name}: {kind}", None if math.isnan(difference.p) else difference.is_clear


def rivals(world, sample, *handicaps):
    """A model, and for each handicap a rival whose noise has a correlation of 0.5 with its own."""
    noise = sample.noise()
    first = sample.predictions(world.apart * sample.labels + noise)
    other = 0.5 * noise + 0.75**0.5 * sample.noise()
    return first, *(
        replace(first, scores=(world.apart - less) * sample.labels + other) for less in handicaps
    )


def paired(world, runs):
    for sample in world.samples(runs):
        first, equal, worse = rivals(world, sample, 0, WORSE_BY)
        yield from verdicts("false alarms", (first,), (equal,))
        yield from verdicts("power", (first,), (worse,))


def unpaired(world, runs):
    samples = world.samples(2 * runs)
    for two in zip(samples, samples, strict=True):
        models = [(sample.predictions(world.scores(sample)),) for sample in two]
        yield from verdicts("false alarms, unpaired", *models)


def macro(world, runs):
    """Three equally common classes, of which each cluster has one."""
    for sample in world.samples(runs):
        classes = sample.rng.integers(0, 3, len(sample.labels))
        if sample.clusters is not None:
            classes = classes[sample.clusters]
        both = [
            rivals(world, replace(sample, labels=classes == own), 0) for own in np.unique(classes)
        ]
        yield from verdicts("false alarms, macro", *zip(*both, strict=True))


def every_test(world, runs):
    for events in (paired, unpaired, macro) if world.clusters else (paired, unpaired):
        yield from events(world, runs)


TABLES = (Table("Test", every_test, INDEPENDENT), Table("Test", every_test, CLUSTERED))
