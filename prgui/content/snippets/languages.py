"""The languages that a threshold is copied in. Each is a table of how it spells the same things."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from prgui.core.frozen import frozen


def _doubling(marks: str, text: str) -> str:
    """`text` between the two `marks`, with the closing one written twice inside it."""
    return marks[0] + text.replace(marks[1], marks[1] * 2) + marks[1]


def _escaping(mark: str, text: str) -> str:
    escaped = re.sub(rf"[\\{mark}]", r"\\\g<0>", text)
    return mark + escaped.replace("\n", r"\n").replace("\r", r"\r") + mark


_QUOTES, _APOSTROPHES, _BACKTICKS = (partial(_doubling, marks) for marks in ('""', "''", "``"))
_BACKSLASHES = partial(_escaping, "'")


@frozen()
class Language:
    """Most fields are patterns for `str.format`. One that is empty cannot be said, or need not be.

    `number` is a column in a comparison, and `double` one in arithmetic, which must not be done
    in whole numbers or in 32 bits. `present` rules out a missing score that would be flagged.
    A language `widens` if it has 32-bit columns but compares them in 64 bits, and it `trims` if
    it drops the spaces around the names in a text file's header. `outcomes` stands for `line`
    where there is a review band: the first of its three tests to hold names the row's action.
    """

    title: str
    name: Callable[[str], str] = _QUOTES
    text: Callable[[str], str] = _APOSTROPHES
    line: str = "WHERE {}"
    outcomes: str = "CASE WHEN {} THEN 'block' WHEN {} THEN 'review' WHEN {} THEN 'pass' END"
    never: str = "1 = 0"
    column: str = "{}"
    place: str = ""
    field: str = ""
    item: str = ""
    number: str = "{}"
    double: str = "CAST({} AS DOUBLE)"
    long_number: str = "{}e0"
    infinity: str = "CAST('Infinity' AS DOUBLE)"
    exp: str = "EXP({})"
    exact_text: str = "{}"
    lower_text: str = "LOWER(CAST({} AS VARCHAR))"
    among: str = "{} IN ({})"
    missing: str = "{} IS NULL"
    present: str = ""
    operand: str = "{}"
    both: str = " AND "
    either: str = "({} OR {})"
    negation: str = "({}) IS NOT TRUE"
    indicator: str = "CASE WHEN {} THEN 1 ELSE 0 END"
    choice: str = "CASE WHEN {test} THEN {then} ELSE {otherwise} END"
    widens: bool = False
    trims: bool = False

    def all_of(self, tests: Sequence[str]) -> str:
        return self.both.join(map(self.operand.format, tests)) if tests[1:] else tests[0]


PANDAS = Language(
    "Python", repr, repr,
    line="flagged = {}",
    outcomes="action = pd.Series(np.select([{}, {}, {}], ['block', 'review', 'pass'], None), "
    "index=df.index)",
    never="pd.Series(False, index=df.index)",
    column="df[{}]",
    place="df.iloc[:, {}]",
    field="{}.str[{}]",
    item="{0}.str[{from_0}]",
    double="{}.astype(float)",
    long_number="{}",
    infinity="float('inf')",
    exp="np.exp({})",
    lower_text="{}.astype(str).str.lower()",
    among="{}.isin([{}])",
    missing="{}.isna()",
    operand="({})",
    both=" & ",
    either="({} | {})",
    negation="~{}",
    indicator="{}.astype(int)",
    choice="{then}.where({test}, {otherwise})",
)  # fmt: skip

_LARGEST = "1.7976931348623157e308"
"""Stands for infinity where no column can hold one."""
_BOUNDED_EXP = "EXP(GREATEST(LEAST({}, 700), -700))"
"""Where a result out of range is an error."""

_DUCKDB = Language(
    "DuckDB", field="{}.{}", item="{0}[{from_1}]", present="NOT isnan({})", trims=True
)
DIALECTS = {
    "duckdb": _DUCKDB,
    "postgresql": Language(
        "PostgreSQL",
        item="{0}[{from_1}]",
        double="CAST({} AS DOUBLE PRECISION)",
        infinity="CAST('Infinity' AS DOUBLE PRECISION)",
        exp=_BOUNDED_EXP,
        present="CAST({} AS DOUBLE PRECISION) <> 'NaN'",
        widens=True,
    ),
    # SQLite takes an unknown name in double quotes for text, and imports numbers as text.
    "sqlite": Language(
        "SQLite", _BACKTICKS,
        number="CAST({} AS REAL)",
        double="CAST({} AS REAL)",
        infinity="9e999",
        present="LOWER({}) NOT IN ('', 'nan', 'na')",
    ),
    "mysql": Language(
        "MySQL, MariaDB", _BACKTICKS, _BACKSLASHES,
        infinity=_LARGEST,
        exp=_BOUNDED_EXP,
        exact_text="CAST({} AS BINARY)",
        lower_text="LOWER(CAST({} AS CHAR))",
        widens=True,
    ),
    "spark": replace(
        _DUCKDB, title="Spark", name=_BACKTICKS, text=_BACKSLASHES,
        item="{0}[{from_0}]",
        lower_text="LOWER(CAST({} AS STRING))",
        widens=True,
        trims=False,
    ),
    "bigquery": Language(
        "BigQuery", partial(_escaping, "`"), _BACKSLASHES,
        field="{}.{}",
        item="{0}[OFFSET({from_0})]",
        double="CAST({} AS FLOAT64)",
        infinity="CAST('inf' AS FLOAT64)",
        exp=_BOUNDED_EXP,
        lower_text="LOWER(CAST({} AS STRING))",
    ),
    "sqlserver": Language(
        "SQL Server", partial(_doubling, "[]"), lambda text: "N" + _APOSTROPHES(text),
        double="CAST({} AS FLOAT)",
        infinity=_LARGEST,
        exp=_BOUNDED_EXP,
        exact_text="{} COLLATE Latin1_General_BIN2",
        negation="CASE WHEN {} THEN 1 ELSE 0 END = 0",
        widens=True,
    ),
}  # fmt: skip
"""The first is the usual one, and the nearest to standard SQL."""
