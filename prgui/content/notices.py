"""Warnings: each says what is wrong, and the cure."""

import math
from collections.abc import Callable, Iterator
from typing import Literal

from prgui.content import changes, misses, provenance, review
from prgui.content.language import N_, _
from prgui.content.messages.cures import button_text
from prgui.content.numbers import count, decimal, exact, expected, percent
from prgui.core import drift
from prgui.core.analysis import Analysis, Entry
from prgui.core.curves.areas import roc_auc
from prgui.core.curves.clusters import clusters_holding, clusters_worth
from prgui.core.data.overlap import overlapping
from prgui.core.data.pairing import is_uncertain, pairing, share_a_truth
from prgui.core.data.roles import ROLES
from prgui.core.data.source import OFFER, Source
from prgui.core.data.spelling import Spelling
from prgui.core.decisions import budget
from prgui.core.frozen import frozen
from prgui.core.memo import memo
from prgui.core.messages import Cure, Message
from prgui.core.uncertainty.intervals import delong_interval, roc_auc_interval
from prgui.core.uncertainty.sampling import Sampling

FEW_POSITIVES = 30
TOO_MANY_FOR_LUCK = 20

Fix = Literal[
    "flip", "prevalence", "nearest", "reading", "cure", "cures", "split", "retune", "changes"
]
FIX_LABELS: dict[Fix, str] = {
    "prevalence": N_("Use a common prevalence"),
    "nearest": N_("Go to the nearest"),
    "split": N_("Do so"),
    "retune": N_("Tune again"),
    "changes": N_("See the changes"),
    "reading": N_("Change the reading…"),
}


@frozen()
class Notice:
    """`entries` are those that it concerns; with none, it concerns their comparison.

    `code` is public. The cure is the `fix` in the window, and an option in the terminal's wording
    of the `message`. The fix "cure" reads the files again with the message's own first cure,
    and "cures" and "split" with all its cures.
    """

    code: str
    message: Message
    entries: tuple[Entry, ...] = ()
    fix: Fix | None = None

    @property
    def fix_label(self) -> str:
        if self.fix in ("cure", "cures"):
            return button_text(self.message.cures[0])
        if self.fix != "flip":
            return _(FIX_LABELS[self.fix]) if self.fix else ""
        if self.entries[0].curve.low:
            return _("Treat higher scores as positive")
        return _("Treat lower scores as positive")


def _is_absent(entry: Entry) -> bool:
    """Whether it is one of several classes, and never occurs."""
    return entry.class_name is not None and not entry.curve.positives.total


def _is_too_good(entry: Entry) -> bool:
    """Whether a label that was guessed is just the score, cut at some point."""
    source, curve = entry.predictions.source, entry.curve
    guessed = source.origin in ("file", "pasted", "table") and not (
        source.options.label or source.reading.counts or source.reading.label_file
    )
    ample = (
        curve.size[0] >= TOO_MANY_FOR_LUCK and min(side.effective_size for side in curve.sides) > 1
    )
    return guessed and ample and entry.class_name is None and roc_auc(curve) in (0, 1)


def _is_at_chance(entry: Entry) -> bool:
    curve = entry.curve
    low, high = roc_auc_interval(curve, Sampling.of(curve))
    return low <= 0.5 <= high and not _is_reversed(entry)


def _is_reversed(entry: Entry) -> bool:
    """Few rows, or clusters that leave no interval, must not hide a score that is upside down."""
    curve = entry.curve
    if not curve.clustered:
        return delong_interval(curve)[1] < 0.5
    high = roc_auc_interval(curve, Sampling.of(curve))[1]
    return (roc_auc(curve) if math.isnan(high) else high) < 0.5


def _has_few_positives(entry: Entry) -> bool:
    return not entry.curve.clustered and 0 < entry.curve.positives.effective_size < FEW_POSITIVES


_SYMPTOMS: tuple[tuple[str, Callable[[Entry], bool], Fix | None], ...] = (
    ("one_class", lambda e: not (e.curve.has_both_classes or _is_absent(e)), "reading"),
    ("class_without_positives", _is_absent, None),
    ("too_good", _is_too_good, "reading"),
    ("at_chance", _is_at_chance, None),
    ("few_positives", _has_few_positives, None),
)


