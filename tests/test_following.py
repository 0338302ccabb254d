"""Opening new files like a saved analysis."""

import json
import shlex
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import hypergeom

import prgui
from prgui import cli, opening
from prgui.api import unwrap
from prgui.content.command import arguments
from prgui.core import carrying, edits
from prgui.core.messages import Cure
from prgui.core.progress import silent
from prgui.recovery import recover
from prgui.saved.draft import Draft
from prgui.saved.outline import Outline


def month(tp, fn, fp, tn):
    """`forest` flags these counts at 0.8, and `linear` at 0.6."""
    flagged = np.repeat([1, 0, 1, 0], [tp, fn, fp, tn])
    return pd.DataFrame({
        "label": np.repeat([1, 0], [tp + fn, fp + tn]),
        "forest": np.where(flagged, 0.8, 0.2),
        "linear": np.where(flagged, 0.6, 0.3),
    })  # fmt: skip


MARCH, APRIL = month(90, 10, 20, 380), month(60, 40, 22, 378)


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def csv(frame, name="april.csv"):
    frame.to_csv(name, index=False)
    return name


def save(frame=MARCH, change=lambda analysis: analysis, **options):
    analysis = prgui.load(csv(frame, "march.csv"), **{"pick": "recall=0.9", **options})
    prgui.report(prgui.Analysis(change(unwrap(analysis))), "march.prgui")


def follow(frame=APRIL, **options):
    return prgui.load(csv(frame), like="march.prgui", **options)


def models(analysis):
    return {model["name"]: model for model in analysis.to_dict()["models"]}


def codes(analysis):
    return [warning["code"] for warning in analysis.to_dict()["warnings"]]


def change_of(model, figure):
    return next(change for change in model["changes"] if change["figure"] == figure)


def mid_p(a, n, b, m):
    law = hypergeom(n + m, a + b, n)
    return 2 * min(law.cdf(a - 1), law.sf(a)) + law.pmf(a)


def test_the_thresholds_names_and_assumptions_stay_and_the_missed_floor_is_told():
    save(change=lambda analysis: edits.rename(analysis, 0, "live"), volume="2000/day")
    april = follow()
    live = models(april)["live"]
    assert (live["threshold"], live["threshold_from"]) == (0.8, "saved")
    assert (live["tp"], live["fp"], live["expected"]["volume"]) == (60, 22, 2000)
    assert [live["before"][key] for key in ("file", "n", "tp", "fp")] == ["march.csv", 500, 90, 20]
    assert live["goal_missed"] == "beyond_chance"
    assert list(april) == ["live", "linear"]
    assert april.to_dict()["recommended"] is None
    assert {"goal_missed", "changed_since_saved"} <= set(codes(april))


def test_the_tests_are_fishers_and_a_shared_prevalence_counts_once():
    save()
    forest = models(follow())["forest"]
    expected = {
        "prevalence": mid_p(100, 500, 100, 500), "flagged_share": mid_p(110, 500, 82, 500),
        "recall": mid_p(90, 100, 60, 100), "fpr": mid_p(20, 400, 22, 400),
    }  # fmt: skip
    assert {c["figure"]: c["p"] for c in forest["changes"]} == pytest.approx(expected)
    assert change_of(forest, "recall")["p_holm"] == pytest.approx(7 * expected["recall"])
    assert [c["figure"] for c in forest["changes"] if c["beyond_chance"]] == ["recall"]


def test_copies_of_a_row_in_one_cluster_are_no_more_evidence():
    def copied(frame):
        return frame.assign(who=frame.index).loc[frame.index.repeat(20)]

    slightly_worse = copied(month(84, 16, 20, 380))
    save(copied(MARCH))
    assert change_of(models(follow(slightly_worse))["forest"], "recall")["beyond_chance"]
    save(copied(MARCH), cluster="who")
    recall = change_of(models(follow(slightly_worse))["forest"], "recall")
    assert recall["p"] == pytest.approx(mid_p(90, 100, 84, 100), rel=0.5)


