"""The words for the metrics, rules, roles and samples, under the keys of their own tables."""

from dataclasses import field

from prgui.content.language import N_, _, speaking
from prgui.core.frozen import frozen


@frozen()
class MetricTerm:
    """`undefined` says why the metric has no value, when it has none.

    `both_names` is the label with the name that another vocabulary has, where there is room.
    """

    label: str
    formula: str
    meaning: str
    undefined: str = N_("a class is missing")
    both_names: str = ""


@frozen()
class RuleTerm:
    """`label` names the rule in a list, and `wording` states it with its parameters, by symbol.

    `before` and `after` stand around a parameter's field in the Goal control, also by symbol.
    """

    label: str
    wording: str
    meaning: str
    before: dict[str, str] = field(default_factory=dict)
    after: dict[str, str] = field(default_factory=dict)


@frozen()
class RoleTerm:
    """`label` is in the import dialog, `meaning` in the help, and `used` in a reading."""

    label: str
    meaning: str
    used: str


@frozen()
class SampleTerm:
    title: str
    summary: str


METRIC_TERMS = {
    "precision": MetricTerm(
        N_("Precision"),
        N_("TP / (TP + FP)"),
        N_("The share of flagged rows that are positive. Also called positive predictive value."),
        N_("nothing flagged"),
        N_("Precision (PPV)"),
    ),
    "recall": MetricTerm(
        N_("Recall"),
        N_("TP / (TP + FN)"),
        N_("The share of positives that are caught. Also called sensitivity."),
        N_("no positives"),
        N_("Recall (sensitivity)"),
    ),
    "f1": MetricTerm(
        N_("F1"),
        N_("2·TP / (2·TP + FP + FN)"),
        N_("The harmonic mean of precision and recall: high only when both are."),
        N_("nothing to count"),
    ),
    "specificity": MetricTerm(
        N_("Specificity"),
        N_("TN / (TN + FP)"),
        N_("The share of negatives that are rightly left alone."),
        N_("no negatives"),
    ),
    "fpr": MetricTerm(
        N_("FPR"),
        N_("FP / (TN + FP)"),
        N_("False positive rate: the share of negatives that raise a false alarm."),
        N_("no negatives"),
    ),
    "mcc": MetricTerm(
        N_("MCC"),
        N_("(TP·TN − FP·FN) / √((TP+FP)(TP+FN)(TN+FP)(TN+FN))"),
        N_("Matthews correlation between flags and truth: 1 is perfect, 0 is chance."),
        N_("all one way"),
    ),
    "flagged_share": MetricTerm(
        N_("Flagged share"),
        N_("(TP + FP) / all rows"),
        N_("The share of rows that are flagged: the workload."),
    ),
    "accuracy": MetricTerm(
        N_("Accuracy"),
        N_("(TP + TN) / all rows"),
        N_("The share of rows that are classed rightly. It flatters when positives are rare."),
    ),
    "baseline_accuracy": MetricTerm(
        N_("Accuracy of no flags"),
        N_("(TN + FP) / all rows"),
        N_("The accuracy of never raising a flag. Accuracy means little unless it beats this."),
    ),
    "npv": MetricTerm(
        N_("NPV"),
        N_("TN / (TN + FN)"),
        N_("Negative predictive value: the share of unflagged rows that are negative."),
        N_("all flagged"),
    ),
    "balanced_accuracy": MetricTerm(
        N_("Balanced accuracy"),
        N_("(recall + specificity) / 2"),
        N_("The accuracy if both classes were equally common."),
    ),
    "lift": MetricTerm(
        N_("Lift"),
        N_("precision / prevalence"),
        N_("How many times richer in positives the flagged rows are than all rows."),
        N_("nothing to count"),
    ),
    "lr_positive": MetricTerm(
        N_("LR+"),
        N_("sensitivity / (1 − specificity)"),
        N_("Positive likelihood ratio: a flag multiplies the odds of being positive by this."),
        N_("nothing to count"),
    ),
    "lr_negative": MetricTerm(
        N_("LR−"),
        N_("(1 − sensitivity) / specificity"),
        N_("Negative likelihood ratio: no flag multiplies the odds of being positive by this."),
        N_("nothing to count"),
    ),
}

FLOOR_NAMES = {
    "precision": N_("precision"),
    "recall": N_("recall"),
    "specificity": N_("specificity"),
}
"""The metrics that a rule can set a floor for, as they are written inside a sentence."""

