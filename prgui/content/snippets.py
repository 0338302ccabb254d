"""The threshold as a line of code that flags the very same rows."""

import math
import re

from prgui.content import wording
from prgui.core.analysis import Analysis, Entry
from prgui.core.data.reading import Score


def python(analysis: Analysis, entry: Entry) -> str:
    score = entry.predictions.score
    if analysis.point(entry).threshold is None:
        return "flagged = pd.Series(False, index=df.index)"
    value = f"df[{score.column!r}]"
    if score.derivation == "hard":
        value = f"({_python_test(score.column, score)})"
    elif score.other and score.derivation == "difference":
        value = f"({value} - df[{score.other!r}])"
    elif score.other:
        chosen = _python_test(score.other, score)
        value = f"{value}.where({chosen}, ({_whole(entry)} - {value}).round(12))"
    return f"flagged = {value} {_comparison(analysis, entry, 'float({!r})')}"


def sql(analysis: Analysis, entry: Entry) -> str:
    score = entry.predictions.score
    if analysis.point(entry).threshold is None:
        return "WHERE 1 = 0"
    value = _name(score.column)
    if score.derivation == "hard":
        value = f"CASE WHEN {_sql_test(score.column, score)} THEN 1 ELSE 0 END"
    elif score.other and score.derivation == "difference":
        value = f"{value} - {_name(score.other)}"
    elif score.other:
        other = f"ROUND({_whole(entry)} - {value}, 12)"
        value = f"CASE WHEN {_sql_test(score.other, score)} THEN {value} ELSE {other} END"
    return f"WHERE {value} {_comparison(analysis, entry, 'CAST({!r} AS DOUBLE PRECISION)')}"


def _comparison(analysis: Analysis, entry: Entry, spelled: str) -> str:
    """`spelled` formats an infinity, which neither language has a literal for."""
    text = wording.threshold_text(analysis, entry)
    if math.isinf(float(text)):
        text = spelled.format(text.replace("inf", "Infinity"))
    elif len(text) > 15 and "e" not in text:
        text += "e0"  # SQL would read the digits as a DECIMAL, and round them on the way.
    return f"{'<=' if entry.curve.low else '>='} {text}"


def _whole(entry: Entry) -> int:
    return 100 if max(map(abs, entry.curve.extremes())) > 1 else 1


def _name(column: str) -> str:
    return '"' + column.replace('"', '""') + '"'


def _wanted(score: Score) -> int | str:
    """What a column of predicted classes holds for the positive one: a number, or lower case."""
    name = (score.predicted_as or score.positive).lower()
    return int(name) if re.fullmatch(r"-?[0-9]+", name) else name


def _python_test(column: str, score: Score) -> str:
    wanted = _wanted(score)
    tidy = "" if isinstance(wanted, int) else ".astype(str).str.strip().str.lower()"
    return f"df[{column!r}]{tidy} == {wanted!r}"


def _sql_test(column: str, score: Score) -> str:
    wanted = _wanted(score)
    if isinstance(wanted, int):
        return f"{_name(column)} = {wanted}"
    literal = wanted.replace("'", "''")
    return f"LOWER(TRIM(CAST({_name(column)} AS VARCHAR))) = '{literal}'"
