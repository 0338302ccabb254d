"""A detector is judged like any model, but never finds some objects and has no true negatives."""

import json
import re
import shlex
from dataclasses import replace

import numpy as np
import pytest

import prgui
from prgui import opening
from prgui.api import unwrap
from prgui.content.command import arguments
from prgui.content.figures.named import PICTURES
from prgui.content.tables.listing import Listing
from prgui.core.curves.counts import Assumptions
from prgui.core.curves.metrics import METRICS
from prgui.core.decisions.goal import Goal
from prgui.core.decisions.rules import RULES
from prgui.core.decisions.selection import Decisions, Selection
from prgui.core.progress import silent
from prgui.core.uncertainty.by_picture import PicturePulls
from prgui.saved.outline import Outline
from tests.scenes import Scene, simulated

A, B, FAR = [0, 0, 20, 20], [100, 100, 100, 100], [400, 400, 40, 40]
BY_HAND = Scene(
    4,
    [(0, 0, A, False), (1, 0, B, False), (1, 0, A, False), (2, 0, B, False), (3, 1, A, False)],
    [(0, 0, A, 0.9), (0, 0, A, 0.8), (1, 0, B, 0.7), (2, 0, FAR, 0.2)],
)
"""Of four bolts, two are found, at precisions 1 and 2/3. The one nut has no detection at all."""


@pytest.fixture
def files(tmp_path):
    return BY_HAND.coco(tmp_path)


def test_objects_never_found_count_as_positives_that_no_threshold_flags(files, evaluate):
    bolt, nut = evaluate(*files, "--threshold", "-inf")["models"]
    assert [bolt[key] for key in ("positives", "tp", "fp", "fn", "recall")] == [4, 2, 2, 2, 0.5]
    assert bolt["ap"] == pytest.approx((1 + 2 / 3) / 4)
    assert bolt["false_alarms_per_picture"] == 0.5
    assert (nut["ap"], nut["tp"], nut["fn"], nut["macro_ap"]) == (0, 0, 1, bolt["ap"] / 2)


def test_all_that_needs_true_negatives_is_null(tmp_path, evaluate):
    model = evaluate(*simulated().coco(tmp_path))["models"][0]
    given = {key for key in METRICS if model[key] is not None or model.get(f"{key}_ci")}
    assert given == {"precision", "recall", "f1"}
    others = "tn", "prevalence", "roc_auc", "roc_auc_ci", "roc_auc_delong_ci", "calibration"
    assert {model[key] for key in others} == {None}


def test_the_goals_that_need_true_negatives_are_known_from_their_formulas():
    needing = {key for key, rule in RULES.items() if rule.needs_true_negatives}
    assert needing == {"specificity", "top_share", "mcc", "youden"}


@pytest.mark.parametrize(
    "option",
    [
        "--pick mcc",
        "--pick top=10%",
        "--review specificity=0.9",
        "--prevalence 0.1",
        "--volume 9",
        "--max-fpr 0.1",
    ],
)
def test_a_setting_that_needs_true_negatives_is_refused_with_the_reason(files, run, option):
    code, _, errors = run("eval", *files, *option.split())
    assert code == 2
    assert "true negatives" in errors


@pytest.mark.parametrize(
    "held", [{"goal": Goal.parse("mcc")}, {"assumptions": Assumptions(prevalence=0.1)}]
)
def test_a_detector_added_under_such_a_setting_is_still_reported(files, run, tmp_path, held):
    analysis = replace(unwrap(prgui.load(files[0], labels=files[1])), **held)
    saved, page = tmp_path / "held.prgui", tmp_path / "held.html"
    prgui.report(prgui.Analysis(analysis), saved)
    assert run("report", saved, "--title", "Bolts", "-o", page)[0] == 0
    assert re.search("needs true negatives|so it has no prevalence", page.read_text("utf-8"))


@pytest.mark.parametrize(
    ("goal", "threshold"),
    [
        ("f1", 0.7),
        ("recall=0.5", 0.7),
        ("precision=0.9", 0.9),
        ("top=2", 0.8),
        ("top=99", 0.2),
        ("cost=5:1", 0.9),
    ],
)
def test_a_goal_picks_among_the_detections_scores(files, evaluate, goal, threshold):
    bolt, nut = evaluate(*files, "--pick", goal)["models"]
    assert (bolt["threshold"], nut["threshold"]) == (threshold, None)


