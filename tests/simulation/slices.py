"""How often a slice is said to differ: where none does, and where one has a far lower recall."""

from dataclasses import replace

import numpy as np

from prgui.core.data.rows import RowColumn
from prgui.core.decisions.point import Point
from prgui.core.slices import breakdown, slicing
from tests.simulation.table import Table
from tests.simulation.worlds import CLUSTERED, INDEPENDENT

THRESHOLD, WORSE_BY = 1.5, 1.5
WORLDS = (*INDEPENDENT, replace(INDEPENDENT[1], title="100, weighted", uneven=True), *CLUSTERED[1:])


def column(sample, count):
    """A cluster lies whole in one slice, which is the hardest case."""
    units = np.arange(len(sample.labels)) if sample.clusters is None else sample.clusters
    codes = sample.rng.integers(count, size=units.max() + 1)[units]
    return RowColumn("group", "", codes, tuple(map(str, range(count))))


def odd(sample, scores, *columns):
    plain = sample.predictions(scores)
    grouped = replace(plain, rows=replace(plain.rows, columns=(*plain.rows.columns, *columns)))
    return breakdown(slicing(grouped, None), Point(grouped.curve(), THRESHOLD)).odd()


def flags(world, runs):
    for sample in world.samples(runs):
        scores, (two, five, twelve) = world.scores(sample), (column(sample, n) for n in (2, 5, 12))
        yield "False alarms, 2 slices", bool(odd(sample, scores, two))
        yield "False alarms, columns of 5 and 12", bool(odd(sample, scores, five, twelve))
        found = odd(sample, scores - WORSE_BY * sample.labels * (five.values == 0), five)
        yield "One of 5 is found", any(part.code == 0 for part in found)
        yield "Another is blamed", any(part.code != 0 for part in found)


TABLES = (Table("Slices", flags, WORLDS),)
