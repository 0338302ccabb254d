"""The analysis as JSON, at full precision. Its keys are public: add to them, never change them."""

import json
import math
from typing import Any

from prgui.content import (
    calibration,
    changes,
    classes,
    detection,
    duel_verdict,
    gate,
    misses,
    money,
    provenance,
    slice_verdict,
    verdict,
)
from prgui.content.language import sentences
from prgui.content.messages import Audience, say
from prgui.content.notices import Notice, notices
from prgui.core.analysis import Analysis, Entry, Standing
from prgui.core.curves import areas
from prgui.core.curves.clusters import cluster_count
from prgui.core.curves.counts import USUAL_VOLUME, Counts
from prgui.core.curves.curve import Curve
from prgui.core.curves.distribution import mean_ap
from prgui.core.curves.metrics import METRICS
from prgui.core.data.grouping import Slice
from prgui.core.data.source import Source
from prgui.core.decisions.band import Band
from prgui.core.decisions.goal import Goal
from prgui.core.decisions.point import Point
from prgui.core.duels import Duel, Pair, decisions
from prgui.core.findings import Findings, calibration_of, slices_of
from prgui.core.review import band_of
from prgui.core.slices import Breakdown, can_slice
from prgui.core.uncertainty.comparison import NO_COMPARISONS, Comparison, Comparisons
from prgui.core.uncertainty.intervals import ap_interval, delong_interval, roc_auc_interval

Record = dict[str, Any]
SCHEMA = 1


def json_text(record: Record) -> str:
    import msgspec

    # Asked to indent, `json` takes ten times as long over the matrix of a thousand classes.
    return msgspec.json.format(json.dumps(record, allow_nan=False), indent=2) + "\n"


def record(analysis: Analysis, findings: Findings) -> Record:
    goal = analysis.goal
    found = {
        **detection.fields(analysis),
        "verdict": sentences(
            verdict.verdict(analysis, findings.comparisons),
            *duel_verdict.lines(analysis, findings.duels),
        ),
        "recommended": best.name if (best := analysis.recommended()) else None,
        "requirements": [gate.fields(outcome) for outcome in outcomes(analysis)],
        "goal": goal_fields(goal),
        "assumptions": {
            "prevalence": analysis.assumptions.prevalence,
            "volume": analysis.assumptions.volume,
        },
        "max_fpr": analysis.max_fpr,
        "sources": [_source(source, entries) for source, entries in analysis.sources().items()],
        "warnings": [_warning(notice) for notice in notices(analysis)],
    }
    lists = {
        "models": model_records(analysis, findings),
        "comparisons": comparison_records(analysis, findings.comparisons),
        "decisions": decision_records(analysis),
        "point_comparisons": duel_records(findings),
    }
    return {"schema": SCHEMA, **lists, **strict(found), **classes.records(analysis)}


def model_records(analysis: Analysis, findings: Findings) -> list[Record]:
    ranking = analysis.ranking()
    standings = verdict.standings(analysis, findings.comparisons) if len(ranking) > 1 else {}
    return [
        strict(_model(analysis, standing, entry, standings.get(standing.model), findings))
        for standing in ranking
        for entry in standing.entries
    ]


def comparison_records(analysis: Analysis, comparisons: Comparisons) -> list[Record]:
    names = {standing.model: standing.name for standing in analysis.ranking()}
    return [strict(_comparison(pair, names)) for pair in comparisons]


def decision_records(analysis: Analysis) -> list[Record]:
    return [strict(_decision(analysis, entry)) for entry in decisions(analysis)]


def duel_records(findings: Findings) -> list[Record]:
    return [strict(_duel(*item)) for item in findings.duels.items()]


def goal_fields(goal: Goal) -> Record:
    return {"pick": str(goal), "guarantee": goal.guarantee}


def outcomes(analysis: Analysis) -> list[gate.Judgement]:
    """Each requirement, held against the recommended model."""
    best = analysis.recommended() if analysis.requirements else None
    records = class_records(analysis, best) if best else []
    return [gate.judge(requirement, records) for requirement in analysis.requirements]


