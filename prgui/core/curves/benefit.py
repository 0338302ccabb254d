"""Net benefit: what flagging at a risk gains, in true positives a row."""

from prgui.core.arrays import Floats
from prgui.core.curves.counts import Assumptions
from prgui.core.curves.curve import Curve


def net_benefit(curve: Curve, risks: Floats, prevalence: float | None) -> tuple[Floats, Floats]:
    """That of the model, and of flagging every row. The scores must be probabilities.

    Whoever acts at a risk r takes a false alarm to cost r / (1 − r) of a positive caught.
    """
    counts = curve.counts_along(risks).scaled(*curve.factors(Assumptions(prevalence)))
    odds = risks / (1 - risks)
    return (
        (counts.tp - odds * counts.fp) / counts.total,
        (counts.positives - odds * counts.negatives) / counts.total,
    )
