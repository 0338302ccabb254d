"""Another program reads the file and runs the copied line, and must flag prgui's rows."""

import io
import math
import sqlite3
from contextlib import closing
from typing import get_args

import duckdb
import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import prgui
from prgui.api import unwrap
from prgui.content.snippets import DIALECTS, PANDAS, flagging
from prgui.content.snippets.cutoff import cutoff
from prgui.core import edits
from prgui.core.curves.curve import Curve
from prgui.core.data.reading import Derivation

RANDOM = np.random.default_rng(0)
P = RANDOM.random(120)
Y = (RANDOM.random(120) < P) * 1
SAID = np.where(P > 0.5, RANDOM.choice(["POSITIVE", "positive"], 120), "NEGATIVE")
SURE = np.maximum(P, 1 - P)
PETS = np.array(["cat", "dog", "fox"])
KIND = RANDOM.integers(3, size=120)
LOGITS = RANDOM.normal(size=(120, 3)) + 2 * np.eye(3)[KIND]
TOP = {"label": PETS[KIND], "predicted": PETS[LOGITS.argmax(1)]}
BY_CLASS = {"label": PETS[KIND], **{f"logit_{pet}": LOGITS[:, n] for n, pet in enumerate(PETS)}}
LONG = {"label": np.tile(Y[:40], 3), "score": P, "model": np.repeat(["it's \\", "Net", "net"], 40)}
SPLIT = {"score": P, "split": RANDOM.choice(["Test", "train", None], 120), "age": KIND * 10}

LAYOUTS = {
    "quotes": ({'it\'s "p" `{x}` [\\]': P}, {}),
    "stray spaces": ({" my  score ": P.round(2)}, {}),
    "low": ({"distance": -P}, {"low_score": "distance"}),
    "float32": ({"score": P.round(1).astype("f4")}, {}),
    "low float32": ({"d": P.round(1).astype("f4")}, {"low_score": "d"}),
    "infinite": ({"score": np.where(P > 0.8, np.inf, np.where(P < 0.2, -np.inf, P))}, {}),
    "missing": ({"score": np.where(P < 0.1, np.nan, P)}, {"drop_missing": True}),
    "hard": ({"predicted": SAID}, {}),
    "hard numbers": ({"predicted": (P > 0.5) * 1.0}, {}),
    "hard truths": ({"predicted": P > 0.5}, {}),
    "hard yes": ({"predicted": np.where(P > 0.5, "yes", "no")}, {}),
    "members": (TOP, {"positive": ["cat", "f*"]}),
    "confidence": ({"predicted": SAID, "confidence": SURE.round(2)}, {}),
    "confidence in percent": ({"predicted": SAID, "confidence": (100 * SURE).round(1)}, {}),
    "top class": ({**TOP, "confidence": SURE.round(2)}, {}),
    "difference": ({"logit_0": (-2 * P).astype("f4"), "logit_1": (3 * P).astype("f4")}, {}),
    "softmax": (BY_CLASS, {}),
    "masked softmax": ({**BY_CLASS, "logit_fox": np.where(P < 0.1, -1e9, LOGITS[:, 2])}, {}),
    "missing logit": (
        {**BY_CLASS, "logit_fox": np.where(P < 0.1, np.nan, LOGITS[:, 2])},
        {"drop_missing": True},
    ),
    "long with two scores": ({**LONG, "score_b": P * P}, {}),
    "long": (LONG, {}),
    "where": (SPLIT, {"score": "score", "where": ["split=test", "age>=10"]}),
    "where not": (SPLIT, {"score": "score", "where": ["split!=train", "age!=10"]}),
    "where empty": (SPLIT, {"score": "score", "where": ["split="]}),
}


def written(layout, folder, suffix):
    columns, options = LAYOUTS[layout]
    frame, path = pd.DataFrame({"label": Y, **columns}), folder / f"p.{suffix}"
    getattr(frame, f"to_{suffix}")(path, index=False)
    return path, unwrap(prgui.load(path, **options))


def cases(analysis):
    """Each entry at some of its own scores and at typed thresholds, with the rows it flags."""
    for entry in analysis.entries:
        own = entry.predictions
        first = 2 if own.source.reading.form.header_row else 1
        for threshold in [
            *own.scores[:4].tolist(),
            *np.sort(own.scores)[[0, -1]].tolist(),
            0.7,
            0.3,
        ]:
            moved = edits.set_threshold(analysis, entry.id, threshold)
            rows = np.asarray(own.rows.numbers)[own.flagged(threshold)] - first
            yield moved, moved.entry(entry.id), sorted(rows.tolist())


