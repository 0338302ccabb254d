"""The words for faults in a saved analysis."""

from prgui.content.language import N_
from prgui.content.messages.phrase import Phrase

PHRASES = {
    "changed_meanwhile": Phrase(N_("{file} has changed since, and was read as it is now.")),
    "not_recovered": Phrase(N_("Not recovered from {file}: {models:listed}.")),
    "not_recovered_pasted": Phrase(
        N_("Not recovered, as a pasted table is kept only by saving: {models:listed}.")
    ),
    "not_recovered_arrays": Phrase(
        N_("Not recovered, as arrays from Python are kept only by saving: {models:listed}.")
    ),
    "saved_by_newer": Phrase(
        N_(
            "it was saved by a newer prgui, in format {version}; this one reads up to {newest}. "
            "Upgrade prgui to open it."
        )
    ),
    "saved_too_big": Phrase(
        N_("it unpacks to {gigabytes:,.1f} GB, which is too big to open here.")
    ),
    "two_saved": Phrase(N_("only one saved analysis can be open at a time.")),
    "saved_is_read": Phrase(
        N_("a saved analysis has been read already, so nothing about its columns can be set."),
        N_("Leave out options such as --label and --score."),
    ),
    "as_saved": Phrase("{text}"),
}
