"""The words for decisions: a reader's, or those of a rule in use."""

from prgui.content.language import N_
from prgui.content.messages.phrase import Phrase

PHRASES: dict[str, Phrase] = {
    "decision_missing": Phrase(
        N_("the decision is missing."),
        N_("Mend it, or give {cures} to leave such rows out."),
        N_("Mend the file, or tick “Leave out rows with a missing value”."),
    ),
    "not_a_decision": Phrase(
        N_("{text:quoted} is neither yes nor no, nor one of the label's classes."),
        N_("Mend it, or leave such rows out with --where. A column of scores takes --score."),
        N_("Mend it, filter such rows out, or give the column another role."),
    ),
    "decision_among_classes": Phrase(
        N_("the decision {column:quoted} is one yes or no, but several classes are judged."),
        N_("Name one label and one class with --label and --positive."),
        N_("Choose one label, and one positive class."),
    ),
    "left_out_undecided": Phrase(N_("without a decision")),
    "note_flags": Phrase(N_("{column:quoted} flags where it says {values:listed6}")),
    "note_never_flags": Phrase(N_("{column:quoted} flags no row")),
    "no_such_decision": Phrase(
        N_("there is no decision {name:quoted} to match. There is {decisions:listed}.")
    ),
    "no_decision": Phrase(
        N_("no column is marked as a decision, so there is no {name:quoted} to match."),
        N_("Add {cures[0]}."),
        N_("Give a column the role Decision in the import dialog."),
    ),
    "decision_not_here": Phrase(
        N_("The rows that pick this threshold have no decision {name:quoted} to match.")
    ),
    "may_be_decision": Phrase(
        N_(
            "{columns:listed3}: yes or no, as from a reader or a rule. Models can be set against "
            "it."
        )
    ),
    "hard_beside_scores": Phrase(
        N_(
            "{models:listed3}: only yes or no, so there is no threshold to choose, and AP does not "
            "apply. A reader or a rule is better marked as a decision."
        ),
        N_("Give --decision in place of --score."),
    ),
    "point_misses_goal": Phrase(N_("Its yes and no do not meet the goal, and cannot be tuned.")),
}
