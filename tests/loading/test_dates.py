"""Dates are read as people save them, on their own clock, and doubt is asked about."""

from datetime import date, datetime

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from prgui.core.data.options import Options
from prgui.core.errors import Question
from prgui.loading.load import load
from prgui.loading.table import cells, dates, of_text, zones

SPELLINGS = {
    "2026-03-01T00:00:00": [
        "2026-03-01", "2026/3/1", "2026.03.01", "2026年3月1日", "２０２６／３／１", "20260301",
        "46082",
        "1 Mar 2026", "01-MAR-26", "March 1st, 2026", "2026-03", "202603", "2026年3月",
        " 2026-3-1 ",
        "3/1/2026 12:00 AM", "2026-Mar-01", "Mar 2026", "2026년 3월 1일", "2026. 3. 1.",
        "01MAR2026",
    ],
    "2026-03-01T23:05:00": [
        "2026-03-01 23:05", "2026-03-01T23:05:00Z", "2026-03-01T23:05:00.123456789-08:00",
        "2026-03-01 23:05:00 UTC", "2026-03-01T23:05+0530", "2026-03-01 11:05:00 PM",
        "2026/3/1 下午11:05", "2026年3月1日 23:05", "Sun, 01 Mar 2026 23:05:00 GMT", "1772406300",
        "1772406300.5", "1772406300000", "1772406300000000", "1772406300000000000",
        "20260301230500", "202603012305", "46082.961805556", "2026年3月1日23时05分",
        "20260301T230500Z", "01MAR2026:23:05:00",
    ],
}  # fmt: skip


def moments(column, order=None):
    seconds, bad = dates.seconds(column, order)
    assert bad is None
    return [str(moment) for moment in seconds.astype("M8[s]")]


def times(path, **options):
    [model] = load(str(path), Options.of(time="on", **options))
    return [str(day) for day in model.rows.column("time").values.astype("M8[s]").astype("M8[D]")]


@pytest.fixture
def dated(save):
    return lambda *on: save({"on": on, "label": np.arange(len(on)) % 2, "score": 0.5})


@pytest.mark.parametrize(("moment", "texts"), SPELLINGS.items())
def test_each_spelling_alone_and_among_the_others(moment, texts):
    assert {t: moments(of_text([t]), "mdy")[0] for t in texts} == dict.fromkeys(texts, moment)
    assert moments(of_text(texts), "mdy") == [moment] * len(texts)


@pytest.mark.parametrize(
    "text",
    ["2026-02-30", "2026-13-01", "20260230", "soon", "7", "2026-03-01 25:00", "2026-03-01 10:61",
     "12:30", "inf", "2026-03-01 10:00:00 oops", "1 Marble 2026"],
)  # fmt: skip
def test_what_is_no_date_is_not_read_as_one(text):
    seconds, bad = dates.seconds(of_text([text, ""]), "dmy")
    assert np.isnan(seconds).all()
    assert bad.tolist() == [True, False]


def test_typed_cells_keep_their_own_clock():
    tokyo = pa.array(pd.to_datetime(["2026-03-01 01:00"]).tz_localize("Asia/Tokyo"))
    assert moments(tokyo) == ["2026-03-01T01:00:00"]
    assert moments(pa.array([date(1960, 3, 1), None])) == ["1960-03-01T00:00:00", "NaT"]


@pytest.mark.parametrize(("unit", "fraction"), [("s", ""), ("ns", ".000000000")])
@pytest.mark.parametrize(
    ("zone", "clocks", "offsets"),
    [
        ("Europe/Berlin", ["01:59:59", "03:00:00"], ["+0100", "+0200"]),
        ("+05:45", ["06:44:59", "06:45:00"], ["+0545", "+0545"]),
        ("UTC", ["00:59:59", "01:00:00"], ["Z", "Z"]),
    ],
)
def test_zones_are_known_where_pyarrow_has_none(zone, clocks, offsets, unit, fraction, monkeypatch):
    def refuse(column):
        raise pa.ArrowInvalid("Cannot locate timezone")

    monkeypatch.setattr(zones.pc, "local_timestamp", refuse)
    utc = np.array(["2026-03-29T00:59:59", "2026-03-29T01:00:00", "NaT"], f"M8[{unit}]")
    column = pa.array(utc).cast(pa.timestamp(unit, zone))
    assert moments(column) == [*(f"2026-03-29T{clock}" for clock in clocks), "NaT"]
    texts = [f"2026-03-29 {c}{fraction}{offset}" for c, offset in zip(clocks, offsets, strict=True)]
    assert zones.as_text(column).to_pylist() == [*texts, None]
    assert cells.as_text(column).to_pylist() == [*texts, ""]