RULE_TERMS = {
    "f1": RuleTerm(N_("Best F1"), N_("Best F1"), N_("The best balance of precision and recall.")),
    "recall": RuleTerm(
        N_("Catch at least…"),
        N_("Catch at least {R}"),
        N_("The best precision among thresholds with at least this recall (sensitivity)."),
        after={"R": N_("% of positives")},
    ),
    "precision": RuleTerm(
        N_("Be right on at least…"),
        N_("Be right on at least {Q} of the flags"),
        N_("The best recall among thresholds with at least this precision."),
        after={"Q": N_("% of flags")},
    ),
    "specificity": RuleTerm(
        N_("Leave alone at least…"),
        N_("Leave alone at least {S} of the negatives"),
        N_("The best recall among thresholds with at least this specificity."),
        after={"S": N_("% of negatives")},
    ),
    "top": RuleTerm(
        N_("Review at most…"),
        N_("Review at most {K} of this file's rows"),
        N_("The loosest threshold whose flags fit a review budget."),
    ),
    "top_share": RuleTerm(
        N_("Review the top…"),
        N_("Review at most {P} of the rows"),
        N_("The loosest threshold that flags at most this share of the rows."),
        after={"P": N_("% of rows")},
    ),
    "cost": RuleTerm(
        N_("Lowest cost…"),
        N_("Lowest cost, at {A} a false alarm and {B} a miss"),
        N_("The least total cost of false alarms and misses."),
        before={"A": N_("false alarm"), "B": N_("miss")},
    ),
    "loss": RuleTerm(
        N_("Least money lost…"),
        N_("Least money lost, at {A} a review and {R} of a false alarm's amount"),
        N_(
            "The least sum of reviews, the amounts missed, and a share of the false alarms' "
            "amounts."
        ),
        before={"A": N_("a review costs"), "R": N_("a false alarm also loses")},
        after={"R": N_("% of its amount")},
    ),
    "fbeta": RuleTerm(
        N_("Best F-beta…"),
        N_("Best F{B}"),
        N_("As F1, with recall counting β times as much."),
        before={"B": N_("β")},
    ),
    "mcc": RuleTerm(
        N_("Best MCC"), N_("Best MCC"), N_("The highest correlation between flags and truth.")
    ),
    "youden": RuleTerm(
        N_("Best Youden index"),
        N_("Best Youden index"),
        N_("The highest sensitivity + specificity."),
    ),
    "sum": RuleTerm(
        N_("Best precision + recall"),
        N_("Best precision + recall"),
        N_("The highest sum of precision and recall."),
    ),
    "corner": RuleTerm(
        N_("Nearest to perfect"),
        N_("Nearest to perfect"),
        N_("The point of the curve nearest to recall 1, precision 1."),
    ),
    "match": RuleTerm(
        N_("Match the false alarms of…"),
        N_("No more false alarms than {NAME}"),
        N_("The best recall among thresholds with no more false alarms than a decision."),
    ),
}

ROLE_TERMS = {
    "id": RoleTerm(
        N_("Row id"),
        N_("row identity, for pairing and joining; repeat it if several columns make the id"),
        N_("id {columns}"),
    ),
    "weight": RoleTerm(N_("Row weight"), N_("row weights"), N_("weight {columns}")),
    "group": RoleTerm(
        N_("Group or fold"), N_("folds or slices; repeatable"), N_("groups by {columns}")
    ),
    "bands": RoleTerm(
        N_("Bands"),
        N_("slices of a number, at its quartiles or at cuts, as in age=40,65; repeatable"),
        N_("bands of {columns}"),
    ),
    "amount": RoleTerm(
        N_("Amount"),
        N_("what each row is worth; not a weight, so counts stay counts"),
        N_("amounts in {columns}"),
    ),
    "time": RoleTerm(N_("Time"), N_("when each row happened"), N_("time {columns}")),
    "cluster": RoleTerm(
        N_("Cluster"),
        N_("rows that share a value, such as a patient, are not independent"),
        N_("clusters by {columns}"),
    ),
    "decision": RoleTerm(
        N_("Decision"),
        N_("the yes and no of a reader or of a rule in use, to compare models with; repeatable"),
        N_("decision {columns}"),
    ),
}

VOCABULARY_TERMS = {
    "standard": N_("Machine learning: {recall} and {precision}"),
    "clinical": N_("Clinical: {recall} and {precision}"),
}

SAMPLE_TERMS = {
    "shirts": SampleTerm(N_("Find the shirts"), N_("Five real models on Fashion-MNIST")),
    "sneakers": SampleTerm(N_("Sneaker or boot"), N_("What moving the threshold wins back")),
    "simulated-teaching": SampleTerm(N_("A clean curve"), N_("Simulated: 5% are positive")),
    "simulated-rare": SampleTerm(N_("The accuracy trap"), N_("Simulated: 10 in 10,000")),
    "simulated-parts": SampleTerm(
        N_("Parts on a belt"), N_("Simulated: a detector, with pictures")
    ),
}


def vocabulary_title(name: str) -> str:
    """In its own words, whichever vocabulary is spoken."""
    with speaking(name):
        return _(VOCABULARY_TERMS[name]).format(recall=_("recall"), precision=_("precision"))
