"""A window that dies leaves its unsaved work to the next one."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from prgui import opening
from prgui.core import edits
from prgui.core.curves.counts import Assumptions
from prgui.core.data.options import Options
from prgui.core.decisions.goal import Goal
from prgui.gui.files import autosave
from prgui.gui.state import preferences
from prgui.recovery import recover
from prgui.saved import reader, writer
from prgui.saved.draft import Draft
from prgui.saved.outline import Outline
from tests.gui.driver import Answer, Driver

ROWS = (
    "label,score_a,score_b,site\n1,0.9,0.6,Oslo\n0,0.4,0.7,Oslo\n1,0.5,0.8,Rome\n0,0.1,0.2,Rome\n"
)


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(autosave, "PAUSE_MS", 0)


def drafts():
    return list(preferences.recovery_folder().glob("*.json"))


def crash(user):
    """Leave the recovery file as a killed window would, and start another."""
    user.wait()
    [file] = drafts()
    shutil.copy(file, file.with_name("left.json"))
    user.quit()
    user.start()
    user.window.recovery.offer_next()


def take_offer(user):
    user.click(user.window.recovery.offer)
    user.wait()


def test_all_that_saving_keeps_comes_back_and_no_row_is_written(write, tmp_path):
    request = opening.Request((write(ROWS), write(ROWS, "b.csv")), Options.of(group="site"))
    work = opening.open_files(request)
    work = edits.turn(work, 1, work.entry(1).predictions.flipped())
    work = edits.set_goal(edits.rename(work, 0, "mine"), Goal.parse("recall=0.9"))
    work = edits.pin(edits.set_threshold(edits.set_visible(work, 2, False), 1, 0.65), 1, 0.25)
    work = edits.assume(edits.tune_on(edits.remove(work, 3), 0, 2), Assumptions(0.01))
    work = replace(work, title="Title", notes="Notes", chosen=1)
    Draft(Outline.of(work)).write(file := tmp_path / "draft.json")
    back = recover(Draft.read(file))
    for name, analysis in (("before", work), ("after", back.analysis)):
        with (tmp_path / name).open("wb") as stream:
            writer.write(analysis, stream, tmp_path)
    assert (tmp_path / "before").read_bytes() == (tmp_path / "after").read_bytes()
    assert (back.news, back.refused, "Oslo" in file.read_text("utf-8")) == ((), (), False)


def test_files_cut_down_to_their_shared_rows_are_cut_down_again(write):
    rows = [f"u{n},{n % 2},0.{n}\n" for n in range(1, 9)]
    paths = [write("id,label,score\n" + "".join(rows[n : n + 7]), f"{n}.csv") for n in (0, 1)]
    work = opening.open_files(opening.Request(tuple(paths), Options(drop_missing=True)))
    back = recover(Draft(Outline.of(work))).analysis
    assert [entry.curve.size for entry in back.entries] == [(6, 3), (6, 3)]


def test_the_file_is_private_and_lasts_only_while_changes_are_unsaved(user, write):
    user.open(write(ROWS))
    assert drafts() == []
    user.rename("mine")
    user.wait()
    assert os.name == "nt" or [file.stat().st_mode & 0o777 for file in drafts()] == [0o600]
    user.menu("save")
    user.wait()
    assert drafts() == []
    user.rename("again")
    user.wait()
    assert len(drafts()) == 1
    user.quit()
    assert list(preferences.recovery_folder().iterdir()) == []
    user.start()


def test_nothing_is_written_during_a_drag(user, write, qtbot):
    user.open(write(ROWS))
    plot = user.tab.plot
    user.press(plot, plot.marks.cursor)
    user.move(plot, 0.5)
    QTest.qWait(20)
    assert (user.window.isWindowModified(), drafts()) == (True, [])
    user.release(plot, 0.5)
    qtbot.waitUntil(lambda: len(drafts()) == 1)


def test_an_open_window_keeps_its_file_even_during_the_lesson(user, write):
    user.open(write(ROWS))
    user.rename("mine")
    user.menu("lesson")
    user.wait()
    other = Driver(user.folder)
    other.window.recovery.offer_next()
    assert not other.window.recovery.isVisible()
    other.quit()
    assert ['"mine"' in file.read_text("utf-8") for file in drafts()] == [True]


def test_an_offer_waits_for_an_answer_and_can_be_discarded(user, write):
    user.open(write(ROWS))
    user.rename("mine")
    crash(user)
    user.quit()
    user.start()
    user.window.recovery.offer_next()
    user.open(write(ROWS, "other.csv"))
    assert '"predictions.csv"' in user.window.recovery.text.text()
    user.click(user.window.recovery.second)
    assert (drafts(), user.window.recovery.isVisible()) == ([], False)


def test_rows_come_from_the_saved_analysis_when_their_file_has_gone(user, write):
    user.open(source := write(ROWS))
    user.menu("save")
    user.wait()
    Path(source).unlink()
    user.type(user.tab.threshold, "0.3")
    crash(user)
    take_offer(user)
    assert (user.matrix(), user.window.isWindowModified()) == ((2, 1, 0, 1), True)
    assert not (user.window.recovery.isVisible() or user.window.messages.isVisible())
    user.menu("save")
    user.wait()
    assert (reader.read(str(user.written)).entries[0].override, drafts()) == (0.3, [])


def test_what_has_changed_or_gone_is_told_and_can_be_tried_again(user, write):
    user.open(write(ROWS), gone := write("label,score\n1,0.9\n0,0.1\n", "gone.csv"))
    QGuiApplication.clipboard().setText("label\tscore\n1\t0.9\n0\t0.2\n")
    user.menu("paste")
    crash(user)
    write(ROWS + "0,0.0,0.0,Rome\n")
    Path(gone).rename(away := user.folder / "away")
    take_offer(user)
    assert user.window.recovery.text.text().splitlines()[1:4] == [
        "predictions.csv has changed since, and was read as it is now.",
        'Not recovered from gone.csv: "gone".',
        'Not recovered, as a pasted table is kept only by saving: "Pasted table".',
    ]
    assert user.names() == ["score_a", "score_b"]
    away.rename(gone)
    user.answer = Answer.Cancel
    take_offer(user)
    assert (sorted(user.names()), len(drafts())) == (["gone", "score_a", "score_b"], 1)


def test_a_damaged_recovery_file_is_told_of(user):
    preferences.recovery_folder().mkdir(parents=True)
    (preferences.recovery_folder() / "left.json").write_text('{"path": ')
    user.window.recovery.offer_next()
    assert user.window.recovery.text.text().startswith("Unsaved work cannot be recovered.")
    user.click(user.window.recovery.second)
    assert drafts() == []


def test_a_folder_that_cannot_be_written_is_told_of(user, write):
    preferences.recovery_folder().parent.mkdir(exist_ok=True)
    preferences.recovery_folder().touch()
    user.open(write(ROWS))
    user.rename("mine")
    user.wait()
    assert "a crash would lose unsaved changes" in user.window.messages.text.text()


KILLED = """
import os, signal, sys
from prgui import opening
from prgui.gui import app

def work(window):
    window.store.start(opening.open_files(opening.Request(("predictions.csv",))))
    window.store.move(0.3)
    window.autosave.write()
    os.kill(os.getpid(), signal.SIGKILL)

app.run(work)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="would write to the user's own settings")
def test_a_killed_window_leaves_its_work_to_the_next(user, write, tmp_path):
    write(ROWS)
    environment = os.environ | {"XDG_CONFIG_HOME": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-c", KILLED], cwd=tmp_path, env=environment, timeout=120
    )
    assert done.returncode == -9
    user.window.recovery.offer_next()
    take_offer(user)
    assert (user.matrix(), user.window.isWindowModified()) == ((2, 1, 0, 1), True)
