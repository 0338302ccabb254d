"""Naming a language to someone who may read no other."""

from PySide6.QtCore import QLocale
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QApplication

from prgui.content.locales import ENGLISH


def own_name(code: str) -> str:
    # Qt would say "American English".
    return "English" if code == ENGLISH else QLocale(code).nativeLanguageName()


def has_font(code: str) -> bool:
    """Whether the system can show the language, as far as its name tells."""
    metrics = QFontMetrics(QApplication.font())
    return all(metrics.inFontUcs4(ord(letter)) for letter in own_name(code))


def legible_name(code: str) -> str:
    """The language's name in itself; in English where that would be a row of boxes."""
    return own_name(code) if has_font(code) else QLocale.languageToString(QLocale(code).language())
