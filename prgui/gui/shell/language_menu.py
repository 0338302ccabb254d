"""View ▸ Language."""

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu

from prgui.content.language import _
from prgui.content.locales import languages
from prgui.gui.shell.languages import SYSTEM, LanguageChoice
from prgui.gui.widgets.language_names import legible_name


class LanguageMenu(QMenu):
    """It adds itself to `menu`. `choices` holds an action under each key of a `LanguageChoice`.

    Its title names the languages, so that it is found by someone who cannot read the rest.
    """

    def __init__(self, menu: QMenu, choice: LanguageChoice) -> None:
        super().__init__(menu)
        self._choice, group = choice, QActionGroup(self)
        self.choices = {key: group.addAction(self.addAction("")) for key in (SYSTEM, *languages())}
        for key, action in self.choices.items():
            action.setData(key)
            action.setCheckable(True)
            action.setChecked(key == choice.key)
        group.triggered.connect(self._choose)
        menu.addMenu(self)
        # Not at the start, which would wait for the font of every script.
        menu.aboutToShow.connect(self._name_languages)

    def _choose(self, action: QAction) -> None:
        self._choice.choose(action.data())

    def _name_languages(self) -> None:
        names = {code: legible_name(code) for code in languages()}
        self.setTitle(_("&Language: {names}").format(names=" / ".join(names.values())))
        for key, name in {SYSTEM: _("The system's language"), **names}.items():
            self.choices[key].setText(name)
