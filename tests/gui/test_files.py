import gc
import os
import subprocess
import sys
import threading
import time
import weakref
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QWidget

from prgui import opening
from prgui.core.analysis import Analysis
from prgui.core.messages import Message
from prgui.gui.files.export_dialog import ExportDialog
from prgui.gui.shell import lesson
from prgui.gui.state import history, preferences
from tests.gui.driver import LEFT, PLAIN, Answer

ROWS = "label,score_a,score_b,note\n1,0.9,0.6,w\n0,0.4,0.7,x\n1,0.5,0.8,y\n0,0.1,0.2,z\n"


def test_dropped_files_open_and_a_bad_one_disturbs_nothing(user, write):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in (write(ROWS), write("", "empty.csv"))])
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    user.wait()
    assert user.names() == ["score_a", "score_b"]
    assert "empty.csv: it is empty" in user.window.messages.text.text()
    assert 'label "label"; positive "1"' in user.window.status.reading.text()


def test_an_untouched_sample_makes_way_and_a_pasted_table_opens(user):
    user.menu("sample.shirts")
    user.wait()
    QGuiApplication.clipboard().setText("actual\tprob\nyes\t0,9\nno\t0,2\n")
    user.menu("paste")
    user.wait()
    assert (user.names(), user.matrix(), user.window.isWindowModified()) == (
        ["Pasted table"],
        (1, 0, 0, 1),
        True,
    )


def test_cancel_stops_a_load(user, write, monkeypatch):
    def endless(path, options, progress, held):
        while True:
            progress(Message("sorting"), 0.5)
            time.sleep(0.001)

    user.open(write(ROWS))
    monkeypatch.setattr(opening, "read_file", endless)
    user.window.opener.open(["slow.csv"])
    while not user.window.status.cancel.isVisible():
        user.pump()
    user.click(user.window.status.cancel)
    user.wait()
    assert (len(user.names()), user.window.status.news.text.text()) == (
        2,
        "Cancelled. Nothing was changed.",
    )


def test_doubt_is_settled_in_the_dialog_and_can_be_settled_again(user, write):
    user.open(write("outcome,crp,albumin\nPoor,9,1\nGood,2,4\nPoor,7,\nGood,8,3\nPoor,5,2\n"))
    dialog = user.window.opener.dialog
    for box, value in (
        (dialog.positive, "Poor"),
        (dialog.table.roles["crp"], "score"),
        (dialog.table.roles["albumin"], "low_score"),
    ):
        assert not dialog.accept_button.isEnabled() or value == "low_score"
        assert "--" not in dialog.summary.text.text()
        user.choose(box, value)
        user.wait()
    assert 'Line 4, column "albumin"' in dialog.summary.text.text()
    user.click(dialog.drop_missing)
    user.wait()
    assert dialog.summary.text.text().startswith("4 rows, 2 positive (50.0%), 2 models")
    user.click(dialog.accept_button)
    assert (user.names(), user.matrix()) == (["albumin", "crp"], (2, 0, 0, 2))
    user.menu("reading")
    user.wait()
    dialog = user.window.opener.dialog
    user.choose(dialog.table.roles["albumin"], "ignore")
    user.wait()
    user.click(dialog.accept_button)
    assert sum(user.matrix()) == 5


def test_a_changed_file_is_offered_for_reload_keeping_names_and_goal(user, write, qtbot):
    user.open(write(ROWS))
    user.rename("mine")
    user.choose(user.space.goal.rule, "youden")
    write(ROWS + "0,0.0,0.0,v\n")
    qtbot.waitUntil(user.window.messages.offer.isVisible)
    user.menu("tab.rows")
    user.wait()
    assert "has changed since it was read" in user.space.pages["rows"].why.text()
    user.click(user.window.messages.offer)
    user.menu("tab.threshold")
    user.wait()
    assert (user.names()[0], user.store.analysis.goal.rule, user.matrix()) == (
        "mine",
        "youden",
        (2, 0, 0, 3),
    )


def test_unsaved_changes_are_asked_about_and_come_back_when_saved(user, write):
    user.open(source := write(ROWS))
    assert not user.window.isWindowModified()
    user.type(user.tab.threshold, "0.3")
    user.answer = Answer.Cancel
    user.window.close()
    user.pump()
    assert (user.window.isVisible(), user.window.isWindowModified(), user.questions) == (
        True,
        True,
        1,
    )
    user.answer = Answer.Save
    user.menu("new")
    user.wait()
    assert user.window.welcome.isVisible()
    Path(source).unlink()
    user.open(preferences.recent_files()[0])
    assert (user.matrix(), user.window.isWindowModified()) == ((2, 1, 0, 1), False)


