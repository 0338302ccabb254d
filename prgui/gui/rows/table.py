"""A virtual table, which words only the rows in sight."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, QModelIndex, Qt, Signal

from prgui.content.language import _, ngettext
from prgui.content.tables.listing import Listing
from prgui.core.errors import InputError
from prgui.gui.state.store import Store
from prgui.gui.widgets.copyable_table import LEFT, ROOT, CopyableTable, Index, Role, sort_arrow

PAGE = 128
BATCH = 1_000_000
"""Qt keeps a record for each row that it knows of, so it is told of so many at a time."""
MOST_COPIED = 100_000


class _ListingModel(QAbstractTableModel):
    def __init__(self, view: CopyableTable) -> None:
        super().__init__(view)
        self.view = view
        self.listing: Listing | None = None
        self.titles: list[str] = []
        self._known = 0
        self._pages: dict[int, list[tuple[str, ...]]] = {}

    def show(self, listing: Listing | None) -> None:
        self.beginResetModel()
        self.listing, self._pages = listing, {}
        self.titles = listing.titles if listing else self.titles
        self._known = min(self.length, BATCH)
        self.endResetModel()

    @property
    def length(self) -> int:
        return len(self.listing.index) if self.listing else 0

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._known

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.titles)

    def canFetchMore(self, parent: Index) -> bool:
        return self._known < self.length

    def fetchMore(self, parent: Index) -> None:
        known = min(self.length, self._known + BATCH)
        self.beginInsertRows(ROOT, self._known, known - 1)
        self._known = known
        self.endInsertRows()

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role != Role.DisplayRole or self.listing is None:
            return None
        page, place = divmod(index.row(), PAGE)
        if page not in self._pages:
            rows = self.listing.page(slice(page * PAGE, (page + 1) * PAGE))
            self._pages = dict([*self._pages.items(), (page, rows)][-4:])
        return self._pages[page][place][index.column()][:300].replace("\n", " ")

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal:
            return self.titles[section] + sort_arrow(self.view, section)
        return LEFT if role == Role.TextAlignmentRole else None


class RowsView(CopyableTable):
    """`row` is the row of the predictions that was `picked` last, even if it has left the list."""

    picked = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__(_("Rows"))
        self._store, self.rows = store, _ListingModel(self)
        self.row: int | None = None
        self.setModel(self.rows)
        self.selectionModel().currentRowChanged.connect(self._pick)
        # The header would look through every selected row each time that it is painted.
        self.horizontalHeader().setSelectionModel(QItemSelectionModel(self.rows, self))

    def show_listing(self, listing: Listing | None) -> None:
        if listing is self.rows.listing:
            return
        before = self.rows.listing
        if not (
            listing and before and listing.decisions.predictions is before.decisions.predictions
        ):
            self.row = None
        self.rows.show(listing)
        if listing and self.row is not None:
            for line in np.flatnonzero(listing.index[:BATCH] == self.row).tolist():
                self.selectRow(line)
        if listing:
            measure = self.fontMetrics().horizontalAdvance
            for place, texts in enumerate(
                zip(listing.titles, *listing.page(slice(PAGE)), strict=True)
            ):
                self.setColumnWidth(place, measure(max(texts, key=len)[:50]) + 40)

    def _pick(self, current: QModelIndex) -> None:
        if (listing := self.rows.listing) and current.isValid():
            before, self.row = self.row, int(listing.index[current.row()])
            if self.row != before:
                self.picked.emit()

    def texts(self, spans: Sequence[range] | None) -> Iterable[Sequence[str]]:
        spans, listing = spans or [range(self.rows.length)], self.rows.listing
        if sum(map(len, spans)) > MOST_COPIED:
            text = ngettext(
                "The clipboard takes up to {n:,} row. Use Export rows for more.",
                "The clipboard takes up to {n:,} rows. Use Export rows for more.",
                MOST_COPIED,
            )
            self._store.fail(InputError(text.format(n=MOST_COPIED)))
        elif listing:
            yield listing.titles
            yield from listing.page(np.concatenate([np.arange(s.start, s.stop) for s in spans]))
