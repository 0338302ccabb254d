"""The words for tuning on some rows and judging on others."""

from prgui.content.language import N_, Nn_
from prgui.content.messages.phrase import Phrase

_ANOTHER = (
    N_("Give --tune-where a condition that some rows of each class meet, and others do not."),
    N_("Tune on a condition that some rows of each class meet, and others do not."),
)
_ADD = N_("To do so, add {cures[0]}.")

PHRASES: dict[str, Phrase] = {
    "no_row_tunes": Phrase(
        N_("no row that is used matches {conditions:listed}, so there is nothing to tune on."),
        N_("Check the values after --tune-where, and that --where keeps such rows."),
        N_("Check the values, and that the filter keeps such rows."),
    ),
    "all_rows_tune": Phrase(
        N_("every row that is used matches {conditions:listed}, so none is left to judge."),
        *_ANOTHER,
    ),
    "tuning_of_one_class": Phrase(
        N_(
            "the rows that match {conditions:listed} are all of one class, so they cannot tune a "
            "threshold."
        ),
        *_ANOTHER,
    ),
    "judged_of_one_class": Phrase(
        N_(
            "the rows that do not match {conditions:listed} are all of one class, so they cannot "
            "judge a threshold."
        ),
        *_ANOTHER,
    ),
    "model_on_one_side": Phrase(
        N_(
            "{conditions:listed} puts all the rows of {models:listed3} on one side. Each model "
            "needs rows to tune on and rows to judge."
        ),
        *_ANOTHER,
    ),
    "two_ways_to_tune": Phrase(
        N_("thresholds are tuned on another file or on some rows of this one, not on both."),
        N_("Leave out --tune-on or --tune-where."),
    ),
    "no_model_to_tune_on": Phrase(N_("{file} shows no model to tune on. Open it and tick one.")),
    "tuned_on_one_class": Phrase(
        N_(
            "{models:listed3}: the tuning rows hold only one class, so the threshold means "
            "little. Tune on rows that hold both."
        )
    ),
    "cluster_on_both_sides": Phrase(
        Nn_(
            "{n:,} value of {column:quoted}, {example:quoted}, is in both the tuning rows and the "
            "judged rows, so the figures may flatter. Keep each on one side.",
            "{n:,} values of {column:quoted}, such as {example:quoted}, are in both the tuning "
            "rows and the judged rows, so the figures may flatter. Keep each on one side.",
        )
    ),
    "holds_training_rows": Phrase(
        N_(
            "column {column:quoted} seems to mark training rows ({train:listed}), which flatter a "
            "model. It is better to leave them out."
        ),
        _ADD,
    ),
    "holds_two_parts": Phrase(
        N_(
            "column {column:quoted} looks like a split, yet all its rows are pooled. It is better "
            "to tune on {tune:listed} and judge on {judge:listed}."
        ),
        _ADD,
    ),
    "holds_three_parts": Phrase(
        N_(
            "column {column:quoted} looks like a split, yet all its rows are pooled. It is better "
            "to leave out {train:listed}, tune on {tune:listed} and judge on {judge:listed}."
        ),
        N_("To do so, add {cures[1]} {cures[0]}."),
    ),
    "missed_by_chance": Phrase(
        N_(
            "{model:quoted} misses the goal on the judged rows: {metric} {value}, where "
            "{floor:percent} was asked. The miss is within chance (95% interval {low} to {high}), "
            "so more rows are needed to tell."
        )
    ),
    "missed_beyond_chance": Phrase(
        N_(
            "{model:quoted} misses the goal on the judged rows: {metric} {value}, where "
            "{floor:percent} was asked. The miss is more than chance (95% interval {low} to "
            "{high})."
        )
    ),
    "missed_untested": Phrase(
        N_(
            "{model:quoted} misses the goal on the judged rows: {metric} {value}, where "
            "{floor:percent} was asked."
        )
    ),
    "missed_flagging_nothing": Phrase(
        N_("{model:quoted} misses the goal on the judged rows: its threshold flags none of them.")
    ),
}
