"""Shortcuts that work while a text box has the focus."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget


class ShortcutsFirst(QObject):
    """In the window of `owner`, the keys of the `actions` enter what was typed, and then act.

    On X11 a text box would keep Ctrl+E, Ctrl+D and others for itself, as Emacs has them.
    """

    def __init__(self, owner: QWidget, actions: Sequence[QAction]) -> None:
        super().__init__(owner)
        self._window, self._actions = owner.window(), actions
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if isinstance(old, QLineEdit):
            old.removeEventFilter(self)
        if isinstance(new, QLineEdit) and new.window() is self._window:
            new.installEventFilter(self)

    def eventFilter(self, box: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride:
            return False
        assert isinstance(event, QKeyEvent) and isinstance(box, QLineEdit)
        keys = QKeySequence(event.keyCombination())
        if not any(keys in action.shortcuts() for action in self._actions):
            return False
        # Every box enters its text when it is left, and some then close.
        box.clearFocus()
        if box.isVisible():
            box.setFocus()
        event.ignore()
        return True
