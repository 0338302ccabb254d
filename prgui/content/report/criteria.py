"""How the thresholds were chosen, and on which rows, as a paper would say it."""

from collections.abc import Iterator

from prgui.content.language import N_, _, ngettext
from prgui.content.numbers import count, exact_percent, short
from prgui.content.quoting import listed, quoted
from prgui.core import class_goals, review
from prgui.core.analysis import Analysis, Entry
from prgui.core.decisions.goal import Goal
from prgui.core.decisions.rules import RULES

CRITERIA = {
    "f1": N_("the highest F1 score"),
    "fbeta": N_("the highest F-beta score, with β = {B}"),
    "mcc": N_("the highest Matthews correlation coefficient"),
    "youden": N_("the highest Youden index"),
    "sum": N_("the highest sum of sensitivity and positive predictive value"),
    "corner": N_("the point of the precision-recall curve nearest to its ideal corner"),
    "recall": N_("the highest positive predictive value at a sensitivity of at least {R}"),
    "precision": N_("the highest sensitivity at a positive predictive value of at least {Q}"),
    "specificity": N_("the highest sensitivity at a specificity of at least {S}"),
    "match": N_("the highest sensitivity with no more false positives than {NAME}"),
    "top": N_("the loosest value that selects at most {K} of the observations"),
    "top_share": N_("the loosest value that selects at most {P} of the observations"),
    "cost": N_("the least total cost, at {A} for a false positive and {B} for a false negative"),
    "loss": N_(
        "the least total of the amounts missed, {A} for each positive call, and {R} of the "
        "amounts of the false positives"
    ),
}
"""By rule. Each is a name for what the rule looks for."""
GUARANTEES = {
    "recall": N_(
        "the strictest value at which a one-sided exact binomial bound gives {confidence} "
        "confidence of a sensitivity of at least {R} on new data"
    ),
    "precision": N_(
        "the loosest value at which fixed sequences of one-sided exact binomial tests give "
        "{confidence} confidence of a positive predictive value of at least {Q} on new data"
    ),
}


def observations(n: float) -> str:
    return ngettext("{n} observation", "{n} observations", n).format(n=count(n))


def _criterion(goal: Goal, volume: float | None) -> str:
    values = {
        parameter.symbol: exact_percent(value) if parameter.is_share else short(value)
        for parameter, value in zip(RULES[goal.rule].parameters, goal.parameters, strict=True)
    }
    text = _((CRITERIA if goal.guarantee is None else GUARANTEES)[goal.rule])
    if goal.rule == "top" and volume:
        text = _("the loosest value that selects at most {K} in every {observations}")
    return text.format(
        NAME=quoted(goal.decision),
        confidence=exact_percent(goal.guarantee or 0),
        observations=observations(volume or 0),
        **values,
    )


def _owner(analysis: Analysis, entry: Entry) -> Entry:
    """The entry whose threshold this one has, which may be itself."""
    if entry.override is not None or entry.kept or entry.tuned_on is None:
        return entry
    return _owner(analysis, analysis.entry(entry.tuned_on))


def _is_picked(analysis: Analysis, entry: Entry) -> bool:
    """Whether this analysis's goal gave the threshold."""
    owner = _owner(analysis, entry)
    return owner.override is None and not (owner.kept or analysis.is_fixed(owner))


def _origin(analysis: Analysis, entry: Entry) -> str:
    owner, tuning = _owner(analysis, entry), analysis.tuning(entry)
    if owner.override is not None:
        return _("The threshold was set by hand.")
    if owner.kept and owner.before:
        text = _("The threshold was fixed in an earlier analysis, of {file}, and kept unchanged.")
        return text.format(file=owner.before.file)
    if analysis.is_fixed(owner):
        return _("The predictions were yes or no, so no threshold was chosen.")
    if analysis.point(entry).shortfall:
        return _("No threshold met the criterion, so no figures at a threshold are given.")
    if tuning is None:
        return _(
            "The threshold was chosen on the same observations on which it was evaluated, so the "
            "figures at it may be optimistic."
        )
    if tuning is entry.predictions.tuning:
        text = _(
            "The threshold was chosen on a further {observations}, those with {conditions}, which "
            "were left out of the evaluation."
        )
    elif tuning.rows is entry.predictions.rows:
        text = _("The threshold was that chosen for {model} on the same observations.")
    else:
        text = _("The threshold was chosen on {observations} from {file}, and applied unchanged.")
    return text.format(
        observations=observations(tuning.curve().size[0]),
        conditions=listed(tuning.source.reading.tune_where),
        file=tuning.source.name,
        model=quoted(owner.title),
    )


def _review_origin(analysis: Analysis, entry: Entry) -> str:
    if review.known_band(analysis, entry) is None:
        return ""
    if entry.review is not None and entry.keeps_saved_review:
        return _("The second threshold was kept from the earlier analysis.")
    if review.by_hand(analysis, entry) is not None or analysis.review is None:
        return _("The second threshold was set by hand.")
    text = _("The second threshold was chosen on the evaluated observations, as {criterion}.")
    if review.tuning(analysis, entry):
        text = _("The second threshold was chosen on the tuning observations, as {criterion}.")
    return text.format(criterion=_criterion(analysis.review, analysis.assumptions.volume))


def _once_each(said: dict[Entry, str]) -> Iterator[str]:
    """A sentence that is not true of every entry names those that it is true of."""
    for text in filter(None, dict.fromkeys(said.values())):
        titles = [entry.title for entry in said if said[entry] == text]
        named = _("For {models}: {sentence}").format(models=listed(titles, 6), sentence=text)
        yield text if len(titles) == len(said) else named


def thresholds(analysis: Analysis) -> Iterator[str]:
    shown, goal = analysis.shown(), analysis.goal
    directions = {entry.curve.low for entry in shown if not analysis.is_fixed(entry)}
    if len(directions) == 2:
        yield _(
            "A score at or above the threshold was called positive, or at or below it for {models}."
        ).format(models=listed([entry.title for entry in shown if entry.curve.low], 6))
    elif True in directions:
        yield _("A score at or below the threshold was called positive.")
    elif directions:
        yield _("A score at or above the threshold was called positive.")
    yield from _once_each({entry: _origin(analysis, entry) for entry in shown})
    if picked := [entry for entry in shown if _is_picked(analysis, entry)]:
        text = _("The criterion was {criterion}.")
        if len(picked) < len(shown):
            text = _("Where a threshold was sought, the criterion was {criterion}.")
        yield text.format(criterion=_criterion(goal, analysis.assumptions.volume))
        for name, own in class_goals.in_force(analysis).items():
            yield _("For the class {name}, it was instead {criterion}.").format(
                name=quoted(name), criterion=_criterion(own, analysis.assumptions.volume)
            )
        if goal.guarantee and goal.rule == "recall" and any(e.curve.clustered for e in picked):
            yield _("That bound counted the effective number of clusters as its trials.")
    reviews = {entry: _review_origin(analysis, entry) for entry in shown}
    if any(reviews.values()):
        yield _(
            "Observations that reached only a second, looser threshold were selected for review; "
            "the metrics count them as negative calls."
        )
        yield from _once_each(reviews)
