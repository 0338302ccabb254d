"""The manifest of version 2. Once it is released, a change that matters needs a version 3."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from prgui.saved.values import Count, Threshold, Unbounded, VersionKeys

VERSION = 2


class MessageV2(Struct, frozen=True):
    """Words are not saved, so a file shows in any language. Each cure is an option and values."""

    code: str
    args: "dict[str, str | int | float | tuple[str, ...] | MessageV2]"
    cures: tuple[tuple[str, tuple[str, ...]], ...] = ()


class FormV2(Struct, frozen=True):
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header_row: Count | None = None
    date_order: Literal["dmy", "mdy", "ymd"] | None = None


class ScoreV2(Struct, frozen=True):
    column: str
    label: str
    positive: str
    model: str
    low: bool
    class_name: str | None
    derivation: Literal["plain", "hard", "confidence", "top_class", "difference", "softmax"]
    other: str | None
    predicted_as: str | None
    members: tuple[str, ...] = ()


class LabelFileV2(Struct, frozen=True):
    path: str
    form: FormV2
    id: tuple[str, ...]


class ReadingV2(Struct, frozen=True):
    scores: tuple[ScoreV2, ...]
    roles: tuple[tuple[str, str], ...]
    model: tuple[str, ...]
    counts: tuple[str, ...]
    drop_missing: bool
    against_the_rest: bool
    form: FormV2
    label_file: LabelFileV2 | None
    logits: tuple[tuple[str, ...], ...] = ()
    where: tuple[str, ...] = ()
    exact_classes: bool = False
    tune_where: tuple[str, ...] = ()
    cuts: tuple[tuple[str, tuple[float, ...]], ...] = ()
    per_cluster: Literal["max", "mean"] | None = None
    keep_partial: bool = False


class OmissionV2(Struct, frozen=True):
    reason: MessageV2
    rows: Count
    positives: Count


class RemarkV2(Struct, frozen=True):
    code: str
    message: MessageV2


class SpellingV2(Struct, frozen=True):
    name: str
    address: tuple[str | Count, ...]
    holds: Literal["numbers", "truths", "text"]
    cells: tuple[tuple[str, tuple[str, ...]], ...]
    below: tuple[str, float] | None = None
    above: tuple[str, float] | None = None


class DetectionV2(Struct, frozen=True):
    iou: float
    pictures: Annotated[int, Meta(ge=1, le=2**53)]
    in_pixels: bool
    coco_map: float
    coco_map50: float
    coco_map75: float


class SourceV2(Struct, frozen=True):
    """`options` has the values of those that were given. A switch has one, which is empty."""

    name: str
    reading: ReadingV2
    rows: Count
    models: tuple[str, ...]
    origin: Literal["file", "demo", "pasted", "arrays", "table"]
    path: str | None
    digest: str | None
    labels_digest: str | None
    options: dict[str, tuple[str, ...]]
    unit: Literal["line", "row", "record", "index"]
    omissions: tuple[OmissionV2, ...]
    notes: tuple[MessageV2, ...]
    doubts: tuple[RemarkV2, ...]
    remarks: tuple[RemarkV2, ...]
    spellings: tuple[SpellingV2, ...] = ()
    tuning_rows: Count = 0
    detection: DetectionV2 | None = None


class ColumnV2(Struct, frozen=True):
    role: str
    title: str
    values: str
    names: tuple[str, ...] = ()


class RowsV2(Struct, frozen=True):
    """Arrays are named by their member of the zip. Without `numbers`, rows count from `first`.

    `boxes` are the detected and the actual ones, each with four numbers a row.
    """

    length: Count
    first: Count
    numbers: str | None
    counted: bool
    columns: tuple[ColumnV2, ...]
    boxes: tuple[str, str] | None = None


class TuningV2(Struct, frozen=True):
    """The rows that were set aside to pick a class's threshold."""

    rows: Count
    labels: str
    scores: str


class BaselineV2(Struct, frozen=True):
    """A class in the analysis that this one was opened like. An undefined number is null.

    `counts` are TP, FP, FN and TN. A figure has its interval's ends, and a share its trials.
    `prices` are a fixed sum and a share of the amount, for a catch, a false alarm and a miss.
    """

    file: str
    threshold: Threshold
    unmet: bool
    bound: bool
    prevalence: float | None
    size: tuple[Count, Count]
    counts: tuple[float | None, float | None, float | None, float | None]
    figures: dict[str, tuple[Unbounded, Unbounded, Unbounded]]
    shares: dict[str, tuple[float | None, float | None]]
    review: Threshold = None
    prices: tuple[tuple[float, float], tuple[float, float], tuple[float, float]] | None = None
    money: dict[str, float | None] = {}


class ClassV2(Struct, frozen=True):
    """`rows` is an index into the manifest's list."""

    id: Count
    colour: Count | None
    override: Threshold
    tuned_on: Count | None
    pin: Threshold
    score: ScoreV2
    negative: str
    rows: Count
    labels: str
    scores: str
    tuning: TuningV2 | None = None
    review: Threshold = None
    before: BaselineV2 | None = None
    kept: bool = False


class ModelV2(Struct, frozen=True):
    """`source` is an index into the manifest's list."""

    id: Count
    name: str
    visible: bool
    name_in_file: str
    source: Count
    classes: tuple[ClassV2, ...]


class GoalV2(Struct, frozen=True):
    rule: str
    parameters: tuple[float, ...]
    guarantee: float | None
    decision: str = ""


class AssumptionsV2(Struct, frozen=True):
    prevalence: float | None
    volume: float | None
    per: str


class PrecedentV2(Struct, frozen=True):
    path: str
    options: dict[str, tuple[str, ...]]
    goal: str
    settings: tuple[str, ...]
    seal: str


class ManifestV2(VersionKeys, frozen=True):
    written_by: str
    title: str
    notes: str
    goal: GoalV2
    assumptions: AssumptionsV2
    chosen: Count | None
    sources: tuple[SourceV2, ...]
    rows: tuple[RowsV2, ...]
    models: tuple[ModelV2, ...]
    every: str | None = None
    requirements: tuple[str, ...] = ()
    review: GoalV2 | None = None
    max_fpr: float | None = None
    vocabulary: str = "standard"
    table: str | None = None
    like: PrecedentV2 | None = None
    class_goals: tuple[tuple[str, GoalV2], ...] = ()
