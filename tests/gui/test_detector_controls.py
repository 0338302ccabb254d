"""Opening a detector in the window, and the controls that it has and lacks."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog

from prgui.gui.slices.chooser import SliceChooser
from prgui.gui.slices.forest import Forest
from tests.gui.driver import LEFT, PLAIN
from tests.scenes import Scene, by_pycocotools, simulated

BOX = [0, 0, 100, 100]
# The overlaps are 1 and 0.6.
SCENE = Scene(2, [(0, 0, BOX, 0), (1, 0, BOX, 0)], [(0, 0, BOX, 0.9), (1, 0, [0, 0, 100, 60], 0.8)])


def drop(user, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    user.wait()


def folders(user):
    return SCENE.yolo_detections(user.folder / "run"), SCENE.yolo_truth(user.folder / "true")


@pytest.mark.parametrize("drops", [[(0, 1)], [(0,), (1,)], [(1,), (0,)]])
def test_folders_are_dropped_together_or_one_after_the_other(user, drops):
    paths = folders(user)
    for places in drops:
        drop(user, *(paths[place] for place in places))
    assert user.metric("recall") == "1.000"
    assert not user.window.messages.isVisible()


def test_detections_alone_ask_for_their_truth(user, monkeypatch):
    detections, truth = folders(user)
    monkeypatch.setattr(QFileDialog, "exec", lambda _: 1)
    monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _: [f"{truth}/frame0.txt"])
    drop(user, detections)
    user.click(user.window.messages.offer)
    user.wait()
    assert user.metric("recall") == "1.000"
    assert not user.window.messages.isVisible()


def test_the_overlap_matches_the_boxes_again_and_is_undone(user):
    drop(user, *SCENE.coco(user.folder))
    field = user.space.goal.overlap.field
    for typed in ("0.75", "75"):
        user.type(field, typed)
        user.wait()
        assert (field.text(), user.metric("recall")) == ("0.75", "0.500")
    assert "at most 1" in user.window.messages.message.text
    user.menu("undo")
    assert (field.text(), user.metric("recall")) == ("0.5", "1.000")


def test_the_overlap_holds_for_later_detectors_and_spares_tables(user, write):
    user.open(write("label,score\n1,0.9\n0,0.1\n"))
    assert not user.space.goal.overlap.isVisible()
    drop(user, *SCENE.coco(user.folder))
    user.type(user.space.goal.overlap.field, "0.75")
    user.wait()
    drop(user, *SCENE.coco(user.folder, "later"))
    detections = [source.detection for source in user.store.analysis.sources()]
    assert [detection and detection.iou for detection in detections] == [None, 0.75, 0.75]


def test_nothing_that_needs_true_negatives_is_offered(user):
    drop(user, *SCENE.coco(user.folder))
    goal, matrix = user.space.goal, user.tab.matrix
    hidden = {key for key in ("f1", "recall", "mcc", "youden", "specificity")
              if goal.rule.view().isRowHidden(goal.rule.findData(key))}  # fmt: skip
    assert hidden == {"mcc", "youden", "specificity"}
    assert not goal.assumptions.isVisible() and not user.tab.views.partial_area.isVisible()
    user.click(matrix, matrix.cells[3].center().toPoint())
    assert user.store.tab == "threshold"
    user.menu("tab.compare")
    assert not user.space.pages["compare"].roc.isVisible()


def test_cocos_figures_stand_under_their_own_name(user):
    drop(user, *(paths := simulated(pictures=20).coco(user.folder)))
    expected = f"{by_pycocotools(*paths).stats[0]:.3f}"
    assert f"COCO mAP is {expected}," in user.tab.metrics.coco.text()
    user.menu("tab.compare")
    user.click((tab := user.space.pages["compare"]).by_coco)
    assert user.column(tab.coco.table, "COCO mAP") == [expected]


def test_objects_are_sliced_by_size(user):
    drop(user, *simulated().coco(user.folder))
    user.menu("slice")
    user.wait()
    chooser = user.window.findChild(SliceChooser)
    user.choose(chooser.uses["size"], "group")
    user.click(chooser.go)
    user.wait()
    assert user.store.tab == "slices"
    assert user.store.entry.predictions.rows.column("group").title == "size"
    forest = user.space.pages["slices"].findChild(Forest)
    headings = enumerate(forest.model().headings)
    assert {h.key for at, h in headings if forest.isColumnHidden(at)} == {"n", "prevalence"}