def test_nothing_is_exported_if_the_models_change_behind_the_dialog(user, write):
    user.open(write(ROWS))
    user.menu("export")
    user.store.start(Analysis())
    user.click(user.window.findChild(ExportDialog).go)
    user.wait()
    assert "models changed" in user.window.messages.text.text()
    assert not user.written.exists()


def test_the_export_button_writes_what_the_command_does(user, write, run):
    user.open(source := write(ROWS))
    for kind in ("thresholds.csv", ".html"):
        user.menu("export")
        dialog = user.window.findChild(ExportDialog)
        user.choose(dialog.kind, kind)
        dialog.title.setText("Mine")
        user.click(dialog.go)
        user.wait()
    from_window = user.written.read_bytes()
    run("report", source, "--title", "Mine", "-o", user.written)
    assert from_window == user.written.read_bytes()
    lines = (user.folder / "thresholds.csv").read_text("utf-8-sig").splitlines()
    assert [line[:11] for line in lines[1:]] == [
        "0.9,1,0,1,2",
        "0.5,2,0,0,2",
        "0.4,2,1,0,1",
        "0.1,2,2,0,0",
    ]


def test_the_lesson_shows_what_it_says_and_gives_the_work_back(user, write):
    user.open(write(ROWS))
    user.rename("mine")
    user.menu("lesson")
    matrices = []
    for _ in lesson.STEPS:
        user.wait()
        matrices.append(user.matrix()[:3])
        user.click(user.window.lesson.next)
    assert (matrices[0], sum(matrices[2][:2]), matrices[4], matrices[5]) == (
        (496, 1072, 12),
        2,
        (0, 0, 10),
        (10, 500, 0),
    )
    assert (user.names()[0], user.window.isWindowModified()) == ("mine", True)


def test_every_control_has_an_accessible_name(user, write):
    user.open(write(ROWS))
    user.menu("export")
    nameless = [
        widget
        for widget in user.window.findChildren(QWidget)
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not (
            widget.accessibleName()
            or widget.focusProxy()
            or isinstance(widget, QAbstractButton | QDialog)
        )
        and widget.window().windowType() != Qt.WindowType.Popup
    ]
    assert nameless == []
    assert user.window.minimumSizeHint().width() <= 1280


def test_opening_and_removing_200_times_leaks_nothing(user, write, monkeypatch):
    monkeypatch.setattr(history, "MOST_STEPS", 2)
    path, curves = write("label,score\n" + "".join(f"{n % 2},{n}\n" for n in range(40))), []
    monkeypatch.setattr("prgui.core.decisions.resampling.MOST_RESAMPLES", 2)

    def cycle(times):
        for turn in range(times):
            user.open(path)
            curves.append(weakref.ref(user.store.entry.curve))
            user.menu(("tab.compare", "tab.rows", "tab.threshold")[turn % 3])
            user.wait()
            user.menu("remove")
        user.wait()
        gc.collect()
        return len(QApplication.allWidgets()), threading.active_count(), sys.getallocatedblocks()

    before, after = cycle(21), cycle(201)
    assert after[:2] == before[:2]
    assert after[2] - before[2] < 2000
    assert sum(curve() is not None for curve in curves) <= 1


SESSION = """
import sys, prgui
from PySide6.QtCore import QTimer
from prgui.gui import app
from prgui.gui.shell.window import Window

def fail():
    QTimer.singleShot(50, finish)
    raise RuntimeError("unexpected")

def finish():
    [window] = [w for w in qt.topLevelWidgets() if isinstance(w, Window)]
    bar = window.messages
    print(bar.text.text(), bar.offer.text(), window.menus.actions["save"].isEnabled())
    window.opener.open([sys.argv[1]])
    window.close()

qt = app.application()
for _ in range(2):
    QTimer.singleShot(0, fail)
    prgui.show(prgui.compare([0, 1], {"m": [0, 1]}))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="would write to the user's own settings")
def test_an_unexpected_exception_is_shown_and_closing_mid_work_exits_with_0(write, tmp_path):
    command = [sys.executable, "-c", SESSION, write(ROWS)]
    environment = os.environ | {"XDG_CONFIG_HOME": str(tmp_path)}
    done = subprocess.run(command, capture_output=True, text=True, env=environment, timeout=120)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("(RuntimeError). You can still save your work. Copy details True") == 2
