"""Work, files and bad news all outlast whatever else is going on."""

import os
import subprocess
import sys
import threading

import pytest

from prgui import export, saved
from prgui.core.decisions.goal import Goal
from prgui.gui.files import choosers
from prgui.gui.files.export_dialog import ExportDialog
from prgui.saved import reader
from tests.gui.driver import Answer

ROWS = "label,score_a,score_b\n1,0.9,0.6\n0,0.4,0.7\n1,0.5,0.8\n0,0.1,0.2\n"


@pytest.fixture
def busy(user, write):
    """Someone with a threshold set by hand."""
    user.open(write(ROWS))
    user.type(user.tab.threshold, "0.3")
    return user


@pytest.fixture
def gate(monkeypatch):
    """The first write is held up until this is set."""
    gate, real, calls = threading.Event(), export.write, []

    def slow(*arguments):
        calls.append(arguments)
        while len(calls) == 1 and not gate.wait(0.01):
            arguments[-1]("Writing", 0)
        return real(*arguments)

    monkeypatch.setattr(export, "write", slow)
    yield gate
    gate.set()


def threshold_in(path):
    return reader.read(str(path)).entries[0].override


def export_csv(user):
    dialog = ExportDialog(user.window, user.store)
    user.choose(dialog.kind, ".csv")
    dialog.go.click()


def bad_news(user):
    bar = user.window.messages
    return bar.text.text() if bar.isVisible() else ""


@pytest.mark.parametrize(("begin", "questions"), [(lambda u: u.menu("save"), 0), (export_csv, 1)])
def test_closing_waits_for_what_is_being_written(busy, gate, begin, questions, qtbot):
    begin(busy)
    busy.window.close()
    busy.pump()
    assert "will close" in bad_news(busy)
    gate.set()
    qtbot.waitUntil(busy.window.isHidden)
    assert (busy.written.exists(), busy.questions) == (True, questions)


@pytest.mark.parametrize("event", ["failure", "cancel", "stay"])
def test_a_close_that_waits_can_be_called_off(busy, gate, event):
    export_csv(busy)
    busy.window.close()
    busy.pump()
    if event == "failure":
        busy.written.mkdir()
    elif event == "cancel":
        busy.store.jobs.cancel()
    else:
        busy.click(busy.window.messages.offer)
    gate.set()
    busy.wait()
    assert busy.window.isVisible()
    assert (bool(bad_news(busy)), busy.written.is_file()) == (event == "failure", event == "stay")


def test_a_slow_save_does_not_overwrite_a_later_one(busy, gate):
    busy.menu("save")
    busy.type(busy.tab.threshold, "0.45")
    busy.menu("save")
    assert [job.writes for job in busy.store.jobs.running if job.writes] == ["saves"]
    gate.set()
    busy.wait()
    assert (threshold_in(busy.written), busy.window.isWindowModified()) == (0.45, False)
    assert busy.questions == 0


@pytest.mark.parametrize(
    ("answer", "left"), [(Answer.Cancel, None), (Answer.Save, None), (Answer.Discard, 0.45)]
)
def test_another_windows_save_is_replaced_only_by_consent(busy, answer, left, run, monkeypatch):
    busy.menu("save")
    busy.wait()
    shared, copy = busy.written, busy.folder / "copy.prgui"
    assert run("report", shared, "--pick", "mcc", "-o", shared)[0] == 0
    monkeypatch.setattr(choosers, "file_to_write", lambda *arguments: copy)
    busy.type(busy.tab.threshold, "0.45")
    busy.answer = answer
    busy.menu("save")
    busy.wait()
    assert (busy.questions, threshold_in(shared)) == (1, left)
    assert copy.exists() == (answer == Answer.Save)


def test_a_refusal_stays_until_it_is_dismissed(user, write):
    user.open(write("", "first.csv"), write(ROWS))
    user.open(write(ROWS, "more.csv"))
    user.menu("save")
    user.wait()
    assert "first.csv" in bad_news(user)
    user.open(write("", "second.csv"))
    assert "second.csv" in bad_news(user)
    assert user.window.messages.second.text() == "Dismiss (1 more)"
    user.click(user.window.messages.second)
    assert "first.csv" in bad_news(user)
    user.click(user.window.messages.second)
    assert not bad_news(user)


