"""The words for faults in naming one class among several."""

from prgui.content.language import N_
from prgui.content.messages.phrase import Phrase

PHRASES: dict[str, Phrase] = {
    "no_classes": Phrase(
        N_("there is no class {name:quoted}: no model here has several classes or labels."),
        N_("A model of yes and no takes its goal from --pick."),
    ),
    "no_page_for": Phrase(
        N_("there is no model or class {name:quoted}. There is {models:listed}.")
    ),
    "unknown_class": Phrase(N_("there is no class {name:quoted}. There is {classes:listed}.")),
    "pick_for_needs_mapping": Phrase(
        N_("pick_for takes a dict that gives the name of each class its rule.")
    ),
}