def test_the_scale_of_weights_is_no_evidence_and_weighted_clusters_are_untested():
    save(MARCH.assign(w=1000.0), weight="w")
    recall = change_of(models(follow(APRIL.assign(w=1000.0)))["forest"], "recall")
    assert recall["p"] == pytest.approx(mid_p(90, 100, 60, 100))
    both = {"w": np.tile([1.0, 2.5], 250), "who": np.arange(500) // 5}
    save(MARCH.assign(**both), weight="w", cluster="who")
    assert change_of(models(follow(APRIL.assign(**both)))["forest"], "fpr")["beyond_chance"] is None


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("april.parquet", pd.DataFrame.to_parquet),
        ("april.xlsx", lambda frame, name: frame.to_excel(name, sheet_name="April", index=False)),
        ("april.csv", lambda frame, name: frame.to_csv(name, sep=";", decimal=",", index=False)),
    ],
)
def test_the_new_file_may_have_another_form_and_more_columns(name, write):
    MARCH.to_excel("march.xlsx", sheet_name="March", index=False)
    prgui.report(prgui.load("march.xlsx"), "march.prgui")
    write(APRIL.assign(new_score=APRIL.forest).iloc[:, ::-1], name)
    april = prgui.load(name, like="march.prgui")
    assert {name: model["tp"] for name, model in models(april).items()} == {
        "forest": 60,
        "linear": 60,
    }


def test_a_goal_beside_it_tunes_again_and_the_changes_stay_at_the_saved_threshold():
    save()
    forest = models(follow(pick="recall=0.9"))["forest"]
    assert (forest["threshold"], forest["threshold_from"]) == (0.2, "goal")
    assert change_of(forest, "recall")["now"] == 0.6


def test_a_threshold_by_hand_answers_to_the_floor_only_if_it_kept_it():
    save(threshold={"forest": 0.5, "linear": 0.7})
    found = models(follow())
    assert (found["forest"]["threshold"], found["linear"]["threshold"]) == (0.5, 0.7)
    assert (found["forest"]["goal_missed"], found["linear"]["goal_missed"]) == (
        "beyond_chance",
        None,
    )


def test_a_goal_that_was_not_met_gives_no_threshold_even_where_it_now_could():
    save(pick="precision=0.95")
    assert "no threshold to keep" in follow(month(90, 10, 0, 400)).point("forest").shortfall


def test_reversed_scores_stay_reversed():
    def reverse(analysis):
        return edits.turn(analysis, 0, analysis.entry(0).predictions.flipped())

    save(MARCH.assign(forest=-MARCH.forest), reverse)
    forest = models(follow(APRIL.assign(forest=-APRIL.forest)))["forest"]
    assert (forest["direction"], forest["threshold"], forest["tp"]) == ("low", -0.8, 60)


def test_a_validation_file_is_left_behind_and_its_threshold_kept():
    save(tune_on=csv(MARCH.assign(forest=MARCH.forest - 0.1), "validation.csv"))
    april = follow()
    assert april.point("forest").threshold == pytest.approx(0.7)
    assert len(unwrap(april).models) == 2


def test_a_removed_model_needs_no_column_and_a_later_reading_keeps_the_threshold():
    save(change=lambda analysis: edits.remove(analysis, 1))
    april = unwrap(follow(APRIL.drop(columns="linear").assign(shop=["a", "b"] * 250)))
    fresh = opening.amend(april, lambda options: options.cured(Cure("group", "shop")), silent)
    sliced = prgui.Analysis(edits.reload(april, fresh))
    assert (list(sliced), models(sliced)["forest"]["threshold_from"]) == (["forest"], "saved")
    assert arguments(unwrap(sliced)) is None


def test_each_class_keeps_its_threshold():
    rng = np.random.default_rng(0)

    def animals():
        frame = pd.DataFrame(rng.dirichlet([1] * 3, 90), columns=["p_cat", "p_dog", "p_owl"])
        return frame.assign(label=["cat", "dog", "owl"] * 30)

    save(animals())
    saved, april = prgui.load("march.prgui"), follow(animals())
    assert len(april) == 3
    assert all(april.point(name).threshold == saved.point(name).threshold for name in saved)


def test_a_long_table_tells_of_new_models_and_refuses_to_lose_one():
    def long(frame):
        return frame.melt("label", var_name="model", value_name="score")

    save(long(MARCH))
    april = follow(long(APRIL.assign(third=0.5)))
    assert set(april) == {"forest", "linear"}
    assert "unlike_saved" in codes(april)
    with pytest.raises(prgui.InputError, match='no row is of "linear"'):
        follow(long(APRIL.drop(columns="linear")))


