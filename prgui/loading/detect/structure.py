"""Columns that look like a subject, a time, money or a decision: offered, and never assumed."""

from collections.abc import Iterator

import numpy as np

from prgui.core.data import words
from prgui.core.data.roles import having
from prgui.core.data.source import OFFER, Remark
from prgui.core.data.words import Hint
from prgui.core.messages import Cure, Message
from prgui.loading.detect.column import Column
from prgui.loading.detect.profile import Profile
from prgui.loading.table import cells, dates
from prgui.loading.table.columns import find, glance

SUBJECTS = """patient subject subj participant person individual user customer client account member
    student speaker author household family donor animal mouse mrn pid uid paciente cliente usuario
    video recording slide study exam lesion document card
    患者 病人 受试者 用户 客户"""
SUFFIXES = ("", "id", "no", "nr", "nbr", "num", "number", "code", "key", "name", "编号", "号")
SUBJECT_NAMES = {subject + suffix for subject in SUBJECTS.split() for suffix in SUFFIXES}
TIME_WORDS = {"date", "time", "timestamp", "datetime", "ts", "dt", "at", "day", "日期", "时间"}
MONEY_WORDS = {
    "amount", "amt", "revenue", "usd", "eur", "gbp", "betrag", "montant", "importe", "monto",
}  # fmt: skip
MONEY_NAMES = ("price", "order value", "transaction value", "basket value", "claim value")
DECIDERS = """rule rules reader readers radiologist radiologists pathologist clinician physician
    doctor expert analyst reviewer heuristic legacy incumbent 规则 医生"""
FEWEST_SUBJECTS = 5
"""Fewer values are kinds of patient, rather than patients."""


def remarks(profile: Profile, unused: list[Column]) -> Iterator[Remark]:
    options, reading = profile.options, profile.reading
    if not (options["cluster"] or reading.counts):
        named = {c.name: c for c in profile.columns if c in unused or c.name in reading.id}
        named |= {c.name: c for c in profile.columns if find(options["group"], c.name)}
        models = [column for column in profile.columns if column.name in reading.model]
        for name in [n for n, c in named.items() if _is_subject(c) and _repeats(c, models)][:1]:
            message = Message("repeated_rows", Cure("cluster", name), column=name)
            yield Remark("repeated_rows", message)
    for column in [] if options["time"] else [c for c in unused if _is_time(c)][:1]:
        yield Remark(OFFER, Message("may_be_time", Cure("time", column.name), column=column.name))
    yield from _on_money(profile, unused)
    yield from _on_decisions(unused)


def _on_money(profile: Profile, unused: list[Column]) -> Iterator[Remark]:
    roles = profile.reading.roles
    for name in filter(_names_money, having(roles, "weight")):
        cures = Cure("amount", name), Cure("weight")
        yield Remark("amount_as_weight", Message("amount_as_weight", *cures, column=name))
    if not (having(roles, "amount") or profile.reading.counts):
        sliced = [c for c in profile.columns if c.name in dict(profile.reading.cuts)]
        for name in [c.name for c in (*unused, *sliced) if _is_money(c)][:1]:
            yield Remark(OFFER, Message("may_be_amount", Cure("amount", name), column=name))


def _names_money(name: str) -> bool:
    named = MONEY_WORDS & set(words.words(name)) or words.is_one_of(name, MONEY_NAMES)
    return bool(named) or "金额" in name


def _is_money(column: Column) -> bool:
    """Whether it is named so, and holds many numbers, none negative: not a flag or a z-score."""
    if not (_names_money(column.name) and column.distinct > 2):
        return False
    if not column.is_numeric:
        return column.has_prices
    return bool(column.present().min() >= 0 and not column.is_probability)


def _on_decisions(unused: list[Column]) -> Iterator[Remark]:
    if deciding := tuple(column.name for column in unused if _is_decision(column)):
        cure = Cure("decision", *deciding)
        yield Remark(OFFER, Message("may_be_decision", cure, columns=deciding))


def _is_decision(column: Column) -> bool:
    named = not set(words.words(column.name)).isdisjoint(DECIDERS.split())
    other = column.suggests(Hint.TRUTH | Hint.ID | Hint.ASIDE | Hint.FEATURE)
    return named and not other and len(column.classes()) == 2 and column.is_yes_or_no


def _is_subject(column: Column) -> bool:
    name = words.folded(column.name).replace("_", "").replace("-", "")
    named = name in SUBJECT_NAMES or name.removeprefix("id") in SUBJECT_NAMES
    return named and column.could_identify and column.distinct >= FEWEST_SUBJECTS


def _repeats(column: Column, models: list[Column]) -> bool:
    """Whether a value stands twice for one model, empty cells aside."""
    filled = ~np.isin(cells.as_text(column.cells).to_numpy(zero_copy_only=False), ["", "NA"])
    rows = np.stack([each.codes()[filled] for each in (column, *models)])
    return bool(np.unique(rows, axis=1).shape != rows.shape)


def _is_time(column: Column) -> bool:
    """Whether it is named as one, and holds dates of several days. A number may be a duration."""
    said = set(words.words(column.name))
    if not said & TIME_WORDS or said & {"birth", "born", "生"} or column.suggests(Hint.OUTCOME):
        return False
    if column.is_numeric and not said & {"date", "timestamp", "ts", "日期"}:
        return False
    read = (dates.seconds(glance(column.cells), order)[0] for order in dates.ORDERS)
    return any(np.ptp(seconds) > dates.DAY for seconds in read)
