"""The words for questions and faults in the columns of a table."""

from prgui.content.language import N_, Nn_
from prgui.content.messages.phrase import Phrase

_SAY_WHICH = N_("Say which: {cures}.")
_MARK_THE_LABEL = N_("Give the column of true classes the role True label.")
_MARK_THE_SCORES = N_("Give the role Score to each model's column for the positive class.")
_CHOOSE_THE_POSITIVE = N_("Choose the positive class; every other label then counts as negative.")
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
            'Name another with --label, or say which values are positive, as in --positive ">=0.5".'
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
}
