"""How often a model is said to have changed: where nothing has, and where its recall fell."""

from dataclasses import replace

from prgui.core import carrying, drift, edits
from prgui.core.analysis import Analysis
from prgui.core.decisions.goal import Goal
from tests.simulation.slices import THRESHOLD, WORLDS
from tests.simulation.table import Table

WORSE_BY = 1


def changed(saved, sample, scores):
    source = saved.entries[0].predictions.source
    now = carrying.carried(saved, {source: [sample.predictions(scores)]})
    [shifts] = drift.shifts(now).values()
    return {shift.figure for shift in shifts if shift.is_clear}


def changes(world, runs):
    samples = world.samples(2 * runs)
    for first, second in zip(samples, samples, strict=True):
        tuned = edits.add(Analysis(), [[first.predictions(world.scores(first))]])
        fixed, scores = edits.set_thresholds(tuned, None, THRESHOLD), world.scores(second)
        floored = replace(tuned, goal=Goal.parse("recall=0.8"))
        yield "False alarms, threshold set by hand", bool(changed(fixed, second, scores))
        yield "False alarms, tuned for F1", bool(changed(tuned, second, scores))
        yield "False alarms, tuned for recall 80%", bool(changed(floored, second, scores))
        worse = scores - WORSE_BY * second.labels
        yield "Recall of 84% falling to 50% is found", "recall" in changed(fixed, second, worse)


TABLES = (Table("Changes", changes, WORLDS),)
