"""Opening next month's file in the window."""

import pytest

from prgui.gui.files import choosers
from tests.test_following import APRIL, MARCH, csv, save


@pytest.fixture
def choose(monkeypatch, tmp_path):
    """Sets the answers of the file dialogs, in turn."""
    monkeypatch.chdir(tmp_path)
    answers = []
    monkeypatch.setattr(choosers, "files_to_open", lambda *asked: [answers.pop(0)])
    monkeypatch.setattr(choosers, "analysis_to_follow", lambda parent: "march.prgui")
    return lambda *paths: answers.extend(paths)


def test_one_click_tunes_again_and_one_goes_back(user, choose):
    save()
    choose(csv(APRIL))
    user.menu("like_saved")
    user.wait()
    tab = user.space.pages["changes"]
    assert user.column(tab.table, "Change").count("▼ lower") == 2
    assert user.store.history.path is None
    assert user.space.notices.notices[0].code == "goal_missed"
    assert not user.space.notices.bar.offer.isVisible()
    user.click(tab.retune)
    assert user.store.analysis.point(user.store.entry).value("recall") == 1
    user.click(tab.keep)
    assert user.store.analysis.point(user.store.entry).value("recall") == 0.6
    user.menu("tab.threshold")
    user.click(user.space.notices.bar.offer)
    assert user.store.analysis.point(user.store.entry).value("recall") == 1


def test_the_open_analysis_serves_unsaved_and_stays_if_the_file_is_refused(user, choose):
    user.open(csv(MARCH, "march.csv"))
    assert "changes" not in user.store.offered_tabs
    user.store.move(0.55)
    choose(csv(APRIL.drop(columns="linear")))
    user.menu("like_this")
    user.wait()
    assert user.store.entry.predictions.source.name == "march.csv"
    user.click(user.window.messages.offer)
    user.wait()
    assert (user.names(), user.questions) == (["forest"], 1)
    assert user.store.analysis.point(user.store.entry).threshold == 0.55


def test_the_new_labels_are_asked_for(user, choose):
    march, april = (frame.assign(id=frame.index + 1000) for frame in (MARCH, APRIL))
    save(march.drop(columns="label"), labels=csv(march[["id", "label"]], "truth.csv"))
    choose(csv(april.drop(columns="label")), csv(april[["id", "label"]], "new.csv"))
    user.menu("like_saved")
    user.wait()
    user.click(user.window.messages.offer)
    user.wait()
    assert user.store.analysis.point(user.store.entry).counts().tp == 60
