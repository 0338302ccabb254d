"""Users' text inside a sentence: in quotes, on one line, and short."""

from collections.abc import Iterable

from prgui.content.language import _
from prgui.content.names import shortened, width

LONGEST = 60


def quoted(text: object) -> str:
    whole = str(text)
    ends = whole if len(whole) <= 4 * LONGEST else whole[: 2 * LONGEST] + whole[-2 * LONGEST :]
    plain = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in ends)
    return _('"{text}"').format(text=shortened(plain, LONGEST) if width(plain) > LONGEST else plain)


def series(texts: Iterable[str], most: int = 12) -> str:
    """The first `most` of `texts`, and how many more there are."""
    everything = list(texts)
    shown = _(", ").join(everything[:most])
    if len(everything) <= most:
        return shown
    return _("{some} and {n:,} more").format(some=shown, n=len(everything) - most)


def listed(items: Iterable[object], most: int = 12) -> str:
    return series(map(quoted, items), most)
