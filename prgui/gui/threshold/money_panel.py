"""The money at the threshold."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QSizePolicy

from prgui.content import money
from prgui.content.language import _, sentences
from prgui.content.tables.money import TERMS, lines
from prgui.gui.state.store import Store
from prgui.gui.widgets.layout import column
from prgui.gui.widgets.store_view import StoreView
from prgui.gui.widgets.text import ElidedLabel, PlainLabel, tip
from prgui.gui.widgets.theme import set_role

RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class MoneyPanel(StoreView):
    """`cells` holds each figure's name, value and interval."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        grid = QGridLayout()
        grid.setHorizontalSpacing(6)
        grid.setVerticalSpacing(2)
        digit = self.fontMetrics().horizontalAdvance("0")
        self.cells: dict[str, tuple[PlainLabel, PlainLabel, PlainLabel]] = {}
        heading = PlainLabel(_("95% interval"), "quiet", 0.9)
        grid.addWidget(heading, 0, 2, RIGHT)
        widths = 0, 12 * digit, 20 * digit + grid.horizontalSpacing()
        for line, key in enumerate(TERMS, 1):
            cells = PlainLabel(), ElidedLabel(bold=True), ElidedLabel("quiet", 0.9)
            self.cells[key] = cells
            for place, (cell, width) in enumerate(zip(cells, widths, strict=True)):
                grid.addWidget(cell, line, place)
                if place:
                    cell.setFixedSize(width, self.fontMetrics().height() + 2)
                    cell.setAlignment(RIGHT)
            cells[0].setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        grid.setColumnStretch(0, 1)
        self.note = PlainLabel(role="quiet", scale=0.9, wrap=True)
        self.setLayout(column(grid, self.note, spacing=4))

    def rebuild(self) -> None:
        analysis, entry = self.store.analysis, self.store.entry
        point = analysis.point(entry)
        found = lines(point, analysis.goal_of(self.store.entry))
        self.note.say(sentences(money.scope_note(point), money.limits(analysis, entry)))
        for key, cells in self.cells.items():
            for cell in cells:
                cell.setVisible(key in found)
                cell.setToolTip(tip(_(TERMS[key][1])))
            for cell in cells[:2]:
                set_role(cell, "assumed" if point.assumptions and key != "amount_recall" else "")

    def follow(self) -> None:
        analysis = self.store.analysis
        for key, line in lines(
            analysis.point(self.store.entry), analysis.goal_of(self.store.entry)
        ).items():
            texts = line.label, line.text, line.interval
            for cell, text in zip(self.cells[key], texts, strict=True):
                cell.setText(text)
