"""The Rows tab: the rows behind a cell of the matrix, in a virtual table."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, Qt

from prgui import export
from prgui.content import numbers, wording
from prgui.content.listing import Listing, OtherColumns
from prgui.content.panel import CELL_TITLES
from prgui.core.curves.counts import CELLS
from prgui.core.data.pairing import pairing
from prgui.core.data.reading import Source
from prgui.core.decisions.selection import Selection
from prgui.core.errors import InputError
from prgui.core.progress import Progress
from prgui.gui import choosers, slow
from prgui.gui.store import MISTAKES, Store
from prgui.gui.table_view import LEFT, ROOT, CopyingView, Index, Role, arrow
from prgui.gui.view import View
from prgui.gui.widgets import STRETCH, Label, Line, button, column, frame, row

PAGE = 128
BATCH = 1_000_000
"""Qt keeps a record for each row that it knows of, so it is told of so many at a time."""
MOST_COPIED = 100_000
CHOICES = {"Mistakes": MISTAKES, **{CELL_TITLES[cell]: (cell,) for cell in CELLS}, "All": CELLS}


class _Model(QAbstractTableModel):
    def __init__(self, view: CopyingView) -> None:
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
            return self.titles[section] + arrow(self.view, section)
        return LEFT if role == Role.TextAlignmentRole else None


class RowsView(CopyingView):
    def __init__(self, store: Store) -> None:
        super().__init__("Rows")
        self._store, self.rows = store, _Model(self)
        self.setModel(self.rows)
        # The header would look through every selected row each time that it is painted.
        self.horizontalHeader().setSelectionModel(QItemSelectionModel(self.rows, self))

    def show_listing(self, listing: Listing | None) -> None:
        if listing is self.rows.listing:
            return
        self.rows.show(listing)
        if listing:
            measure = self.fontMetrics().horizontalAdvance
            for place, texts in enumerate(
                zip(listing.titles, *listing.page(slice(PAGE)), strict=True)
            ):
                self.setColumnWidth(place, measure(max(texts, key=len)[:50]) + 40)

    def texts(self, spans: Sequence[range] | None) -> Iterable[Sequence[str]]:
        spans, listing = spans or [range(self.rows.length)], self.rows.listing
        if sum(map(len, spans)) > MOST_COPIED:
            text = f"The clipboard takes up to {MOST_COPIED:,} rows. Use Export rows for more."
            self._store.fail(InputError(text))
        elif listing:
            yield listing.titles
            yield from listing.page(np.concatenate([np.arange(s.start, s.stop) for s in spans]))


def _other_columns(source: Source, progress: Progress) -> OtherColumns:
    from prgui.loading.extras import read_extras

    return read_extras(source, progress)


def _listing(
    selection: Selection, others: OtherColumns | None, sorting: tuple[int, bool], progress: Progress
) -> Listing:
    listing = Listing(selection.decisions, selection.rows(), others)
    progress("Sorting the rows", 0.5)
    return listing.sorted_by(*sorting) if sorting[0] >= 0 else listing


class RowsTab(View):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.choices = {
            cells: button(title, self._choose, "flat") for title, cells in CHOICES.items()
        }
        for toggle in self.choices.values():
            toggle.setCheckable(True)
        self.export = button("Export rows…", self._export)
        self.summary, self.why = Line(), Label(role="quiet", wrap=True)
        self.table = RowsView(store)
        self.table.horizontalHeader().sortIndicatorChanged.connect(self._refresh)
        store.swapped.connect(self.table.forget)
        top = row(*self.choices.values(), STRETCH, self.export, spacing=2)
        self.setLayout(
            column(frame(column(top, self.summary, self.why, (self.table, 1), margin=10), "card"))
        )
        self.setFocusProxy(self.table)

    def follow(self) -> None:
        store, analysis, entry = self.store, self.store.analysis, self.store.entry
        rivals = (
            e
            for e in analysis.entries
            if e.id == store.rival and pairing(e.predictions, entry.predictions)
        )
        rival = next(rivals, None)
        for cells, toggle in self.choices.items():
            toggle.setChecked(cells == store.cells and rival is None)
        source = entry.predictions.source
        others = store.results.get(
            "Reading the other columns", source, partial(_other_columns, source), keep=1
        )
        trouble = others.error
        self.why.say(
            f"Only the columns that the analysis keeps are shown. {trouble}" if trouble else ""
        )
        listing = None
        if not analysis.point(entry).shortfall:
            selection = Selection(
                slow.decisions(store, entry),
                store.cells,
                slow.decisions(store, rival) if rival else None,
            )
            inputs = selection, others.value, self.table.sorting()
            work = partial(_listing, *inputs)
            listing = store.results.get("Finding the rows", inputs, work, keep=1).value
        self.table.show_listing(listing)
        self.export.setEnabled(listing is not None)
        start = f"{entry.title}, {wording.condition(analysis, entry)}"
        if listing:
            which = f" that it gets right and {rival.title} does not" if rival else ""
            order = ", the most confident first" * (self.table.sorting()[0] < 0)
            lines = " of the counts table" * entry.predictions.rows.counted
            start += f": {numbers.plural(len(listing.index), 'row')}{lines}{which}{order}."
        self.summary.setText(start)

    def release(self) -> None:
        self.table.show_listing(None)

    def _choose(self) -> None:
        self.store.show_rows(
            next(cells for cells, toggle in self.choices.items() if toggle is self.sender())
        )

    def _export(self) -> None:
        listing = self.table.rows.listing
        if listing and (path := choosers.file_to_write(self, "rows", {".csv": "CSV"})):
            work = partial(export.write_sheet, self.store.analysis, listing.sheet(), path)
            self.store.run("Writing the rows", work, partial(choosers.announce, self.store, path))
