"""A cure as the text of a button."""

from prgui.content.glossary import ROLE_TERMS
from prgui.content.language import N_, _
from prgui.content.quoting import listed
from prgui.core.messages import Cure

_BUTTONS = {
    "label": N_("{values} is the label"),
    "positive": N_("{values} is positive"),
    "score": N_("{values}: higher is positive"),
    "low_score": N_("{values}: lower is positive"),
    "model": N_("{values} names the model"),
    "counts": N_("{values} are counts"),
    "ignore": N_("Do not use {values}"),
    "where": N_("Keep only {values}"),
    "tune_where": N_("Tune on {values}"),
    "sheet": N_("Sheet {values}"),
    "encoding": N_("Read as {values}"),
    "drop_missing": N_("Leave out such rows"),
}
CHOICES = {
    "join": {"id": N_("Match by id"), "position": N_("Match by position")},
    "date_order": {
        "": N_("Dates as they show"),
        "dmy": N_("Day, month, year"),
        "mdy": N_("Month, day, year"),
        "ymd": N_("Year, month, day"),
    },
    "per_cluster": {
        "": N_("Judge each row"),
        "max": N_("Judge each cluster by its top score"),
        "mean": N_("Judge each cluster by its mean score"),
    },
}
"""The options that take one of a few words."""


def button_text(cure: Cure) -> str:
    values = listed(cure.values, 3)
    if cure.option in ROLE_TERMS:
        return _("{role}: {values}").format(role=_(ROLE_TERMS[cure.option].label), values=values)
    text = (
        CHOICES[cure.option]["".join(cure.values)]
        if cure.option in CHOICES
        else _BUTTONS[cure.option]
    )
    return _(text).format(values=values)
