"""Times that a file gives with a zone. On Windows pyarrow may know no zones, where Python does."""

from datetime import datetime

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prgui.loading.table import Cells, of_text

QUARTER = np.timedelta64(15, "m")
"""Clocks are changed only at a quarter of an hour."""
REACH = np.datetime64("0001-01-03"), np.datetime64("9999-12-29")
"""The times that Python can hold in any zone."""


def has_zone(kind: pa.DataType) -> bool:
    return bool(pa.types.is_timestamp(kind) and kind.tz)


def on_own_clock(moments: Cells) -> Cells:
    """What the zone's clocks showed, without the zone."""
    try:
        return pc.local_timestamp(moments)
    except pa.ArrowInvalid:
        return _by_python(moments)[0]


def as_text(moments: Cells) -> Cells:
    """As pyarrow writes them where it can: 2026-03-01 01:00:00+0900."""
    clocks, offsets = _by_python(moments)
    return pc.binary_join_element_wise(clocks.cast(pa.large_string()), offsets, of_text([""])[0])


def _by_python(moments: Cells) -> tuple[Cells, Cells]:
    """Each time on its own clock, and its offset as text."""
    kind = moments.type
    utc = moments.cast(pa.timestamp(kind.unit))
    seconds = utc.fill_null(0).to_numpy(zero_copy_only=False).astype("M8[s]").clip(*REACH)
    quarters, places = np.unique(seconds - (seconds - REACH[0]) % QUARTER, return_inverse=True)
    starts: list[datetime] = pa.array(quarters).cast(pa.timestamp("s", kind.tz)).to_pylist()
    shifts = pa.array([start.utcoffset() for start in starts], pa.duration(kind.unit))
    offsets = of_text(["Z" if kind.tz == "UTC" else f"{start:%z}" for start in starts])
    return pc.add(utc, shifts.take(places)), offsets.take(places)
