"""The words for faults in saving and exporting."""

from prgui.content.language import N_
from prgui.content.messages.phrase import Phrase

PHRASES: dict[str, Phrase] = {
    "not_written": Phrase(
        N_(
            "{path}: it could not be written ({cause}). Nothing was changed. "
            "Choose another folder, or free some space."
        )
    ),
    "would_overwrite_input": Phrase(
        N_("{path}: that would overwrite an input. Choose another name.")
    ),
    "unknown_output_suffix": Phrase(N_("{path}: the name must end in one of {suffixes}.")),
    "unknown_picture_suffix": Phrase(N_("{path}: the name must end in .png, .svg or .pdf.")),
    "nothing_to_report": Phrase(
        N_("there is no model to report on. Open a file, or show a hidden model.")
    ),
    "unknown_paper": Phrase(
        N_("there is no paper {given:quoted}."), N_("--paper takes {known:listed}.")
    ),
    "unknown_figure": Phrase(
        N_("there is no figure {given:quoted}."), N_("--figure takes {known:listed}.")
    ),
    "figure_size_out_of_range": Phrase(
        N_("a figure's size is two lengths from {least} to {most} mm."),
        N_("Give them as in --figure-size 140x105."),
    ),
}
