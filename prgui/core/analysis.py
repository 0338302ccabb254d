"""The state of the work: one immutable value, of big shared data and small settings."""

import math
from dataclasses import fields
from functools import reduce
from statistics import fmean

from prgui.core.curves.areas import average_precision
from prgui.core.curves.counts import AS_IN_FILE, Assumptions
from prgui.core.curves.curve import Curve
from prgui.core.data.decided import only_threshold
from prgui.core.data.predictions import Predictions
from prgui.core.data.source import Source
from prgui.core.decisions import floors
from prgui.core.decisions.baseline import Baseline, Precedent
from prgui.core.decisions.goal import BEST_F1, Goal
from prgui.core.decisions.point import Point
from prgui.core.decisions.requirements import Requirement
from prgui.core.decisions.rules import RULES, TIE
from prgui.core.frozen import frozen
from prgui.core.memo import memo
from prgui.core.presentation import STANDARD, TableChoices
from prgui.core.uncertainty import prevalences
from prgui.core.uncertainty.comparison import trails_on_shared_rows

COLOURS = 8
"""How many colours there are for models. Those without one are grey."""


@frozen()
class ScoredClass:
    """A model's scores for one class, with their own operating point.

    The threshold is `override` if set by hand, else that of `before` while it is `kept`, else that
    of the class whose id is `tuned_on`, else what the goal picks: on the tuning rows, if its
    predictions have any. `pin` is a threshold to compare the current one with, and `review` a
    review line that no goal moves. `before` is what the class did in the saved analysis that it
    was opened like.
    """

    id: int
    predictions: Predictions
    colour: int | None = None
    override: float | None = None
    tuned_on: int | None = None
    pin: float | None = None
    review: float | None = None
    before: Baseline | None = None
    kept: bool = False

    @property
    def keeps_saved(self) -> bool:
        return self.kept and self.override is None

    @property
    def keeps_saved_review(self) -> bool:
        return self.before is not None and self.review == self.before.review

    @property
    def curve(self) -> Curve:
        return self.predictions.curve()

    @property
    def class_name(self) -> str | None:
        return self.predictions.score.class_name

    @property
    def is_one_point(self) -> bool:
        """Whether its scores are only yes and no."""
        return only_threshold(self.curve) is not None


@frozen(kw_only=True)
class Entry(ScoredClass):
    """A class with what it takes from its model: one line of a list, one curve of a plot."""

    model: int
    name: str
    visible: bool

    @property
    def title(self) -> str:
        return self.name if self.class_name is None else f"{self.name}: {self.class_name}"


@frozen()
class Model:
    """`id` is stable, and `name` only a label. A model of yes and no has one class."""

    id: int
    name: str
    classes: tuple[ScoredClass, ...]
    visible: bool = True

    @memo
    def entries(self) -> tuple[Entry, ...]:
        return tuple(_entry(own, self.id, self.name, self.visible) for own in self.classes)


@memo
def _entry(own: ScoredClass, model: int, name: str, visible: bool) -> Entry:
    """Kept, so that moving one class's threshold does not make a thousand entries anew."""
    values = {field.name: getattr(own, field.name) for field in fields(ScoredClass)}
    return Entry(**values, model=model, name=name, visible=visible)


@frozen()
class Standing:
    """A model's place in the ranking. With several classes, `ap` is their macro average."""

    rank: int
    ap: float
    entries: tuple[Entry, ...]

    @property
    def name(self) -> str:
        return self.entries[0].name

    @property
    def model(self) -> int:
        return self.entries[0].model

    @property
    def occurring(self) -> list[Entry]:
        """The classes that have positives, and so an AP."""
        return [entry for entry in self.entries if entry.curve.positives.total]

    @property
    def has_classes(self) -> bool:
        return self.entries[0].class_name is not None