def test_a_recall_floor_above_what_is_ever_found_is_a_goal_not_met(files, evaluate):
    result = evaluate(*files, "--pick", "recall=0.6")
    said = [
        warning["message"] for warning in result["warnings"] if warning["code"] == "goal_not_met"
    ]
    assert (result["recommended"], result["models"][0]["tp"]) == (None, None)
    assert "finds only 50% of the objects" in said[0]


def test_a_guarantee_counts_the_objects_never_found(tmp_path, evaluate):
    files = simulated(pictures=300, names=("bolt",)).coco(tmp_path)
    most = evaluate(*files, "--threshold", "0")["models"][0]["recall"]
    [model] = evaluate(*files, "--pick", "recall=0.5", "--guarantee", "0.95")["models"]
    assert 0.53 < model["recall"] < most
    result = evaluate(*files, "--pick", f"recall={most - 0.01}", "--guarantee", "0.95")
    assert "must be caught here" in result["warnings"][0]["message"]


def test_slices_by_size_share_out_the_objects_and_the_false_alarms(files, evaluate):
    bolt = evaluate(*files, "--group", "size", "--threshold", "0")["models"][0]
    counts = [(g["group"].split()[0], g["tp"], g["fp"], g["fn"], g["fpr"]) for g in bolt["groups"]]
    assert counts == [("small", 1, 1, 1, None), ("medium", 0, 1, 0, None), ("large", 1, 0, 1, None)]


def weighted_ap(own, weights):
    order = np.argsort(-own.scores, kind="stable")
    scores, hits, rows = own.scores[order], (weights * own.labels)[order], weights[order]
    last = np.searchsorted(-scores, -scores, "right") - 1
    return (hits * hits.cumsum()[last] / rows.cumsum()[last])[
        np.isfinite(scores)
    ].sum() / hits.sum()


def test_a_pictures_pull_is_the_slope_of_ap_in_its_weight(tmp_path):
    [entry] = unwrap(prgui.load(*simulated(pictures=200, names=("bolt",)).coco(tmp_path))).entries
    own, found = entry.predictions, PicturePulls.of([entry.predictions])
    pictures, plain = own.rows.column("cluster").values, weighted_ap(own, np.ones(len(own.labels)))
    slopes = [(weighted_ap(own, 1 + 1e-6 * (pictures == p)) - plain) / 1e-6 for p in found.pictures]
    assert found.pulls == pytest.approx(slopes, rel=0.01, abs=1e-8)


def test_a_class_that_one_picture_holds_pulls_by_its_distance_from_the_mean(tmp_path):
    scene = Scene(2, [(0, 0, A, False), (1, 1, A, False)], [(0, 0, A, 0.9)])
    entries = unwrap(prgui.load(*scene.coco(tmp_path))).entries
    assert PicturePulls.of([e.predictions for e in entries]).pulls.tolist() == [0.25, -0.25]


def test_detectors_on_one_truth_are_paired_by_picture(tmp_path, evaluate):
    scene = simulated(pictures=150)
    first, truth = scene.coco(tmp_path)
    twin = replace(scene, detections=scene.detections[::-1][:-12]).coco(tmp_path, "twin")[0]
    result = evaluate(first, twin, scene.detected(7, found=0.4).coco(tmp_path, "weak")[0], truth)
    pairs = {(pair["a"], pair["b"]): pair for pair in result["comparisons"]}
    assert {pair["paired_by"] for pair in pairs.values()} == {"picture"}
    assert pairs["detector", "weak"]["ap_p_holm"] < 0.001
    assert pairs["detector", "weak"]["roc_auc_p"] is None
    # What the twins share cancels, though each alone is known only to about 0.05.
    assert np.ptp(pairs["detector", "twin"]["ap_diff_ci"]) < 0.06
    assert "different_rows" not in {warning["code"] for warning in result["warnings"]}


def test_rows_list_false_alarms_and_missed_objects_with_their_boxes(files):
    decisions = Decisions(unwrap(prgui.load(*files)).entries[0].predictions, 0.75)
    listing = Listing(decisions, Selection(decisions, ("fp", "fn", "tn")).rows())
    assert sorted(row[:1] + row[2:6] for row in listing.page(slice(None))) == [
        ("false alarm", "0.8", "frame0.jpg", "0", "0"),
        ("missed", "", "frame1.jpg", "0", "0"),
        ("missed", "", "frame2.jpg", "100", "100"),
        ("missed", "0.7", "frame1.jpg", "100", "100"),
    ]


