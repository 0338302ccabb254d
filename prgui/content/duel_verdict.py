"""A model against a decision, in words."""

from collections.abc import Mapping

from prgui.content import money
from prgui.content.language import N_, _, sentences
from prgui.content.numbers import p_value, percent, signed, signed_interval
from prgui.core.analysis import Analysis, Entry
from prgui.core.duels import Duel, Pair, Result
from prgui.core.uncertainty.discordance import Gain

MOST_TOLD = 3
RESULTS: dict[Result, str] = {
    "better": N_("better"),
    "worse": N_("worse"),
    "trade": N_("a trade"),
    "cannot_tell_apart": N_("cannot tell apart"),
    "not_tested": N_("not tested"),
}
_HEADLINES: dict[Result, str] = {
    "better": N_("At its threshold, {a} is better than {b}."),
    "worse": N_("At its threshold, {a} is worse than {b}."),
    "cannot_tell_apart": N_("These rows cannot tell {a}, at its threshold, from {b}."),
    "not_tested": N_("{a} cannot be tested against {b}."),
}
_TRADES = {
    (1, -1): N_("{a} catches more than {b}, but raises more false alarms."),
    (-1, 1): N_("{a} raises fewer false alarms than {b}, but catches less."),
    (1, 0): N_("{a} catches more than {b}; it also raises more false alarms, within chance."),
    (-1, 0): N_("{a} catches less than {b}; it raises fewer false alarms, but within chance."),
    (0, 1): N_("{a} raises fewer false alarms than {b}; it also catches less, within chance."),
    (0, -1): N_("{a} raises more false alarms than {b}; it catches more, but within chance."),
}
"""By which way recall and specificity differ beyond chance."""


def headline(pair: Pair, duel: Duel) -> str:
    text = _HEADLINES.get(duel.result) or _TRADES[duel.recall.sign, duel.specificity.sign]
    return _(text).format(a=pair[0].title, b=pair[1].title)


def _figures(analysis: Analysis, pair: Pair, duel: Duel) -> str:
    if analysis.point(pair[0]).shortfall:
        return ""

    def against(key: str, found: Gain) -> str:
        own, theirs = (percent(analysis.point(entry).value(key), 1) for entry in pair)
        text = _("{own} against {theirs} (p {p})") if found.p >= 0 else _("{own} against {theirs}")
        return text.format(own=own, theirs=theirs, p=p_value(found.p))

    return _("Recall is {recall}, and specificity {specificity}.").format(
        recall=against("recall", duel.recall), specificity=against("specificity", duel.specificity)
    )


def caveat(analysis: Analysis, entry: Entry) -> str:
    """Says so when the threshold has seen the rows that it is judged on."""
    if analysis.point(entry).shortfall:
        return ""
    if analysis.is_tuned(entry):
        return _("The threshold was tuned on these rows, which favours the model.")
    if entry.override is not None:
        return _("If the threshold was chosen on these rows, that favours the model.")
    return ""


def told(analysis: Analysis, duels: Mapping[Pair, Duel]) -> dict[Pair, Duel]:
    """Those of the featured model; or failing that, of the first model that has any."""
    models = [entry for entry, _rival in duels]
    own = {pair: duel for pair, duel in duels.items() if pair[0] == analysis.featured()}
    return own or {pair: duel for pair, duel in duels.items() if pair[0] == models[0]}


def lines(analysis: Analysis, duels: Mapping[Pair, Duel], brief: bool = False) -> list[str]:
    """A line for each duel that is `told`, or one that counts them; the last has the caveat."""
    if not (own := told(analysis, duels)):
        return []
    entry = next(iter(own))[0]
    if len(own) > (1 if brief else MOST_TOLD):
        results = [duel.result for duel in own.values()]
        text = _(
            "Of the {n} decisions, {model} is better than {better}, is worse than {worse}, and "
            "makes a trade against {trade}."
        )
        tally = {key: results.count(key) for key in RESULTS}
        said = [text.format(n=len(own), model=entry.title, **tally)]
    else:
        said = [
            sentences(
                headline(pair, duel),
                money.against(analysis, *pair),
                "" if brief else _figures(analysis, pair, duel),
            )
            for pair, duel in own.items()
        ]
    return [*said[:-1], sentences(said[-1], caveat(analysis, entry))]


def tests(duel: Duel) -> list[str]:
    """A line for each figure that is tested."""
    return [
        _("{figure} {value} ({interval}), p {p}").format(
            figure=name,
            value=signed(found.value),
            interval=signed_interval(found.interval),
            p=p_value(found.p),
        )
        for name, found in ((_("Recall"), duel.recall), (_("Specificity"), duel.specificity))
        if found.p >= 0
    ]
