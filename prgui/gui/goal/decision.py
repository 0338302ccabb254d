"""The decision whose false alarms the goal matches."""

from PySide6.QtWidgets import QComboBox

from prgui.content.language import _
from prgui.core.analysis import Analysis
from prgui.core.duels import decisions

LETTERS = 14


class DecisionChoice(QComboBox):
    """It shows only under that goal, but always knows the decisions."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("The decision to match"))
        self.setMinimumContentsLength(LETTERS)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

    def follow(self, analysis: Analysis, matched: str) -> None:
        names = [*(entry.predictions.name for entry in decisions(analysis)), matched]
        self.clear()
        for name in dict.fromkeys(filter(None, names)):
            self.addItem(name, name)
        self.setCurrentIndex(max(self.findData(matched), 0))
        self.setVisible(bool(matched))