@pytest.mark.parametrize(
    ("old", "new", "by_name"),
    [
        (("forest-03", "linear-03"), ("linear-04", "forest-04"), True),
        (("v1_march", "v2_march"), ("v2_april", "v1_april"), True),
        (("a", "b"), ("c", "d"), False),
    ],
)
def test_several_files_are_matched_by_name_or_else_by_order_with_a_warning(old, new, by_name):
    def written(frame, names, columns):
        return [
            csv(frame[["label"]].assign(score=frame[column]), f"{name}.csv")
            for name, column in zip(names, columns, strict=True)
        ]

    order = ["forest", "linear"]
    prgui.report(prgui.load(*written(MARCH, old, order)), "march.prgui")
    files = written(APRIL, new, order[::-1] if by_name else order)
    april = prgui.load(*files, like="march.prgui")
    assert [(april.point(name).threshold, april.point(name).tp) for name in old] == [
        (0.8, 60),
        (0.6, 60),
    ]
    assert ("unlike_saved" in codes(april)) != by_name


def test_labels_come_from_the_new_file_of_labels_or_from_the_file_itself():
    march, april = (frame.assign(id=frame.index + 1000) for frame in (MARCH, APRIL))
    save(march.drop(columns="label"), labels=csv(march[["id", "label"]], "truth.csv"))
    scores = april.drop(columns="label")
    with pytest.raises(prgui.InputError, match=r"truth\.csv.*labels="):
        follow(scores)
    assert (
        follow(scores, labels=csv(april[["id", "label"]][::-1], "new.csv")).point("forest").tp == 60
    )
    assert follow(april).point("forest").tp == 60
    with pytest.raises(prgui.InputError, match=r"join=.position"):
        follow(scores, labels=csv(april[["label"]], "bare.csv"))
    assert follow(scores, labels="bare.csv", join="position").point("forest").tp == 60


def test_a_split_is_replayed_where_the_new_file_has_one():
    def parts(frame, *names):
        return pd.concat(frame.assign(split=name) for name in names)

    save(parts(MARCH, "train", "val", "test"), where="split!=train", tune_where="split=val")
    for frame in (parts(APRIL, "train", "val", "test"), parts(APRIL, "test"), APRIL):
        april = follow(frame)
        assert (april.point("forest").threshold, april.point("forest").tp) == (0.8, 60)
        assert ("unlike_saved" in codes(april)) == (frame is APRIL)


def test_another_filter_is_replayed_and_its_cures_work():
    save(MARCH.assign(country="FR"), where="country=FR")
    both = pd.concat([APRIL.assign(country="FR"), MARCH.assign(country="DE")])
    assert follow(both).point("forest").tp == 60
    assert follow(both, where="country=DE").point("forest").tp == 90
    for frame in (APRIL, APRIL.assign(country="DE")):
        with pytest.raises(prgui.InputError, match=r"ignore=.country"):
            follow(frame)
        assert follow(frame, ignore="country").point("forest").tp == 60


def test_a_lacking_column_is_named_with_a_cure_that_works():
    save()
    with pytest.raises(prgui.InputError, match=r'april.csv: .*"linear".*march.csv.*ignore=.linear'):
        follow(APRIL.drop(columns="linear"))
    assert list(follow(APRIL.drop(columns="linear"), ignore="linear")) == ["forest"]
    with pytest.raises(prgui.InputError, match=r'no column "label".*leave out `like`'):
        follow(APRIL.drop(columns="label"))


@pytest.mark.parametrize(
    ("files", "options", "cause"),
    [
        (["april.csv"], {"score": "forest"}, "either `like` or score="),
        (["april.csv"], {"tune_on": "march.csv"}, "either `like` or tune_on="),
        (["april.csv"], {"ignore": "label"}, 'without "label"'),
        (["april.csv"], {"like": "march.csv"}, "not a saved analysis"),
        (["april.csv", "march.csv"], {}, "one new file, not 2"),
        (["march.prgui"], {}, "has its rows already"),
    ],
)
def test_what_cannot_be_followed_is_refused(files, options, cause):
    save()
    csv(APRIL)
    with pytest.raises(prgui.InputError, match=cause):
        prgui.load(*files, **{"like": "march.prgui", **options})


def test_saving_recovery_and_reload_keep_the_thresholds_and_the_past(tmp_path):
    save()
    april = follow()
    prgui.report(april, "april.prgui")
    state, expected = unwrap(april), april.to_dict()
    recovered = recover(Draft(Outline.of(state), None, None)).analysis
    reloaded = edits.reload(state, opening.reload(state, list(state.sources()), silent))
    for again in (unwrap(prgui.load("april.prgui")), recovered, reloaded):
        assert prgui.Analysis(again).to_dict() == expected
        assert "--like" in arguments(again)
    may = prgui.load(csv(month(50, 50, 20, 380), "may.csv"), like="april.prgui")
    assert (may.point("forest").threshold, models(may)["forest"]["before"]["tp"]) == (0.8, 60)