@pytest.mark.parametrize("name", ["t.xlsx", "t.parquet", "t.json"])
def test_dates_that_pandas_wrote(name, tmp_path):
    on = [datetime(2026, 3, 1, 23, 59), datetime(2026, 3, 2)]
    frame = pd.DataFrame({"on": on, "label": [0, 1], "score": [0.2, 0.7]})
    writers = {"t.xlsx": frame.to_excel, "t.parquet": frame.to_parquet}
    if name in writers:
        writers[name](tmp_path / name, index=False)
    else:
        frame.to_json(tmp_path / name, orient="records", date_format="iso")
    assert times(tmp_path / name) == ["2026-03-01", "2026-03-02"]


def test_one_date_settles_the_order_for_the_others(dated):
    assert times(dated("01/03/2026", "25/03/2026")) == ["2026-03-01", "2026-03-25"]
    assert times(dated("01/03/2026", "03/25/2026")) == ["2026-01-03", "2026-03-25"]


def test_an_open_order_is_asked_and_each_cure_works(dated):
    path = dated("01/03/26", "02/03/26")
    with pytest.raises(Question) as asked:
        times(path)
    firsts = [times(path, date_order=cure.values)[0] for cure in asked.value.message.cures]
    assert firsts == ["2026-03-01", "2026-01-03", "2001-03-26"]


@pytest.mark.parametrize("cell", ["", "2026-02-30"])
def test_a_bad_date_names_its_line_or_is_left_out(cell, dated, run, evaluate):
    path = dated("2026-03-01", "2026-03-02", cell)
    code, _, error = run("eval", path, "--time", "on")
    assert (code, 'line 4, column "on"' in error, "--drop-missing" in error) == (2, True, True)
    assert evaluate(path, "--time", "on", "--drop-missing")["sources"][0]["rows_left_out"] == 1


@pytest.mark.parametrize(
    ("where", "lines"),
    [
        ("on<2026-03-01", [2]), ("on<=2026/3/1", [2, 3, 4]), ("on=2026-03-01", [3, 4]),
        ("on>2026-03-01 12:00", [4, 5]), ("on!=2026-03-01,2026-02-28", [5]),
        ("on=2026-03", [3, 4, 5]),
    ],
)  # fmt: skip
def test_conditions_compare_dates(where, lines, dated):
    path = dated("28.02.2026 23:59", "01.03.2026 00:00", "01.03.2026 18:00", "02.03.2026 00:00")
    [model] = load(path, Options.of(where=where, label="label", score="score"))
    assert list(model.rows.numbers) == lines


def test_a_condition_does_not_pass_over_a_date_that_it_cannot_read(dated, run):
    path = dated("2026-03-01", "2026-03-02", "2026-03-32")
    assert "line 4" in run("eval", path, "--where", "on>2026-01-01")[2]


def test_a_typed_time_beyond_the_calendar_is_no_date(run, tmp_path):
    """As when nanoseconds are stored for milliseconds."""
    day = pa.array([1_772_323_200_000, 1_772_323_200_000 * 10**6], pa.timestamp("ms"))
    table = pa.table({"label": [1, 0], "score": [0.9, 0.2], "day": day})
    pq.write_table(table, path := tmp_path / "far.parquet")
    code, _, errors = run("eval", path, "--time", "day")
    assert code == 2
    assert 'row 2, column "day"' in errors
