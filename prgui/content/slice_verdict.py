"""What is said of slices and periods: where a model does worse, or that nothing stands out."""

from prgui.content import made_up
from prgui.content.language import N_, _, ngettext, sentences
from prgui.content.numbers import count, percent
from prgui.core.data.grouping import Slice
from prgui.core.slices import TESTED, Breakdown, Oddity, Slicing

EVERY = {"day": N_("By day"), "week": N_("By week"), "month": N_("By month"), "year": N_("By year")}
PERIODS = {"day": N_("Day"), "week": N_("Week of"), "month": N_("Month"), "year": N_("Year")}
_FINDINGS = {
    ("recall", True): N_("{model} does worse {where}: recall is {value}, against a usual {usual}."),
    ("recall", False): N_(
        "{model} catches more {where}: recall is {value}, against a usual {usual}."
    ),
    ("fpr", True): N_(
        "{model} does worse {where}: it flags {value} of the negatives, against a usual {usual}."
    ),
    ("fpr", False): N_(
        "{model} raises fewer false alarms {where}: it flags {value} of the negatives, against a "
        "usual {usual}."
    ),
}
_WHEN = {
    "day": N_("on {period}"),
    "week": N_("in the week of {period}"),
    "month": N_("in {period}"),
    "year": N_("in {period}"),
}
_MARKS = {
    ("recall", True): N_("low recall"),
    ("recall", False): N_("high recall"),
    ("fpr", True): N_("high FPR"),
    ("fpr", False): N_("low FPR"),
}


def name_in(sliced: Slicing, part: Slice) -> str:
    """As much as tells a slice from the others: a month has no day, and a lone column no title."""
    if not part.is_period:
        return full_name(part) if len(sliced.group_columns) > 1 else made_up.name_of(part)
    return part.name.rsplit("-", {"month": 1, "year": 2}.get(sliced.step or "", 0))[0]


def full_name(part: Slice) -> str:
    return _("{column}: {name}").format(column=made_up.column_of(part), name=made_up.name_of(part))


def marks(found: Breakdown, part: Slice) -> str:
    """How the slice differs, in two words for each metric."""
    oddities = found.odd().get(part, ())
    return _(", ").join(_(_MARKS[oddity.metric, oddity.is_worse]) for oddity in oddities)


def longest_marks() -> str:
    return _(", ").join(_(_MARKS[metric, True]) for metric in TESTED)


def headline(model: str, found: Breakdown) -> str:
    """The surest place where the model does worse; else any that differs; else that none does."""
    if found.pooled.shortfall:
        return _("The goal cannot be met, so there is no threshold at which to compare slices.")
    if not found.slicing.is_testable:
        return _("The slices are not tested: no test allows for both clusters and weights.")
    if found.oddities is None:
        return _("Testing which slices differ…")
    if all(len(parts) < 2 for parts in found.slicing.columns):
        return _("All rows fall in one slice, so there is nothing to compare.")
    if not (found.oddities or found.slicing.whole.has_true_negatives):
        return _("{model} has no slice whose recall differs by more than chance.").format(
            model=model
        )
    if not found.oddities:
        return _(
            "{model} has no slice whose recall or false positive rate differs by more than chance."
        ).format(model=model)
    (oddity, *_also), *others = found.odd().values()
    more = ngettext("{n} other slice differs too.", "{n} other slices differ too.", len(others))
    return sentences(
        _finding(model, oddity, found.slicing),
        more.format(n=count(len(others))) if others else "",
    )


def _finding(model: str, oddity: Oddity, sliced: Slicing) -> str:
    part, step = oddity.slice, sliced.step
    if step and part.is_period:
        where = _(_WHEN[step]).format(period=name_in(sliced, part))
    else:
        where = _("where {column} is {name}").format(
            column=made_up.column_of(part), name=made_up.name_of(part)
        )
    # With millions of rows, rates that differ may be a hair apart.
    places = next((n for n in range(6) if abs(oddity.value - oddity.usual) > 0.03 / 10**n), 6)
    value, usual = percent(oddity.value, places), percent(oddity.usual, places)
    text = _(_FINDINGS[oddity.metric, oddity.is_worse])
    return text.format(model=model, where=where, value=value, usual=usual)
