"""A short run of the simulations whose long run is in the manual."""

import pytest
from scipy import stats

from tests.simulation import comparisons, guarantees, intervals
from tests.simulation.table import tally
from tests.simulation.worlds import World

RUNS = 200
in_each_world = pytest.mark.parametrize(
    "world",
    [World("independent", positives=100), World("clustered", clusters=100)],
    ids=lambda world: world.title,
)


@in_each_world
def test_intervals_cover_the_truth(world):
    for events in (intervals.areas, intervals.proportions):
        for name, (hits, answers) in tally(events(world, RUNS)).items():
            assert hits / answers > 0.9 or "DeLong" in name, name


@in_each_world
def test_guarantees_hold(world):
    for name, (failures, _) in tally(guarantees.missed(world, RUNS)).items():
        too_often = stats.binomtest(failures, RUNS, 0.05, "greater").pvalue < 0.01
        assert too_often == ("plain" in name), name


@in_each_world
def test_the_tests_raise_few_false_alarms_and_find_real_differences(world):
    found = tally(comparisons.paired(world, RUNS))
    for figure in ("AP", "ROC AUC"):
        assert found[f"{figure}: false alarms"][0] < 20 < 40 < found[f"{figure}: power"][0]