_TAKE_ALL_CURES: dict[str, Fix] = {"split_column": "split", "amount_as_weight": "cures"}
_GRAVEST = {"goal_missed": 0, "one_class": 1, "too_good": 1, "amount_as_weight": 1}


def notices(analysis: Analysis) -> list[Notice]:
    """Every warning about the shown models, the gravest first."""
    shown = analysis.shown()
    found = [
        *_reversed(shown),
        *_unmet(analysis),
        *_about_budget(analysis),
        *_about_tuning(analysis),
        *(
            Notice(*found, (entry,))
            for entry in shown
            for found in review.warnings(analysis, entry)
        ),
        *_about_changes(analysis),
        *_about_limits(analysis),
        *_about_files(analysis),
        *_about_rows(analysis),
    ]
    found += _hard(shown)
    for code, has_it, fix in _SYMPTOMS:
        if entries := tuple(entry for entry in shown if has_it(entry)):
            message = Message(code, models=tuple(e.title for e in entries), few=FEW_POSITIVES)
            found.append(Notice(code, message, entries, fix))
    found += _about_clusters(analysis)
    return sorted(found, key=lambda notice: _GRAVEST.get(notice.code, len(_GRAVEST)))


def _reversed(entries: list[Entry]) -> Iterator[Notice]:
    for entry in entries:
        curve = entry.curve
        if _is_reversed(entry):
            code = "higher_may_be_positive" if curve.low else "lower_may_be_positive"
            message = Message(code, model=entry.title, auc=decimal(roc_auc(curve)))
            yield Notice("reversed", message, (entry,), "flip")


def _hard(shown: list[Entry]) -> Iterator[Notice]:
    """Columns of yes and no that stand beside a model's scores can be made decisions."""
    if not (hard := tuple(entry for entry in shown if entry.is_one_point)):
        return
    scored = {e.predictions.source for e in shown if e not in hard and e.class_name is None}
    sources, names = {e.predictions.source for e in hard}, tuple(e.title for e in hard)
    as_read = not any(e.predictions.score.low or e.predictions.score.other for e in hard)
    if as_read and all(s in scored and s.path and not s.reading.model for s in sources):
        cure = Cure("decision", *dict.fromkeys(e.predictions.score.column for e in hard))
        message = Message("hard_beside_scores", cure, models=names)
        yield Notice("hard_predictions", message, hard, "cure")
    else:
        yield Notice("hard_predictions", Message("hard_predictions", models=names), hard)


def _about_clusters(analysis: Analysis) -> Iterator[Notice]:
    concerned: dict[tuple[str, str], list[Entry]] = {}
    for entry in (entry for entry in analysis.shown() if entry.curve.clustered):
        sampling = analysis.point(entry).sampling
        if not sampling.has_method(within_class=False):
            assumed = sampling.has_method(within_class=True)
            phrase = "clusters_at_prevalence" if assumed else "clusters_with_weights"
            concerned.setdefault(("no_intervals", phrase), []).append(entry)
        if sampling.rows == "plain" and 1 < clusters_worth(entry.curve)[0] < FEW_POSITIVES:
            phrase = "few_pictures" if entry.predictions.source.detection else "few_clusters"
            concerned.setdefault(("few_positives", phrase), []).append(entry)
        if 1 in clusters_holding(entry.curve):
            phrase = "one_picture" if entry.predictions.source.detection else "one_cluster"
            concerned.setdefault(("one_cluster", phrase), []).append(entry)
    for (code, phrase), entries in concerned.items():
        message = Message(phrase, models=tuple(e.title for e in entries), few=FEW_POSITIVES)
        yield Notice(code, message, tuple(entries), "reading" if phrase == "one_cluster" else None)


def _unmet(analysis: Analysis) -> Iterator[Notice]:
    for entry in analysis.shown():
        if (shortfall := analysis.point(entry).shortfall) and not _is_absent(entry):
            fix: Fix | None = None if shortfall.nearest is None else "nearest"
            fix = "retune" if entry.kept else fix
            message = Message("goal_not_met", model=entry.title, reason=shortfall.message)
            yield Notice("goal_not_met", message, (entry,), fix)
        elif analysis.falls_short(entry) and not _is_absent(entry):
            message = Message(
                "goal_not_met", model=entry.title, reason=Message("point_misses_goal")
            )
            yield Notice("goal_not_met", message, (entry,))


