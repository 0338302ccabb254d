"""A model's classes taken together, in words and in JSON."""

import math
from typing import Any

from prgui.content import aims
from prgui.content.language import _, sentences
from prgui.content.numbers import count, decimal, percent
from prgui.core import class_goals, multiclass
from prgui.core.analysis import Analysis, Standing
from prgui.core.multiclass import Confusion, Overall
from prgui.core.review import is_on

NAMED_CONFUSIONS = 3


def overalls(analysis: Analysis) -> list[tuple[Standing, Overall]]:
    """Of the shown models that have classes, in rank order."""
    prevalence = analysis.assumptions.prevalence
    return [
        (standing, multiclass.overall(multiclass.classes_of(standing.entries), prevalence))
        for standing in analysis.ranking()
        if standing.has_classes
    ]


def names(confusion: Confusion) -> tuple[str, ...]:
    """Of the matrix's rows, and so of its columns."""
    return _names(confusion, _("(no score)"))


def _names(confusion: Confusion, rest: str) -> tuple[str, ...]:
    last = confusion.unscored[0] if len(confusion.unscored) == 1 else rest
    return (*confusion.scored, last)[: len(confusion.counts)]


def cell_title(confusion: Confusion, true: int, highest: int) -> str:
    first, second = (names(confusion)[place] for place in (true, highest))
    return _("{true} taken for {highest}").format(true=first, highest=second)


def summary(standing: Standing, found: Overall) -> str:
    """The averages that are defined, and the accuracy."""
    text = _("{model}: macro AP {macro}, weighted AP {weighted}, micro AP {micro}.").format(
        model=standing.name,
        macro=decimal(standing.ap),
        weighted=decimal(found.weighted_ap),
        micro=decimal(found.micro_ap),
    )
    return sentences(
        "" if math.isnan(found.weighted_ap) else text,
        accuracy(standing.name, found.confusion) if found.confusion else "",
    )


def accuracy(model: str, confusion: Confusion) -> str:
    text = _("{model} ranks the true class first in {share} of rows.")
    return text.format(model=model, share=percent(confusion.accuracy, 1))


def confusions(model: str, confusion: Confusion) -> str:
    known = names(confusion)
    cells = [
        _("{true} for {highest} ({n})").format(
            true=known[cell[0]], highest=known[cell[1]], n=count(float(confusion.counts[cell]))
        )
        for cell in confusion.commonest(NAMED_CONFUSIONS)
    ]
    text = _("{model} most often takes {confusions}.")
    return text.format(model=model, confusions=_(", ").join(cells)) if cells else ""


def own_goals(analysis: Analysis) -> list[str]:
    """A sentence for each class that does not follow the common goal."""
    return [
        _("Goal for {name}: {goal}.").format(
            name=name, goal=aims.goal_text(goal, analysis, is_on(analysis))
        )
        for name, goal in class_goals.in_force(analysis).items()
    ]


def records(analysis: Analysis) -> dict[str, list[dict[str, Any]]]:
    """`multiclass` for the models with one true class a row, and `averages` for the others."""
    found: dict[str, list[dict[str, Any]]] = {}
    for standing, overall in overalls(analysis):
        record: dict[str, Any] = {"name": standing.name}
        if confusion := overall.confusion:
            counts = confusion.counts
            whole = counts.max() < 2**53 and (counts == counts.round()).all()
            record["classes"] = list(_names(confusion, "(no score)"))
            record["confusion"] = (counts.astype(int) if whole else counts).tolist()
            record["accuracy"] = confusion.accuracy
        aps = {"macro": standing.ap, "weighted": overall.weighted_ap, "micro": overall.micro_ap}
        record |= {f"{key}_ap": None if math.isnan(ap) else ap for key, ap in aps.items()}
        found.setdefault("multiclass" if confusion else "averages", []).append(record)
    return found
