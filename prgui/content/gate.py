"""Requirements held against a model's JSON record, and what to say of them."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from prgui.content.language import _, ngettext
from prgui.content.numbers import count
from prgui.content.quoting import quoted
from prgui.core.decisions.requirements import Requirement
from prgui.core.frozen import frozen

DIGITS = 4


@frozen()
class Judgement:
    """`model` is None if none is recommended. `value` is None if its record lacks the figure.

    Of several classes, the value is that of the one that does worst.
    """

    requirement: Requirement
    model: str | None = None
    class_name: str | None = None
    value: float | None = None

    @property
    def met(self) -> bool:
        return self.value is not None and self.requirement.is_met_by(self.value)


def figures_in(record: Mapping[str, Any]) -> dict[str, float]:
    """Every number in a model's record, by the name that a requirement gives it."""
    found: dict[str, float] = {}
    for key, value in record.items():
        if key.endswith("_ci"):
            stem = key.removesuffix("_ci")
            found[f"{stem}_low"], found[f"{stem}_high"] = value or (math.nan, math.nan)
        elif isinstance(value, Mapping):
            found |= {f"{key}_{name}": inner for name, inner in figures_in(value).items()}
        elif isinstance(value, int | float) and not isinstance(value, bool) and key != "source":
            found[key] = value
    return found


def judge(requirement: Requirement, records: Sequence[Mapping[str, Any]]) -> Judgement:
    """`records` are those of one model's classes, and each must meet the requirement."""

    def margin(outcome: Judgement) -> float:
        undefined = outcome.value is None or math.isnan(outcome.value)
        return -math.inf if undefined else requirement.margin(outcome.value or 0)

    each = (
        Judgement(requirement, r["name"], r.get("class"), figures_in(r).get(requirement.figure))
        for r in records
    )
    return min(each, key=margin, default=Judgement(requirement))


def fields(outcome: Judgement) -> dict[str, Any]:
    found = {"text": outcome.requirement.text, "value": outcome.value, "met": outcome.met}
    return found if outcome.class_name is None else found | {"class": outcome.class_name}


def headline(outcomes: Sequence[Judgement]) -> str:
    model, total = outcomes[0].model, len(outcomes)
    failed = sum(not outcome.met for outcome in outcomes)
    if model is None:
        text = _("No model is recommended, so no requirement is met.")
    elif failed:
        text = ngettext(
            "{model} fails the requirement.", "{model} fails {failed} of {n} requirements.", total
        )
    else:
        text = ngettext(
            "{model} meets the requirement.", "{model} meets the {n} requirements.", total
        )
    return text.format(model=model, failed=count(failed), n=count(total))


def sentence(outcome: Judgement) -> str:
    """Whether it is met, with the figure; and if not, by how much or why."""
    requirement, value = outcome.requirement, outcome.value
    figure = requirement.figure
    if outcome.class_name is not None:
        figure = _("{figure} of the worst class, {name},").format(
            figure=figure, name=quoted(outcome.class_name)
        )
    if outcome.model is None:
        return _("{text} is not met: there is no model to judge.").format(text=requirement.text)
    if value is None:
        text = _("{text} is not met: this analysis gives no {figure}.")
        return text.format(text=requirement.text, figure=requirement.figure)
    if math.isnan(value):
        text = _("{text} is not met: {figure} is undefined.")
        return text.format(text=requirement.text, figure=figure)
    if outcome.met:
        text = _("{text} is met: {figure} is {value}.")
    elif math.isclose(value, requirement.bound, rel_tol=1e-12):
        text = _("{text} is not met: {figure} is exactly {value}.")
    elif value < requirement.bound:
        text = _("{text} is not met: {figure} is {value}, which is {gap} too low.")
    else:
        text = _("{text} is not met: {figure} is {value}, which is {gap} too high.")
    gap = abs(value - requirement.bound)
    return text.format(
        text=requirement.text, figure=figure, value=_shown(value, gap), gap=_shown(gap, gap)
    )


def _shown(value: float, gap: float) -> str:
    """With enough decimals that a narrow miss does not look like the bound itself."""
    needed = 1 - math.floor(math.log10(gap)) if 1e-12 < gap < math.inf else 0
    places = max(2 if abs(value) >= 100 else DIGITS, needed)
    return f"{value:,.{places}f}".rstrip("0").rstrip(".")
