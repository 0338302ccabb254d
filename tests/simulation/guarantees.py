"""How often the true recall or precision falls below the floor that was asked for."""

from prgui.core.decisions.goal import Goal
from tests.simulation.intervals import curves
from tests.simulation.table import Table
from tests.simulation.worlds import CLUSTERED, INDEPENDENT

FLOORS = (("recall", 0.9), ("recall", 0.8), ("precision", 0.8), ("precision", 0.5))
CLUSTERED_FLOORS = (("recall", 0.9), ("recall", 0.6))


def missed(world, runs):
    for curve in curves(world, runs):
        for key, floor in CLUSTERED_FLOORS if world.clusters else FLOORS:
            for confidence, kind in ((None, "plain"), (0.95, "guaranteed")):
                threshold = Goal(key, (floor,), confidence).point(curve).threshold
                failed = None if threshold is None else world.truth(key, threshold) < floor
                yield f"{key.capitalize()} ≥ {floor:.0%}, {kind}", failed


TABLES = tuple(
    Table("Floor missed", missed, worlds, are_refusals=True) for worlds in (INDEPENDENT, CLUSTERED)
)