def test_a_saved_file_and_a_reports_command_give_the_same_figures(files, run, evaluate, tmp_path):
    given = *files, "--iou", "0.6", "--group", "size", "--pick", "precision=0.6"
    assert run("report", *given, "-o", tmp_path / "a.prgui")[0] == 0
    saved, read = unwrap(prgui.load(tmp_path / "a.prgui")), unwrap(prgui.load(*files))
    assert evaluate(tmp_path / "a.prgui") == evaluate(*given) == evaluate(*arguments(saved))
    for ours, theirs in zip(saved.entries, read.entries, strict=True):
        boxes = ours.predictions.rows.boxes, theirs.predictions.rows.boxes
        assert all(
            np.array_equal(*(getattr(b, key) for b in boxes)) for key in ("detected", "actual")
        )


def test_reload_and_recovery_read_the_files_again_at_the_same_overlap(files, tmp_path):
    analysis = unwrap(prgui.load(*files, iou=0.6, threshold=0.75))
    replace(BY_HAND, detections=[(2, 0, B, 0.8)]).coco(tmp_path)
    [fresh] = opening.reload(analysis, list(analysis.sources()), silent).values()
    assert (fresh[0].source.detection.iou, fresh[0].curve().unfound) == (0.6, 3)
    outline = Outline.of(analysis)
    back = outline.filled({source: opening.read_again(source) for source in outline.sources})
    assert (back.entries[0].override, back.point(back.entries[0]).counts().fn) == (0.75, 3)


def test_new_detections_are_judged_at_the_saved_thresholds(tmp_path, run, evaluate):
    old = simulated().coco(tmp_path)
    assert run("report", *old, "--iou", "0.6", "-o", tmp_path / "a.prgui")[0] == 0
    thresholds = [model["threshold"] for model in evaluate(tmp_path / "a.prgui")["models"]]
    result = evaluate(*simulated(5).coco(tmp_path, "new"), "--like", tmp_path / "a.prgui")
    assert [model["threshold"] for model in result["models"]] == thresholds
    assert result["detection"][0]["iou"] == 0.6


@pytest.mark.parametrize(
    "options", ["--group size", "--pick recall=0.6", "--pick cost=1:3", "--review 0.1"]
)
def test_every_output_is_written_without_an_undefined_number(files, run, tmp_path, options):
    rival = replace(BY_HAND, detections=BY_HAND.detections[1:]).coco(tmp_path, "rival")[0]
    outputs = [tmp_path / f"r.{suffix}" for suffix in ("html", "xlsx", "csv", "json", "docx")]
    given = rival, *files, *options.split()
    pages = "--page-for", "bolt", "--page-for", "nut"
    assert (
        run("report", *given, *pages, *(part for path in outputs for part in ("-o", path)))[0] == 0
    )
    page = re.sub(r"(?s)<(svg|style).*?</\1>|<[^>]*>", " ", outputs[0].read_text("utf-8"))
    for text in (page, run("eval", *given)[1]):
        assert "COCO mAP50" in text
        assert not re.search(r"\b(nan|inf|(?<!PR )AUC)\b", text)
    assert len(json.loads(outputs[3].read_text("utf-8"))["detection"]) == 2


@pytest.mark.parametrize("figure", sorted(PICTURES.keys() - {"time"}))
def test_a_picture_is_drawn_unless_it_needs_true_negatives(files, run, tmp_path, figure):
    options = shlex.split(f"--group size --pick cost=1:3 --figure {figure} -o")
    code, _, errors = run("report", *files, *options, tmp_path / "f.svg")
    refused = figure in ("roc", "calibration", "decision", "gains")
    assert (code, "true negatives" in errors) == (2 * refused, refused)


def test_a_detector_of_one_class_has_its_page_unasked(run, tmp_path):
    files = simulated(names=("bolt",)).coco(tmp_path)
    assert run("report", *files, "--group", "size", "-o", tmp_path / "r.html")[0] == 0
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "No true negatives" in page
    assert "bolt by group" in page


def test_warnings_speak_of_pictures_not_of_clusters(files, evaluate):
    said = {warning["code"]: warning["message"] for warning in evaluate(*files)["warnings"]}
    assert "30 pictures" in said["few_positives"] and "in one picture" in said["one_cluster"]
