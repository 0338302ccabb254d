"""The window changes its language at once, and loses nothing by it."""

import re
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QTabBar

import prgui
from prgui.api import unwrap
from prgui.bundled import DEMO
from prgui.content.language import _, language
from prgui.gui.files.export_dialog import ExportDialog
from prgui.gui.shell import languages
from prgui.gui.shell.window import Window
from prgui.gui.state import preferences
from prgui.gui.widgets import upright
from prgui.gui.widgets.language_names import has_font

CHINESE = re.compile("[\u4e00-\u9fff]")
ROWS = "label,score\n1,0.9\n0,0.8\n1,0.7\n0,0.1\n"


@pytest.fixture(autouse=True)
def _font(qapp):
    if not has_font("zh"):
        pytest.skip("no Chinese font is installed")


def speak(user, key):
    user.menu(f"language.{key}")
    user.wait()


def texts(window):
    shown = [*window.findChildren(QLabel), *window.findChildren(QAbstractButton)]
    found = [widget.text() for widget in shown if widget.isVisible()]
    found += [bar.tabText(n) for bar in window.findChildren(QTabBar) for n in range(bar.count())]
    return sorted(found + [action.text() for action in window.findChildren(QAction)])


def restart(user):
    user.quit()
    user.start()


def test_a_switch_keeps_the_analysis_its_history_its_file_and_the_view(user):
    user.open(DEMO.path)
    user.menu("save")
    user.wait()
    user.click(user.window.status.news.second)
    user.store.move(0.25)
    user.menu("tab.rows")
    user.wait()
    analysis, geometry, widgets = user.store.analysis, user.window.geometry(), texts(user.window)
    speak(user, "zh")
    assert user.space.tabs.tabText(0) == "阈值"
    assert user.space.pages["rows"].isVisible()
    assert (user.store.analysis, user.window.geometry()) == (analysis, geometry)
    assert user.window.isWindowModified()
    assert user.store.history.path == str(user.written)
    speak(user, "en")
    assert texts(user.window) == widgets
    user.menu("undo")
    assert not user.window.isWindowModified()


def test_the_views_of_the_old_language_are_gone(user):
    user.open(DEMO.path)
    speak(user, "zh")
    count = len(QApplication.allWidgets())
    speak(user, "en")
    speak(user, "zh")
    assert len(QApplication.allWidgets()) == count


def test_the_steps_to_undo_are_named_in_the_new_language(user):
    user.open(DEMO.path)
    speak(user, "zh")
    user.store.move(0.25)
    name = user.store.entry.name
    user.menu("remove")
    user.menu("undo")
    assert "阈值" in user.window.menus.actions["undo"].text()
    speak(user, "en")
    assert user.window.menus.actions["undo"].text() == "&Undo: Move the threshold"
    assert user.window.menus.actions["redo"].text() == f"&Redo: Remove {name}"


def test_a_slow_result_is_worded_again(user, write):
    user.open(write(ROWS))
    user.menu("tab.rows")
    user.type(user.space.pages["rows"].filter, "town=a")
    user.wait()
    speak(user, "zh")
    assert CHINESE.search(user.space.pages["rows"].why.text())


def test_a_write_that_is_under_way_goes_on(user, qtbot):
    go, done = threading.Event(), []
    user.store.write("Writing", "file", lambda progress: go.wait(60), done.append)
    user.menu("language.zh")
    qtbot.waitUntil(user.window.status.work.isVisible)
    go.set()
    user.wait()
    assert done == [True]


def test_the_lesson_stays_at_its_step_and_gives_the_work_back(user, write):
    user.open(write(ROWS))
    analysis, lesson = user.store.analysis, user.window.lesson
    user.menu("lesson")
    user.click(lesson.next)
    user.wait()
    speak(user, "zh")
    assert lesson.place == 1
    assert all(CHINESE.search(label.text()) for label in lesson.findChildren(QLabel))
    lesson.end()
    assert user.store.analysis is analysis


