"""The names that a field has for the metrics. Every text is written once, in the standard ones.

A vocabulary swaps terms in a translated text before its fields are filled, so users' own words
never change. The terms are translated too, so one table serves every language.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache


def N_(text: str) -> str:
    """As in `language`, which imports this module."""
    return text


KEPT = (
    N_("average precision"),
    N_("precision-recall"),
    N_("full precision"),
)
"""Names that hold a term, and are the same in every field."""

SWAPS: Mapping[str, Mapping[str, str]] = {
    "standard": {},
    "clinical": {
        N_("recall"): N_("sensitivity"),
        N_("precision"): N_("PPV"),
        N_("Recall"): N_("Sensitivity"),
        N_("Precision"): N_("PPV"),
        N_("recall (sensitivity)"): N_("sensitivity"),
        N_("Recall (sensitivity)"): N_("Sensitivity (recall)"),
        N_("Precision (PPV)"): N_("PPV (precision)"),
        N_("Also called sensitivity."): N_("Also called recall."),
    },
}


def _alone(term: str) -> str:
    """A pattern for the term where it is no part of a key or a rule. Those are all in ASCII."""
    return rf"(?<!\w){re.escape(term)}(?![\w=<>])" if term.isascii() else re.escape(term)


@cache
def rewording(vocabulary: str, translate: Callable[[str], str]) -> Callable[[str], str]:
    """What puts a translated text into the vocabulary. Fields, keys and rules stay as they are."""
    swaps = {translate(old): translate(new) for old, new in SWAPS[vocabulary].items()}
    if not swaps:
        return str
    kept = "|".join(re.escape(translate(name)) for name in KEPT)
    terms = "|".join(map(_alone, sorted(swaps, key=len, reverse=True)))
    pattern = re.compile(rf"\{{[^}}]*\}}|(?i:{kept})|({terms})", re.ASCII)
    return lambda text: pattern.sub(lambda found: swaps.get(found[1], found[0]), text)
