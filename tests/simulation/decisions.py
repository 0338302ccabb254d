"""A model against a decision that is just as good: false alarms, and how the intervals hold."""

from dataclasses import replace

from prgui.core.decisions.selection import Decisions
from prgui.core.duels import duel
from tests.simulation.table import Table
from tests.simulation.worlds import CLUSTERED, INDEPENDENT

THRESHOLD, SHARED = 1.75, 0.5
WORLDS = (*INDEPENDENT, replace(INDEPENDENT[1], title="100, weighted", uneven=True), *CLUSTERED[1:])


def duels(world, runs):
    for sample in world.samples(runs):
        if sample.labels.all() or not sample.labels.any():
            continue
        common = world.apart * sample.labels + SHARED**0.5 * sample.noise()
        own, theirs = (common + (1 - SHARED) ** 0.5 * sample.noise() for _ in range(2))
        model = sample.predictions(own)
        found = duel(
            Decisions(model, THRESHOLD), Decisions(replace(model, scores=theirs), THRESHOLD)
        )
        for name, gain in (("recall", found.recall), ("specificity", found.specificity)):
            tested, (low, high) = gain.p >= 0, gain.interval
            yield f"False alarms, {name}", bool(gain.sign) if tested else None
            yield f"The interval holds, {name}", low <= 0 <= high if tested else None
        yield "Called better", found.result == "better"


TABLES = (Table("Against a decision", duels, WORLDS),)
