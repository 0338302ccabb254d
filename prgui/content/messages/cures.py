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
    "sheet": N_("Sheet {values}"),
    "encoding": N_("Read as {values}"),
    "drop_missing": N_("Leave out such rows"),
}
_JOINS = {"id": N_("Match by id"), "position": N_("Match by position")}


def button_text(cure: Cure) -> str:
    values = listed(cure.values, 3)
    if cure.option in ROLE_TERMS:
        return _("{role}: {values}").format(role=_(ROLE_TERMS[cure.option].label), values=values)
    text = _JOINS[cure.values[0]] if cure.option == "join" else _BUTTONS[cure.option]
    return _(text).format(values=values)
