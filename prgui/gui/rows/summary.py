"""The sentence that says which rows are listed."""

from prgui.content import numbers, review, wording
from prgui.content.language import Nn_, _, ngettext
from prgui.content.tables.listing import Listing
from prgui.core.analysis import Analysis, Entry

# By whether the rows are a counts table's, are set against a rival, and are in order of confidence.
SENTENCES = {
    (False, False, False): Nn_(
        "{model}, {condition}: {n} row.",
        "{model}, {condition}: {n} rows.",
    ),
    (False, False, True): Nn_(
        "{model}, {condition}: {n} row, the most confident first.",
        "{model}, {condition}: {n} rows, the most confident first.",
    ),
    (True, False, False): Nn_(
        "{model}, {condition}: {n} row of the counts table.",
        "{model}, {condition}: {n} rows of the counts table.",
    ),
    (True, False, True): Nn_(
        "{model}, {condition}: {n} row of the counts table, the most confident first.",
        "{model}, {condition}: {n} rows of the counts table, the most confident first.",
    ),
    (False, True, False): Nn_(
        "{model}, {condition}: {n} row that it gets right and {rival} does not.",
        "{model}, {condition}: {n} rows that it gets right and {rival} does not.",
    ),
    (False, True, True): Nn_(
        "{model}, {condition}: {n} row that it gets right and {rival} does not, the most "
        "confident first.",
        "{model}, {condition}: {n} rows that it gets right and {rival} does not, the most "
        "confident first.",
    ),
    (True, True, False): Nn_(
        "{model}, {condition}: {n} row of the counts table that it gets right and {rival} does "
        "not.",
        "{model}, {condition}: {n} rows of the counts table that it gets right and {rival} "
        "does not.",
    ),
    (True, True, True): Nn_(
        "{model}, {condition}: {n} row of the counts table that it gets right and {rival} does "
        "not, the most confident first.",
        "{model}, {condition}: {n} rows of the counts table that it gets right and {rival} "
        "does not, the most confident first.",
    ),
}
BEHIND = {
    False: Nn_(
        "{model}, {condition}: {n} row that it gets wrong and {rival} gets right.",
        "{model}, {condition}: {n} rows that it gets wrong and {rival} gets right.",
    ),
    True: Nn_(
        "{model}, {condition}: {n} row of the counts table that it gets wrong and {rival} gets "
        "right.",
        "{model}, {condition}: {n} rows of the counts table that it gets wrong and {rival} gets "
        "right.",
    ),
}


def summary(
    analysis: Analysis,
    entry: Entry,
    rival: Entry | None,
    listing: Listing | None,
    by_confidence: bool,
    cells: tuple[str, ...],
) -> str:
    condition = wording.condition if rival else review.condition
    fields = {"model": entry.title, "condition": condition(analysis, entry)}
    if listing is None:
        return _("{model}, {condition}").format(**fields)
    n = len(listing.index)
    sentence = ngettext(
        *SENTENCES[entry.predictions.rows.counted, rival is not None, by_confidence], n
    )
    if rival and "tp" not in cells:
        sentence = ngettext(*BEHIND[entry.predictions.rows.counted], n)
    return sentence.format(n=numbers.count(n), rival=rival and rival.title, **fields)
