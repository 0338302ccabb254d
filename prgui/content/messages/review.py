"""The words for faults in a review band."""

from prgui.content.language import N_
from prgui.content.messages.phrase import Phrase

PHRASES: dict[str, Phrase] = {
    "review_misspelt": Phrase(
        N_("{given:quoted} is neither a threshold nor a rule."),
        N_("--review takes a score such as 0.3, or a rule of --pick such as top=200."),
    ),
    "review_stricter": Phrase(
        N_(
            "the review line of {model:quoted}, {line:.10g}, is stricter than its threshold, "
            "{threshold:.10g}, so no row lies between them."
        ),
        N_("Give --review a score {sign} {threshold!r}, or a budget such as top=200."),
        N_("Give a review line {sign} {threshold!r}, or make the threshold stricter."),
    ),
    "review_goal_stricter": Phrase(
        N_(
            "the review goal gives {model:quoted} a line, {line:.10g}, that is stricter than its "
            "threshold, {threshold:.10g}, so no row lies between them."
        ),
        N_("Give --review a looser rule or a budget such as top=200, or --pick a stricter rule."),
        N_("Choose a looser review goal, or make the threshold stricter."),
    ),
    "review_empty": Phrase(N_("Nothing goes to review: {reason}")),
    "review_budget_in_tie": Phrase(
        N_(
            "{model:quoted}: sends only {flagged} to review where the budget allows {allowed}, "
            "because the next {tied} rows share one score. Save the scores with more digits, or "
            "raise the budget."
        )
    ),
    "review_not_met": Phrase(N_("{model:quoted} cannot meet the review goal. {reason}")),
    "review_missed": Phrase(
        N_(
            "The review line of {model:quoted} was tuned on other rows, and misses its goal on "
            "these: blocks and reviews together give {metric} {value}, not {floor:percent}."
        )
    ),
}
