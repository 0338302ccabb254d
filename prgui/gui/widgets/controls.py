"""Buttons, drop-down lists and fields for numbers."""

import re
from collections.abc import Callable
from decimal import Decimal

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QPushButton,
    QStyledItemDelegate,
)  # fmt: skip

from prgui.content.numbers import short
from prgui.core.decisions.goal import number
from prgui.core.errors import InputError
from prgui.gui.widgets.text import tip


def button(
    text: str, clicked: Callable[[], object] | None = None, role: str = "", hint: str = ""
) -> QPushButton:
    made = QPushButton(text)
    made.setProperty("role", role)
    made.setToolTip(tip(hint))
    made.setAutoDefault(False)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if clicked:
        made.clicked.connect(clicked)
    return made


def choice(name: str, items: dict[str, str] | None = None) -> QComboBox:
    """A drop-down list of `items`: each key is the data, and each value the text."""
    made = QComboBox()
    made.setAccessibleName(name)
    made.setItemDelegate(QStyledItemDelegate(made))
    made.setMaxVisibleItems(16)
    for key, text in (items or {}).items():
        made.addItem(text, key)
    return made


class NumberField(QLineEdit):
    """Signals only what the user typed, so that a rounded display is never written back.

    A `percent` field shows 90 for 0.9. An empty field gives None.
    """

    entered = Signal(object)
    refused = Signal(object)

    def __init__(self, name: str, digits: int, percent: bool = False) -> None:
        super().__init__()
        self.percent = percent
        self.setAccessibleName(name)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * digits) + 24)
        self.editingFinished.connect(self._enter)

    def event(self, event: QEvent) -> bool:
        """Once a value is entered, Undo is the window's again, not the field's."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            keys = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo
            if any(map(event.matches, keys)) and not self.isModified():
                return False
        return super().event(event)

    def show_text(self, text: str) -> None:
        if text != self.text() and not (self.isModified() and self.hasFocus()):
            self.setText(text)
            self.setCursorPosition(0)

    def show_number(self, value: float | None) -> None:
        self.show_text("" if value is None else short(value * (100 if self.percent else 1), 12))

    def value(self) -> float | None:
        text = self.text().replace(" ", "").replace("−", "-")
        grouped = re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text)
        text = text.replace(",", "" if grouped else ".")
        if not text:
            return None
        value = number(text.removesuffix("%") if self.percent else text, self.accessibleName())
        return float(Decimal(repr(value)) / 100) if self.percent else value

    def _enter(self) -> None:
        if self.isModified():
            self.setModified(False)
            try:
                value = self.value()
            except InputError as error:
                self.refused.emit(error)
            else:
                self.entered.emit(value)
