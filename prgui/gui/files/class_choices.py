"""The Export dialog's list of the classes and models that may get a page of a report."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from prgui.content.language import _
from prgui.gui.widgets.text import tip

CLASSES_IN_SIGHT = 5


class ClassChoices(QListWidget):
    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self.setAccessibleName(_("Pages for"))
        self.setToolTip(tip(_("The summary has them all. Those ticked also get a page each.")))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for name in names:
            QListWidgetItem(name, self).setCheckState(Qt.CheckState.Unchecked)
        self.setFixedHeight(max(self.sizeHintForRow(0), 0) * min(len(names), CLASSES_IN_SIGHT) + 10)

    def ticked(self) -> tuple[str, ...]:
        items = map(self.item, range(self.count()))
        return tuple(item.text() for item in items if item.checkState() == Qt.CheckState.Checked)
