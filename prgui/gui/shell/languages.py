"""Which language the window is in, and Qt's own buttons and dialogs with it."""

from PySide6.QtCore import QLibraryInfo, QLocale, QObject, QTranslator, Signal
from PySide6.QtGui import QFontInfo
from PySide6.QtWidgets import QApplication

from prgui.content.language import _, language, sentences, use_language
from prgui.content.locales import ENGLISH, languages, system_language
from prgui.content.scripts import how_to_install, script_of
from prgui.gui.state import preferences
from prgui.gui.state.announcement import Announcement
from prgui.gui.state.store import Store
from prgui.gui.widgets.language_names import has_font, legible_name, own_name

SYSTEM = "system"
TOPIC = "language"


class LanguageChoice(QObject):
    """`key` is one of `languages()`, or `SYSTEM`. It starts as `asked`, or else as remembered.

    `switched` means that whatever holds words must be made again.
    """

    switched = Signal()

    def __init__(self, parent: QObject, store: Store, asked: str | None) -> None:
        super().__init__(parent)
        self._store, self._before = store, language()
        self._qt = QTranslator(self)
        key = asked or str(preferences.memory().value("language"))
        self.key = key if key in languages() else SYSTEM
        self._apply()

    def choose(self, key: str) -> None:
        preferences.memory().setValue("language", key)
        self.key, before = key, language()
        self._apply()
        if language() != before:
            self.switched.emit()
        self.tell_of_missing_font()

    def tell_of_missing_font(self) -> None:
        self._store.settled.emit(TOPIC)
        if (wanted := self._wanted()) != language():
            self._store.told.emit(Announcement(_font_advice(wanted), "warning", topic=TOPIC))

    def release(self) -> None:
        """Give the program that opened the window its own language back."""
        QApplication.removeTranslator(self._qt)
        use_language(self._before)

    def _wanted(self) -> str:
        return system_language(*QLocale.system().uiLanguages()) if self.key == SYSTEM else self.key

    def _apply(self) -> None:
        wanted = self._wanted()
        use_language(wanted if has_font(wanted) else ENGLISH)
        _prefer_own_font()
        QApplication.removeTranslator(self._qt)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if language() != ENGLISH and self._qt.load(QLocale(language()), "qtbase", "_", folder):
            QApplication.installTranslator(self._qt)


def _prefer_own_font() -> None:
    """Left to itself, Qt gives Chinese characters their Japanese forms, whose font comes first."""
    font = QApplication.font()
    own = [] if language() == ENGLISH else [script_of(own_name(language())[0]).font]
    if font.families()[1:] != own:
        font.setFamilies([QFontInfo(font).family(), *own])
        QApplication.setFont(font)


def _font_advice(code: str) -> str:
    fault = _("No font on this system can show {language}, so the window stays in English.")
    return sentences(
        fault.format(language=legible_name(code)),
        how_to_install(script_of(own_name(code)[0])),
        _("Then start prgui again."),
    )
