"""A detector in the window."""

from tests.scenes import Scene, simulated


def test_opening_both_files_is_enough(user):
    box, far = [0, 0, 20, 20], [90, 90, 20, 20]
    scene = Scene(4, [(0, 0, box, False), (1, 0, box, False)], [(0, 0, box, 0.7), (2, 0, far, 0.9)])
    user.open(*scene.coco(user.folder)[::-1])
    shown = [user.metric(key) for key in ("precision", "recall", "false_alarms_per_picture")]
    assert shown == ["0.500", "0.500", "0.250"]


def test_detections_alone_are_refused_with_the_cure(user):
    user.open(simulated().coco(user.folder)[0])
    assert "Open or drop both together" in user.window.messages.message.text
