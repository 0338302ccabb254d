"""Requirements that cannot be used."""

from prgui.content.language import N_
from prgui.content.messages.phrase import Phrase

PHRASES = {
    "bad_requirement": Phrase(
        N_(
            "{text:quoted} is no requirement. Write a figure, one of < <= > >=, and a number, as "
            "in recall_low>=0.9."
        ),
        N_("In a shell, put it in quotes."),
    ),
    "misspelt_figure": Phrase(
        N_("there is no figure {figure:quoted} to require. Did you mean {close:quoted}?")
    ),
    "no_such_figure": Phrase(
        N_("there is no figure {figure:quoted} to require. There is {figures:listed200}.")
    ),
    "figure_without_interval": Phrase(
        N_("{figure:quoted} has no interval. Require the figure itself.")
    ),
    "share_above_one": Phrase(
        N_(
            "{text:quoted} tests nothing, as {figure} is never above 1. Write a share, such as "
            "0.9, or a percentage, such as 90%."
        )
    ),
}
