"""The words for opening new files like a saved analysis."""

from prgui.content.language import N_, Nn_
from prgui.content.messages.phrase import Phrase

_LACKS = Nn_(
    "there is no column {lacking:listed}, which the saved analysis read from {source}. The "
    "columns are {columns:listed}. Add it under that name.",
    "there are no columns {lacking:listed}, which the saved analysis read from {source}. The "
    "columns are {columns:listed}. Add them under those names.",
)
_AFRESH = N_("Or leave out --like, to read the file afresh."), N_("Or open the file afresh.")

PHRASES = {
    "like_needs_saved": Phrase(
        N_("this is not a saved analysis."),
        N_("Give --like a .prgui file, such as `prgui report FILE -o OUT.prgui` writes."),
        N_("Choose a .prgui file."),
    ),
    "like_needs_predictions": Phrase(
        N_("a saved analysis has its rows already, so it cannot be opened like another."),
        N_("Name a file of predictions beside --like."),
        N_("Choose a file of predictions."),
    ),
    "like_shows_nothing": Phrase(N_("the saved analysis shows no model. Open it and tick one.")),
    "like_is_read": Phrase(
        N_("the saved analysis says how its columns are read and where its thresholds lie."),
        N_("Leave out either --like or {cures[0]}."),
    ),
    "like_file_count": Phrase(
        Nn_(
            "the saved analysis judges {n:,} file ({files:listed}), so it needs one new file, not "
            "{given:,}. Open each month on its own, or put the parts of one in a folder.",
            "the saved analysis judges {n:,} files ({files:listed}), so it needs a new file for "
            "each, not {given:,}.",
        )
    ),
    "lacks_needed_column": Phrase(_LACKS, *_AFRESH),
    "lacks_saved_column": Phrase(_LACKS, N_("Or do without, by adding {cures[0]}.")),
    "lacks_saved_model": Phrase(
        N_(
            "no row is of {models:listed}, which the saved analysis read from {source}. Add such "
            "rows, or hide the model in the saved analysis."
        )
    ),
    "saved_column_needed": Phrase(
        N_("the saved analysis cannot be followed without {columns:listed}."),
        N_("Leave that out of --ignore."),
    ),
    "saved_filter_empty": Phrase(
        N_("no row is left by the filter {conditions:listed}."),
        N_("Give another with --where, or keep all rows with {cures[0]}."),
    ),
    "needs_new_labels": Phrase(
        N_("it has no labels, and the saved analysis took its own from {labels}."),
        N_("Give the new file of labels with --labels FILE."),
    ),
    "labels_not_joined": Phrase(
        N_("it lacks an id that the saved analysis knows, to match its rows to the scores."),
        N_("If both files have their rows in the same order, add {cures[0]}."),
    ),
    "no_saved_threshold": Phrase(
        N_("The saved analysis could not meet its goal, so it has no threshold to keep.")
    ),
    "saved_columns_ignored": Phrase(
        N_("it is read without {columns:listed}, which the saved analysis used.")
    ),
    "saved_split_absent": Phrase(
        N_("it has no {columns:listed}, which split the saved rows, so its own are not split.")
    ),
    "models_not_saved": Phrase(
        N_("left out, as the saved analysis has no threshold for them: {models:listed}.")
    ),
    "matched_by_order": Phrase(
        N_("it takes the place of {source} only by the order of the files. Check that it should.")
    ),
    "changed_since_saved": Phrase(
        N_("{model:quoted} has changed beyond chance since {file}: {changes}.")
    ),
}
