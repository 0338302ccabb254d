"""The words for work that is under way."""

from prgui.content.language import N_
from prgui.content.messages.phrase import Phrase

PHRASES: dict[str, Phrase] = {
    "testing_slices": Phrase(N_("Testing the slices")),
    "splitting_by_group": Phrase(N_("Splitting by group")),
    "resampling": Phrase(N_("Resampling")),
    "comparing_models": Phrase(N_("Comparing the models")),
    "drawing_figures": Phrase(N_("Drawing the figures")),
    "task_guessing": Phrase(N_("Looking at the columns of {file}")),
    "sorting": Phrase(N_("Sorting")),
    "opening_analysis": Phrase(N_("Opening the analysis")),
    "saving": Phrase(N_("Saving")),
    "typesetting": Phrase(N_("Typesetting")),
    "writing_file": Phrase(N_("Writing {name}")),
    "writing_sheet": Phrase(N_("Writing sheet {name}")),
}
