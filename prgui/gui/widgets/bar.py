"""A coloured bar that shows an announcement."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from prgui.content.language import _
from prgui.gui.state.announcement import Announcement
from prgui.gui.widgets.controls import button
from prgui.gui.widgets.layout import row
from prgui.gui.widgets.text import ElidedLabel, PlainLabel, literal
from prgui.gui.widgets.theme import set_role

SIGNS = {"done": "✓", "offer": "›", "warning": "⚠", "error": "✕"}


class Bar(QFrame):
    """A line of text with perhaps a button that acts on it, and a second one that `dismissed`."""

    dismissed = Signal()

    def __init__(self, one_line: bool = False, last: Sequence[QWidget] = ()) -> None:
        super().__init__()
        self.message: Announcement | None = None
        self._sign, self.text = (
            PlainLabel(bold=True),
            ElidedLabel() if one_line else PlainLabel(wrap=True),
        )
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.offer = button("", self._act, "flat" if one_line else "")
        self.second = button(_("Dismiss"), role="flat")
        self.second.clicked.connect(self.dismissed)
        self.setLayout(row(self._sign, (self.text, 1), self.offer, self.second, *last))
        self.setContentsMargins(10, 0 if one_line else 4, 6, 0 if one_line else 4)
        self.hide()

    def say(self, message: Announcement | None) -> None:
        self.message = message
        if message:
            set_role(self, message.kind)
            self._sign.setText(SIGNS[message.kind])
            self.text.setText(message.text[:1500])
            self.offer.setText(literal(message.offer))
            self.offer.setVisible(message.action is not None)
        self.setVisible(message is not None)

    def _act(self) -> None:
        if self.message and self.message.action:
            self.message.action()
