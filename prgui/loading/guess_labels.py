"""Guessing which columns hold the truth, and which class is positive."""

import shlex
from collections.abc import Sequence
from dataclasses import replace

from prgui.core.data import classes, words
from prgui.core.errors import Doubt, listed, quoted
from prgui.loading import evidence
from prgui.loading.claims import LEAD, NAMED, OUTCOME, ROLE, TRUTH, Claim, claims_of, is_continuous
from prgui.loading.families import find_families
from prgui.loading.profile import Column, classes_in, names_of

MOST_CLAIMS = 50
FEW_COLUMNS = 4
"""Among more, a column needs more than its two values to be taken for the label."""


def to_paste(option: str, values: Sequence[str]) -> str:
    """The choices for an option, ready for a shell."""
    joint = ["=" if value.startswith("-") else " " for value in values]
    return " or ".join(
        f"{option}{j}{shlex.quote(v)}" for j, v in zip(joint, values[:6], strict=False)
    )


def guess_labels(
    candidates: Sequence[Column], scorers: Sequence[Column], positive: str | None
) -> list[Column]:
    """One label column; or several, when each has its own score. `scorers` may be the scores."""
    apart = bool(candidates and scorers) and candidates[0].table is not scorers[0].table
    if apart and len(candidates) == 1:
        return list(candidates)
    claims = _without_predictions(claims_of(candidates, scorers))
    top = max((claim.by_name() for claim in claims), default=0)
    yes_or_no = [column for column in candidates if top < NAMED and column.is_yes_or_no]
    for several in (yes_or_no, [claim.column for claim in claims if claim.by_name() == top]):
        paired = len(several) > 1 and _each_has_a_score(several, scorers, apart)
        if paired and (top == TRUTH or not _look_predicted(claims, several)):
            return several
    if len(claims) == 1 and top >= NAMED:
        return [claims[0].column]
    return [_winner(claims, candidates, positive)]


def _winner(claims: Sequence[Claim], candidates: Sequence[Column], positive: str | None) -> Column:
    weighed = sorted(claims, key=Claim.at_a_glance, reverse=True)[:MOST_CLAIMS]
    ranked = sorted(filter(Claim.is_serious, weighed), key=Claim.points, reverse=True)
    if not ranked:
        raise Doubt(
            f"no column holds the true class; the columns are {names_of(candidates)}.",
            "Name it with --label COLUMN, or give the file that holds it with --labels FILE.",
            "label",
        )
    best, *others = ranked
    twins = [best, *(claim for claim in others if _same_rows(best.column, claim.column))]
    if not (_stands(best, len(candidates)) and all(c in twins or _beats(best, c) for c in others)):
        names = [claim.column.name for claim in ranked]
        perhaps = " or ".join(map(quoted, names[:3]))
        raise Doubt(
            f"it is not clear which column holds the true class; perhaps {perhaps}.",
            f"The columns are {names_of(candidates)}. Say which: {to_paste('--label', names)}.",
            "label",
        )

    def settles_the_positive(claim: Claim) -> bool:
        if positive is None:
            return claim.column.is_yes_or_no and claim.by_name() >= min(best.by_name(), NAMED)
        return classes.match(positive, claim.column.classes() or ()) is not None

    return max(twins, key=settles_the_positive).column


def _look_predicted(claims: Sequence[Claim], columns: Sequence[Column]) -> bool:
    """Whether their scores give them all exactly, and another column could be the truth."""
    varied = [c for c in claims if c.column in columns and len(c.column.classes() or ()) > 1]
    return len(varied) < len(claims) and bool(varied) and all(c.is_parted() for c in varied)


def _without_predictions(claims: list[Claim]) -> list[Claim]:
    """A "label" just before its confidence is a prediction, if another column is like it."""
    for claim in claims if len(claims) > 1 else ():
        column = claim.column
        followed = any(output.place == column.place + 1 for output in claim.outputs)
        if claim.by_name() == ROLE and followed and claim.has_a_confidence():
            return [
                replace(other, outputs=[column], beside=other.column.place == column.place - 1)
                for other in claims
                if other is not claim and _could_foretell(claim, other)
            ] or claims
    return claims


