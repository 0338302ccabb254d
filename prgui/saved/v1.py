"""The manifest of version 1, which release 1.0.0 wrote. It must never change."""

from typing import Literal

from msgspec import Struct

from prgui.saved.values import Count, Threshold, VersionKeys


class OptionsV1(Struct, frozen=True):
    label: tuple[str, ...]
    positive: str | None
    score: tuple[str, ...]
    low_score: tuple[str, ...]
    weight: str | None
    id: str | None
    group: str | None
    model: tuple[str, ...]
    labels: str | None
    counts: tuple[str, ...]
    sheet: str | None
    ignore: tuple[str, ...]
    drop_missing: bool


class ScoreV1(Struct, frozen=True):
    column: str
    label: str
    positive: str
    model: str
    low: bool
    class_name: str | None
    hard: bool
    predicted: str | None
    predicted_as: str | None
    minus: str | None


class ReadingV1(Struct, frozen=True):
    scores: tuple[ScoreV1, ...]
    id: str | None
    labels_id: str | None
    weight: str | None
    group: str | None
    model: tuple[str, ...]
    counts: tuple[str, ...]
    sheet: str | None


class OmissionV1(Struct, frozen=True):
    reason: str
    rows: Count
    positives: Count


class RemarkV1(Struct, frozen=True):
    code: str
    message: str
    option: str


class SourceV1(Struct, frozen=True):
    name: str
    reading: ReadingV1
    rows: Count
    models: tuple[str, ...]
    origin: Literal["file", "demo", "pasted", "arrays"]
    path: str | None
    digest: str | None
    labels_digest: str | None
    options: OptionsV1
    unit: Literal["line", "row", "record", "index"]
    omissions: tuple[OmissionV1, ...]
    notes: tuple[str, ...]
    remarks: tuple[RemarkV1, ...]


class RowsV1(Struct, frozen=True):
    length: Count
    first: Count
    numbers: str | None
    weights: str | None
    counted: bool
    ids: str | None
    groups: str | None
    group_names: tuple[str, ...]


class EntryV1(Struct, frozen=True):
    id: Count
    model: Count
    name: str
    colour: Count | None
    visible: bool
    override: Threshold
    tuned_on: Count | None
    pin: Threshold
    name_in_file: str
    score: ScoreV1
    negative: str
    source: Count
    rows: Count
    labels: str
    scores: str


class GoalV1(Struct, frozen=True):
    rule: str
    parameters: tuple[float, ...]
    guarantee: float | None


class AssumptionsV1(Struct, frozen=True):
    prevalence: float | None
    volume: float | None
    per: str


class ManifestV1(VersionKeys, frozen=True):
    written_by: str
    title: str
    notes: str
    goal: GoalV1
    assumptions: AssumptionsV1
    chosen: Count | None
    sources: tuple[SourceV1, ...]
    rows: tuple[RowsV1, ...]
    entries: tuple[EntryV1, ...]
