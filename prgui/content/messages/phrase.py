"""An entry of the tables of wordings."""

from prgui.core.frozen import frozen


@frozen()
class Phrase:
    """`text` is for everyone, and names no option or control. Of a pair, the field `n` chooses.

    It is followed by `terminal` in a terminal or a program, and by `window` in the window.

    A field may have a format: `{column:quoted}`, `{names:listed}`, `{share:percent}`, or one of
    Python's. `{names:listed3}` names three at most, and `{names:series}` all, unquoted.
    Of a character, `{letter:script}` names its script, and `{letter:install}` is a sentence on
    how to get a font for it.
    `{cures}` spells the message's cures as alternatives, and `{cures[0]}` just one.
    """

    text: str | tuple[str, str]
    terminal: str = ""
    window: str = ""
