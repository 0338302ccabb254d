"""Warnings: each says what is wrong, and the cure."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from prgui.content import provenance
from prgui.content.messages import Audience, say
from prgui.content.numbers import decimal, percent
from prgui.core.analysis import Analysis, Entry
from prgui.core.curves.areas import roc_auc
from prgui.core.curves.curve import Curve
from prgui.core.data.pairing import pairing
from prgui.core.errors import listed, quoted
from prgui.core.uncertainty.intervals import roc_auc_interval
from prgui.core.uncertainty.sampling import Sampling

FEW_POSITIVES = 30

Fix = Literal["flip", "prevalence", "nearest", "reading"]
FIX_LABELS: dict[Fix, str] = {
    "prevalence": "Use a common prevalence",
    "nearest": "Go to the nearest",
    "reading": "Change the reading…",
}


@dataclass(frozen=True)
class Notice:
    """`entries` are those that it concerns; with none, it concerns their comparison.

    The cure is the `fix` in the window, and the `option` elsewhere.
    """

    code: str
    text: str
    entries: tuple[Entry, ...] = ()
    fix: Fix | None = None
    option: str = ""

    @property
    def message(self) -> str:
        return f"{self.text} {self.option}".strip()

    @property
    def fix_label(self) -> str:
        if self.fix == "flip":
            return f"Treat {'higher' if self.entries[0].curve.low else 'lower'} scores as positive"
        return FIX_LABELS[self.fix] if self.fix else ""


def _is_at_chance(curve: Curve) -> bool:
    low, high = roc_auc_interval(curve, Sampling.of(curve))
    return low <= 0.5 <= high


def _is_hard(curve: Curve) -> bool:
    lowest, highest = (curve.turn(level) for level in curve.extremes())
    return {lowest, highest} in ({0, 1}, {-1, 1}) and curve.neighbour(lowest, True) == highest


_SYMPTOMS: tuple[tuple[str, Callable[[Curve], bool], str, Fix | None], ...] = (
    (
        "one_class", lambda curve: not curve.has_both_classes,
        "only one class is present, so some figures are undefined. Check the label column and "
        "the positive class, or add rows of the other class.", "reading",
    ),
    (
        "hard_predictions", _is_hard,
        "the scores are hard yes-or-no predictions, so there is no threshold to choose. Save the "
        "probabilities (predict_proba) in their place.", None,
    ),
    (
        "at_chance", _is_at_chance,
        "no better than chance, as far as these rows show (the interval of ROC AUC holds 0.5). "
        "Check that the labels and the scores are in the same order.", None,
    ),
    (
        "few_positives", lambda curve: 0 < curve.positives.effective_size < FEW_POSITIVES,
        f"fewer than {FEW_POSITIVES} positives, so the intervals and tests are rough. "
        "Label more positives if you can.", None,
    ),
)  # fmt: skip


def notices(analysis: Analysis) -> list[Notice]:
    """Every warning about the shown models, the gravest first."""
    shown = analysis.shown()
    found = [*_reversed(shown), *_unmet(analysis), *_about_files(analysis), *_about_rows(analysis)]
    for code, has_it, text, fix in _SYMPTOMS:
        if entries := tuple(entry for entry in shown if has_it(entry.curve)):
            found.append(
                Notice(code, f"{listed((e.title for e in entries), 3)}: {text}", entries, fix)
            )
    return sorted(found, key=lambda notice: notice.code != "one_class")


def _reversed(entries: list[Entry]) -> Iterator[Notice]:
    for entry in entries:
        auc = roc_auc(entry.curve)
        if roc_auc_interval(entry.curve, Sampling.of(entry.curve))[1] < 0.5:
            way, option = ("higher", "--score") if entry.curve.low else ("lower", "--low-score")
            text = f"{quoted(entry.title)}: the scores look reversed (ROC AUC {decimal(auc)})."
            cure = f"If {way} means positive, name the column with {option}; else check --positive."
            yield Notice("reversed", text, (entry,), "flip", cure)


def _unmet(analysis: Analysis) -> Iterator[Notice]:
    for entry in analysis.shown():
        if shortfall := analysis.point(entry).shortfall:
            fix: Fix | None = None if shortfall.nearest is None else "nearest"
            yield Notice(
                "goal_not_met",
                f"{quoted(entry.title)}: {say(shortfall.message, Audience.REPORT)}",
                (entry,),
                fix,
            )


def _about_files(analysis: Analysis) -> Iterator[Notice]:
    for source, entries in analysis.sources().items():
        if source.omissions:
            message = f"{source.name}: {provenance.left_out(source)}."
            yield Notice("rows_dropped", message, tuple(entries))
        for remark in source.remarks:
            yield Notice(
                remark.code,
                f"{source.name}: {remark.message}",
                tuple(entries),
                "reading",
                remark.option,
            )


def _about_rows(analysis: Analysis) -> Iterator[Notice]:
    if analysis.prevalences_differ():
        shares = [entry.curve.prevalence for entry in analysis.shown()]
        low, high = percent(min(shares), 1), percent(max(shares), 1)
        yield Notice(
            "different_prevalence",
            f"The share of positives runs from {low} to {high}, so the APs cannot be compared.",
            option=f"Assume one for all: --prevalence {common_prevalence(analysis):g}.",
            fix="prevalence",
        )
    firsts: dict[str | None, Entry] = {}
    strangers = [
        (first, entry)
        for entry in analysis.shown()
        if not pairing(
            (first := firsts.setdefault(entry.class_name, entry)).predictions, entry.predictions
        )
    ]
    if strangers:
        first = strangers[0][0]
        yield Notice(
            "different_rows",
            f"{listed((entry.title for _, entry in strangers), 2)}: not on the same rows as "
            f"{quoted(first.title)}, so the tests are unpaired and weaker. Score every model on "
            "the same rows, and give the files an id column.",
        )


def common_prevalence(analysis: Analysis) -> float:
    """The share of positives in all the shown rows together, to a few digits."""
    curves = [entry.curve for entry in analysis.shown()]
    share = sum(c.positives.total for c in curves) / sum(c.total for c in curves)
    return min(max(float(f"{share:.3g}"), 1e-9), 0.999)
