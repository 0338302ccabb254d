"""A study's results: each model and reader in each cohort, and its tests against a reference."""

import math
from collections.abc import Iterator
from dataclasses import field, replace
from typing import Literal

from prgui.core.analysis import Analysis, Entry
from prgui.core.curves.areas import average_precision, roc_auc
from prgui.core.data.decided import YES, are_one, decided
from prgui.core.data.grouping import Slice
from prgui.core.data.overlap import on_shared_rows, overlapping
from prgui.core.data.pairing import pairing, share_a_truth
from prgui.core.data.predictions import Predictions
from prgui.core.decisions.point import Point
from prgui.core.decisions.selection import Decisions
from prgui.core.duels import decisions, duel
from prgui.core.errors import Refusal
from prgui.core.frozen import frozen
from prgui.core.messages import Message
from prgui.core.presentation import CLINICAL, TableChoices
from prgui.core.progress import Progress, silent
from prgui.core.slices import can_slice, slicing
from prgui.core.uncertainty.comparison import Contestant, compare
from prgui.core.uncertainty.intervals import ap_interval, roc_auc_interval
from prgui.core.uncertainty.stats import Interval

AT_THRESHOLD = ("recall", "specificity", "precision", "npv", "lr_positive", "lr_negative")


@frozen()
class Arm:
    """A model or a reader on some rows. A reader has no `entry`."""

    name: str
    predictions: Predictions
    point: Point
    entry: Entry | None = None

    @property
    def has_curve(self) -> bool:
        return self.entry is not None and not self.entry.is_one_point


@frozen()
class Cohort:
    """Rows that were scored together. They have a `role` if thresholds pass between cohorts."""

    files: tuple[str, ...]
    role: Literal["tuning", "judged"] | None


@frozen()
class Result:
    """One row. `figures` and `p` are by metric, and hold only what the arm has."""

    arm: Arm
    cohort: Cohort
    figures: dict[str, tuple[float, Interval]]
    p: dict[str, float] = field(default_factory=dict)
    is_reference: bool = False
    part: Slice | None = None


def contenders(analysis: Analysis) -> list[str]:
    """The names that a reference may have: the readers', then the models'."""
    first = {e.predictions.name: e.predictions.source for e in reversed(decisions(analysis))}
    readers = (
        e.predictions.name if e.predictions.source is first[e.predictions.name] else e.name
        for e in decisions(analysis)
    )
    return list(dict.fromkeys([*readers, *(entry.name for entry in analysis.shown())]))


def check_reference(analysis: Analysis, name: str | None) -> None:
    if name is not None and name not in contenders(analysis):
        raise Refusal("unknown_reference", given=name, known=tuple(contenders(analysis)))


def choices(analysis: Analysis) -> TableChoices:
    """Those in force. A reference that is gone gives way to the first reader, or the best model.

    Until the user chooses, reports have the table if the analysis looks like a study.
    """
    chosen, names = analysis.table, contenders(analysis)
    if chosen is None:
        binary = [entry for entry in analysis.shown() if entry.class_name is None]
        is_study = decisions(analysis) or any(map(analysis.tuning, binary))
        chosen = TableChoices(reported=bool(is_study) or analysis.vocabulary == CLINICAL)
    if chosen.reference in names:
        return chosen
    return replace(chosen, reference=names[0] if len(names) > 1 else None)


def results(analysis: Analysis, progress: Progress = silent) -> tuple[Result, ...]:
    """Cohort by cohort, the tuning rows first. Slices follow their cohort, and are not tested."""
    chosen, cohorts = choices(analysis), _cohorts(analysis)
    everyone = [arm for _, arms in cohorts for arm in arms]
    named = [arm for arm in everyone if _is_called(arm, chosen.reference)]
    found: list[Result] = []
    for cohort, arms in cohorts:
        for arm in arms:
            progress(Message("comparing_models"), everyone.index(arm) / len(everyone))
            rival = _counterpart(arm, arms, named) if "p" in chosen.columns else None
            p = _tests(arm, rival, progress) if rival and rival is not arm else {}
            found.append(Result(arm, cohort, _figures(arm), p, rival is arm))
        if chosen.slices:
            found += _sliced(cohort, arms, analysis.every, progress)
    return tuple(found)


