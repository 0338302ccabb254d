"""The choice of an SQL dialect, beside an action that copies the threshold in it."""

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu

from prgui.content.language import _
from prgui.content.snippets import DIALECTS
from prgui.gui.state import preferences


class DialectMenu(QMenu):
    """It adds itself to `menu`. Choosing a dialect remembers it, and triggers `copy`.

    The text of `copy` is a pattern with the field `dialect`, which is kept filled in.
    """

    def __init__(self, menu: QMenu, copy: QAction) -> None:
        super().__init__(_("SQL dialect"), menu)
        self._copy, self._pattern, self._choices = copy, copy.text(), QActionGroup(self)
        for key, dialect in DIALECTS.items():
            action = self._choices.addAction(self.addAction(dialect.title))
            action.setCheckable(True)
            action.setData(key)
        self._choices.triggered.connect(self._choose)
        menu.addMenu(self)
        menu.aboutToShow.connect(self._show_choice)
        self._show_choice()

    def _choose(self, action: QAction) -> None:
        preferences.memory().setValue("dialect", action.data())
        self._copy.trigger()

    def _show_choice(self) -> None:
        chosen = preferences.dialect()
        self._copy.setText(self._pattern.format(dialect=chosen.title))
        self.setEnabled(self._copy.isEnabled())
        for action in self._choices.actions():
            action.setChecked(DIALECTS[action.data()] is chosen)
