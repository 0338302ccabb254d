"""The words for questions and faults in the columns of a table."""

from prgui.content.language import N_, Nn_
from prgui.content.messages.phrase import Phrase

_SAY_WHICH = N_("Say which: {cures}.")
_MARK_THE_LABEL = N_("Give the column of true classes the role True label.")
_MARK_THE_SCORES = N_("Give the role Score to each model's column for the positive class.")
_CHECK_THE_ROLES = N_("Check the roles of the columns.")
_CHOOSE_THE_POSITIVE = N_("Choose the positive class; every other label then counts as negative.")
_DROP = (
    N_("Mend it, or give {cures} to leave such rows out."),
    N_("Mend the file, or tick “Leave out rows” in the import dialog."),
)
_DIRECTION = (
    N_("Say which way it points: {cures}."),
    N_("Give it the role Score ↑ if higher means positive, or else Score ↓."),
)

PHRASES = {
    # Options.
    "no_such_column": Phrase(
        N_("there is no column {column:quoted}. The columns are {columns:listed}.")
    ),
    "two_roles": Phrase(N_("column {column:quoted} is given two roles. Give it one.")),
    "counts_stand_alone": Phrase(
        N_("a table of counts has a column for each class, and no label or weight."),
        N_("Give --counts POS NEG without --label, --labels or --weight."),
        N_("Give one column each of the roles Positive count and Negative count."),
    ),
    "bad_join": Phrase(
        N_("rows cannot be matched by {value:quoted}."), N_("--join takes id or position.")
    ),
    "bad_date_order": Phrase(
        N_("{value:quoted} is no order of a date's parts."),
        N_("--date-order takes dmy, mdy or ymd."),
    ),
    "which_date_order": Phrase(
        N_("in column {column:quoted}, a date such as {text:quoted} can be read in several ways."),
        N_("Say in which order day, month and year stand: {cures}."),
        N_("Choose the order of day, month and year."),
    ),
    "bad_per_cluster": Phrase(
        N_("a cluster cannot be scored by {value:quoted}."), N_("--per-cluster takes max or mean.")
    ),
    "no_clusters_to_judge": Phrase(
        N_(
            "to judge clusters, it needs a column that names each row's cluster, and no table of "
            "counts."
        ),
        N_("Name it with --cluster, or leave out --per-cluster."),
        N_("Give a column the role Cluster, or judge each row."),
    ),
    "no_mean_of_infinities": Phrase(
        N_(
            "in column {column:quoted}, a cluster holds both inf and -inf, which have no mean. "
            "Judge clusters by their top score."
        )
    ),
    "not_per_cluster": Phrase(
        N_(
            "clusters are being judged, and they have no one value in {column:quoted}. Slice by "
            "that column, or judge each row."
        )
    ),
    "bad_cuts": Phrase(
        N_(
            "column {column:quoted} cannot be cut at {text:quoted}. Write numbers with commas "
            "between them, as in 40,65."
        )
    ),
    "bad_condition": Phrase(
        N_(
            "{text:quoted} is no condition. Write a column, one of = != < <= > >=, and a value, "
            "as in amount>=20."
        )
    ),
    "not_ordered": Phrase(
        N_(
            "column {column:quoted} cannot be compared with {value:quoted}, which is neither a "
            "number nor a date such as 2026-03-01."
        )
    ),
    "nothing_matches": Phrase(
        N_("no row matches {conditions:listed}."),
        N_("Check the spelling of the values after --where."),
        N_("Check the spelling of the values in the filter."),
    ),
    "which_sheet": Phrase(N_("it has several sheets."), _SAY_WHICH, N_("Choose the sheet.")),
    "labels_in_several_sheets": Phrase(
        N_("a workbook of labels must have exactly one sheet with rows.")
    ),
    # The label.
    "no_label": Phrase(
        N_("no column holds the true class; the columns are {columns:listed}."),
        N_("Name it with --label COLUMN, or give the file that holds it with --labels FILE."),
        N_(
            "Give the column of true classes the role True label, or take the labels from another "
            "file."
        ),
    ),
    "unclear_label": Phrase(
        N_("it is not clear which column holds the true class; perhaps {names:listed}."),
        _SAY_WHICH,
        _MARK_THE_LABEL,
    ),
    "label_empty": Phrase(
        N_("column {column:quoted} is empty."), N_("Name another with --label."), _MARK_THE_LABEL
    ),
    "label_continuous": Phrase(
        N_("column {column:quoted} has too many different values to be a class."),
        N_(
            "Name another with --label, or say which values are positive, as in --positive '>=0.5'."
        ),
        N_("Choose another label, or type which values are positive, as in >=0.5."),
    ),
    "label_lists_tags": Phrase(
        N_(
            "column {column:quoted} holds lists of tags. Save a column of 0 and 1 for each tag, "
            "such as true_sport, beside its score, such as prob_sport."
        )
    ),
    "which_positive": Phrase(
        N_("column {column:quoted} holds {classes:listed}."),
        N_("Say which is the positive class: {cures}."),
        _CHOOSE_THE_POSITIVE,
    ),
    "no_such_class": Phrase(
        N_(
            "the positive class is to be {wanted:quoted}, but column {column:quoted} holds "
            "{classes:listed}."
        ),
        N_("Give one of those: {cures}."),
        _CHOOSE_THE_POSITIVE,
    ),
    "label_guessed": Phrase(
        N_(
            "Of several columns of yes and no, {column:quoted} stands beside the scores, and was "
            "taken for the true class."
        ),
        N_("If it is another, name that with --label."),
    ),
    "one_vs_rest": Phrase(
        N_("{positive:quoted} is judged against all the other classes: {classes:listed}.")
    ),
    # The scores.
    "no_score": Phrase(
        N_(
            "it has no column of scores, only {columns:listed}. Save each row's probability "
            "beside its label."
        )
    ),
    "which_score": Phrase(
        N_("no column is clearly a score; beside the label it has {columns:listed}."),
        N_("Name each model's column: {cures} (--low-score where lower means positive)."),
        _MARK_THE_SCORES,
    ),
    "score_empty": Phrase(
        N_("column {column:quoted} is empty."), N_("Name another with --score."), _MARK_THE_SCORES
    ),
    "only_predicted_classes": Phrase(
        N_(
            "column {column:quoted} predicts one of {n} classes, but has no scores, so there is no "
            "curve and no threshold. Save each class's probability (predict_proba) as well."
        )
    ),
    "may_be_low": Phrase(
        N_("in column {column:quoted}, lower values may mean positive."), *_DIRECTION
    ),
    "scores_the_other": Phrase(
        N_(
            "column {column:quoted} seems to score {other:quoted}, not the positive class "
            "{positive:quoted}."
        ),
        *_DIRECTION,
    ),
    "opposite_scores": Phrase(
        N_("columns {columns:listed} score opposite classes."),
        N_("Say which is for {positive:quoted}: {cures}."),
        _MARK_THE_SCORES,
    ),
    "which_prediction": Phrase(
        N_(
            "column {column:quoted} looks like the confidence in a predicted class, but "
            "{columns:listed} could each be that class."
        ),
        N_("Rule out the others: {cures}."),
        N_("Choose Not used for those that are not."),
    ),
    "class_has_no_column": Phrase(
        N_("there is a score for each of several classes, but none for {positive:quoted} as such."),
        N_("Name the column to judge: {cures}."),
        _MARK_THE_SCORES,
    ),
    "class_order": Phrase(
        N_(
            "the columns do not name their classes, whose order is in doubt: counting "
            "gives {name:quoted} the column {assumed:quoted}, but its rows score highest in "
            "{better:quoted}. Name each column after its class."
        ),
        N_("Or judge one class, by its own column: {cures}."),
        N_("Or choose one positive class, and give its column the role Score."),
    ),
    "labels_need_scores": Phrase(
        N_("each of the labels {labels:listed} needs a score of its own."),
        N_("Give --score once for each, in the same order."),
        _MARK_THE_SCORES,
    ),
    "score_rebuilt": Phrase(
        N_(
            "{column:quoted} is the confidence in the class that {predicted:quoted} names, so it "
            "is reversed where that class is not positive."
        ),
        N_("To take it as it is, give {cures}."),
    ),
    "top_class_only": Phrase(
        N_(
            "{column:quoted} is the confidence in the class that {predicted:quoted} names, so "
            "the other classes rank lowest in that row. For whole curves, save every class's "
            "probability."
        ),
        N_("To take it as one class's score, give {cures}."),
    ),
    "softmax_applied": Phrase(
        N_("The logits {columns:listed} are ranked by their softmax, and thresholds apply to that.")
    ),
    "class_without_score": Phrase(
        N_(
            "There is no score for {classes:listed}. Such rows count as negatives for the other "
            "classes."
        )
    ),
    "not_taken_for_models": Phrase(
        N_("Not taken for models: {columns:listed}."),
        N_("To judge one, name every model's column with --score."),
    ),
    "same_model_twice": Phrase(
        N_("{column:quoted} holds the very scores of {first:quoted}, so they count as one model."),
        N_("To keep both, name each with --score."),
    ),
    # Other layouts.
    "curve_points": Phrase(
        N_(
            "it holds the points of a curve ({columns:listed}), from which the rows cannot be "
            "recovered. Open the labels and scores that the curve was made from."
        )
    ),
    "may_be_counts": Phrase(
        N_("it looks like a table of counts at each score."),
        N_("If it is, give {cures}."),
        N_("If it is, give one column each of the roles Positive count and Negative count."),
    ),
    "may_count_rows": Phrase(
        N_("column {column:quoted} may say how many rows each line stands for."),
        N_("If it does, give {cures[0]}; if not, {cures[1]}."),
        N_("If it does, give it the role Row weight; if not, choose Not used for it."),
    ),
    "weight_not_used": Phrase(
        N_("Column {column:quoted} is not used."), N_("If it holds row weights, give {cures}.")
    ),
    "may_be_stacked": Phrase(
        N_(
            "the same rows may stand here once for each model or setting, told apart by "
            "{columns:listed}."
        ),
        N_("Give {cures[0]}; or to pool them, {cures[1]}."),
        N_("Use the role Model name; or choose Not used, to pool the rows."),
    ),
    "is_stacked": Phrase(
        N_("each id stands once for each model or setting, told apart by {columns:listed}."),
        N_("Give {cures}."),
        N_("Use the role Model name."),
    ),
    # Structure.
    "repeated_rows": Phrase(
        N_(
            "Values of {column:quoted} repeat. If such rows are alike, the intervals are too "
            "narrow and the tests too sure."
        ),
        N_("To allow for that, give {cures}."),
    ),
    "may_be_time": Phrase(
        N_("Column {column:quoted} holds dates, so the figures can be followed over time.")
    ),
    "allowing_for_clusters": Phrase(
        N_("Intervals and tests allow for rows that share their {column:quoted}.")
    ),
    "judging_clusters": Phrase(
        N_("Each {column:quoted} counts once, and is positive if any of its rows is.")
    ),
    "note_per_cluster_max": Phrase(
        Nn_(
            "{n:,} cluster judged by its top score, positive if any row is",
            "{n:,} clusters judged, each by its top score and positive if any row is",
        )
    ),
    "note_per_cluster_mean": Phrase(
        Nn_(
            "{n:,} cluster judged by its mean score, positive if any row is",
            "{n:,} clusters judged, each by its mean score and positive if any row is",
        )
    ),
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
        _CHECK_THE_ROLES,
    ),
    "unclear_join": Phrase(
        N_(
            "its rows could be matched with the labels by their order or by {ids:listed}, and the "
            "two disagree."
        ),
        _SAY_WHICH,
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
