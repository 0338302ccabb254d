"""The table for a paper: a row for each model or reader in each cohort."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from prgui.content import assuming, detection, made_up, numbers, review, wording
from prgui.content.clustering import allowance
from prgui.content.language import N_, _, sentences
from prgui.content.names import width
from prgui.content.quoting import series
from prgui.content.tables.table import Cell, Heading, Row, TextTable
from prgui.core import study
from prgui.core.analysis import Analysis
from prgui.core.curves.counts import AS_IN_FILE, Assumptions
from prgui.core.curves.metrics import METRICS
from prgui.core.presentation import CLINICAL, COLUMNS
from prgui.core.study import Result

TITLES = {
    "n": N_("Rows (positives)"),
    "roc_auc": N_("AUC"),
    "threshold": N_("Threshold"),
    "counts": N_("n/N"),
    "p": N_("p-values"),
}
SHARES = {
    "recall": ("tp", "fn"),
    "specificity": ("tn", "fp"),
    "precision": ("tp", "fp"),
    "npv": ("tn", "fn"),
}
"""The cell that each share counts, and the other cell of its whole."""
ROLES = {"tuning": N_("Tuning"), "judged": N_("Judged")}
CLINICAL_ROLES = {"tuning": N_("Derivation"), "judged": N_("Validation")}
NAMING = ("cohort", "model")
LONGEST_NAME = 22
"""A longer name is broken into lines on a page."""


def title_of(key: str, assumptions: Assumptions = AS_IN_FILE) -> str:
    if key in TITLES:
        return _(TITLES[key])
    return (
        assuming.ap_label(assumptions) if key == "ap" else assuming.metric_label(key, assumptions)
    )


def table(analysis: Analysis, results: Sequence[Result]) -> TextTable:
    """With the chosen columns. One that no row has a value for is left out."""
    chosen, tested = study.choices(analysis), {key for result in results for key in result.p}
    files = len({result.cohort.files for result in results}) > 1
    roles = CLINICAL_ROLES if analysis.vocabulary == CLINICAL else ROLES
    cohorts = [_cohort(result, files, roles) for result in results]
    readers = any(result.arm.entry is None for result in results)
    columns = {
        Heading("cohort", _("Cohort"), False): list(map(Cell, cohorts)),
        Heading("model", _("Model or reader") if readers else _("Model"), False): [
            Cell(result.arm.name) for result in results
        ],
    }
    if len(set(cohorts)) < 2:
        del columns[next(iter(columns))]
    withheld = detection.withheld(result.arm.point.curve for result in results)
    for key in (key for key in COLUMNS if key in chosen.columns - {"counts", "p"} - withheld):
        title = title_of(key, analysis.assumptions)
        if key == "n" and analysis.judges_clusters():
            title = _("Clusters (positives)")
        cells = [_cell(analysis, result, key, "counts" in chosen.columns) for result in results]
        columns[Heading(key, title)] = cells
        if key in tested:
            heading = Heading(f"{key}_p", _("p"))
            columns[heading] = [_p(result, key) for result in results]
    rows = tuple(map(Row, zip(*columns.values(), strict=True)))
    note = sentences(*_notes(analysis, results, {column.key for column in columns}))
    return TextTable("", tuple(columns), rows, note)


def parts(whole: TextTable, across: int) -> list[TextTable]:
    """The table as several that are at most so many characters wide, the last with the note.

    Each has the rows' names, and a p-value stays beside its figure.
    """
    sizes: dict[str, int] = {}
    for place, column in enumerate(whole.columns):
        longest = max(map(width, (column.title, *(row.cells[place].text for row in whole.rows))))
        key = column.key.removesuffix("_p")
        sizes[key] = sizes.get(key, 0) + 3
        sizes[key] += min(longest, LONGEST_NAME) if key in NAMING else longest
    room = across - sum(sizes.pop(key, 0) for key in NAMING)
    groups: list[list[str]] = [[]]
    for key, size in sizes.items():
        if groups[-1] and sum(sizes[other] for other in groups[-1]) + size > room:
            groups.append([])
        groups[-1].append(key)
    found = [whole.only("", *NAMING, *(k for key in g for k in (key, f"{key}_p"))) for g in groups]
    return [*(replace(part, note="") for part in found[:-1]), found[-1]]


def _cohort(result: Result, with_files: bool, roles: dict[str, str]) -> str:
    cohort, part = result.cohort, result.part
    name = series(cohort.files, 2) if with_files else ""
    if cohort.role:
        role = _(roles[cohort.role])
        name = _("{role}: {files}").format(role=role, files=name) if name else role
    if part is None:
        return name or _("All rows")
    text = _("{cohort}, {column}: {value}") if name else _("{column}: {value}")
    return text.format(cohort=name, column=made_up.column_of(part), value=made_up.name_of(part))


def _cell(analysis: Analysis, result: Result, key: str, with_counts: bool) -> Cell:
    arm, point = result.arm, result.arm.point
    if key == "n":
        rows, positives = map(numbers.count, point.curve.size)
        text = _("{rows} ({positives})").format(rows=rows, positives=positives)
        return Cell(text, point.curve.size[0])
    if key == "threshold":
        bound = wording.bound(analysis, arm.entry) if arm.entry else numbers.UNDEFINED
        return Cell(bound, point.threshold if arm.entry else math.nan)
    value, ends = result.figures.get(key, (math.nan, (math.nan, math.nan)))
    shown, low, high = (_number(key, number) for number in (value, *ends))
    if not math.isnan(value + ends[0]):
        low, high = low.removesuffix("%"), high.removesuffix("%")
        shown = _("{value} ({low}–{high})").format(value=shown, low=low, high=high)
    if with_counts and key in SHARES and not (point.shortfall or point.is_assumed(key)):
        hits, others = (getattr(point.counts(), cell) for cell in SHARES[key])
        shown = _("{share} [{n}/{total}]").format(
            share=shown, n=numbers.count(hits), total=numbers.count(hits + others)
        )
    return Cell(shown, value)


def _number(key: str, value: float) -> str:
    if key in SHARES:
        return numbers.percent(value, 1)
    if key in METRICS:
        return numbers.significant(value, 3 if value >= 1 else 2)
    return numbers.decimal(value)


def _p(result: Result, key: str) -> Cell:
    if result.is_reference:
        return Cell(_("reference"), math.nan)
    p = result.p.get(key, math.nan)
    return Cell(numbers.p_value(p), p)


def _notes(analysis: Analysis, results: Sequence[Result], shown: set[str]) -> Iterator[str]:
    chosen, shown_entries = study.choices(analysis), analysis.shown()
    samplings = [result.arm.point.sampling for result in results]
    yield _("Figures are given with their 95% intervals.")
    if "counts" in chosen.columns and shown & SHARES.keys():
        weighted = any(sampling.weighted for sampling in samplings)
        if weighted:
            yield _("[n/N] are sums of weights.")
        elif analysis.judges_clusters():
            yield _("[n/N] are counts of clusters.")
        else:
            yield _("[n/N] are counts of rows.")
    yield assuming.assumption_note(analysis.assumptions)
    yield allowance(shown_entries)
    if shown & {"roc_auc", "ap"} and not all(result.arm.has_curve for result in results):
        yield _("A reader, or a model that says only yes or no, has no AUC or AP.")
    if shown & set(study.AT_THRESHOLD):
        yield from {review.blocked_only(analysis, entry) for entry in shown_entries}
        if any(result.cohort.role == "tuning" for result in results):
            yield (
                _("Thresholds were picked on the derivation cohort, so its figures are optimistic.")
                if analysis.vocabulary == CLINICAL
                else _(
                    "Thresholds were picked on the tuning rows, so figures there are optimistic."
                )
            )
        elif any(map(analysis.is_tuned, shown_entries)):
            yield _("Thresholds were picked on these rows, so the figures at them are optimistic.")
    tests = {key.removesuffix("_p") for key in shown if key.endswith("_p")}
    if not tests:
        return
    yield _(
        "Each p is two-sided, against {reference} on the rows that both have, and is not adjusted "
        "for the number of tests."
    ).format(reference=chosen.reference)
    plain = not any(sampling.weighted or sampling.clustered for sampling in samplings)
    if "roc_auc" in tests:
        yield (
            _("AUC: DeLong's test.")
            if plain
            else _("AUC: DeLong's test, extended to any weights or clusters.")
        )
    if "ap" in tests:
        yield _("AP: a normal test on each row's influence.")
    if tests & SHARES.keys():
        yield (
            _("Recall and specificity: McNemar's mid-p test.")
            if plain
            else _(
                "Recall and specificity: McNemar's mid-p test, or a paired normal test where "
                "rows have weights or clusters."
            )
        )
    if any(result.part for result in results):
        yield _("Slices are not tested.")
    if any(not (r.part or r.is_reference or r.p.get("recall", math.nan) >= 0) for r in results):
        yield _("A dash stands where no paired test can be made.")
