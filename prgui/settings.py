"""What the user asks of an analysis, apart from how its files are read."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from prgui.core import class_goals, edits, review, study
from prgui.core.analysis import Analysis
from prgui.core.curves.areas import check_max_fpr
from prgui.core.curves.counts import Assumptions
from prgui.core.data.options import texts
from prgui.core.data.periods import check_step
from prgui.core.data.predictions import Predictions
from prgui.core.data.source import Source
from prgui.core.decisions.goal import BEST_F1, Goal, number
from prgui.core.decisions.requirements import Requirement
from prgui.core.errors import Refusal
from prgui.core.frozen import frozen
from prgui.core.presentation import TableChoices, check_vocabulary


@frozen()
class Settings:
    """Whatever is None stays as it was.

    `thresholds` pairs a model's name, or None for all models, with its threshold. `pick_for`
    pairs a class with its rule. `guarantee` is for each of the rules that has a floor.
    """

    pick: str | None = None
    guarantee: float | None = None
    thresholds: tuple[tuple[str | None, float], ...] = ()
    tune_on: str | None = None
    prevalence: float | None = None
    volume: float | None = None
    per: str = ""
    title: str | None = None
    notes: str | None = None
    every: str | None = None
    requirements: tuple[Requirement, ...] | None = None
    review: str | None = None
    max_fpr: float | None = None
    vocabulary: str | None = None
    table: str | None = None
    pick_for: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of(cls, spelt: Callable[[str], str] = str, /, **given: Any) -> "Settings":
        """From values as they were typed or passed. `spelt` gives the user's word for a key.

        `require` is one text or several, and a `volume` may name its period, as in "2000/day".
        """
        given = {key: value for key, value in given.items() if value is not None}
        if isinstance(given.get("volume"), str):
            given["volume"], _sign, per = given["volume"].partition("/")
            given["per"] = per.strip()
        for key in given.keys() & {"guarantee", "prevalence", "volume", "max_fpr"}:
            given[key] = number(given[key], spelt(key))
        for key in given.keys() & {"review", "table"}:
            given[key] = str(given[key])
        if "require" in given:
            given["requirements"] = tuple(map(Requirement.parse, texts(given.pop("require"))))
        thresholds, rules = given.pop("thresholds", ()), given.pop("pick_for", ())
        return cls(
            thresholds=tuple((name, number(t, spelt("threshold"))) for name, t in thresholds),
            pick_for=tuple((str(name), str(rule)) for name, rule in rules),
            **given,
        )

    def __post_init__(self) -> None:
        """Fail now, not after a long read."""
        if self.pick is not None:
            self._common_goal(self.pick)
        for _name, rule in self.pick_for:
            class_goals.guaranteed(Goal.parse(rule), self.guarantee)
        Assumptions(self.prevalence, self.volume)
        check_step(self.every)
        check_max_fpr(self.max_fpr)
        check_vocabulary(self.vocabulary)
        TableChoices.parse(self.table or "")
        for_all = any(name is None for name, _ in self.thresholds)
        # Beside a threshold, a goal of cost still says what that threshold costs.
        picks = self.pick_for or (self.pick and not Goal.parse(self.pick).prices)
        tunes_review = self.review is not None and isinstance(review.parse(self.review), Goal)
        if for_all and (picks or self.guarantee or (self.tune_on and not tunes_review)):
            raise Refusal("threshold_for_all")

    def _common_goal(self, rule: str) -> Goal:
        if any(class_goals.takes_guarantee(Goal.parse(own)) for _name, own in self.pick_for):
            return class_goals.guaranteed(Goal.parse(rule), self.guarantee)
        return Goal.parse(rule, self.guarantee)

    def apply(self, analysis: Analysis, validation: Analysis | None = None) -> Analysis:
        """The shown models of `validation` pick the thresholds; by its goal, if none is set."""
        if validation:
            files: dict[Source, list[Predictions]] = {}
            for entry in (entry for entry in validation.entries if entry.visible):
                files.setdefault(entry.predictions.source, []).append(entry.predictions)
            if not files:
                raise Refusal("no_model_to_tune_on", file=str(self.tune_on))
            analysis = edits.add_validation(analysis, *files.values())
            if analysis.goal == BEST_F1:
                analysis = replace(analysis, goal=validation.goal)
            analysis = replace(analysis, review=analysis.review or validation.review)
            analysis = replace(analysis, class_goals=analysis.class_goals or validation.class_goals)
        if self.pick is not None or self.guarantee is not None:
            goal = self._common_goal(str(analysis.goal) if self.pick is None else self.pick)
            analysis = edits.set_goal(analysis, goal)
        analysis = class_goals.set_goals(analysis, self.pick_for, self.guarantee)
        for name, threshold in sorted(self.thresholds, key=lambda pair: pair[0] is not None):
            analysis = edits.set_thresholds(analysis, name, threshold)
        if self.pick is not None or self.pick_for:
            priced = (
                e for e in analysis.entries if e.visible and analysis.goal_of(e).needs_amounts
            )
            used = (p for e in priced for p in (e.predictions, analysis.tuning(e)) if p)
            if not all(predictions.rows.column("amount") for predictions in used):
                raise Refusal("loss_needs_amounts")
        if self.every is not None:
            if not any(entry.predictions.rows.column("time") for entry in analysis.entries):
                raise Refusal("step_needs_time")
            analysis = edits.set_step(analysis, self.every)
        analysis = edits.set_max_fpr(analysis, self.max_fpr or analysis.max_fpr)
        if self.requirements is not None:
            analysis = edits.require(analysis, self.requirements)
        before = analysis.assumptions
        assumptions = Assumptions(
            self.prevalence or before.prevalence,
            self.volume or before.volume,
            self.per if self.volume else before.per,
        )
        analysis = edits.assume(analysis, assumptions)
        if self.review is not None:
            analysis = review.set_all(analysis, review.parse(self.review))
        if self.review or self.pick or self.pick_for or self.thresholds:
            review.check(analysis)
        analysis = edits.set_vocabulary(analysis, self.vocabulary or analysis.vocabulary)
        if self.table is not None:
            chosen = TableChoices.parse(self.table)
            study.check_reference(analysis, chosen.reference)
            analysis = edits.set_table(analysis, chosen)
        self._check_detectors(analysis)
        return replace(
            analysis,
            title=analysis.title if self.title is None else self.title,
            notes=analysis.notes if self.notes is None else self.notes,
        )

    def _check_detectors(self, analysis: Analysis) -> None:
        """Refuse what is asked for now and needs true negatives, if a model has none.

        What the analysis already held is no fault: the detector is shown to fall short of it.
        """
        for entry in (entry for entry in analysis.shown() if entry.predictions.source.detection):
            picked = analysis.goal_of(entry) if self.pick or self.pick_for else None
            for goal in filter(None, (picked, analysis.review if self.review else None)):
                if obstacle := goal.obstacle(entry.curve, Assumptions()):
                    raise Refusal(obstacle.code)
            if self.prevalence or self.volume or self.max_fpr:
                raise Refusal("setting_needs_true_negatives")
