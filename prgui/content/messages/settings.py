"""The words for faults in goals, options and arrays, and goals that cannot be met."""

from prgui.content.language import N_, Nn_
from prgui.content.messages.phrase import Phrase

PHRASES: dict[str, Phrase] = {
    # Settings
    "setting_needs_number": Phrase(N_("{name} needs a number, not {given:quoted}.")),
    "prevalence_out_of_range": Phrase(
        N_("the prevalence is out of range."),
        N_("--prevalence is a share between 0 and 1, not {given:g}. For 1%, give 0.01."),
        N_("Give a share between 0% and 100%."),
    ),
    "max_fpr_out_of_range": Phrase(
        N_("the false positive rate of the partial ROC area is out of range."),
        N_("--max-fpr is a share above 0 and up to 1, not {given:g}. For 10%, give 0.1."),
        N_("Give one above 0% and up to 100%."),
    ),
    "unknown_vocabulary": Phrase(
        N_("there is no vocabulary {given:quoted}. There is {known:listed}.")
    ),
    "unknown_table_word": Phrase(
        N_("the table has no {given:quoted}. Give any of {known:series}, and last against=NAME.")
    ),
    "unknown_reference": Phrase(
        N_("there is no model or reader {given:quoted} to test against. There is {known:listed}.")
    ),
    "planned_recall_out_of_range": Phrase(N_("a recall lies between 0% and 100%.")),
    "margin_out_of_range": Phrase(N_("the margin must be at least 0.0001%, and below 50%.")),
    "volume_out_of_range": Phrase(
        N_("the volume is a number of rows above 0, not {given:g}."),
        N_("Give one such as --volume 2000."),
    ),
    "unknown_rule": Phrase(
        N_("there is no rule {given:quoted}."), N_("--pick takes: {known:series}.")
    ),
    "rule_misspelt": Phrase(
        N_("the goal has too few numbers, or too many."), N_("Write this rule as --pick {syntax}.")
    ),
    "goal_needs_share": Phrase(
        N_("the goal's share is out of range."),
        N_("In {syntax}, {symbol} is a share from 0 to 1, not {given:g}. For 90%, give 0.9."),
        N_("Give a share from 0% to 100%."),
    ),
    "goal_needs_percent": Phrase(
        N_("a share of the rows lies between 0% and 100%, and cannot be {given}.")
    ),
    "goal_needs_amount": Phrase(
        N_("the goal cannot take {given:g}."),
        N_("In {syntax}, {symbol} is a number from 0 up."),
        N_("Give a number from 0 up."),
    ),
    "guarantee_needs_floor": Phrase(
        N_("a guarantee needs a recall or precision floor above 0 and below 100%."),
        N_("Give one such as --pick recall=0.9."),
    ),
    "confidence_out_of_range": Phrase(
        N_("a guarantee needs a confidence above 0 and below 100%."),
        N_("Give one such as --guarantee 0.95."),
    ),
    "threshold_for_all": Phrase(
        N_("one threshold for every model leaves nothing for a goal to choose."),
        N_(
            "Leave out --threshold, or --pick, --guarantee and --tune-on; or give --threshold "
            "NAME=T."
        ),
    ),
    "no_such_model": Phrase(
        N_("there is no model {name:quoted}. The models are {models:listed}."),
        N_("Give one of those to --threshold."),
    ),
    "nothing_to_tune_on": Phrase(
        N_("{file} has no model to tune {model:quoted} on; it holds {models:listed}."),
        N_("For --tune-on, name the score columns alike in both files."),
    ),
    "tuning_lacks_labels": Phrase(
        N_(
            "it has no labels of its own, and no ids to find them by in {labels}. Give it a label "
            "column."
        )
    ),
    "name_empty": Phrase(N_("a model needs a name.")),
    "name_taken": Phrase(N_("another model is already called {name:quoted}. Choose another name.")),
    "no_file_named": Phrase(N_("name a file of predictions."), N_("Or try --demo.")),
    # Goals that cannot be met
    "goal_undefined": Phrase(
        N_("This goal is undefined here: it needs both classes and two different scores.")
    ),
    "specificity_out_of_reach": Phrase(
        N_("No threshold reaches a specificity of {floor:percent}. The highest is {best:.1%}.")
    ),
    "precision_out_of_reach": Phrase(
        N_(
            "No threshold reaches {floor:percent} precision. "
            "The best that can be reached is {best:percent}."
        )
    ),
    "prevalence_needs_negatives": Phrase(
        N_("Another prevalence cannot be assumed without negatives.")
    ),
    "guarantee_with_weights": Phrase(
        N_("A guarantee cannot be given on weighted rows. Drop the weights, or the guarantee.")
    ),
    "guarantee_with_clusters": Phrase(
        N_(
            "Precision cannot be guaranteed on clustered rows. Guarantee recall, or drop the "
            "guarantee."
        )
    ),
    "guarantee_with_counted_clusters": Phrase(
        N_(
            "A guarantee cannot be given on a table of counts with clusters. Give one row for each "
            "case, or drop the guarantee."
        )
    ),
    "too_few_clusters_to_guarantee": Phrase(
        Nn_(
            "Guaranteeing {floor:percent} recall at {confidence:percent} confidence needs {n:,} "
            "cluster with positives; this file's are worth {positives:,} of equal size. The most "
            "that it can guarantee is {most:percent}.",
            "Guaranteeing {floor:percent} recall at {confidence:percent} confidence needs {n:,} "
            "clusters with positives; this file's are worth {positives:,} of equal size. The most "
            "that it can guarantee is {most:percent}.",
        )
    ),
    "guarantee_at_prevalence": Phrase(
        N_(
            "Precision cannot be guaranteed at another prevalence. "
            "Drop the assumption, or the guarantee."
        )
    ),
    "too_few_to_guarantee_recall": Phrase(
        Nn_(
            "Guaranteeing {floor:percent} recall at {confidence:percent} confidence needs {n:,} "
            "positive; this file has {positives:,}. The most that it can guarantee is "
            "{most:percent}.",
            "Guaranteeing {floor:percent} recall at {confidence:percent} confidence needs {n:,} "
            "positives; this file has {positives:,}. The most that it can guarantee is "
            "{most:percent}.",
        )
    ),
    "too_few_to_guarantee_precision": Phrase(
        Nn_(
            "Guaranteeing {floor:percent} precision at {confidence:percent} confidence needs more "
            "evidence: at least {n:,} flagged row that is right, or more that nearly all are. "
            "Of this file's top {flagged:,.0f}, {right:,.0f} are right.",
            "Guaranteeing {floor:percent} precision at {confidence:percent} confidence needs more "
            "evidence: at least {n:,} flagged rows that are all right, or more that nearly are. "
            "Of this file's top {flagged:,.0f}, {right:,.0f} are right.",
        )
    ),
    # Arrays, which only a program gives
    "scores_need_names": Phrase(
        N_('{name} needs the scores by name, such as {{"forest": a, "logistic": b}}.')
    ),
    "not_an_analysis": Phrase(N_("this takes an Analysis, from prgui.compare or prgui.load.")),
    "nothing_to_load": Phrase(N_("give a file of predictions, or a table of them.")),
    "lazy_table": Phrase(
        N_("a {kind} is a query that has not been run. Pass the result of its {method}().")
    ),
    "not_a_table": Phrase(
        N_(
            "this is of type {kind}, which is neither a path nor a table. Pass a pandas, polars "
            "or Arrow table, "
            "such as pandas.DataFrame(…)."
        )
    ),
    "series_misaligned": Phrase(
        N_(
            "the indexes of {name} and {other} hold the same labels in another order. To match "
            "the rows by index, pass {name}.reindex({other}.index); to match them by position, "
            "{name}.to_numpy()."
        )
    ),
    "array_masked": Phrase(N_("{name} has masked values. Leave those rows out first.")),
    "array_ragged": Phrase(N_("{name} must hold one value a row: {cause}")),
    "array_bad_shape": Phrase(N_("{name} must hold one value a row, but has shape {shape}.")),
    "array_has_columns": Phrase(
        N_(
            "{name} must hold one value a row, but has shape {shape}. "
            "From predict_proba, pass the positive class's column."
        )
    ),
    "array_lengths_differ": Phrase(
        Nn_(
            "{name} has {n:,} value, but y_true has {labels:,}.",
            "{name} has {n:,} values, but y_true has {labels:,}.",
        )
    ),
    "array_bad_type": Phrase(N_("{name} must hold numbers: it holds {type}")),
    "array_not_numbers": Phrase(N_("{name} must hold numbers: {cause}")),
    "array_value_missing": Phrase(
        N_("{name} is missing at index {index}. Mend it, or leave the row out.")
    ),
    "array_bad_weight": Phrase(
        N_(
            "{name} is negative or extreme (a weight is 0, or a number from 1e-60 to 1e60) at "
            "index {index}. Mend it, or leave the row out."
        )
    ),
    "array_weights_all_zero": Phrase(N_("every sample_weight is 0, so there are no rows.")),
    "array_many_classes": Phrase(
        N_(
            "{name} holds more than two classes: {classes:listed3}. Pass pos_label to judge one "
            "against the rest, and check that the labels come first."
        )
    ),
    "array_positive_unclear": Phrase(
        N_("{name} holds {classes:listed}. Pass pos_label to say which is positive.")
    ),
    "array_positive_absent": Phrase(
        N_("{name} is {given:quoted}, but y_true holds {classes:listed}.")
    ),
}