@pytest.mark.parametrize(
    "options",
    [{}, {"pick": "f1"}, {"threshold": {"forest": 0.1}}, {"prevalence": 0.01, "ignore": "linear"}],
)
def test_a_reports_command_gives_the_same_analysis(options, capsys):
    save()
    april = follow(**options)
    assert cli.main(["eval", *arguments(unwrap(april)), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == april.to_dict()


@pytest.mark.parametrize(("floor", "code"), [(0.5, 0), (0.7, 1)])
def test_saved_requirements_gate_the_new_rows(floor, code):
    save(pick="f1", require=["before_recall>=0.9", f"recall>={floor}"])
    assert cli.main(["eval", csv(APRIL), "--like", "march.prgui"]) == code


def test_no_command_is_given_for_what_options_cannot_say():
    save(require="recall>=0.5")
    april = unwrap(follow())
    assert arguments(april) and arguments(replace(april, requirements=())) is None
    other_goal = carrying.keep_saved(edits.set_goal(april, replace(april.goal, parameters=(0.5,))))
    for changed in (edits.rename(april, 0, "live"), edits.tune_on(april, 0, None), other_goal):
        assert arguments(changed) is None


def test_the_terminal_and_the_reports_show_before_and_now(capsys, tmp_path):
    save()
    cli.main(shlex.split(f"eval {csv(APRIL)} --like march.prgui"))
    assert "recall from 90.0% to 60.0%" in capsys.readouterr().out
    for suffix in ("html", "xlsx", "csv"):
        prgui.report(follow(), f"out.{suffix}")
    assert "▼ lower" in (tmp_path / "out.html").read_text("utf-8")
    assert ("forest", "recall", 0.9, 0.6) in [
        tuple(row[:4]) for row in pd.read_excel("out.xlsx", "Changes", engine="calamine").values
    ]
    assert list(pd.read_csv("out.csv").before_recall) == [0.9, 0.9]


def test_a_table_in_memory_is_read_like_the_saved_file():
    save()
    assert prgui.load(APRIL, like="march.prgui").point("forest").tp == 60


def test_the_review_line_the_amount_and_a_decision_come_along():
    def month_with(middle):
        scores = np.repeat([0.9, middle, 0.1], [20, 20, 60])
        labels = np.repeat([1, 0], [30, 70])
        return pd.DataFrame({"label": labels, "score": scores, "worth": 5, "rule": labels[::-1]})

    save(month_with(0.5), pick="precision=1", review="recall=1", amount="worth", decision="rule")
    april = follow(month_with(0.4))
    model = models(april)["march"]
    assert (model["review"]["threshold"], model["amount_caught"]) == (0.5, 100)
    assert [decision["name"] for decision in april.to_dict()["decisions"]] == ["rule"]
    assert "review_missed" in codes(april)
    assert "--review" not in arguments(unwrap(april))
    retuned = prgui.Analysis(carrying.retune(unwrap(april)))
    assert models(retuned)["march"]["review"]["threshold"] == 0.4


def test_the_money_of_the_saved_month_stays_beside_the_new_at_the_saved_prices(capsys):
    march, april = (m.assign(amount=10) for m in (month(8, 2, 3, 20), month(5, 5, 4, 20)))
    save(march, amount="amount", pick="loss=2", threshold=0.5)
    prgui.report(follow(april), "next.prgui")
    now = prgui.load("next.prgui").to_dict()["models"][0]
    assert (now["before"]["cost"], now["before"]["amount_missed"]) == (11 * 2 + 20, 20)
    cli.main(["eval", "next.prgui", "--pick", "loss=7"])
    assert ["Total", "cost", "42", "68"] in [
        n.split()[-4:] for n in capsys.readouterr().out.splitlines()
    ]


def test_an_infinite_likelihood_ratio_of_the_saved_analysis_survives_saving(write, tmp_path):
    path = write("label,score\n1,0.9\n1,0.8\n0,0.3\n1,0.2\n0,0.1\n")
    prgui.report(prgui.load(path, threshold=0.5), tmp_path / "before.prgui")
    prgui.report(prgui.load(path, like=tmp_path / "before.prgui"), tmp_path / "now.prgui")
    [model] = prgui.load(tmp_path / "now.prgui").to_dict()["models"]
    assert model["before"]["lr_positive"] == "inf"
