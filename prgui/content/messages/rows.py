"""The words for faults in a table's rows, and for the rows that are left out."""

from prgui.content.language import N_, Nn_
from prgui.content.messages.phrase import Phrase

_DROP = (
    N_("Mend it, or give {cures} to leave such rows out."),
    N_("Mend the file, or tick “Leave out rows with a missing value”."),
)

PHRASES = {
    # Two files.
    "id_not_in_labels": Phrase(
        N_(
            "the rows are told apart by {ids:listed}, but the file of labels has only "
            "{columns:listed}."
        ),
        N_("To match them by their order, give {cures}."),
    ),
    "no_shared_id": Phrase(
        N_("it shares no id with the file of labels, which has {columns:listed}."),
        N_("Name one with --id."),
        N_("Check the roles of the columns."),
    ),
    "unclear_join": Phrase(
        N_(
            "its rows could be matched with the labels by their order or by {ids:listed}, and the "
            "two disagree."
        ),
        N_("Say which: {cures}."),
        N_("Choose how to match them."),
    ),
    "order_in_doubt": Phrase(
        N_(
            "it shares no id with the file of labels, and {columns:listed} run in another order "
            "there. Give both an id column."
        ),
        N_("To match the rows by their order all the same, give {cures}."),
        N_("Or match the rows by their order all the same."),
    ),
    "lengths_differ": Phrase(
        Nn_(
            "it has {n:,} row and {labels} has {theirs:,}, so they cannot be matched by position. "
            "Give both an id column.",
            "it has {n:,} rows and {labels} has {theirs:,}, so they cannot be matched by "
            "position. Give both an id column.",
        ),
        N_("Name it with --id."),
    ),
    "ids_unmatched": Phrase(
        Nn_(
            "{n:,} id of {own} is not in {other}: {ids:listed}, on {place}.",
            "{n:,} ids of {own} are not in {other}: {ids:listed}, the first on {place}.",
        ),
        *_DROP,
    ),
    "ids_all_unmatched": Phrase(
        N_("no id of {own} is in {other}; the first are {ids:listed}."),
        N_("Name the column that both share with --id, or give --join position."),
        N_("Make the column that both share the Row id."),
    ),
    # Faults in cells.
    "cell_fault": Phrase(N_("{place}, column {column:quoted}: {fault}")),
    "on_line": Phrase(N_("line {number}")),
    "in_row": Phrase(N_("row {number}")),
    "in_record": Phrase(N_("record {number}")),
    "at_position": Phrase(N_("row {number}, counting from 0")),
    "and_more_rows": Phrase(N_("{place} (and {n:,} more)")),
    "not_a_number": Phrase(
        N_("{text:quoted} is not a number."),
        N_("Mend it, or empty the cell and give --drop-missing."),
        N_("Mend it, or empty the cell."),
    ),
    "not_a_date": Phrase(N_("{text:quoted} cannot be read as a date such as 2026-03-01."), *_DROP),
    "time_missing": Phrase(N_("the date is missing."), *_DROP),
    "cluster_missing": Phrase(N_("the cluster is missing."), *_DROP),
    "not_a_class": Phrase(N_("{text:quoted} is neither a number nor one of the classes. Mend it.")),
    "too_many_values": Phrase(
        N_("more than {limit:,} different values follow. Choose another column.")
    ),
    "label_missing": Phrase(N_("the label is missing."), *_DROP),
    "score_missing": Phrase(N_("the score is missing."), *_DROP),
    "id_missing": Phrase(N_("the id is missing."), *_DROP),
    "model_missing": Phrase(N_("the model has no name. Mend it.")),
    "id_twice": Phrase(
        N_("the id {id:quoted} also stands on {place}."),
        N_("Remove one of the two, or name the columns that tell the rows apart with --id."),
        N_("Mend the file, or make another column the Row id."),
    ),
    "stray_label": Phrase(
        N_("the label {label:quoted} is not one of {classes:listed}."),
        N_(
            "Mend it; or give {cures[0]} to count every other label as negative, or {cures[1]} to "
            "leave such rows out."
        ),
        N_(
            "Mend it, leave such rows out, or choose the positive class so that every other label "
            "counts as negative."
        ),
    ),
    "undecided_label": Phrase(
        N_(
            "the label {label:quoted} is not one of {classes:listed}. A draw is neither positive "
            "nor negative."
        ),
        N_("To leave such rows out, give {cures}."),
        N_("Leave such rows out."),
    ),
    "no_confidence": Phrase(
        N_("{value:g} cannot be the confidence in the class that {predicted:quoted} names."),
        N_("If it scores the positive class, give {cures}."),
        N_("If it scores the positive class, choose Not used for {predicted:quoted}."),
    ),
    "impossible_weight": Phrase(N_("a weight is 0, or a number from 1e-60 to 1e60. Mend it.")),
    "impossible_count": Phrase(N_("a count is a whole number from 0 up. Mend it.")),
    # What is left out: each follows a number of rows.
    "no_row_left": Phrase(N_("no row is left, after those {reason}.")),
    "left_out_filtered": Phrase(N_("not matching {conditions:listed}")),
    "left_out_unlabelled": Phrase(N_("with an id that is not in {file}")),
    "left_out_unscored": Phrase(N_("with an id that is only in {file}")),
    "left_out_weightless": Phrase(N_("of weight 0")),
    "left_out_incomplete": Phrase(N_("without a label or a score")),
    "left_out_undated": Phrase(N_("without a date that can be read")),
    "left_out_unclustered": Phrase(N_("without a cluster")),
    "left_out_by_another_model": Phrase(N_("that another model lacks")),
    "left_out_by_another_file": Phrase(N_("whose id another file lacks")),
    "left_out_for_a_label": Phrase(
        Nn_(
            "{n:,} row lacks the label {column:quoted} or its score, and counts only for the "
            "other labels.",
            "{n:,} rows lack the label {column:quoted} or its score, and count only for the other "
            "labels.",
        )
    ),
    "model_without_scores": Phrase(
        N_("{model:quoted} has no row with both a label and a score. Leave that model out.")
    ),
    "left_out_for_a_model": Phrase(
        Nn_(
            "{n:,} row lacks the score of {model:quoted}, and counts only for the other models.",
            "{n:,} rows lack the score of {model:quoted}, and count only for the other models.",
        )
    ),
    "beyond_limit": Phrase(
        Nn_(
            "{n:,} score in {column:quoted} is written as a limit, {example:quoted}, and ranks "
            "just beyond it.",
            "{n:,} scores in {column:quoted} are written as a limit, such as {example:quoted}. "
            "Each ranks just beyond its limit, and those with the same one are tied.",
        )
    ),
    "groups_alike": Phrase(
        N_(
            "The groups {names:listed} of {column:quoted} differ only in letter case or in the "
            "form of their characters, and are counted apart. If they are one group, spell them "
            "alike in the file."
        )
    ),
    "note_decimal_commas": Phrase(N_("decimal commas")),
    "note_loose_ids": Phrase(N_("ids matched without their file suffixes, leading zeros or .0")),
    "task_matching": Phrase(N_("Matching {file}")),
    # The file, later on.
    "changed_while_read": Phrase(
        N_("it changed while it was being read. Wait until it is written, and open it again.")
    ),
    "no_file_behind": Phrase(N_("there is no file behind {name} to read again.")),
    "file_has_gone": Phrase(N_("it is no longer where it was.")),
    "file_has_changed": Phrase(
        N_("it has changed since it was read. Reload it to see its other columns.")
    ),
}
