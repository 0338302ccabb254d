"""How the boxes on a picture are told apart: by line and sign, and only then by colour."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from prgui.content import made_up, numbers
from prgui.content.language import N_, _
from prgui.content.names import shortened
from prgui.content.palette import Colour
from prgui.content.tables.listing import OUTCOMES
from prgui.core.decisions.pictured import OTHER_CLASS, BoxOutcome
from prgui.core.decisions.selection import EVERY_CELL, Decisions
from prgui.core.frozen import frozen

Stroke = Literal["solid", "dashed", "dotted", "mixed"]


@frozen()
class BoxLook:
    word: str
    sign: str
    stroke: Stroke
    colour: Colour


LOOKS = {
    "tp": BoxLook(OUTCOMES["tp"], "✓", "solid", "good"),
    "fp": BoxLook(OUTCOMES["fp"], "✕", "dashed", "bad"),
    "fn": BoxLook(OUTCOMES["fn"], "○", "dotted", 3),
    "rp": BoxLook(OUTCOMES["rp"], "?✓", "mixed", "review"),
    "rn": BoxLook(OUTCOMES["rn"], "?✕", "mixed", "review"),
    "tn": BoxLook(N_("dropped"), "\N{EN DASH}", "mixed", "muted"),
    OTHER_CLASS: BoxLook(N_("another class"), "", "solid", "muted"),
}


def tag(outcome: BoxOutcome) -> str:
    """What is written on a box. Only the selected one has its outcome in words."""
    look = LOOKS[outcome.cell]
    score = "" if outcome.score is None else numbers.decimal(outcome.score)
    parts = look.sign, _(look.word) * outcome.selected, score, shortened(outcome.name, 20)
    return " ".join(filter(None, parts))


def key(outcomes: Sequence[BoxOutcome]) -> str:
    """The signs, and how many boxes have each."""
    counts = Counter(outcome.cell for outcome in outcomes)
    shown = (cell for cell in EVERY_CELL if counts[cell] or cell in ("tp", "fp", "fn"))
    entry = _("{sign} {outcome}: {n}")
    return "     ".join(
        entry.format(sign=LOOKS[c].sign, outcome=_(LOOKS[c].word), n=numbers.count(counts[c]))
        for c in shown
    )


def caption(decisions: Decisions, row: int) -> str:
    """For the picture of a classifier's row."""
    own, cell = decisions.predictions, EVERY_CELL[decisions.cells(slice(row, row + 1))[0]]
    return _("Actual: {actual}. Score: {score}. Outcome: {outcome}.").format(
        actual=own.positive if own.labels[row] else made_up.negative(own),
        score=numbers.exact(float(own.scores[row])),
        outcome=_(OUTCOMES[cell]),
    )
