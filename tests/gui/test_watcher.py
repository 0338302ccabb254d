"""Reload is offered however a file comes to be new."""

import shutil
from pathlib import Path

import pytest
from PySide6.QtTest import QTest

from prgui import opening
from prgui.core.data.options import Options
from prgui.gui.files import watcher

ROWS, MORE = "label,score\n1,0.9\n0,0.4\n", "0,0.1\n"


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(watcher, "SETTLE_MS", 5)


@pytest.fixture
def reloaded(user, qtbot):
    """Take the offer when it comes, and count the rows."""

    def reloaded():
        qtbot.waitUntil(user.window.messages.offer.isVisible)
        QTest.qWait(30)
        user.click(user.window.messages.offer)
        user.wait()
        return sum(user.matrix())

    return reloaded


@pytest.mark.parametrize("delete", [Path.unlink, lambda path: shutil.rmtree(path.parent)])
def test_a_file_is_still_watched_after_it_was_deleted(user, write, reloaded, delete):
    user.open(path := write(ROWS, "run/a.csv"))
    for extra in (1, 2):
        delete(Path(path))
        QTest.qWait(30)
        assert not user.window.messages.isVisible()
        write(ROWS + MORE * extra, "run/a.csv")
        assert reloaded() == 2 + extra
    write(ROWS + MORE * 3, "run/a.csv")
    assert reloaded() == 5


def test_a_folder_of_parts_is_watched_part_by_part(user, write, reloaded):
    user.open(folder := Path(write(ROWS, "parts/part-0.csv")).parent)
    write(ROWS, "parts/part-1.csv")
    assert reloaded() == 4
    write(ROWS + MORE, "parts/part-1.csv")
    assert reloaded() == 5
    shutil.rmtree(folder)
    QTest.qWait(30)
    write(ROWS, "parts/part-7.csv")
    assert reloaded() == 2


def test_a_file_of_labels_is_watched_and_its_neighbours_are_not(user, write, reloaded):
    labels = write("id,label\na,1\nb,0\nc,0\n", "labels.csv")
    scores = write("id,score\na,0.9\nb,0.8\nc,0.1\n")
    user.window.opener.request(opening.Request((scores,), Options(labels=labels)))
    user.wait()
    write(ROWS, "neighbour.csv")
    QTest.qWait(30)
    assert not user.window.messages.isVisible()
    Path(write("id,label\na,1\nb,1\nc,0\n", "new.csv")).replace(labels)
    assert (reloaded(), user.matrix()) == (3, (2, 0, 0, 1))


def test_reloading_from_the_menu_withdraws_the_offer(user, write, qtbot):
    user.open(write(ROWS))
    write(ROWS + MORE)
    qtbot.waitUntil(user.window.messages.offer.isVisible)
    user.menu("reload")
    user.wait()
    assert not user.window.messages.isVisible()
