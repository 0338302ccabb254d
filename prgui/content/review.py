"""The sentences for three outcomes: block, review and pass. With no band, those for two."""

from collections.abc import Iterator

from prgui.content import aims, assuming, detection, numbers, wording
from prgui.content.glossary import FLOOR_NAMES
from prgui.content.language import N_, _, sentences
from prgui.content.numbers import ASSUMED, count, expected, percent
from prgui.core import review
from prgui.core.analysis import Analysis, Entry
from prgui.core.decisions.band import Band
from prgui.core.memo import memo
from prgui.core.messages import Message

ACTIONS = {"block": N_("Block"), "review": N_("Review"), "pass": N_("Pass")}


@memo
def line_text(analysis: Analysis, entry: Entry) -> str:
    """The review line, spelled alike for the entry and its tuning rows; empty if there is none."""
    band = review.known_band(analysis, entry)
    if band is None or band.outer.threshold is None:
        return ""
    if band.outer.threshold == band.inner.threshold:
        return wording.threshold_text(analysis, entry)
    others = review.tuning(analysis, entry)
    return numbers.threshold(
        band.outer.threshold, entry.curve, *([others.curve()] if others else [])
    )


def bound(analysis: Analysis, entry: Entry) -> str:
    """The review line as a cell of a table: "≥ 0.393"."""
    if text := line_text(analysis, entry):
        return f"{wording.comparator(entry)} {text}"
    band = review.band_of(analysis, entry)
    return _("goal not met") if band and not band.known else numbers.UNDEFINED


def condition(analysis: Analysis, entry: Entry) -> str:
    """Both lines in a few words."""
    if not line_text(analysis, entry):
        return wording.condition(analysis, entry)
    text = _("block {block}, review {review}")
    if analysis.point(entry).threshold is None:
        text = _("block nothing, review {review}")
    return text.format(block=wording.bound(analysis, entry), review=bound(analysis, entry))


def caption(analysis: Analysis, entry: Entry) -> str:
    """The same beside a dot on a plot, where one above the other takes less room."""
    if not line_text(analysis, entry) or analysis.point(entry).threshold is None:
        return condition(analysis, entry)
    return _("block {block}\nreview {review}").format(
        block=wording.bound(analysis, entry), review=bound(analysis, entry)
    )


def instruction(analysis: Analysis, entry: Entry) -> str:
    """What a report recommends; empty if the entry has no review line."""
    if not line_text(analysis, entry):
        return ""
    text = _(
        "Use {model}: block when score {block}, otherwise review when score {review}, and pass "
        "the rest."
    )
    if analysis.point(entry).threshold is None:
        text = _("Use {model}: block nothing, review when score {review}, and pass the rest.")
    return text.format(
        model=entry.name, block=wording.bound(analysis, entry), review=bound(analysis, entry)
    )


def origin(analysis: Analysis, entry: Entry) -> str:
    """Where the review line comes from, as a sentence; empty if there is none."""
    if entry.review is not None and entry.keeps_saved_review:
        return _("Review line kept from the saved analysis.")
    if review.by_hand(analysis, entry) is not None:
        return _("Review line set by hand.")
    if analysis.review is None:
        return ""
    goal = aims.goal_text(analysis.review, analysis)
    if others := review.tuning(analysis, entry):
        text = _("Goal of the review line, tuned on {rows} that are not judged here: {goal}.")
        return text.format(
            goal=goal, rows=numbers.unit_count(others.curve().size[0], entry.curve.merged)
        )
    return _("Goal of the review line: {goal}.").format(goal=goal)


def sentence(analysis: Analysis, entry: Entry) -> str:
    """What the lines do to the file's own rows."""
    point, band = analysis.point(entry), review.known_band(analysis, entry)
    if band is None:
        return wording.sentence(point)
    if point.curve.pictures:
        return detection.banded_sentence(band)
    blocked, reviewed, passed = point.counts(), band.counts(), band.outer.counts()
    text = _(
        "Of {rows}, blocks {blocked} ({caught} positive), sends {reviewed} to review ({found} "
        "positive) and passes {passed} ({missed} positive)."
    )
    return text.format(
        rows=wording.total_text(point),
        blocked=count(blocked.flagged), caught=count(blocked.tp),
        reviewed=count(reviewed.rows), found=count(reviewed.positives),
        passed=count(passed.fn + passed.tn), missed=count(passed.fn),
    )  # fmt: skip


def assumed_sentence(analysis: Analysis, entry: Entry) -> str:
    """What the lines would do in real use; empty when nothing is assumed."""
    point, band = analysis.point(entry), review.known_band(analysis, entry)
    plain = assuming.assumed_sentence(point)
    if band is None or not plain:
        return plain
    assumptions, blocked, reviewed = analysis.assumptions, point.in_use(), band.in_use()
    text = _(
        "{mark} Expect {volume}: {blocked} blocked ({caught} positive), {reviewed} to review "
        "({found} positive); positives passed: {missed}."
    )
    if assumptions.prevalence:
        text = _(
            "{mark} Expect {volume} at {share} positive: {blocked} blocked ({caught} positive), "
            "{reviewed} to review ({found} positive); positives passed: {missed}."
        )
    return text.format(
        mark=ASSUMED, volume=assuming.volume_text(assumptions, entry.curve.merged),
        share=numbers.exact_percent(assumptions.prevalence or 0),
        blocked=expected(blocked.flagged), caught=expected(blocked.tp),
        reviewed=expected(reviewed.rows), found=expected(reviewed.positives),
        missed=expected(band.outer.in_use().fn),
    )  # fmt: skip


def reach(band: Band | None) -> str:
    """The recall of both lines, and that every other figure is of one."""
    if band is None:
        return ""
    alone = _("The metrics count only blocked rows as flagged.")
    if band.inner.curve.amounts is not None:
        alone = _("The metrics and the sums of money count only blocked rows as flagged.")
    if not band.inner.curve.positives.total:
        return alone
    together = _("Blocks and reviews reach {recall} of the positives.")
    return sentences(together.format(recall=percent(band.outer.value("recall"), 1)), alone)


def blocked_only(analysis: Analysis, entry: Entry) -> str:
    """For figures that know one line alone; empty if the entry has no other."""
    if review.known_band(analysis, entry) is None:
        return ""
    return _("Here only blocked rows count as flagged, and those to review as passed.")


def warnings(analysis: Analysis, entry: Entry) -> Iterator[tuple[str, Message]]:
    """Each with its public code."""
    band = review.band_of(analysis, entry)
    if band is None or band.inner.shortfall:
        return
    if band.outer.shortfall:
        reason = band.outer.shortfall.message
        yield "review_not_met", Message("review_not_met", model=entry.title, reason=reason)
    if fault := review.crossing(analysis, entry):
        yield "review_empty", Message("review_empty", reason=fault)
    if left := review.unused(analysis, entry):
        yield "budget_in_tie", Message(
            "review_budget_in_tie", model=entry.title, allowed=count(left.allowed),
            flagged=expected(left.flagged), tied=expected(left.tied),
        )  # fmt: skip
    if miss := review.miss(analysis, entry):
        yield "review_missed", Message(
            "review_missed", model=entry.title, floor=miss.floor, value=percent(miss.value, 1),
            metric=_(FLOOR_NAMES[miss.metric]),
        )  # fmt: skip