@frozen()
class Analysis:
    """`chosen` is the entry that a report recommends, if that is not left to the ranking.

    `every` is the step by which time is cut into periods, if that is not left to the dates.
    `max_fpr` is the false positive rate at which the partial ROC area ends, if one is wanted.
    `review` is the goal of a second, looser line: see `core.review`.
    `table` is what the user chose for the table of `core.study`, if anything.
    `class_goals` pairs the names of some classes with goals that they follow in place of `goal`.
    """

    models: tuple[Model, ...] = ()
    goal: Goal = BEST_F1
    assumptions: Assumptions = AS_IN_FILE
    title: str = ""
    notes: str = ""
    chosen: int | None = None
    every: str | None = None
    requirements: tuple[Requirement, ...] = ()
    review: Goal | None = None
    max_fpr: float | None = None
    like: Precedent | None = None
    vocabulary: str = STANDARD
    table: TableChoices | None = None
    class_goals: tuple[tuple[str, Goal], ...] = ()

    @property
    def entries(self) -> tuple[Entry, ...]:
        return self._entries()

    @memo
    def _entries(self) -> tuple[Entry, ...]:
        return tuple(entry for model in self.models for entry in model.entries())

    def entry(self, id: int) -> Entry:
        return self.by_id()[id]

    @memo
    def by_id(self) -> dict[int, Entry]:
        return {entry.id: entry for entry in self.entries}

    def goal_of(self, entry: Entry) -> Goal:
        return self.own_goals().get(entry.class_name, self.goal)

    @memo
    def own_goals(self) -> dict[str | None, Goal]:
        return dict(self.class_goals)

    def ap(self, entry: Entry) -> float:
        return average_precision(entry.curve, self.assumptions.prevalence)

    def _macro_ap(self, model: Model) -> float:
        """The mean over the classes that have positives."""
        return fmean(
            [ap for ap in map(self.ap, model.entries()) if not math.isnan(ap)] or [math.nan]
        )

    @memo
    def ranking(self, hidden_too: bool = False) -> tuple[Standing, ...]:
        """The models by AP, best first. Equal APs share a rank; undefined ones come last."""
        models = (model for model in self.models if model.visible or hidden_too)
        scored = [(self._macro_ap(model), model.entries()) for model in models]
        scored.sort(key=lambda pair: math.inf if math.isnan(pair[0]) else -pair[0])
        standings: list[Standing] = []
        for place, (ap, entries) in enumerate(scored, 1):
            tied = standings and abs(standings[-1].ap - ap) < 1e-12
            standings.append(Standing(standings[-1].rank if tied else place, ap, entries))
        return tuple(standings)

    def shown(self, hidden_too: bool = False) -> list[Entry]:
        """The visible entries, in rank order. For a lone model, that needs no curve."""
        if len(self.models) == 1:
            return [entry for entry in self.entries if entry.visible or hidden_too]
        return [entry for standing in self.ranking(hidden_too) for entry in standing.entries]

    @memo
    def point(self, entry: Entry) -> Point:
        """The entry's operating point."""
        if entry.override is not None:
            return Point(entry.curve, entry.override, self.assumptions)
        if entry.kept and entry.before:
            return entry.before.point(entry.curve, self.assumptions)
        if self.is_fixed(entry):
            return Point(entry.curve, only_threshold(entry.curve), self.assumptions)
        if entry.tuned_on is not None:
            tuned = self.point(self.entry(entry.tuned_on))
        elif tuning := entry.predictions.tuning:
            tuned = self.goal_of(entry).on(tuning).point(tuning.curve(), self.assumptions)
        else:
            return self.goal_of(entry).on(entry.predictions).point(entry.curve, self.assumptions)
        return Point(entry.curve, tuned.threshold, self.assumptions, tuned.shortfall)

    def is_fixed(self, entry: Entry) -> bool:
        """Whether it says only yes and no, here and where it is tuned: no goal moves that."""
        if entry.override is not None or entry.kept or not entry.is_one_point:
            return False
        if entry.tuned_on is not None:
            return self.is_fixed(self.entry(entry.tuned_on))
        tuning = entry.predictions.tuning
        return tuning is None or only_threshold(tuning.curve()) is not None

    def falls_short(self, entry: Entry) -> bool:
        """Whether it is fixed at a point that the goal does not allow."""
        goal = self.goal_of(entry).on(entry.predictions)
        return self.is_fixed(entry) and not floors.allows(goal, self.point(entry))

    def tuning(self, entry: Entry) -> Predictions | None:
        """The other rows that the entry's threshold comes from, if it does."""
        if entry.override is not None or entry.kept or self.is_fixed(entry):
            return None
        if entry.tuned_on is None:
            return entry.predictions.tuning
        teacher = self.entry(entry.tuned_on)
        return self.tuning(teacher) or teacher.predictions

    def is_tuned(self, entry: Entry) -> bool:
        """Whether the goal picked the entry's threshold on the rows that are judged."""
        elsewhere = entry.override is not None or entry.kept or self.tuning(entry)
        return not (elsewhere or self.is_fixed(entry))

    def is_bound(self, entry: Entry) -> bool:
        """Whether the entry's threshold answers to the goal, wherever it was picked."""
        if entry.override is not None:
            return False
        if entry.kept and entry.before:
            return entry.before.bound
        return entry.tuned_on is None or self.is_bound(self.entry(entry.tuned_on))

    def miss(self, entry: Entry) -> floors.Miss | None:
        """How a threshold that the goal picked on other rows falls short of its floor here."""
        if not ((entry.kept or self.tuning(entry)) and self.is_bound(entry)):
            return None
        return floors.miss(self.goal_of(entry), self.point(entry))

    def missing(self, model: int) -> list[Entry]:
        """The shown entries that miss the floor: the model's, or those with its thresholds."""
        return self._misses().get(model, [])

    @memo
    def _misses(self) -> dict[int, list[Entry]]:
        found: dict[int, list[Entry]] = {}
        for entry in filter(self.miss, self.shown()):
            teacher = entry if entry.tuned_on is None else self.entry(entry.tuned_on)
            for model in {entry.model, teacher.model}:
                found.setdefault(model, []).append(entry)
        return found

    def meets_goal(self, standing: Standing) -> bool:
        """Whether each of the model's classes does, wherever its threshold is judged."""
        unable = any(self.point(e).shortfall or self.falls_short(e) for e in standing.occurring)
        return not (unable or self.missing(standing.model))

    @memo
    def recommended(self) -> Entry | None:
        """The one rule for every output: the chosen entry, else the best that meets the goal.

        The best has the least cost if the goal is one of cost, and otherwise the highest AP.
        """
        if chosen := next((entry for entry in self.shown() if entry.id == self.chosen), None):
            return chosen
        able = list(filter(self.meets_goal, self.ranking())) if self.can_have_a_winner() else []
        if able and RULES[self.goal.rule].ranks_models:
            least = max(map(self._merit, able)) - TIE
            able = [standing for standing in able if not self._merit(standing) < least]
        return reduce(self._better, (s.entries[0] for s in able)) if able else None

    def _better(self, ahead: Entry, behind: Entry) -> Entry:
        """A model that lacks the hard rows must not win by that."""
        pair = ahead.predictions, behind.predictions
        upset = not ahead.class_name and trails_on_shared_rows(*pair, self.assumptions.prevalence)
        return behind if upset else ahead

    def _merit(self, standing: Standing) -> float:
        return sum(self.goal.merit(self.point(entry)) for entry in standing.entries)

    def featured(self) -> Entry:
        """The entry to show where one fits: the recommended, else the best that misses, if any."""
        return self.recommended() or next(filter(self.miss, self.shown()), self.shown()[0])

    @memo
    def prevalences_differ(self) -> bool:
        """Whether positives are commoner for some models than others, which lifts their APs."""
        classes: dict[str | None, list[Predictions]] = {}
        for entry in self.shown():
            classes.setdefault(entry.class_name, []).append(entry.predictions)
        return self.assumptions.prevalence is None and any(
            map(prevalences.differ, classes.values())
        )

    @memo
    def tasks_differ(self) -> bool:
        """Whether the models predict different sets of classes, or need different overlaps."""

        def task(standing: Standing) -> object:
            detection = standing.entries[0].predictions.source.detection
            return frozenset(e.class_name for e in standing.entries), detection and detection.iou

        return len(set(map(task, self.ranking()))) > 1

    @memo
    def judges_clusters(self) -> bool:
        """Whether every model has one row for each cluster."""
        ways = [entry.predictions.source.reading.per_cluster for entry in self.entries]
        return bool(ways) and all(ways)

    def can_have_a_winner(self) -> bool:
        return not (self.prevalences_differ() or self.tasks_differ())

    def pinned(self, entry: Entry) -> Point | None:
        return None if entry.pin is None else Point(entry.curve, entry.pin, self.assumptions)

    @memo
    def sources(self) -> dict[Source, list[Entry]]:
        """The files behind the visible entries and their thresholds, each with those entries."""
        teachers = {entry.tuned_on for entry in self.entries if entry.visible}
        sources: dict[Source, list[Entry]] = {}
        for entry in self.entries:
            if entry.visible or entry.id in teachers:
                sources.setdefault(entry.predictions.source, []).append(entry)
        return sources
