"""Rows and columns of widgets."""

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QLayout,
    QWidget,
)  # fmt: skip

STRETCH = None
Part = QWidget | QLayout | None | tuple[QWidget | QLayout, int]
"""What goes in a box: `STRETCH` is empty room, and a pair gives a part its stretch factor."""


def filled(box: QBoxLayout, parts: tuple[Part, ...], margin: int, spacing: int) -> QBoxLayout:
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
    return filled(QBoxLayout(QBoxLayout.Direction.LeftToRight), parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 8) -> QBoxLayout:
    return filled(QBoxLayout(QBoxLayout.Direction.TopToBottom), parts, margin, spacing)


def frame(layout: QLayout, role: str = "") -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def card(layout: QLayout, margin: int) -> QFrame:
    """A card with an opaque inside: what changes there does not repaint all that lies behind it."""
    rim = 4
    layout.setContentsMargins(*[margin - rim] * 4)
    inside = frame(layout)
    inside.setBackgroundRole(QPalette.ColorRole.Base)
    inside.setAutoFillBackground(True)
    return frame(column(inside, margin=rim), "card")
