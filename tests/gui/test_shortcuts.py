"""The menus' keys, also while a text box has the focus."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from prgui.gui.files.export_dialog import ExportDialog

ROWS = "label,score\n1,0.9\n0,0.6\n1,0.4\n0,0.1\n"
CTRL = Qt.KeyboardModifier.ControlModifier


def begin_typing(box, text):
    box.setFocus()
    box.selectAll()
    QTest.keyClicks(box, text)


def press(user, *keys):
    QTest.keyClick(user.window.windowHandle(), *keys)
    user.wait()


def test_export_opens_from_the_threshold_box_with_what_was_typed(user, write):
    user.open(write(ROWS))
    begin_typing(user.tab.threshold, "0.5")
    press(user, Qt.Key.Key_E, CTRL)
    assert user.matrix() == (1, 1, 1, 1)
    user.window.findChild(ExportDialog).reject()


def test_a_name_that_is_being_typed_is_saved(user, write):
    user.open(write(ROWS))
    user.menu("rename")
    begin_typing(QApplication.focusWidget(), "mine")
    press(user, Qt.Key.Key_S, CTRL)
    assert user.names() == ["mine"]
    assert user.written.exists()
    assert not user.store.history.modified


def test_a_box_keeps_the_keys_that_edit_its_text(user, write):
    user.open(write(ROWS))
    begin_typing(user.tab.threshold, "0.5")
    press(user, Qt.Key.Key_Home)
    press(user, Qt.Key.Key_Delete)
    assert (user.tab.threshold.text(), len(user.names())) == (".5", 1)


def test_no_two_commands_share_a_key(user):
    actions = user.window.menus.actions.values()
    keys = [key.toString() for action in actions for key in action.shortcuts() if not key.isEmpty()]
    assert sorted(keys) == sorted(set(keys))