@pytest.mark.parametrize("name", ["a.csv", "a.prgui"])
def test_a_refusal_is_settled_when_the_mended_file_opens(user, write, run, name):
    user.open(path := write("", name))
    assert name in bad_news(user)
    if saved.is_saved(name):
        run("report", write(ROWS), "-o", path)
    else:
        write(ROWS, name)
    user.open(path)
    assert (bad_news(user), len(user.names())) == ("", 2)


def test_a_save_made_while_its_file_was_being_opened_counts_as_newer(busy):
    busy.menu("save")
    busy.wait()
    busy.type(busy.tab.threshold, "0.45")
    busy.answer = Answer.Save
    busy.open(busy.written)
    assert (busy.store.entry.override, busy.questions) == (0.3, 1)
    busy.answer = Answer.Cancel
    busy.menu("save")
    busy.wait()
    assert (threshold_in(busy.written), busy.questions) == (0.45, 2)


def test_an_opened_analysis_is_saved_without_a_question(user, write, run):
    run("report", write(ROWS), "-o", path := user.folder / "a.prgui")
    user.open(path)
    user.type(user.tab.threshold, "0.45")
    user.menu("save")
    user.wait()
    assert (threshold_in(path), user.questions) == (0.45, 0)


def test_a_failed_save_is_settled_by_one_that_succeeds(busy):
    (path := busy.folder / "analysis.prgui").touch(0o444)
    busy.menu("save")
    busy.wait()
    assert "read-only" in bad_news(busy)
    path.chmod(0o644)
    busy.menu("save")
    busy.wait()
    assert (bad_news(busy), threshold_in(path)) == ("", 0.3)


def test_a_threshold_that_the_goal_replaced_can_be_brought_back(busy):
    busy.choose(busy.space.goal.rule, "recall")
    busy.menu("undo")
    assert not bad_news(busy)
    busy.choose(busy.space.goal.rule, "recall")
    busy.type(busy.tab.threshold, "0.2")
    busy.type(busy.space.goal.parameters[0][1], "50")
    assert bad_news(busy) == "The goal replaced 1 threshold that was set by hand."
    busy.click(busy.window.messages.offer)
    assert (busy.store.entry.override, busy.store.analysis.goal) == (0.2, Goal("recall", (0.5,)))
    assert not bad_news(busy)


def test_each_goal_remembers_its_numbers(busy):
    goal = busy.space.goal
    for rule, number in (("recall", "75"), ("precision", "60")):
        busy.choose(goal.rule, rule)
        busy.type(goal.parameters[0][1], number)
    busy.click(goal.guarantee)
    busy.choose(goal.rule, "recall")
    assert busy.store.analysis.goal == Goal("recall", (0.75,))
    busy.choose(goal.rule, "precision")
    assert busy.store.analysis.goal == Goal("precision", (0.6,), 0.95)


TERMINATED = """
import os, pathlib, signal, sys, time
import prgui
from prgui.api import unwrap
from prgui.gui import app

def fsync(file):
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(1.5)

def prepare(window):
    window.store.start(unwrap(prgui.compare([0, 1], {"m": [0, 1]})), sys.argv[1])
    app.QTimer.singleShot(0, window.saver.save)

os.fsync = fsync
app.run(prepare)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="would write to the user's own settings")
def test_a_terminated_window_finishes_its_save(tmp_path):
    (folder := tmp_path / "out").mkdir()
    command = [sys.executable, "-c", TERMINATED, folder / "a.prgui"]
    done = subprocess.run(command, env=os.environ | {"XDG_CONFIG_HOME": str(tmp_path)}, timeout=120)
    assert (done.returncode, [path.name for path in folder.iterdir()]) == (-15, ["a.prgui"])
