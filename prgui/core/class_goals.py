"""Goals that hold for one class, in every model that has it, in place of the common goal."""

from collections.abc import Iterable
from dataclasses import replace

from prgui.core.analysis import Analysis, Model
from prgui.core.data import classes
from prgui.core.decisions.goal import Goal
from prgui.core.decisions.rules import RULES
from prgui.core.edits import check_goal
from prgui.core.errors import Refusal


def names(analysis: Analysis) -> list[str]:
    """The shown classes, each once."""
    found = (entry.class_name for entry in analysis.entries if entry.visible)
    return list(dict.fromkeys(name for name in found if name is not None))


def named(analysis: Analysis, wanted: str) -> str:
    """The class that the user means, however its case or its number is written."""
    known = names(analysis)
    if wanted in known:
        return wanted
    if not known:
        raise Refusal("no_classes", name=wanted)
    if (found := classes.match(wanted, known)) not in known:
        raise Refusal("unknown_class", name=wanted, classes=tuple(known))
    return str(found)


def set_goal(analysis: Analysis, name: str, goal: Goal | None) -> Analysis:
    """Give a class its own goal, or with None the common one. Either picks its threshold anew."""
    if goal:
        check_goal(analysis, goal)

    def released(model: Model) -> Model:
        own = (
            replace(c, override=None, kept=False) if c.class_name == name else c
            for c in model.classes
        )
        return replace(model, classes=tuple(own))

    goals = {**dict(analysis.class_goals), name: goal}
    return replace(
        analysis,
        models=tuple(map(released, analysis.models)),
        class_goals=tuple((key, own) for key, own in sorted(goals.items()) if own),
    )


def takes_guarantee(goal: Goal) -> bool:
    return RULES[goal.rule].guarantee is not None


def guaranteed(goal: Goal, confidence: float | None) -> Goal:
    """One confidence serves several goals: it goes to those that have a floor."""
    return replace(goal, guarantee=confidence) if takes_guarantee(goal) else goal


def set_goals(
    analysis: Analysis, rules: Iterable[tuple[str, str]], confidence: float | None
) -> Analysis:
    """`rules` pairs a class with a rule as `--pick` spells it."""
    for name, rule in rules:
        goal = guaranteed(Goal.parse(rule), confidence)
        analysis = set_goal(analysis, named(analysis, name), goal)
    return analysis


def in_force(analysis: Analysis) -> dict[str, Goal]:
    """Those of classes that are shown."""
    shown = set(names(analysis)) if analysis.class_goals else ()
    return {name: goal for name, goal in analysis.class_goals if name in shown}
