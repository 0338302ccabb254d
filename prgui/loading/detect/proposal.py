"""What a recogniser offers, and the one choice among the offers."""

from collections.abc import Callable, Iterable
from enum import IntEnum, auto

from prgui.core.data.reading import Reading
from prgui.core.data.source import Remark
from prgui.core.errors import Question
from prgui.core.frozen import frozen
from prgui.core.messages import Cure
from prgui.loading.detect.column import Column, combinations_in, names_of


class Tier(IntEnum):
    """How plainly the truth is named."""

    UNNAMED = auto()
    PLACED = auto()  # It stands beside the scores.
    UNSCORED = auto()  # It is named, but has many classes and no score for each.
    HINTED = auto()  # churned, gold_member
    NAMED = auto()  # churn_label; or churned beside p_churn
    MEANT = auto()  # churn_label beside p_churn alone
    ROLE = auto()  # label, target
    TRUTH = auto()  # y_true, actual
    GIVEN = auto()


class Coverage(IntEnum):
    """How much of the table a layout explains. It decides within a tier."""

    GENERAL = auto()
    TOP_CLASS = auto()
    EVERY_CLASS = auto()
    EVERY_CLASS_BY_NAME = auto()
    EVERY_LABEL = auto()


@frozen()
class Found:
    """A reading; the `reasons` to mention; and the `leftovers` that might have been models."""

    reading: Reading
    reasons: tuple[Remark, ...] = ()
    leftovers: tuple[Column, ...] = ()


@frozen()
class Proposal:
    """`work_out` gives the reading in full, or raises the question that the layout leaves open."""

    tier: Tier
    fit: Coverage
    labels: tuple[Column, ...]
    work_out: Callable[[], Found]


def choose(proposals: Iterable[Proposal]) -> tuple[Proposal, Found] | None:
    """The best proposal. Between equals it asks, unless their labels are one in two spellings."""
    offers = list(proposals)
    top = max(((offer.tier, offer.fit) for offer in offers), default=None)
    best = [offer for offer in offers if (offer.tier, offer.fit) == top]
    if any(not all(map(same_rows, best[0].labels, other.labels)) for other in best[1:]):
        raise unclear_label([label for offer in best for label in offer.labels])
    questions = []
    for offer in best:
        try:
            return offer, offer.work_out()
        except Question as question:
            questions.append(question)
    if questions:
        raise questions[0]
    return None


def unclear_label(columns: Iterable[Column]) -> Question:
    names = names_of(dict.fromkeys(columns))
    return Question("unclear_label", *(Cure("label", name) for name in names), names=names)


def same_rows(a: Column, b: Column) -> bool:
    """Whether two columns are one label in two spellings."""
    if a.is_yes_or_no and b.is_yes_or_no:
        yes = (column.holds(column.positive or "") for column in (a, b))
        return bool((next(yes) == next(yes)).all())
    return a.distinct == b.distinct == combinations_in(a, b)
