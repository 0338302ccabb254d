"""Wordings about amounts."""

from prgui.content.language import N_
from prgui.content.messages.phrase import Phrase

PHRASES = {
    "impossible_amount": Phrase(N_("an amount is a number from 0 to 1e60.")),
    "mend_or_leave_out": Phrase(
        "{rule}",
        N_("Mend it, or leave out negative ones with {cures}."),
        N_("Mend it, or leave out negative ones."),
    ),
    "amount_missing": Phrase(
        N_("the amount is missing."),
        N_("Fill it in, with 0 if nothing is at stake, or leave out such rows with {cures}."),
        N_("Fill it in, with 0 if nothing is at stake, or leave out such rows."),
    ),
    "two_currencies": Phrase(
        N_(
            "{text:quoted} is in another currency than the {sign} before it, so they cannot be "
            "added. Convert the amounts to one currency."
        )
    ),
    "left_out_without_amount": Phrase(N_("without an amount")),
    "may_be_amount": Phrase(
        N_("Column {column:quoted} holds amounts, so the money caught and missed can be shown.")
    ),
    "amount_as_weight": Phrase(
        N_(
            "Column {column:quoted} looks like money. As a weight, it makes every count a sum of "
            "money, so counts of rows, alerts a day and budgets are false."
        ),
        N_("Give {cures[0]} in place of --weight."),
    ),
    "loss_needs_amounts": Phrase(
        N_("The least loss needs to know what each row is worth."),
        N_("Name that column with --amount COL."),
        N_("Mark that column as the Amount, under Model, Change how its file is read."),
    ),
    "figure_needs_prices": Phrase(
        N_("that figure shows costs, and the goal has none."),
        N_("Give --pick cost=A:B, or --pick loss=A with --amount COL."),
        N_("Choose a goal of cost or of money lost."),
    ),
}
