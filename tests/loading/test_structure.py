"""Groups, bands and clusters: how they are read, saved, pointed out and filtered by."""

from pathlib import Path

import numpy as np
import pytest

import prgui
from prgui import opening
from prgui.content import snippets
from prgui.core.data import ids
from prgui.core.data.bands import banded
from prgui.core.data.conditions import Condition
from prgui.core.data.options import Options
from prgui.core.errors import Refusal
from prgui.core.progress import silent
from prgui.loading.load import load, replay
from prgui.loading.matching import matching

VISITS = """patient,seen,site,age,w,label,score
cy,2026-02-16,north,65,1,1,0.9
ann,2026-02-09,north,38,2,0,0.2
bo,2026-01-12,south,71,1,0,0.4
ann,2026-01-05,south,40,4,1,0.6
bo,2026-03-02,south,,1,0,0.1
"""
ROLES = {"group": "site", "bands": "age=65,40", "time": "seen", "cluster": "patient"}


def read(path, **options):
    [model] = load(path, Options.of(**options))
    return model


def slices(model):
    groups = (column for column in model.rows.columns if column.role == "group")
    return {c.title: [c.names[code] for code in c.values] for c in groups}


def opened(path, **options):
    return opening.open_files(opening.Request((path,), Options.of(**options)))


def test_a_cut_belongs_to_the_band_above(write):
    assert slices(read(write(VISITS), **ROLES)) == {
        "site": ["north", "north", "south", "south", "south"],
        "age": ["≥ 65", "< 40", "≥ 65", "40 – <65", "(empty)"],
    }


def test_quartiles_part_the_rows_as_numpy_does():
    for n in range(21, 60):
        values = np.random.default_rng(n).lognormal(size=n)
        expected = np.quantile(values, [0.25, 0.5, 0.75]).searchsorted(values, "right")
        assert banded(values, ())[0].tolist() == expected.tolist()


def test_a_column_of_mostly_zeros_is_still_parted():
    codes, names = banded(np.array([0.0] * 9 + [5, 7]), ())
    assert (codes.tolist(), names) == ([0] * 9 + [1, 1], ("< 5", "≥ 5"))


def test_fractions_are_cut_on_the_kept_rows_and_whole_numbers_are_names(clean, save):
    path = save(clean.assign(amount=np.arange(60) + 0.5, site=np.arange(60) % 30))
    found = slices(read(path, group=["amount", "site"], where="amount<40"))
    assert np.unique(found["amount"], return_counts=True)[1].tolist() == [10] * 4
    assert len(set(found["site"])) == 30


def test_the_score_and_the_label_may_be_sliced(clean, save, reads_as_clean):
    model = reads_as_clean(save(clean), bands="score=0.5", group="label")
    assert slices(model)["score"] == ["≥ 0.5" if s >= 0.5 else "< 0.5" for s in clean.score]


def test_roles_survive_reload_saving_and_spelling_out(write, tmp_path):
    path, saved = write(VISITS), str(tmp_path / "a.prgui")
    model = read(path, **ROLES)
    prgui.report(prgui.load(path, **ROLES), saved)
    spelt = load(path, model.source.spelt_out())[0]
    for again in (replay(model.source)[0], spelt, opened(saved).entries[0].predictions):
        assert again.source.reading.cuts == (("age", (40, 65)),)
        for one, other in zip(model.rows.columns, again.rows.columns, strict=True):
            assert (one.names, one.values.tolist()) == (other.names, other.values.tolist())


@pytest.mark.parametrize("kind", ["near", "far", "short", "long"])
def test_clusters_are_numbered_as_numpy_numbers_them(kind):
    drawn = np.random.default_rng(0).integers(-3000, 3000, 5000)
    text = drawn.astype("S5")
    values = {"near": drawn, "far": drawn << 50, "short": text, "long": b"a-long-prefix-" + text}
    expected = np.unique(values[kind], return_inverse=True)[1]
    assert ids.numbered(values[kind]).tolist() == expected.tolist()


def test_a_blank_cluster_names_its_line_or_is_left_out(write, run):
    path = write(VISITS.replace("cy,", ","))
    assert 'line 2, column "patient"' in run("eval", path, "--cluster", "patient")[2]
    assert (
        "1 row without a cluster" in run("eval", path, "--cluster", "patient", "--drop-missing")[1]
    )


