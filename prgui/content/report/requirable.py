"""The figures that a requirement may name, known before any file is read."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache

from prgui.content import detection
from prgui.content.gate import figures_in
from prgui.content.report.record import class_records
from prgui.core import edits
from prgui.core.analysis import Analysis
from prgui.core.curves.counts import Assumptions
from prgui.core.curves.metrics import METRICS
from prgui.core.data.inputs import from_arrays
from prgui.core.decisions.requirements import Requirement
from prgui.core.errors import Refusal
from prgui.core.presentation import SYNONYMS

SOMETIMES = (
    "clusters", "macro_ap", "mean_group_ap", "tuned_n", "partial_roc_auc", detection.ALARMS,
    "amount_caught", "amount_missed", "amount_recall", "amount_recall_low", "amount_recall_high",
    "cost", "cost_low", "cost_high", "cost_flagging_nothing",
    "expected_amount_caught", "expected_amount_missed",
    "expected_cost", "expected_cost_low", "expected_cost_high", "expected_cost_flagging_nothing",
    "review_threshold", "review_rows", "review_positives",
    "review_expected_rows", "review_expected_positives",
    "calibration_brier", "calibration_ece", "calibration_ece_noise",
    *(
        f"calibration_{figure}{end}"
        for figure in ("observed_expected", "intercept", "slope")
        for end in ("", "_low", "_high")
    ),
)  # fmt: skip
"""Those that only some columns or options give. All others are found in a model's record."""

EARLIER = "before_"
_SHARES = "|".join([
    *(key for key, metric in METRICS.items() if metric.trials),
    "ap", "roc_auc", "trapezoid_area", "prevalence", "mcc",
])  # fmt: skip


@cache
def figure_names() -> tuple[str, ...]:
    """Those in the record of a small model, and those that larger analyses add."""
    models = from_arrays([0, 1, 0, 1], {"model": [0.2, 0.4, 0.6, 0.8]}, None, None)
    analysis = edits.add(Analysis(assumptions=Assumptions(volume=100)), [models])
    [record] = class_records(analysis, analysis.entries[0])
    return tuple(dict.fromkeys([*figures_in(record), *SOMETIMES]))


def check(requirements: Iterable[Requirement]) -> None:
    """Refuse a figure that no analysis has, and a percentage that lacks its sign."""
    for requirement in requirements:
        figure = requirement.figure.removeprefix(EARLIER)
        if figure not in figure_names():
            raise _unknown(requirement, figure)
        if requirement.bound > 1 and re.fullmatch(rf"(\w+_)?({_SHARES})(_low|_high)?", figure):
            raise Refusal("share_above_one", text=requirement.text, figure=requirement.figure)


def _unknown(requirement: Requirement, figure: str) -> Refusal:
    stem = re.sub("_(low|high)$", "", figure)
    if stem in figure_names():
        return Refusal("figure_without_interval", figure=stem)
    meant = SYNONYMS.get(stem, stem) + figure.removeprefix(stem)
    for close in get_close_matches(meant, figure_names(), 1):
        close = requirement.figure.removesuffix(figure) + close
        return Refusal("misspelt_figure", figure=requirement.figure, close=close)
    return Refusal("no_such_figure", figure=requirement.figure, figures=figure_names())
