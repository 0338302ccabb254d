"""Cutting time into days, weeks, months or years."""

import numpy as np

from prgui.core import limits
from prgui.core.arrays import Bools, Floats, Ints
from prgui.core.data.rows import RowColumn
from prgui.core.errors import Refusal
from prgui.core.memo import memo

STEPS = {"day": "D", "week": "W", "month": "M", "year": "Y"}
"""Each step, finest first, with numpy's unit for it."""
FEWEST, MOST = 6, 40
"""The number of periods that is aimed at when no step is given."""
DAY = 86_400


def off_the_calendar(seconds: Floats | Ints) -> Bools:
    """Which moments, counted from 1970, lie outside the years 1 to 9999."""
    first, end = np.array(["0001", "10000"], "M8[s]").view(np.int64)
    return np.asarray((seconds < first) | (seconds >= end))


def check_step(step: str | None) -> None:
    if step is not None and step not in STEPS:
        raise Refusal("unknown_step", given=str(step), known=tuple(STEPS))


def _first_days(days: Ints, step: str, later: int = 0) -> Ints:
    """The first day of each day's period, or of one so many `later`. Days count from 1970."""
    shift = 3 * (step == "week")  # numpy's weeks start on a Thursday, as 1970 did.
    periods = (days + shift).astype("M8[D]").astype(f"M8[{STEPS[step]}]") + later
    return np.asarray(periods.astype("M8[D]").astype(np.int64) - shift)


def following(period: str, step: str) -> str:
    """The name of the period after this one."""
    day = np.array([period], "M8[D]").astype(np.int64)
    return str(_first_days(day, step, later=1).astype("M8[D]")[0])


@memo
def _days(times: RowColumn) -> Ints:
    """The days that have rows, in order."""
    days = times.values // DAY
    first = days.min()
    days -= first
    return np.asarray(np.flatnonzero(np.bincount(days)) + first)


def usual_step(times: RowColumn) -> str:
    """The finest of the steps that come nearest to a readable number of periods."""

    def misfit(step: str) -> float:
        count = len(np.unique(_first_days(_days(times), step)))
        return max(FEWEST / count, count / MOST, 1)

    return min(STEPS, key=misfit)


def periods(times: RowColumn, step: str) -> RowColumn:
    """Each row's period, named by its first day. Periods without rows are left out."""
    days = _days(times)
    firsts, codes = np.unique(_first_days(days, step), return_inverse=True)
    if len(firsts) > limits.CATEGORIES:
        raise Refusal("too_many_periods", column=times.title, n=len(firsts), most=limits.CATEGORIES)
    of_day = np.zeros(days[-1] - days[0] + 1, np.uint16)
    of_day[days - days[0]] = codes
    names = tuple(map(str, firsts.astype("M8[D]")))
    return RowColumn(times.role, times.title, of_day[times.values // DAY - days[0]], names)
