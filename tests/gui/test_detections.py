"""A detector in the window."""

import pytest

from prgui.gui.files import choosers
from tests.gui.test_random_actions import Monkey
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


class DetectorMonkey(Monkey):
    def open(self):
        scene = simulated(self.rng.randrange(2), self.rng.choice([2, 30]))
        found = self.rng.choice([0, 0.8, 1])
        name = f"d{self.rng.random()}"
        scene = scene.detected(self.rng.randrange(99), found, strays=1 if found < 1 else 0)
        paths = (
            scene.coco_detections(self.user.folder / f"{name}.json"),
            scene.coco_truth(self.user.folder / f"t{name}.json"),
        )
        self.user.window.opener.open(paths)

    def rename(self):
        """Only a model has a name to change, and here a class is selected."""

    def menu(self):
        if self.rng.random() < 0.05:
            self.user.menu(self.rng.choice(["reading", "tab.compare"]))
        else:
            super().menu()


@pytest.mark.parametrize("seed", range(2))
def test_no_action_goes_wrong_on_detectors(user, seed, monkeypatch):
    monkey = DetectorMonkey(user, seed)
    monkeypatch.setattr(choosers, "files_to_open", monkey.next_month)
    for _ in range(120):
        monkey.act()
        message = user.window.messages.message
        assert not (message and "went wrong" in message.text), message.action.args[0]
