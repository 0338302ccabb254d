import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import prgui
from prgui import export
from prgui.api import unwrap
from prgui.core import edits, limits
from prgui.saved import reader
from tests.reference import random_rows

VERSION_1 = Path(__file__).parent.parent / "data" / "version-1.prgui"


def manifest_of(path):
    with zipfile.ZipFile(path) as archive:
        return json.loads(archive.read("analysis.json"))


def test_a_file_of_version_1_opens_whole():
    """Never remake this file. Its rows are few enough to work out by hand."""
    analysis = reader.read(str(VERSION_1))
    forest, distance, hidden = analysis.entries
    assert (analysis.title, analysis.notes, str(analysis.goal)) == (
        "Version 1",
        "二 lines\nof notes",
        "recall=0.5",
    )
    assert (analysis.assumptions.prevalence, analysis.assumptions.volume, analysis.chosen) == (
        0.25,
        1000,
        1,
    )
    entries = analysis.entries
    assert [(e.name, e.colour, e.visible, e.override, e.tuned_on, e.pin) for e in entries] == [
        ("my forest", 0, True, None, 2, 0.5),
        ("distance", 1, True, float("inf"), None, None),
        ("other", 2, False, None, None, 0.5),
    ]  # fmt: skip
    rows, source = forest.predictions.rows, forest.predictions.source
    groups = rows.column("group")
    assert forest.predictions.labels.tolist() == [True, False, True, False]
    assert forest.predictions.scores.tolist() == [0.9, 0.8, 0.7, 0.1]
    assert (rows.ids.tolist(), rows.weights.tolist()) == ([b"a", b"b", b"d", b"e"], [1, 1, 2, 2])
    assert (rows.numbers.tolist(), [groups.names[code] for code in groups.values]) == (
        [2, 3, 5, 6],
        ["x", "x", "y", "y"],
    )
    assert (
        source.name,
        source.omissions[0].rows,
        source.options.drop_missing,
        distance.curve.low,
    ) == ("rows.csv", 1, True, True)
    # The classes weigh the same, so at 25% a negative counts three times: 1/3·1 + 2/3·3/6.
    assert analysis.ap(forest) == pytest.approx(2 / 3)
    assert analysis.point(forest).threshold == analysis.point(hidden).threshold == 0.6


@given(
    seed=st.integers(0, 1000),
    name=st.text(min_size=1).filter(str.strip),
    notes=st.text(),
    threshold=st.none() | st.floats(allow_nan=False),
    pick=st.sampled_from(["f1", "top=3", "cost=1:2.5", "precision=0.99"]),
    switches=st.tuples(*[st.booleans()] * 5),
)
def test_random_analyses_reopen_the_same_after_their_file_is_gone(
    tmp_path, seed, name, notes, threshold, pick, switches
):
    weighted, grouped, text_ids, hidden, assumed = switches
    y, s, w = random_rows(seed, "real")
    ids = [f"é{n}" for n in range(len(y))] if text_ids else np.arange(len(y))
    columns = {"id": ids, "label": y, "a": s, "b": s[::-1], "w": w, "g": ids, "private": "a secret"}
    pd.DataFrame(columns).to_csv(source := tmp_path / "source.csv", index=False)
    before = unwrap(prgui.load(
        source, score="a", low_score="b", weight="w" if weighted else None,
        group="g" if grouped else None, pick=pick, prevalence=0.1 if assumed else None,
    ))  # fmt: skip
    before = edits.set_threshold(edits.rename(before, 0, f"m {name}"), 0, threshold)
    before = replace(edits.set_visible(before, 1, not hidden), notes=notes)
    export.write(before, [path := tmp_path / "a.prgui"], export.Style())
    source.unlink()
    after = reader.read(str(path))
    assert prgui.Analysis(after).to_dict() == prgui.Analysis(before).to_dict()
    assert replace(after, models=()) == replace(before, models=())
    for one, other in zip(before.entries, after.entries, strict=True):
        assert replace(other, predictions=one.predictions) == one
        assert np.array_equal(one.predictions.rows.ids, other.predictions.rows.ids)
    assert after.entries[0].predictions.rows is after.entries[1].predictions.rows
    with zipfile.ZipFile(path) as archive:
        assert not any(b"secret" in archive.read(member) for member in archive.namelist())
    assert manifest_of(path)["sources"][0]["path"] == "source.csv"


def test_a_newer_damaged_or_oversized_file_is_refused(tmp_path, write, monkeypatch):
    with zipfile.ZipFile(newer := tmp_path / "newer.prgui", "w") as archive:
        archive.writestr("analysis.json", json.dumps({"format": "prgui analysis", "version": 3}))
    with pytest.raises(prgui.InputError, match="Upgrade prgui"):
        prgui.load(newer)
    with pytest.raises(prgui.InputError, match="damaged"):
        prgui.load(write(VERSION_1.read_bytes()[:-100], "cut.prgui"))
    monkeypatch.setattr(limits, "memory", lambda: 1000)
    with pytest.raises(prgui.InputError, match="too big"):
        prgui.load(VERSION_1)


def test_a_saved_time_beyond_the_calendar_is_damage(tmp_path, write):
    analysis = prgui.load(write("label,score,day\n1,.9,2026-03-01\n0,.2,2026-04-01\n"), time="day")
    unwrap(analysis).entries[0].predictions.rows.column("time").values[0] = 10**18
    prgui.report(analysis, path := tmp_path / "far.prgui")
    with pytest.raises(prgui.InputError, match="damaged"):
        prgui.load(path)
