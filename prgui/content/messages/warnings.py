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
    "lower_may_be_positive": Phrase(
        N_("{model:quoted}: the scores look reversed (ROC AUC {auc})."),
        N_("If lower means positive, name the column with --low-score; else check --positive."),
    ),
    "higher_may_be_positive": Phrase(
        N_("{model:quoted}: the scores look reversed (ROC AUC {auc})."),
        N_("If higher means positive, name the column with --score; else check --positive."),
    ),
    "goal_not_met": Phrase(N_("{model:quoted}: {reason}")),
    "about_file": Phrase(N_("{file}: {remark}"), N_("{advice}")),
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
