"""How often the intervals of money hold the true value, with amounts of a long tail."""

import math
from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np

from prgui.core.curves.amounts import Amounts
from prgui.core.curves.curve import Curve
from prgui.core.decisions.goal import Goal
from prgui.core.decisions.money import bill, haul
from prgui.core.decisions.point import Point
from tests.simulation.intervals import holds
from tests.simulation.table import Table

PREVALENCE, SEPARATION, THRESHOLDS = 0.05, 2.0, (1.0, 3.0)
REVIEW, LOST, MEDIAN = 8, 0.1, 50


@dataclass(frozen=True)
class Payments:
    """Log-normal amounts. The rows of a customer share a label, and half of each variance."""

    title: str
    rows: int
    sigma: float
    rows_a_customer: int = 1

    def curve(self, rng):
        who = np.arange(self.rows) // self.rows_a_customer

        def noise():
            return (rng.normal(size=self.rows)[who] + rng.normal(size=self.rows)) / math.sqrt(2)

        labels = (rng.random(self.rows) < PREVALENCE)[who]
        scores, values = SEPARATION * labels + noise(), MEDIAN * np.exp(self.sigma * noise())
        clusters = who if self.rows_a_customer > 1 else None
        amounts = Amounts(labels, scores, False, values, clusters=clusters)
        return replace(Curve.of(labels, scores, clusters=clusters), amounts=amounts)


def coverage(world, runs):
    rng, mean = np.random.default_rng(0), MEDIAN * math.exp(world.sigma**2 / 2)
    prices = Goal("loss", (REVIEW, LOST)).prices
    curves = (world.curve(rng) for _ in range(runs))
    for curve, threshold in ((curve, at) for curve in curves for at in THRESHOLDS):
        recall, fpr = (NormalDist().cdf(centre - threshold) for centre in (SEPARATION, 0))
        cost = world.rows * (
            PREVALENCE * (recall * REVIEW + (1 - recall) * mean)
            + (1 - PREVALENCE) * fpr * (REVIEW + LOST * mean)
        )
        point = Point(curve, threshold)
        yield f"Share of the amount, at recall {recall:.0%}", holds(haul(point).interval, recall)
        if world.rows_a_customer == 1:
            yield f"Total cost, at recall {recall:.0%}", holds(bill(point, prices).interval, cost)


TABLES = (
    Table(
        "Coverage",
        coverage,
        [
            Payments(f"{positives:,} positives, σ = {sigma}", 20 * positives, sigma)
            for sigma in (1, 2)
            for positives in (30, 500)
        ],
    ),
    Table(
        "Coverage, with five rows a customer",
        coverage,
        [Payments(f"200 positives, σ = {sigma}", 4000, sigma, 5) for sigma in (1, 2)],
    ),
)
