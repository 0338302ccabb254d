"""Detections and their truth, in each format, against pycocotools; and what is refused."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import prgui
from prgui.api import unwrap
from prgui.loading.boxes.aligning import COCO_IDS
from tests.scenes import HEIGHT, NAMES, WIDTH, Scene, by_pycocotools, simulated

SCENE = simulated()
BOX = [10, 10, 50, 50]


def figures(result):
    return [
        value for m in result["models"] for value in (m["positives"], m["ap"], m["tp"], m["fp"])
    ]


@pytest.fixture
def expected(tmp_path, evaluate):
    detections, truth = SCENE.coco(tmp_path, "plain")
    return pytest.approx(figures(evaluate(detections, "--labels", truth)))


@pytest.fixture
def refusal(run):
    def refusal(*arguments):
        code, output, errors = run("eval", *arguments)
        assert (code, output) == (2, "")
        return " ".join(errors.split())

    return refusal


def pictures_in(folder):
    folder.mkdir(parents=True)
    for n in range(SCENE.pictures):
        Image.new("1", (WIDTH, HEIGHT)).save(folder / f"frame{n}.png")


@pytest.mark.parametrize("iou", [0.3, 0.5, 0.75])
def test_each_detection_and_object_has_the_outcome_that_pycocotools_gives(tmp_path, iou):
    detections, truth = simulated(3, crowds=0.1, each=8).coco(tmp_path)
    oracle = [cell for cell in by_pycocotools(detections, truth, iou).evalImgs if cell]
    entries = unwrap(prgui.load(detections, labels=truth, iou=iou)).entries
    for id, entry in enumerate(entries, 1):
        cells, own = [cell for cell in oracle if cell["category_id"] == id], entry.predictions
        outcomes = {
            number: bool(match)
            for c in cells
            for number, match, ignored in zip(
                c["dtIds"], c["dtMatches"][0], c["dtIgnore"][0], strict=True
            )
            if not ignored
        }
        detected = own.rows.numbers > 0
        assert dict(zip(own.rows.numbers[detected], own.labels[detected], strict=True)) == outcomes
        missed = sum(((c["gtMatches"][0] == 0) & (c["gtIgnore"] == 0)).sum() for c in cells)
        assert entry.curve.unfound == missed == (~detected).sum()


def test_cocos_figures_are_those_of_pycocotools_at_any_overlap(tmp_path, evaluate):
    detections, truth = simulated(4, crowds=0.1).coco(tmp_path)
    [found] = evaluate(detections, "--labels", truth, "--iou", "0.8")["detection"]
    assert (found["name"], found["iou"], found["pictures"]) == ("detector", 0.8, 60)
    ours = [found[key] for key in ("coco_map", "coco_map50", "coco_map75")]
    assert ours == pytest.approx(by_pycocotools(detections, truth).stats[:3], abs=1e-12)


def test_no_detection_is_dropped_past_cocos_hundred(tmp_path, evaluate):
    strays = [(0, 0, [300, 300, 9, 9], 0.9)] * 120
    scene = Scene(1, [(0, 0, BOX, False)], [*strays, (0, 0, BOX, -0.1)])
    [model] = evaluate(*scene.coco(tmp_path), "--threshold", "-1")["models"]
    assert (model["tp"], model["fp"], model["ap"]) == (1, 120, pytest.approx(1 / 121))


@pytest.mark.parametrize("truth", ["coco_truth", "yolo_truth", "voc_truth"])
def test_yolo_detections_give_the_same_on_any_truth(tmp_path, evaluate, expected, truth):
    detections = SCENE.yolo_detections(tmp_path / "predict" / "labels")
    labels = getattr(SCENE, truth)(
        tmp_path / "data" / truth if truth != "coco_truth" else tmp_path / "t.json"
    )
    assert figures(evaluate(labels, Path(detections).parent)) == expected


def test_ultralytics_predictions_are_read_against_yolo_text(tmp_path, evaluate, expected, refusal):
    detections = SCENE.coco_detections(tmp_path / "predictions.json", image_id="frame{}".format)
    truth = SCENE.yolo_truth(tmp_path / "set" / "labels" / "val")
    (tmp_path / "set" / "data.yaml").write_text("nc: 3\nnames:\n  0: bolt\n  1: no\n  2: 007\n")
    assert "pictures' sizes are needed" in refusal(detections, truth)
    pictures_in(tmp_path / "set" / "images" / "val")
    result = evaluate(detections, truth)
    assert figures(result) == expected
    assert [model["class"] for model in result["models"]] == ["bolt", "no", "007"]
    assert "one higher than the truth's" in result["sources"][0]["reading"]


def test_numeric_file_names_are_not_taken_for_other_pictures_ids(tmp_path, evaluate, expected):
    detections = SCENE.coco_detections(tmp_path / "d.json", image_id=lambda n: 60 - n)
    data = json.loads(Path(SCENE.coco_truth(tmp_path / "t.json")).read_text("utf-8"))
    for image in data["images"]:
        image["file_name"] = f"val/{61 - image['id']:06}.jpg"
    (tmp_path / "t.json").write_text(json.dumps(data))
    assert figures(evaluate(detections, tmp_path / "t.json")) == expected


def test_a_detectors_own_names_say_which_class_is_which(tmp_path, evaluate, expected):
    turned = replace(SCENE, detections=[(p, 2 - k, *rest) for p, k, *rest in SCENE.detections])
    detections = turned.yolo_detections(tmp_path / "run" / "labels")
    (Path(detections) / "classes.txt").write_text("\n".join(NAMES[::-1]))
    assert figures(evaluate(detections, SCENE.coco_truth(tmp_path / "t.json"))) == expected


def test_a_difficult_object_is_neither_missed_nor_a_false_alarm(tmp_path, evaluate):
    hard, inside = [200, 200, 100, 100], [210, 210, 10, 10]
    objects = [(0, 0, BOX, False), (0, 0, hard, True), (0, 0, [400, 0, 50, 50], True)]
    scene = Scene(1, objects, [(0, 0, box, 0.9) for box in (BOX, hard, inside)])
    result = evaluate(scene.yolo_detections(tmp_path / "d"), scene.voc_truth(tmp_path / "t"))
    assert figures(result) == [1, 0.5, 1, 1]
    assert "1 detection of a crowd or a difficult object ignored" in result["sources"][0]["reading"]


def test_detections_of_a_class_without_objects_are_counted_as_left_out(tmp_path, evaluate):
    scene = Scene(1, [(0, 0, BOX, False)], [(0, 0, BOX, 0.9), (0, 2, BOX, 0.8)])
    for files in (
        scene.coco(tmp_path),
        (scene.yolo_detections(tmp_path / "d"), scene.yolo_truth(tmp_path / "t")),
    ):
        result = evaluate(*files)
        assert (figures(result), result["sources"][0]["rows_left_out"]) == ([1, 1, 1, 0], 1)


@pytest.mark.parametrize(
    ("ids", "said"),
    [((0, 1, 2), "one lower"), ((2, 3, 4), "one higher"), ((1, 2, 9), 'class "9", which')],
)
def test_class_ids_that_are_not_the_truths_are_refused(tmp_path, refusal, ids, said):
    errors = refusal(SCENE.coco_detections(tmp_path / "d.json", ids), SCENE.coco(tmp_path)[1])
    assert "d.json" in errors
    assert said in errors


def test_ids_that_are_off_by_one_are_refused_even_if_all_are_valid(tmp_path, refusal):
    truth = replace(SCENE, names=(*NAMES, "pin")).coco_truth(tmp_path / "t.json")
    assert "one higher" in refusal(SCENE.coco_detections(tmp_path / "d.json", (2, 3, 4)), truth)


def test_cocos_80_are_told_from_its_91(tmp_path, refusal, evaluate):
    scene = simulated(names=tuple(map(str, range(80))))
    of_80, of_91 = range(80), COCO_IDS
    for ours, theirs, said in (
        (of_80, of_91, "80 classes from 0"),
        (of_91, of_80, "has COCO's 91"),
    ):
        files = (
            scene.coco_detections(tmp_path / "d.json", ours),
            scene.coco_truth(tmp_path / "t.json", theirs),
        )
        assert said in refusal(*files)
    truth = scene.coco_truth(tmp_path / "t.json", of_91)
    plain = evaluate(scene.coco_detections(tmp_path / "d.json", of_91), truth)
    yolo = evaluate(scene.yolo_detections(tmp_path / "yolo"), truth)
    assert figures(yolo) == pytest.approx(figures(plain))


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"image_id": 999}, '1 picture that the truth lacks: "999"'),
        ({"bbox": [5, 5, -3, 4]}, "detection 2 has a box of negative width"),
        ({"bbox": [5, 5, 3]}, "$[1].bbox"),
        ({"score": None}, "$[1].score"),
        ({"score": "nan"}, "detection 2 has a number that is missing"),
    ],
)
def test_a_faulty_detection_is_named(tmp_path, refusal, change, said):
    detections, truth = SCENE.coco(tmp_path)
    results = json.loads(Path(detections).read_text("utf-8"))
    results[1] |= change
    Path(detections).write_text(json.dumps(results))
    errors = refusal(detections, "--labels", truth)
    assert "detector.json" in errors
    assert said in errors


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("0 320 240 50 50 0.9", "line 2 of frame7.txt is in pixels"),
        ("0 0.5 0.5 -0.1 0.1 0.9", "line 2 of frame7.txt has a box of negative"),
        ("0.5 0.5 0.1 0.1 0.9 0", "does not start with the number of a class"),
        ("0 0.5 0.5 0.1 0.1", "frame7.txt: line 2 has 5 values"),
        ("cat 0.5 0.5 0.1 0.1 0.9", "frame7.txt"),
    ],
)
def test_a_faulty_line_of_yolo_text_is_named(tmp_path, refusal, line, said):
    detections = SCENE.yolo_detections(tmp_path / "d")
    (tmp_path / "d" / "frame7.txt").write_text(f"\n{line}\n")
    assert said in refusal(detections, SCENE.yolo_truth(tmp_path / "t"))


def test_shares_in_cocos_json_are_refused(tmp_path, refusal):
    shares = [(p, k, (np.array(box) / 1000).tolist(), s) for p, k, box, s in SCENE.detections]
    assert "are shares from 0 to 1" in refusal(*replace(SCENE, detections=shares).coco(tmp_path))


def test_boxes_that_match_nothing_and_pictures_never_seen_are_warned_of(tmp_path, evaluate):
    astray = [(p, k, [600, 400, 5, 5], s) for p, k, _, s in SCENE.detections if p < 9]
    result = evaluate(*replace(SCENE, detections=astray).coco(tmp_path))
    codes = {warning["code"] for warning in result["warnings"]}
    assert codes >= {"boxes_do_not_match", "pictures_without_detections"}


def test_xml_entities_are_not_expanded(tmp_path, refusal):
    truth = SCENE.voc_truth(tmp_path / "t")
    (tmp_path / "t" / "frame3.xml").write_text(
        '<!DOCTYPE a [<!ENTITY e "nut">]><annotation>&e;</annotation>'
    )
    assert "frame3.xml: it declares XML entities" in refusal(SCENE.coco(tmp_path)[0], truth)


def test_what_is_not_detections_with_their_truth_is_refused_with_the_cure(tmp_path, refusal, write):
    detections, truth = SCENE.coco(tmp_path)
    table = write("label,score\n1,0.9\n0,0.1\n")
    assert "--labels FILE" in refusal(detections)
    assert "--labels FILE" in refusal(SCENE.yolo_detections(tmp_path / "d"))
    assert "these are true boxes" in refusal(truth)
    assert "these are true boxes" in refusal(truth, "--labels", detections)
    assert "predictions.csv: this is no truth" in refusal(detections, "--labels", table)
    assert "holds no detections" in refusal(table, "--iou", "0.5")
    assert "Leave out --weight w" in refusal(detections, truth, "--weight", "w")
    assert "--group size" in refusal(detections, truth, "--group", "camera")
    for iou in ("0", "50", "half", "nan"):
        assert "above 0 and up to 1" in refusal(detections, truth, "--iou", iou)


def test_a_classifiers_records_of_pictures_are_still_a_table(write, evaluate):
    images = [
        {"id": n, "file_name": f"{n}.jpg", "width": 9, "height": 9, "label": n % 2, "score": n / 9}
        for n in range(8)
    ]
    [model] = evaluate(write(json.dumps({"images": images}), "pictures.json"))["models"]
    assert (model["n"], model["tn"] is None) == (8, False)
