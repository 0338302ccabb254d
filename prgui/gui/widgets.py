"""Small widgets and layouts. Those that show text never read it as HTML."""

import html
import re
from collections.abc import Callable
from decimal import Decimal

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QStyledItemDelegate,
    QWidget,
)  # fmt: skip

from prgui.core.decisions.goal import number
from prgui.core.errors import InputError
from prgui.gui import theme

STRETCH = None
Part = QWidget | QLayout | None | tuple[QWidget | QLayout, int]
"""What goes in a box: `STRETCH` is empty room, and a pair gives a part its stretch factor."""


def tip(text: str) -> str:
    """Plain text as a tooltip."""
    return f"<p>{html.escape(text)}</p>".replace("\n", "<br>") if text else ""


def literal(text: str, most: int = 60) -> str:
    """Plain text for a button or a menu, where & marks a shortcut."""
    text = " ".join(text.split())
    if len(text) > most:
        text = f"{text[: most // 2]}…{text[1 - most // 2 :]}"
    return text.replace("&", "&&")


def set_role(widget: QWidget, role: str) -> None:
    """Choose the widget's look in the style sheet."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def _box(
    direction: QBoxLayout.Direction, parts: tuple[Part, ...], margin: int, spacing: int
) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item, stretch)
        else:
            box.addWidget(item, stretch)
    return box


def row(*parts: Part, margin: int = 0, spacing: int = 8) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 8) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, margin, spacing)


def frame(layout: QLayout, role: str = "") -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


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


class Label(QLabel):
    def __init__(
        self,
        text: str = "",
        role: str = "",
        scale: float = 1,
        bold: bool = False,
        wrap: bool = False,
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setFont(theme.font(scale, bold))
        self.setWordWrap(wrap)
        self.setText(text)
        if wrap:
            # One long word must not widen the window.
            self.setMinimumWidth(1)

    def say(self, text: str) -> None:
        """Show `text`, or take no room if there is none."""
        self.setText(text)
        self.setHidden(not text)


class Line(Label):
    """One line that is cut short to fit, with the whole in its tooltip."""

    def __init__(self, role: str = "", scale: float = 1, bold: bool = False) -> None:
        super().__init__("", role, scale, bold)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def setText(self, text: str) -> None:
        if text != self.text():
            super().setText(text.replace("\n", " "))
            self.setToolTip(tip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideMiddle, self.width() + 1
        )
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), shown)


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
        self.show_text("" if value is None else f"{value * (100 if self.percent else 1):,.12g}")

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
