"""The roles that the import dialog offers for a column, and the `Options` that they amount to."""

from collections.abc import Mapping
from dataclasses import replace

from prgui.core.data.reading import Options
from prgui.core.errors import Doubt, Topic

ROLES = {
    "ignore": "Not used",
    "label": "True label",
    "score": "Score ↑ higher",
    "low_score": "Score ↓ lower",
    "id": "Row id",
    "weight": "Row weight",
    "group": "Group or fold",
    "model": "Model name",
    "positives": "Positive count",
    "negatives": "Negative count",
}
SINGLE = ("id", "weight", "group", "positives", "negatives")
SCORES = ("score", "low_score")

CURES: dict[Topic, str] = {
    "label": "Give the column of true classes the role True label.",
    "positive": "Choose the positive class; every other label then counts as negative.",
    "score": "Give the role Score to each model's column for the positive class.",
    "direction": "Give it the role Score ↑ if higher means positive, or else Score ↓.",
    "missing": "Mend the file, or tick “Leave out rows” below.",
    "counts": "Give one column each of the roles Positive count and Negative count.",
    "id": "Mend the file, or make another column the Row id.",
    "model": "Give it the role Model name; or choose Not used for it, to pool its rows.",
    "sheet": "Choose the sheet.",
    "column": "Check the roles of the columns.",
}


def explained(doubt: Doubt) -> str:
    """The doubt, with its cure put as the dialog's controls."""
    return f"{doubt.cause[:1].upper()}{doubt.cause[1:]}\n{CURES[doubt.about]}"


def role_of(column: str, options: Options) -> str:
    counts = dict(zip(("positives", "negatives"), options.counts, strict=False))
    named = {
        "label": () if options.labels else options.label,
        "score": options.score, "low_score": options.low_score, "model": options.model,
        "id": (options.id,), "weight": (options.weight,), "group": (options.group,),
        **{role: (name,) for role, name in counts.items()},
    }  # fmt: skip
    return next((role for role, names in named.items() if column in names), "ignore")


def with_role(options: Options, shown: Mapping[str, str], column: str) -> Options:
    """The options once `column` has the role that `shown` gives it.

    Roles that the user has not touched stay open to the guess, so that choosing another label or
    positive class can still change which columns are its scores.
    """
    role = shown[column]
    lone = role in SINGLE or role == "label"
    roles = {name: r for name, r in shown.items() if not (lone and r == role and name != column)}

    def having(wanted: str, before: tuple[str | None, ...], touched: bool) -> tuple[str, ...]:
        found = tuple(name for name, r in roles.items() if r == wanted)
        return found if touched else tuple(name for name in found if name in before)

    def one(wanted: str, before: str | None) -> str | None:
        return next(iter(having(wanted, (before,), role == wanted)), None)

    scoring = role in SCORES or bool(options.score or options.low_score)
    label = options.label if options.labels else having("label", options.label, role == "label")
    return replace(
        options,
        label=label,
        positive=options.positive if label == options.label else None,
        score=having("score", (), scoring),
        low_score=having("low_score", (), scoring),
        id=one("id", options.id),
        weight=one("weight", options.weight),
        group=one("group", options.group),
        model=having("model", options.model, role == "model"),
        counts=_counts(
            one("positives", next(iter(options.counts), None)),
            one("negatives", next(iter(options.counts[1:]), None)),
        ),
        ignore=(
            *(name for name in options.ignore if name != column),
            *[column] * (role == "ignore"),
        ),
    )


def _counts(positives: str | None, negatives: str | None) -> tuple[str, ...]:
    """One of the two may be left empty while the user is still choosing."""
    return (positives or "", negatives or "") if positives or negatives else ()