def _cohorts(analysis: Analysis) -> list[tuple[Cohort, list[Arm]]]:
    """Models share a cohort if they have the same rows, or the same part of one file."""
    shown = analysis.shown()
    tuning = {rows: entry for entry in shown if (rows := analysis.tuning(entry))}
    set_aside = {entry.predictions.tuning for entry in analysis.entries}
    owners = tuning | {entry.predictions: entry for entry in shown}

    def together(a: Predictions, b: Predictions) -> bool:
        one_file = a.source is b.source and (a in set_aside) == (b in set_aside)
        return one_file or pairing(a, b) is not None or share_a_truth(a, b)

    groups: list[list[Arm]] = []
    for rows, entry in owners.items():
        arm = Arm(entry.title, rows, replace(analysis.point(entry), curve=rows.curve()), entry)
        if group := next((g for g in groups if together(g[0].predictions, rows)), None):
            group.append(arm)
        else:
            groups.append([arm])

    def cohort(arms: list[Arm]) -> Cohort:
        files = tuple(dict.fromkeys(arm.predictions.source.name for arm in arms))
        if any(arm.predictions in tuning for arm in arms):
            return Cohort(files, "tuning")
        judged = all(arm.entry and analysis.tuning(arm.entry) for arm in arms)
        return Cohort(files, "judged" if judged else None)

    return [(cohort(arms), arms + _readers(arms)) for arms in groups]


def _readers(models: list[Arm]) -> list[Arm]:
    """Each once. Where a file's models lack different rows, a reader has the most that any has."""
    found: list[Arm] = []
    for model in sorted(models, key=lambda arm: -len(arm.predictions.labels)):
        for own in decided(model.predictions) if model.predictions.score.class_name is None else ():
            namesakes = [arm.predictions for arm in found if arm.predictions.name == own.name]
            if not any(other.source is own.source or are_one(own, other) for other in namesakes):
                name = f"{own.name} ({model.name})" if namesakes else own.name
                found.append(Arm(name, own, Point(own.curve(), YES, model.point.assumptions)))
    return found


def _is_called(arm: Arm, name: str | None) -> bool:
    return name == (arm.entry.name if arm.entry else arm.name)


def _counterpart(arm: Arm, cohort: list[Arm], named: list[Arm]) -> Arm | None:
    """The reference in the arm's cohort and class: itself, or its column in another file."""
    own_class, columns = arm.predictions.score.class_name, {a.predictions.name for a in named}
    peers = [peer for peer in cohort if peer.predictions.score.class_name == own_class]
    found = [p for p in peers if p in named] or [p for p in peers if p.predictions.name in columns]
    return found[0] if found else None


def _figures(arm: Arm) -> dict[str, tuple[float, Interval]]:
    point, curve, sampling = arm.point, arm.point.curve, arm.point.sampling
    found = {key: (point.value(key), point.interval(key)) for key in AT_THRESHOLD}
    if arm.has_curve:
        found["roc_auc"] = roc_auc(curve), roc_auc_interval(curve, sampling)
        found["ap"] = average_precision(curve, sampling.prevalence), ap_interval(curve, sampling)
    return found


def _tests(arm: Arm, rival: Arm, progress: Progress) -> dict[str, float]:
    """Paired p-values, on the rows that both have, and not adjusted. NaN if there are none."""
    own, other = arm.predictions, rival.predictions
    if rival.entry is None and other.source is own.source and arm.entry:
        other = next((d for d in decided(own) if d.name == other.name), other)
    shared = (own, other) if pairing(own, other) else None
    if not shared and overlapping(own, other):
        shared = on_shared_rows(own, other)
    found = dict.fromkeys(("recall", "specificity"), math.nan)
    if shared and not (arm.point.shortfall or rival.point.shortfall):
        met = duel(*map(Decisions, shared, (arm.point.threshold, rival.point.threshold)))
        found = {"recall": met.recall.p, "specificity": met.specificity.p}
    if arm.has_curve and rival.has_curve:
        found |= dict.fromkeys(("roc_auc", "ap"), math.nan)
        if own.curve().has_both_classes and other.curve().has_both_classes:
            both = [
                Contestant(0, (own,), arm.point.sampling),
                Contestant(1, (other,), rival.point.sampling),
            ]
            for test in compare(both, progress):
                if test.pairing:
                    found |= {"roc_auc": test.roc_auc.p, "ap": test.ap.p}
    return found


def _sliced(
    cohort: Cohort, arms: list[Arm], every: str | None, progress: Progress
) -> Iterator[Result]:
    """Slice by slice, so that the arms of one stand together."""
    found: dict[tuple[str, str], list[Result]] = {}
    for arm in (arm for arm in arms if can_slice(arm.predictions.rows)):
        for part in sum(slicing(arm.predictions, every, progress).columns, ()):
            within = replace(arm, point=replace(arm.point, curve=part.curve))
            result = Result(within, cohort, _figures(within), part=part)
            found.setdefault((part.column.title, part.name), []).append(result)
    for rows in found.values():
        yield from rows