def _about_budget(analysis: Analysis) -> Iterator[Notice]:
    for entry in filter(analysis.is_tuned, analysis.shown()):
        if not entry.is_one_point and (
            left := budget.unused(analysis.goal_of(entry), analysis.point(entry))
        ):
            message = Message(
                "budget_in_tie", model=entry.title, allowed=count(left.allowed),
                flagged=expected(left.flagged), tied=expected(left.tied),
                enough=count(math.ceil(left.flagged + left.tied - 1e-9)),
            )  # fmt: skip
            yield Notice("budget_in_tie", message, (entry,))


def _about_tuning(analysis: Analysis) -> Iterator[Notice]:
    one_sided = []
    for entry in analysis.shown():
        if message := misses.message(analysis, entry):
            yield Notice("goal_missed", message, (entry,), "retune" if entry.kept else None)
        tuning = analysis.tuning(entry)
        if tuning and not tuning.curve().has_both_classes and not _is_absent(entry):
            one_sided.append(entry)
    if one_sided:
        message = Message("tuned_on_one_class", models=tuple(e.title for e in one_sided))
        yield Notice("tuned_on_one_class", message, tuple(one_sided))


def _about_changes(analysis: Analysis) -> Iterator[Notice]:
    for id, shifts in drift.shifts(analysis).items():
        if message := changes.message(entry := analysis.entry(id), shifts):
            yield Notice("changed_since_saved", message, (entry,), "changes")


@memo
def _spellings(source: Source) -> dict[str, Spelling]:
    return {spelling.name: spelling for spelling in reversed(source.spellings)}


def _about_limits(analysis: Analysis) -> Iterator[Notice]:
    for entry in analysis.shown():
        score, threshold = entry.predictions.score, analysis.point(entry).threshold
        if threshold is not None and (
            own := _spellings(entry.predictions.source).get(score.column)
        ):
            for written, number in own.limits_around(threshold, score.low):
                message = Message(
                    "threshold_past_limit", model=entry.title, written=written, number=exact(number)
                )
                yield Notice("threshold_past_limit", message, (entry,))


def _about_files(analysis: Analysis) -> Iterator[Notice]:
    for source, entries in analysis.sources().items():
        if source.omissions:
            message = Message(
                "rows_dropped", file=source.name, omissions=provenance.left_out(source)
            )
            yield Notice("rows_dropped", message, tuple(entries))
        for remark in (r for r in (*source.doubts, *source.remarks) if r.code != OFFER):
            message = Message(
                "about_file", *remark.message.cures, file=source.name, remark=remark.message
            )
            # A role for a column is an offer. Other cures would undo a guess that is likely right.
            offers = any(cure.option in ROLES for cure in message.cures[:1])
            fix: Fix = _TAKE_ALL_CURES.get(remark.code, "cure" if offers else "reading")
            yield Notice(remark.code, message, tuple(entries), fix)


def _about_rows(analysis: Analysis) -> Iterator[Notice]:
    if analysis.prevalences_differ():
        shares = [entry.curve.prevalence for entry in analysis.shown()]
        low, high = percent(min(shares), 1), percent(max(shares), 1)
        message = Message(
            "different_prevalence", low=low, high=high, common=common_prevalence(analysis)
        )
        yield Notice("different_prevalence", message, fix="prevalence")
    firsts: dict[str | None, Entry] = {}
    strangers: dict[str, list[Entry]] = {}
    for entry in analysis.shown():
        pair = firsts.setdefault(entry.class_name, entry).predictions, entry.predictions
        if not (pairing(*pair) or overlapping(*pair) or share_a_truth(*pair)):
            code = "uncertain_pairing" if is_uncertain(*pair) else "different_rows"
            strangers.setdefault(code, []).append(entry)
    for code, entries in strangers.items():
        first = firsts[entries[0].class_name].title
        yield Notice(code, Message(code, models=tuple(e.title for e in entries), first=first))


def common_prevalence(analysis: Analysis) -> float:
    """The share of positives in all the shown rows together, to a few digits."""
    curves = [entry.curve for entry in analysis.shown()]
    share = sum(c.positives.total for c in curves) / sum(c.total for c in curves)
    return min(max(float(f"{share:.3g}"), 1e-9), 0.999)