def by_pandas(df, line):
    scope = {"df": df, "pd": pd, "np": np}
    with np.errstate(over="ignore"):
        exec(line, scope)
    return np.flatnonzero(scope["flagged"]).tolist()


def by_sql(database, line):
    return sorted(n for (n,) in database.execute(f"SELECT n FROM t {line}").fetchall())


def in_duckdb(path):
    database = duckdb.connect()
    database.execute(f"CREATE TABLE t AS SELECT row_number() OVER () - 1 AS n, * FROM '{path}'")
    return closing(database)


def line_of(analysis, entry, language):
    snippet = flagging(analysis, entry, language)
    assert snippet.cautions == ()
    return snippet.line


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_line_flags_the_same_rows_in_pandas_duckdb_and_sqlite(layout, suffix, tmp_path):
    path, analysis = written(layout, tmp_path, suffix)
    df = getattr(pd, f"read_{suffix}")(path)
    with in_duckdb(path) as duck, closing(sqlite3.connect(":memory:")) as lite:
        df.to_sql("t", lite, index_label="n")
        for moved, entry, rows in cases(analysis):
            assert by_pandas(df, line_of(moved, entry, PANDAS)) == rows
            assert by_sql(duck, line_of(moved, entry, DIALECTS["duckdb"])) == rows
            assert by_sql(lite, line_of(moved, entry, DIALECTS["sqlite"])) == rows


def test_the_layouts_cover_every_derivation(tmp_path):
    entries = (written(layout, tmp_path, "csv")[1].entries[0] for layout in LAYOUTS)
    assert {entry.predictions.score.derivation for entry in entries} == set(get_args(Derivation))


@pytest.mark.parametrize(
    ("cells", "suffix"),
    [
        ([[1 - p, p] for p in P], "parquet"),
        ([{"a.b": {"score": p}} for p in P], "parquet"),
        ([{"probs": [1 - p, p]} for p in P], "parquet"),
        ([{"score": p} for p in P.round(3)], "jsonl"),
    ],
)
def test_the_line_reaches_into_lists_and_structs(cells, suffix, tmp_path):
    df, path = pd.DataFrame({"label": Y, "probs": cells}), tmp_path / f"p.{suffix}"
    df.to_parquet(path) if suffix == "parquet" else df.to_json(path, orient="records", lines=True)
    with in_duckdb(path) as duck:
        for moved, entry, rows in cases(unwrap(prgui.load(path))):
            assert by_pandas(df, line_of(moved, entry, PANDAS)) == rows
            assert by_sql(duck, line_of(moved, entry, DIALECTS["duckdb"])) == rows
    [caution] = flagging(moved, entry, DIALECTS["sqlite"]).cautions
    assert "lies inside another column" in caution


@pytest.mark.parametrize(
    ("header", "is_named"),
    [
        ("\ufeffscore,label,score_b\n", True),
        ("# score, label, score_b\n", True),
        ("score,label,score\n", False),
        ("", False),
    ],
)
def test_a_tidied_header_is_spelt_as_the_file_has_it(header, is_named, write):
    text = header + "".join(f"{p:.3f},{y},{p * p:.3f}\n" for p, y in zip(P, Y, strict=True))
    df = pd.read_csv(io.BytesIO(text.encode()), header=0 if header else None)
    for moved, entry, rows in cases(unwrap(prgui.load(write(text)))):
        assert by_pandas(df, line_of(moved, entry, PANDAS)) == rows
    cautions = [flagging(moved, e, DIALECTS["sqlite"]).cautions for e in moved.entries]
    assert ("no name of its own" not in str(cautions)) == is_named


@pytest.mark.parametrize(
    ("cell", "caution"),
    [("{0:.1%}", "not written as plain numbers"), ('"[{1:.2f}, {0:.2f}]"', "inside another")],
)
def test_numbers_that_only_prgui_reads_are_cautioned_of(cell, caution, write):
    rows = (f"{y},{cell.format(p, 1 - p)}\n" for p, y in zip(P, Y, strict=True))
    analysis = unwrap(prgui.load(write("label,probs\n" + "".join(rows))))
    assert caution in flagging(analysis, analysis.entries[0], PANDAS).cautions[0]


