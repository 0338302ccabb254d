"""The words for the warnings about an analysis."""

from prgui.content.language import N_
from prgui.content.messages.phrase import Phrase

PHRASES: dict[str, Phrase] = {
    "one_class": Phrase(
        N_(
            "{models:listed3}: only one class is present, so some figures are undefined. Check "
            "the label column and the positive class, or add rows of the other class."
        )
    ),
    "class_without_positives": Phrase(
        N_(
            "{models:listed3}: no row is of this class, so it has no AP. Macro figures are over "
            "the other classes."
        )
    ),
    "too_good": Phrase(
        N_(
            "{models:listed3}: the label is exactly the score, cut at some point. It may be the "
            "model's own prediction, and not the truth."
        ),
        N_("Name the true class with --label, or give the file that holds it with --labels."),
    ),
    "uncertain_pairing": Phrase(
        N_(
            "{models:listed2}: its rows are sorted by label, as are those of {first:quoted}, so "
            "their order does not show which belong together. The tests are unpaired; give the "
            "files an id column to pair them."
        )
    ),
    "hard_predictions": Phrase(
        N_(
            "{models:listed3}: the scores are hard yes-or-no predictions, so there is no "
            "threshold to choose. Save the probabilities (predict_proba) in their place."
        )
    ),
    "at_chance": Phrase(
        N_(
            "{models:listed3}: no better than chance, as far as these rows show (the interval of "
            "ROC AUC holds 0.5). Check that the labels and the scores are in the same order."
        )
    ),
    "few_positives": Phrase(
        N_(
            "{models:listed3}: fewer than {few} positives, so the intervals and tests are rough. "
            "Label more positives if you can."
        )
    ),
    "few_clusters": Phrase(
        N_(
            "{models:listed3}: the positives are worth fewer than {few} clusters of equal size, so "
            "the intervals and tests are rough. Label positives in more clusters if you can."
        )
    ),
    "one_cluster": Phrase(
        N_(
            "{models:listed3}: all the rows of a class are in one cluster, which cannot show how "
            "clusters vary. So some intervals and tests are not given. Check the cluster column, "
            "or add rows from other clusters."
        )
    ),
    "few_pictures": Phrase(
        N_(
            "{models:listed3}: the objects are worth fewer than {few} pictures with as many in "
            "each, so the intervals and tests are rough. Label more pictures if you can."
        )
    ),
    "one_picture": Phrase(
        N_(
            "{models:listed3}: all the objects, or all the false detections, are in one picture, "
            "so some intervals and tests are not given. Label more pictures if you can."
        )
    ),
    "clusters_with_weights": Phrase(
        N_(
            "{models:listed3}: no interval or test is given, as none here allows for clusters "
            "together with weights or counts. To get them, give one unweighted row for each case."
        )
    ),
    "clusters_at_prevalence": Phrase(
        N_(
            "{models:listed3}: figures at the assumed prevalence have no interval or test, as none "
            "here allows for clusters too. To get them, drop the assumption."
        )
    ),
    "lower_may_be_positive": Phrase(
        N_("{model:quoted}: the scores look reversed (ROC AUC {auc})."),
        N_("If lower means positive, name the column with --low-score; else check --positive."),
    ),
    "higher_may_be_positive": Phrase(
        N_("{model:quoted}: the scores look reversed (ROC AUC {auc})."),
        N_("If higher means positive, name the column with --score; else check --positive."),
    ),
    "repeated": Phrase(
        N_("{first} The same goes for {others:listed5}, each with its own figures."),
        N_("The JSON lists every warning."),
        N_("The Threshold tab has the warning of each."),
    ),
    "goal_not_met": Phrase(N_("{model:quoted}: {reason}")),
    "budget_in_tie": Phrase(
        N_(
            "{model:quoted}: flags only {flagged} where the budget allows {allowed}, because the "
            "next {tied} rows share one score, and a threshold cannot part them. Save the scores "
            "with more digits, or raise the budget to {enough} rows."
        )
    ),
    "threshold_past_limit": Phrase(
        N_(
            "{model:quoted}: the threshold lies among the scores written {written:quoted}, so it "
            "is not known which of them reach it. They are counted as {number}. Choose a "
            "threshold within the measured range."
        )
    ),
    "about_file": Phrase(N_("{file}: {remark}")),
    "rows_dropped": Phrase(N_("{file}: left out {omissions}.")),
    "different_prevalence": Phrase(
        N_("The share of positives runs from {low} to {high}, so the APs cannot be compared."),
        N_("Assume one for all: --prevalence {common:g}."),
    ),
    "different_rows": Phrase(
        N_(
            "{models:listed2}: not on the same rows as {first:quoted}, so the tests are unpaired "
            "and weaker. Score every model on the same rows, and give the files an id column."
        )
    ),
}
