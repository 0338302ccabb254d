"""How many positives a study needs."""

import math

from prgui.core.errors import Refusal
from prgui.core.uncertainty.stats import Z

USUAL_MARGIN = 0.05
USUAL_RECALL = 0.9
LEAST_MARGIN = 1e-6


def recall_to_plan_for(observed: float) -> float:
    """A whole percentage. None and all are seldom true of new rows."""
    return USUAL_RECALL if math.isnan(observed) else min(max(round(observed, 2), 0.01), 0.99)


def positives_needed(recall: float, margin: float) -> int:
    """The fewest independent positives with which Wilson's interval is 2 · `margin` wide."""
    if not 0 <= recall <= 1:
        raise Refusal("planned_recall_out_of_range")
    if not LEAST_MARGIN <= margin < 0.5:
        raise Refusal("margin_out_of_range")
    square = margin**2
    lead = recall * (1 - recall) - 2 * square
    root = lead + math.sqrt(lead**2 + square * (1 - 4 * square))
    return math.ceil(Z**2 * root / (2 * square) - 1e-9)
