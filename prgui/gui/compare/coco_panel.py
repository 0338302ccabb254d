"""COCO's own figures for each detector, and why they are not AP."""

from prgui.content.language import _
from prgui.content.tables.detection import coco_figures
from prgui.gui.state.store import Store
from prgui.gui.widgets.layout import column
from prgui.gui.widgets.store_view import StoreView
from prgui.gui.widgets.table_view import TableView
from prgui.gui.widgets.text import PlainLabel


class CocoPanel(StoreView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.table, self._note = TableView(_("COCO's figures")), PlainLabel(role="quiet", wrap=True)
        self.setLayout(column((self.table, 1), self._note, margin=6))

    def rebuild(self) -> None:
        for table in coco_figures(self.store.analysis):
            self.table.show_table(table, self.store.palette)
            self._note.setText(table.note)