def class_records(analysis: Analysis, entry: Entry) -> list[Record]:
    """Those of its model's classes that occur. What is slow is there only if it is required."""
    standing = next(s for s in analysis.ranking() if s.model == entry.model)
    entries = standing.occurring or standing.entries
    sliced = any(requirement.figure == "mean_group_ap" for requirement in analysis.requirements)
    slices = {
        e.id: slices_of(analysis, e) for e in entries if sliced and can_slice(e.predictions.rows)
    }
    calibrated = any("calibration_" in requirement.figure for requirement in analysis.requirements)
    ids = tuple(entry.id for entry in entries if calibrated)
    found = Findings(NO_COMPARISONS, slices, {}, calibrated=ids)
    return [_model(analysis, standing, entry, None, found) for entry in entries]


def strict(value: Any) -> Any:
    """JSON has no NaN and no infinity."""
    if isinstance(value, dict):
        return {key: strict(item) for key, item in value.items()}
    if isinstance(value, list):
        return [strict(item) for item in value]
    if isinstance(value, tuple):
        return None if math.isnan(value[0]) else [strict(float(end)) for end in value]
    if isinstance(value, float):
        return None if math.isnan(value) else float(value) if math.isfinite(value) else str(value)
    return value


def _counts(counts: Counts[float]) -> Record:
    return _whole({key: getattr(counts, key) for key in ("tp", "fp", "fn", "tn")})


def _whole(given: dict[str, float]) -> Record:
    amounts = {key: float(amount) for key, amount in given.items()}
    return {key: int(a) if a.is_integer() and a < 2**53 else a for key, a in amounts.items()}


def point_fields(point: Point) -> Record:
    """The threshold, the counts, and every metric with its interval."""
    found = {"threshold": point.threshold, **_counts(point.counts())}
    for key, metric in METRICS.items():
        found[key] = point.value(key)
        if metric.has_interval:
            found[f"{key}_ci"] = point.interval(key)
    return found | _alarms(point)


def _alarms(point: Point) -> Record:
    return {detection.ALARMS: point.alarms_a_picture} if point.curve.pictures else {}


def _decision(analysis: Analysis, entry: Entry) -> Record:
    point = analysis.point(entry)
    figures = point_fields(point) | money.fields(point, analysis.goal_of(entry), "file")
    return {"name": entry.name} | {k: value for k, value in figures.items() if k != "threshold"}


def _size(curve: Curve) -> Record:
    rows, positives = curve.size
    return {"n": rows, "positives": positives, "prevalence": curve.prevalence}


def _model(
    analysis: Analysis,
    standing: Standing,
    entry: Entry,
    against_best: str | None,
    findings: Findings,
) -> Record:
    curve, point, prevalence = entry.curve, analysis.point(entry), analysis.assumptions.prevalence
    found: Record = {"name": entry.name, "rank": standing.rank}
    if standing.has_classes:
        found |= {"class": entry.class_name, "macro_ap": standing.ap}
        found["goal"] = goal_fields(analysis.goal_of(entry))
    found |= {
        "source": list(analysis.sources()).index(entry.predictions.source),
        "standing": against_best,
        **_size(curve),
        "clusters": cluster_count(curve),
        "ap": analysis.ap(entry),
        "ap_ci": ap_interval(curve, point.sampling),
        "roc_auc": areas.roc_auc(curve),
        "roc_auc_ci": roc_auc_interval(curve, point.sampling),
        "roc_auc_delong_ci": delong_interval(curve),
        "trapezoid_area": areas.trapezoid_area(curve, prevalence),
        "direction": "low" if curve.low else "high",
        **_origin(analysis, entry),
        **point_fields(point),
        **money.fields(point, analysis.goal_of(entry), "file"),
        **changes.fields(analysis, entry),
    }
    calibrated = calibration_of(analysis, entry) if entry.id in findings.calibrated else None
    found["calibration"] = calibrated and calibration.fields(calibrated)
    if analysis.max_fpr:
        found["partial_roc_auc"] = areas.partial_roc_auc(curve, analysis.max_fpr)
    if analysis.assumptions:
        volume = analysis.assumptions.volume or USUAL_VOLUME
        found["expected"] = {"volume": volume, **_counts(point.in_use())}
        found["expected"] |= money.fields(point, analysis.goal_of(entry), "in_use")
    if band := band_of(analysis, entry):
        found["review"] = _review(band)
    if sliced := findings.slices.get(entry.id):
        found |= slice_fields(entry, sliced)
    return found


