"""Light and dark: the content's palette, applied to Qt's widgets."""

from dataclasses import asdict
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from prgui.bundled import resource
from prgui.content.language import N_
from prgui.content.palette import DARK, LIGHT, Palette
from prgui.gui.state import preferences

THEMES = {"system": (N_("System"), None), "light": (N_("Light"), LIGHT), "dark": (N_("Dark"), DARK)}
Role = QPalette.ColorRole


def remembered() -> str:
    """The key of the chosen theme. Settings written by version 1.0.0 have it with a capital."""
    key = str(preferences.memory().value("theme")).lower()
    return key if key in THEMES else "system"


def remember(key: str) -> None:
    preferences.memory().setValue("theme", key)


def palette_for(key: str) -> Palette:
    dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    return THEMES[key][1] or (DARK if dark else LIGHT)


def tint(colour: str, opacity: float) -> QColor:
    tinted = QColor(colour)
    tinted.setAlphaF(opacity)
    return tinted


def _mixed(colour: str, ground: str, share: float) -> str:
    top, bottom = bytes.fromhex(colour[1:]), bytes.fromhex(ground[1:])
    return (
        "#"
        + bytes(round(a * share + b * (1 - share)) for a, b in zip(top, bottom, strict=True)).hex()
    )


def apply(colours: Palette) -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    derived = {
        "selected": _mixed(colours.accent, colours.paper, 0.16),
        "hover": _mixed(colours.accent, colours.paper, 0.07),
        "edge": _mixed(colours.grey, colours.paper, 0.65),
        "error": _mixed("#d93025", colours.paper, 0.16),
        "images": resource("window").as_posix(),
    }
    sheet = Template(resource("window/style.qss").read_text("utf-8")).substitute(
        asdict(colours) | derived
    )
    if sheet == app.styleSheet():
        return
    palette = QPalette(QColor(colours.paper), QColor(colours.backdrop))
    for colour, roles in (
        (
            colours.ink,
            (Role.WindowText, Role.Text, Role.ButtonText, Role.ToolTipText, Role.HighlightedText),
        ),
        (colours.paper, (Role.Base, Role.ToolTipBase)),
        (colours.backdrop, (Role.AlternateBase,)),
        (colours.muted, (Role.PlaceholderText,)),
        (colours.accent, (Role.Accent, Role.Link)),
        (derived["selected"], (Role.Highlight,)),
    ):
        for role in roles:
            palette.setColor(role, QColor(colour))
    for role in (Role.WindowText, Role.Text, Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(colours.grey))
    app.setPalette(palette)
    app.setFont(font())
    app.setStyleSheet(sheet)


def font(scale: float = 1, bold: bool = False) -> QFont:
    """The system's font, with digits of equal width so that nothing jumps during a drag."""
    chosen = QApplication.font()
    chosen.setFeature(QFont.Tag("tnum"), 1)
    chosen.setPointSizeF(chosen.pointSizeF() * scale)
    chosen.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return chosen


def set_role(widget: QWidget, role: str) -> None:
    """Choose the widget's look in the style sheet."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