def test_the_flag_comes_before_the_preference_and_that_before_the_system(user, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    restart(user)
    assert language() == "zh"
    speak(user, "en")
    restart(user)
    assert language() == "en"
    flagged = Window("zh")
    assert (language(), preferences.memory().value("language")) == ("zh", "en")
    flagged.close()
    flagged.deleteLater()
    speak(user, "system")
    assert language() == "zh"


def test_qts_own_words_follow(user):
    speak(user, "zh")
    assert QCoreApplication.translate("QPlatformTheme", "Cancel") == "取消"
    speak(user, "en")
    assert QCoreApplication.translate("QPlatformTheme", "Cancel") == "Cancel"


def test_the_menu_names_each_language_in_itself(user):
    entry = user.window.menus.actions["language.zh"]
    entry.parent().parent().aboutToShow.emit()
    assert entry.text() == "简体中文"
    assert "English / 简体中文" in entry.parent().title()


def test_without_a_font_the_window_stays_in_english_and_names_the_package(user, monkeypatch):
    monkeypatch.setattr(languages, "has_font", lambda code: code == "en")
    monkeypatch.setattr("shutil.which", lambda name: name)
    speak(user, "zh")
    assert language() == "en"
    assert "fonts-noto-cjk" in user.window.messages.text.text()
    speak(user, "en")
    assert not user.window.messages.isVisible()


def test_a_report_has_a_language_of_its_own_which_is_remembered(user, write):
    user.open(write(ROWS))
    user.menu("export")
    dialog = user.window.findChild(ExportDialog)
    user.choose(dialog.kind, ".csv")
    assert not dialog.language.isVisible()
    user.choose(dialog.kind, ".html")
    user.choose(dialog.language, "zh")
    user.click(dialog.go)
    user.wait()
    assert "精确率" in user.written.read_text("utf-8")
    assert language() == "en"
    user.menu("export")
    assert user.window.findChild(ExportDialog).language.currentData() == "zh"
    user.window.findChild(ExportDialog).reject()


def test_the_preview_follows_the_pictures_language(user, write, qtbot):
    user.open(write(ROWS))
    user.menu("export")
    dialog, previews = user.window.findChild(ExportDialog), []
    user.choose(dialog.kind, ".png")
    for code in ("en", "zh"):
        user.choose(dialog.language, code)
        qtbot.waitUntil(dialog.preview.isEnabled, timeout=60_000)
        previews.append(dialog.preview.pixmap().toImage())
    assert previews[0] != previews[1]
    dialog.reject()


@pytest.mark.parametrize(("saved_in", "opened_in"), [("zh", "en"), ("en", "zh")])
def test_a_saved_file_shows_as_if_it_were_made_in_the_windows_language(user, saved_in, opened_in):
    def tabs(code):
        speak(user, code)
        user.open(DEMO.path)
        user.menu("save")
        user.wait()
        restart(user)
        speak(user, opened_in)
        user.open(user.written)
        shown = []
        for key in user.store.offered_tabs:
            user.menu(f"tab.{key}")
            user.wait()
            shown.append(texts(user.window))
        restart(user)
        return shown

    assert tabs(saved_in) == tabs(opened_in)


@pytest.mark.parametrize("name", ["version-1.prgui", "version-1-every-key.prgui"])
def test_a_file_of_the_first_release_shows_no_english_in_chinese(user, name):
    user.open(Path(__file__).parents[1] / "data" / name)
    speak(user, "zh")
    for key in user.store.offered_tabs:
        user.menu(f"tab.{key}")
        user.wait()
        assert [text for text in texts(user.window) if _(text) != text] == []


def test_chinese_names_stand_upright_and_a_long_one_takes_more_room(user, write, monkeypatch):
    stood, margins = [], []
    monkeypatch.setattr(upright, "write", lambda painter, box, text: stood.append(text))
    for name in ("yes", "猫", "恶性肿瘤患者需要复查"):
        path = write(f"label,score\n{name},0.9\nno,0.8\n{name},0.7\nno,0.1\n")
        user.store.start(unwrap(prgui.load(path, positive=name)))
        user.wait()
        user.tab.matrix.grab()
        assert (name in stood) == (name != "yes")
        margins.append(user.tab.matrix.cells[0].left())
    assert margins[0] <= margins[1] < margins[2]
    speak(user, "zh")
    user.tab.matrix.grab()
    assert _("Actual") in stood