def _review(band: Band) -> Record:
    amounts = {"rows": band.counts().rows, "positives": band.counts().positives}
    if band.inner.assumptions:
        in_use = band.in_use()
        amounts |= {"expected_rows": in_use.rows, "expected_positives": in_use.positives}
    return {"threshold": band.outer.threshold, **_whole(amounts)}


def _origin(analysis: Analysis, entry: Entry) -> Record:
    """Where the threshold comes from, and whether it keeps its floor here."""
    tuning, miss = analysis.tuning(entry), analysis.miss(entry)
    if entry.keeps_saved:
        missed = miss and misses.kind(miss)
        return {"threshold_from": "saved", "tuned_on": None, "goal_missed": missed}
    if tuning is None:
        return {"threshold_from": "goal" if entry.override is None else "manual", "tuned_on": None}
    return {
        "threshold_from": "tuned_on",
        "tuned_on": entry.name if entry.tuned_on is None else analysis.entry(entry.tuned_on).name,
        "tuned_where": "; ".join(tuning.source.reading.tune_where) or None,
        "tuned_n": tuning.curve().size[0],
        "goal_missed": miss and misses.kind(miss),
    }


def slice_fields(entry: Entry, found: Breakdown) -> Record:
    """With several group columns, the mean AP is that of the first."""
    sliced, fields = found.slicing, dict[str, Any]()
    if sliced.groups:
        first = (part.curve for part in sliced.columns[0])
        fields["mean_group_ap"] = mean_ap(first, found.pooled.assumptions.prevalence)
        fields["groups"] = [
            {"group": part.name, "column": part.column.title, **_slice(found, part)}
            for part in sliced.groups
        ]
    if sliced.periods:
        fields["every"] = sliced.step
        fields["periods"] = [{"period": p.name, **_slice(found, p)} for p in sliced.periods]
    return dict(strict(fields), slice_verdict=slice_verdict.headline(entry.title, found))


def _slice(found: Breakdown, part: Slice) -> Record:
    curve, point = part.curve, found.point(part)
    fields = {
        **_size(curve),
        "ap": areas.average_precision(curve, point.assumptions.prevalence),
        "ap_ci": ap_interval(curve, point.sampling),
        "roc_auc": areas.roc_auc(curve),
        "roc_auc_ci": roc_auc_interval(curve, point.sampling),
        **_counts(point.counts()),
        **_alarms(point),
    }
    for key in ("precision", "recall", "fpr"):
        fields |= {key: point.value(key), f"{key}_ci": point.interval(key)}
    differs = None if found.oddities is None else found.differs(part)
    return fields | {"differs": differs, "caveat": part.caveat}


def _comparison(pair: Comparison, names: dict[int, str]) -> Record:
    found: Record = {
        "a": names[pair.a], "b": names[pair.b],
        "paired": pair.pairing is not None, "paired_by": pair.pairing,
        "shared_rows": pair.shared_rows,
    }  # fmt: skip
    for key, difference in (("ap", pair.ap), ("roc_auc", pair.roc_auc)):
        found[f"{key}_diff"] = difference.value
        found[f"{key}_diff_ci"] = difference.interval
        found[f"{key}_p"] = difference.p
        found[f"{key}_p_holm"] = difference.p_holm
    return found


def _duel(pair: Pair, duel: Duel) -> Record:
    found: Record = {"a": pair[0].name, "b": pair[1].name, "result": duel.result}
    for key, gain in (("recall", duel.recall), ("specificity", duel.specificity)):
        found |= {f"{key}_diff": gain.value, f"{key}_diff_ci": gain.interval, f"{key}_p": gain.p}
    return found


def _warning(notice: Notice) -> Record:
    models = list(dict.fromkeys(entry.name for entry in notice.entries))
    return {
        "code": notice.code,
        "message": say(notice.message, Audience.TERMINAL),
        "models": models,
    }


def _source(source: Source, entries: list[Entry]) -> Record:
    scores = dict.fromkeys(entry.predictions.score for entry in entries)
    return {
        "file": source.name,
        "sha256": source.digest,
        "reading": provenance.reading_line(source, entries),
        "scores": [
            {
                "column": s.column,
                "label": s.label,
                "positive": s.positive,
                "direction": "low" if s.low else "high",
            }
            for s in scores
        ],
        "rows_used": source.rows,
        "rows_left_out": sum(omission.rows for omission in source.omissions),
    }