def test_cells_are_spelt_with_their_stray_spaces(write):
    rows = zip(*LONG.values(), np.resize(["a", "b"], 120), strict=True)
    text = "".join(f"{y}, {p:.3f}, {model}, {site}\n" for y, p, model, site in rows)
    path = write("label, score, model, site\n" + text)
    with in_duckdb(path) as duck:
        for moved, entry, flagged in cases(unwrap(prgui.load(path, where=["site=A"]))):
            assert by_pandas(pd.read_csv(path), line_of(moved, entry, PANDAS)) == flagged
            assert by_sql(duck, line_of(moved, entry, DIALECTS["duckdb"])) == flagged


def test_a_sheets_empty_columns_count_towards_a_place(tmp_path):
    path, names = tmp_path / "p.xlsx", ["label", "score", "", "score"]
    cells = zip(Y, P.round(3), [None] * 120, (P * P).round(3), strict=True)
    pd.DataFrame(cells, columns=names).to_excel(path, index=False, startcol=1)
    df = pd.read_excel(path, engine="calamine")
    for moved, entry, rows in cases(unwrap(prgui.load(path))):
        assert by_pandas(df, line_of(moved, entry, PANDAS)) == rows
    assert "iloc[:, 4]" in line_of(moved, entry, PANDAS)


def test_a_saved_analysis_gives_the_same_line(tmp_path):
    path, analysis = written("long", tmp_path, "csv")
    prgui.report(prgui.load(path), tmp_path / "a.prgui")
    again = unwrap(prgui.load(tmp_path / "a.prgui"))
    assert line_of(again, again.entries[0], PANDAS) == line_of(
        analysis, analysis.entries[0], PANDAS
    )


def test_no_threshold_flags_nothing(write):
    analysis = unwrap(prgui.load(write("label,score\n1,0.9\n0,0.2\n"), pick="top=0"))
    [entry] = analysis.entries
    assert by_pandas(pd.DataFrame({"score": P}), line_of(analysis, entry, PANDAS)) == []
    assert line_of(analysis, entry, DIALECTS["mysql"]) == "WHERE 1 = 0"


@pytest.mark.parametrize(
    ("dialect", "line"),
    [
        ("postgresql", r""""model" IN ('it''s \') AND "score" >= 0.5"""),
        ("mysql", r"CAST(`model` AS BINARY) IN ('it\'s \\') AND `score` >= 0.5"),
        ("spark", r"`model` IN ('it\'s \\') AND `score` >= 0.5"),
        ("bigquery", r"`model` IN ('it\'s \\') AND `score` >= 0.5"),
        ("sqlserver", r"[model] COLLATE Latin1_General_BIN2 IN (N'it''s \') AND [score] >= 0.5"),
    ],
)
def test_each_dialect_quotes_in_its_own_way(dialect, line, tmp_path):
    analysis = unwrap(prgui.load(written("long", tmp_path, "csv")[0], threshold=0.5))
    [entry] = (entry for entry in analysis.entries if entry.name.startswith("it"))
    assert line_of(analysis, entry, DIALECTS[dialect]) == f"WHERE {line}"


@given(st.lists(st.floats(0, 1), min_size=2, max_size=9), st.booleans(), st.booleans())
@example([1.0, 9.355933354826033e-42], True, False)
def test_the_cutoff_holds_for_float32_in_either_width(values, low, widens):
    single = np.array(values, "f4")
    single = np.append(single, np.nextafter(single, np.float32(2)))
    scores, sign = single.astype(float), -1 if low else 1
    curve = Curve.of(np.arange(len(scores)) % 2 == 0, scores, low=low)
    for typed in values:
        found, flagged = cutoff(curve, typed, 0, widens), sign * scores >= sign * typed
        assert math.isclose(found, typed, rel_tol=1e-5, abs_tol=1e-37)
        assert (sign * scores >= sign * found).tolist() == flagged.tolist()
        assert (sign * single >= sign * found).tolist() == flagged.tolist()


def test_a_score_that_a_table_rounds_to_32_bits_is_still_flagged():
    curve = Curve.of(np.array([False, True]), np.array([0.6, 0.7]))
    assert cutoff(curve, 0.7, 0, widens=False) == 0.7
    assert cutoff(curve, 0.7, 0, widens=True) == 0.6999999 < float(np.float32(0.7))