@pytest.mark.parametrize(
    ("way", "direction", "scores"),
    [("max", "score", [0.9, 0.6, 0.4]), ("max", "low_score", [0.9, 0.2, 0.1]),
     ("mean", "score", [0.9, 0.4, 0.25])],
)  # fmt: skip
def test_a_cluster_becomes_one_row(way, direction, scores, write):
    model = read(write(VISITS), **ROLES, weight="w", per_cluster=way, **{direction: "score"})
    assert model.rows.ids.tolist() == [b"cy", b"ann", b"bo"]
    assert (model.labels.tolist(), model.scores.tolist()) == ([True, True, False], scores)
    assert (model.rows.weights.tolist(), model.rows.clusters()) == ([1, 3, 1], None)
    assert slices(model)["site"] == ["north", "(mixed)", "south"]
    assert model.rows.column("time").values[1] == np.datetime64("2026-01-05", "s").astype(int)


def test_clusters_cannot_be_judged_without_a_column(write, run):
    assert "--cluster" in run("eval", write(VISITS), "--per-cluster", "max")[2]


def test_a_copied_line_says_what_it_leaves_to_the_user(write):
    analysis = opened(write(VISITS), cluster="patient", per_cluster="mean", where="seen>2026-01-01")
    mean, dates = snippets.flagging(analysis, analysis.entries[0], snippets.PANDAS).cautions
    assert 'mean score of each "patient"' in mean
    assert "seen>2026-01-01" in dates


@pytest.mark.parametrize(
    ("columns", "warned"),
    [
        ({"PatientID": np.arange(60) // 3}, True),
        ({"patient_id": np.arange(60)}, False),
        ({"patient_id": [*range(50), *[""] * 10]}, False),
        ({"site_id": np.arange(60) % 6, "fold": np.arange(60) % 5}, False),
        ({"patient_age": np.arange(60) // 3}, False),
        ({"patient_id": np.arange(60) % 30, "model": np.repeat(["a", "b"], 30)}, False),
        ({"patient_id": np.arange(60) % 10, "model": np.repeat(["a", "b"], 30)}, True),
    ],
)
def test_only_a_subject_that_repeats_is_warned_of(columns, warned, clean, save, evaluate):
    codes = [warning["code"] for warning in evaluate(save(clean.assign(**columns)))["warnings"]]
    assert ("repeated_rows" in codes) == warned


def test_a_time_is_offered_but_is_no_warning(write, run):
    path = write(VISITS.replace("seen", "visit_date"))
    assert [remark.code for remark in read(path).source.doubts] == ["offer"]
    assert "visit_date" not in run("eval", path, "--json")[1]


@pytest.mark.parametrize(
    ("where", "rows", "is_held"),
    [
        ("site=north", [0, 1], True), ("age=≥ 65", [0, 2], True), ("age=(empty)", [4], True),
        ("age=40 – <65", [3], True),
        ("patient=bo; score>0.2", [2], True), ("label=1", [0, 3], True),
        ("seen<2026-02-01", [2, 3], True),
        ("age>=40", [0, 2, 3], False), ("W=1; site!=north", [2, 4], False),
    ],
)  # fmt: skip
def test_rows_are_matched_by_any_column_and_by_held_ones_without_the_file(
    where, rows, is_held, write
):
    path, conditions = write(VISITS), [Condition.parse(text) for text in where.split(";")]
    model = read(path, **ROLES)
    if is_held:
        Path(path).unlink()
    assert np.flatnonzero(matching(model, conditions, silent)).tolist() == rows
    if not is_held:
        Path(path).unlink()
        with pytest.raises(Refusal):
            matching(model, conditions, silent)


@pytest.mark.parametrize(
    ("other", "warned"), [("CAFÉ", True), ("cafe\u0301", True), ("ｃａｆé", True), ("cafe", False)]
)
def test_groups_that_are_spelt_nearly_alike_stay_apart_and_are_pointed_out(
    write, evaluate, other, warned
):
    path = write(f"label,score,site\n1,.9,café\n0,.2,café\n1,.7,{other}\n0,.3,bar\n")
    result = evaluate(path, "--group", "site")
    assert {g["group"] for g in result["models"][0]["groups"]} == {"café", other, "bar"}
    said = [w["message"] for w in result["warnings"] if w["code"] == "groups_alike"]
    assert [f'"{other}"' in message for message in said] == [True] * warned