def _could_foretell(prediction: Claim, truth: Claim) -> bool:
    a, b = prediction.column, truth.column
    agree = evidence.relates(evidence.rises_with, a, b) and not prediction.is_ranked()
    return set(a.classes() or ()) == set(b.classes() or ()) and (truth.by_name() >= ROLE or agree)


def _stands(claim: Claim, columns: int) -> bool:
    """Whether a claim is good enough even with no rival."""
    if claim.by_name() >= OUTCOME or not claim.column.table.has_header:
        return True
    if claim.has_a_confidence() or claim.is_unrelated():
        return False
    if claim.is_parted():
        return claim.points() > 0
    return claim.points() >= (OUTCOME if columns > FEW_COLUMNS else -1)


def _beats(best: Claim, rival: Claim) -> bool:
    a, b = best.column, rival.column
    # A named label that a score gives exactly may be a prediction, or the model may be perfect.
    outshone = best.by_name() > rival.by_name() or (
        best.by_name() == rival.by_name() and best.is_ranked()
    )
    if rival.is_parted() and rival.by_name() >= NAMED and not outshone:
        return False
    # The scores may fit either of two outcomes; only a name can say which was meant.
    peers = best.by_name() == rival.by_name() >= OUTCOME and a.is_yes_or_no == b.is_yes_or_no
    if peers and len(a.classes() or ()) == len(b.classes() or ()) and not rival.is_parted():
        scores = [output for output in best.outputs if output.is_probability]
        meant = all(words.shared(a.name, s.name) > words.shared(b.name, s.name) for s in scores)
        return is_about(b, a) or (meant and best.named_by_outputs() > rival.named_by_outputs())
    return best.points() - rival.points() >= LEAD


def _same_rows(a: Column, b: Column) -> bool:
    """Whether two columns are one label in two spellings."""
    pairs = set(zip(a.keys(), b.keys(), strict=True))
    opposite = a.is_yes_or_no and b.is_yes_or_no and evidence.relates(evidence.complements, a, b)
    return len(pairs) == len(a.classes() or ()) == len(b.classes() or ()) and not opposite


def is_about(column: Column, subject: Column) -> bool:
    """Whether a column's name holds another's subject, as `churn_score` holds `churn`."""
    own = set(words.words(subject.name))
    return own < set(words.words(column.name)) and not words.names_a_role(subject.name)


def class_name(label: Column) -> str:
    """The class that one of several label columns stands for."""
    return words.subject(label.name) or label.name


def _each_has_a_score(labels: Sequence[Column], scorers: Sequence[Column], apart: bool) -> bool:
    scores = [c for c in scorers if c.is_numeric and not c.is_whole and c not in labels]
    if apart and len(scores) == len(labels) and not scores[0].table.has_header:
        return True
    return bool(find_families(scores, [class_name(c) for c in labels], None, exclusive=False))


def all_classes(label: Column) -> list[str]:
    """The label's classes, from the whole file where the sample may have missed one."""
    found = label.classes()
    if not label.table.whole and found is not None and len(found) != 2 and not label.is_yes_or_no:
        chunks = label.table.read([label.name], [label.name])
        found = classes_in(chunk.columns[label.name] for chunk in chunks)
    if not found or (len(found) > 2 and is_continuous(label)):
        fault = "is empty" if found == [] else "has too many different values to be a class"
        raise Doubt(f"column {quoted(label.name)} {fault}.", "Name another with --label.", "label")
    return found


def positive_class(label: Column, found: Sequence[str], wanted: str | None) -> str:
    """The class that the user wants, or that is obvious. A stray third is named by line later."""
    if wanted is not None:
        positive = classes.match(wanted, found)
        if positive is None:
            raise Doubt(
                f"--positive is {quoted(wanted)}, but column {quoted(label.name)} holds "
                f"{listed(found)}.",
                "Give one of those.",
                "positive",
            )
        return positive
    polar = [name for name in found if classes.polarity(name) is not None]
    positive = classes.obvious_positive(found) or (
        classes.obvious_positive(polar[:2]) if len(found) > 2 and len(polar) > 1 else None
    )
    if positive is None:
        raise Doubt(
            f"column {quoted(label.name)} holds {listed(found)}.",
            f"Say which is the positive class: {to_paste('--positive', found[::-1])}.",
            "positive",
        )
    return positive
